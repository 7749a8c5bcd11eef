//! What Rakip's ruleset calls each thing of Freeciv's.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::{Game, Job, Rules};
use crate::protocol::numbers::{about, activity, cause};
use crate::protocol::state::{Land, Product};

/// A terrain of Rakip's is one of Freeciv's with its resource and its river, since workers may improve such tiles too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ground {
    pub terrain: u8,
    pub resource: Option<u8>,
    pub river: Option<u8>,
}

pub struct Names {
    /// By what they are `about`, and id.
    items: BTreeMap<(u8, u8), String>,
    /// In the ruleset's order, each with its symbol and its name.
    pub grounds: Vec<(Ground, char, String)>,
    symbols: BTreeMap<Ground, char>,
}

impl Names {
    pub fn new(rules: &Rules) -> Self {
        let units = rules.units.iter().map(|it| (about::UNIT, it.id, &it.name));
        let buildings = rules.buildings.iter().map(|it| (about::BUILDING, it.id, &it.name));
        let techs = rules.techs.iter().map(|it| (about::TECH, it.id, &it.name));
        let mut taken = BTreeSet::new();
        let items = units
            .chain(buildings)
            .chain(techs)
            .map(|(kind, id, name)| ((kind, id), unique(name, &mut taken)));
        let (items, mut taken) = (items.collect(), BTreeSet::new());
        let mut grounds = Vec::new();
        for (ground, symbol) in
            all_grounds(rules).into_iter().zip(('!'..='~').filter(|&symbol| symbol != '?'))
        {
            let extras = [ground.resource, ground.river]
                .into_iter()
                .flatten()
                .map(|id| rules.extras[id].name.as_str());
            let parts: Vec<&str> =
                [rules.terrain[ground.terrain].name.as_str()].into_iter().chain(extras).collect();
            grounds.push((ground, symbol, unique(&parts.join(", "), &mut taken)));
        }
        let symbols = grounds.iter().map(|&(ground, symbol, _)| (ground, symbol)).collect();
        Self { items, grounds, symbols }
    }

    pub fn unit(&self, id: u8) -> String {
        self.product(Product { kind: about::UNIT, id })
    }

    pub fn building(&self, id: u8) -> String {
        self.product(Product { kind: about::BUILDING, id })
    }

    pub fn tech(&self, id: u8) -> String {
        self.product(Product { kind: about::TECH, id })
    }

    pub fn product(&self, product: Product) -> String {
        self.items.get(&(product.kind, product.id)).cloned().unwrap_or_default()
    }

    /// A ruleset may have more grounds than there are symbols. Those that came last go by their plain terrain.
    pub fn symbol(&self, game: &Game, land: &Land) -> char {
        let rules = &game.rules;
        let resource = rules.terrain[land.terrain].resources.iter().copied().find(|&id| land.extras.has(id));
        let river =
            land.extras.common(rules.extras_by(cause::ROAD)).members().find(|&id| is_river(rules, id));
        let grounds = [(resource, river), (resource, None), (None, None)];
        let mut known = grounds.into_iter().filter_map(|(resource, river)| {
            self.symbols.get(&Ground { terrain: land.terrain, resource, river })
        });
        known.next().copied().unwrap_or('!')
    }
}

/// The name of the work that `job` is on this `land`.
pub fn work(rules: &Rules, land: &Land, job: &Job) -> String {
    let terrain = &rules.terrain[land.terrain];
    match (job.activity, job.extra) {
        (activity::IRRIGATE, Some(_)) => irrigation(terrain.irrigation.gain),
        (activity::MINE, Some(_)) => mine(terrain.mining.gain),
        (activity::ROAD, _) => "road".into(),
        (activity::CLEAN, _) => "clean".into(),
        _ => OTHER_TERRAIN.into(),
    }
}

pub const OTHER_TERRAIN: &str = "other terrain";

pub fn irrigation(gain: i64) -> String {
    format!("irrigation +{gain}")
}

pub fn mine(gain: i64) -> String {
    format!("mine +{gain}")
}

pub fn is_river(rules: &Rules, extra: u8) -> bool {
    rules.extras_by(cause::ROAD).has(extra) && !rules.extras[extra].can_be_built
}

/// The plain terrains come first, and of those one that can be walked on.
fn all_grounds(rules: &Rules) -> Vec<Ground> {
    let rivers: Vec<u8> = rules.extras_by(cause::ROAD).members().filter(|&id| is_river(rules, id)).collect();
    let mut grounds = Vec::new();
    for terrain in rules.terrain.iter() {
        for resource in [None].into_iter().chain(terrain.resources.iter().copied().map(Some)) {
            let rivers = rivers.iter().copied().filter(|_| !rules.is_water(terrain.id)).map(Some);
            grounds.extend([None].into_iter().chain(rivers).map(|river| Ground {
                terrain: terrain.id,
                resource,
                river,
            }));
        }
    }
    grounds.sort_by_key(|it| {
        (
            it.resource.is_some() || it.river.is_some(),
            it.resource.is_some() && it.river.is_some(),
            !rules.is_walkable(it.terrain),
        )
    });
    grounds.dedup();
    grounds
}

/// Rakip matches names in any letter case, and takes up to 64 bytes.
fn unique(name: &str, taken: &mut BTreeSet<String>) -> String {
    let name = name[..name.floor_char_boundary(56)].trim();
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut candidates = [name.to_owned()].into_iter().chain(numbered);
    candidates.find(|it| !it.is_empty() && taken.insert(it.to_lowercase())).unwrap_or_default()
}
