//! A ruleset: `rules.toml`, checked once and compiled into tables.

mod check;
mod content;
mod effects;
mod link;
mod settings;
mod warnings;
mod works;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use content::{Building, Length, Nearby, Node, Research, Role, Terrain, UnitKind};
pub use effects::Effects;
pub use settings::{
    BanditRules, CityRules, CombatRules, EconomyRules, GridRules, MapRules, RuinRules, ScoreRules,
    StartRules, TruceRules, VillageRules,
};

pub use works::{Improvement, PollutionRules, RoadRules, Work};

use crate::{Document, Fingerprint, Grid, Invalid, limits, names};

/// The text of ruleset `standard`.
#[doc(hidden)]
pub const STANDARD: &str = include_str!("../../rulesets/standard/rules.toml");

/// The text of ruleset `classic`.
#[doc(hidden)]
pub const CLASSIC: &str = include_str!("../../rulesets/classic/rules.toml");

macro_rules! content_ids {
    ($($id:ident, $list:ident, $finder:ident, $what:literal;)*) => {$(
        #[doc = concat!("A ", $what, ", as its place in the ruleset's `", stringify!($list), "`.")]
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $id(pub u8);

        impl $id {
            /// The index into the ruleset's list.
            #[inline]
            pub fn index(self) -> usize {
                usize::from(self.0)
            }
        }

        impl Rules {
            #[doc = concat!("The ", $what, " called `name`, in any letter case.")]
            pub fn $finder(&self, name: &str) -> Result<$id, Invalid> {
                let known = self.$list.iter().map(|entry| entry.name.as_str());
                names::find($what, name, known).map(|index| $id(index as u8))
            }
        }
    )*};
}

content_ids! {
    TerrainId, terrain, find_terrain, "terrain";
    NodeId, nodes, find_node, "resource node";
    UnitKindId, units, find_unit, "unit";
    BuildingId, buildings, find_building, "building";
    ResearchId, research, find_research, "research node";
    ImprovementId, improvements, find_improvement, "improvement";
    LengthId, lengths, find_length, "length";
}

impl TerrainId {
    /// The terrain of a tile that was never seen.
    pub const UNKNOWN: Self = Self(u8::MAX);
}

/// Something that a city's queue can hold. The order is the tie-break: units, buildings, then research.
///
/// It will never have more variants: wonders, palaces and the like are buildings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Item {
    /// A unit.
    Unit(UnitKindId),
    /// A building.
    Building(BuildingId),
    /// A research node.
    Research(ResearchId),
}

/// The rules of one game. Only [`Rules::parse`] gives rules that the engine can rely on.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// What views, states and requests call this ruleset.
    pub name: String,
    /// The board's geometry.
    pub grid: GridRules,
    /// What each seat starts with.
    pub start: StartRules,
    /// How maps are generated.
    pub map: MapRules,
    /// Cities.
    pub city: CityRules,
    /// Growth, production and gold.
    pub economy: EconomyRules,
    /// Damage and healing.
    pub combat: CombatRules,
    /// Truces.
    pub truce: TruceRules,
    /// Bandits, if the game has them.
    pub bandits: Option<BanditRules>,
    /// Neutral villages, if the game has them.
    pub villages: Option<VillageRules>,
    /// Roads, if the game has them.
    pub roads: Option<RoadRules>,
    /// Pollution, if the game has it.
    pub pollution: Option<PollutionRules>,
    /// What workers build on tiles.
    #[serde(default)]
    pub improvements: Vec<Improvement>,
    /// Ruins.

    #[serde(default)]
    pub ruins: RuinRules,
    /// What scores points.
    pub score: ScoreRules,
    /// The match lengths on offer.
    pub lengths: Vec<Length>,
    /// Kinds of terrain.
    pub terrain: Vec<Terrain>,
    /// Kinds of resource node.
    #[serde(default)]
    pub nodes: Vec<Node>,
    /// Kinds of unit.
    pub units: Vec<UnitKind>,
    /// Kinds of building.
    #[serde(default)]
    pub buildings: Vec<Building>,
    /// The research tree.
    #[serde(default)]
    pub research: Vec<Research>,
    /// The digest of this content, which pins a match to it.
    #[serde(skip)]
    pub fingerprint: Fingerprint,
    /// The text that was parsed.
    #[serde(skip)]
    pub text: String,
    /// By terrain id, with an entry for every byte; 0 blocks.
    #[serde(skip)]
    move_costs: Vec<u8>,
}

impl Rules {
    /// Reads and checks the text of a `rules.toml`.
    pub fn parse(text: &str) -> Result<Arc<Self>, Invalid> {
        let document = Document::parse(text, 0, limits::RULE_NUMBER)?;
        let mut rules: Self = document.read()?;
        check::declarations(&rules)?;
        link::resolve_names(&mut rules)?;
        check::references(&rules)?;
        rules.fingerprint = document.fingerprint();
        rules.text = text.to_owned();
        rules.move_costs = rules.terrain.iter().map(|terrain| terrain.move_cost.unwrap_or(0)).collect();
        rules.move_costs.resize(256, 0);
        Ok(Arc::new(rules))
    }

    /// Ruleset `standard`.
    pub fn standard() -> Result<Arc<Self>, Invalid> {
        Self::parse(STANDARD)
    }

    /// Ruleset `classic`.
    pub fn classic() -> Result<Arc<Self>, Invalid> {
        Self::parse(CLASSIC)
    }

    /// A board of this game's shape.
    pub fn board(&self, width: usize, height: usize) -> Result<Grid, Invalid> {
        Grid::new(self.grid.shape, self.grid.wrap, width, height)
    }

    /// The moves that entering `terrain` takes, or nothing if it blocks or is unknown.
    #[inline]
    pub fn move_cost(&self, terrain: TerrainId) -> Option<u8> {
        self.move_costs.get(terrain.index()).copied().filter(|&cost| cost > 0)
    }

    /// A kind of unit.
    #[inline]
    pub fn unit(&self, kind: UnitKindId) -> &UnitKind {
        &self.units[kind.index()]
    }

    /// The length of a match that names none.
    pub fn default_length(&self) -> LengthId {
        LengthId(self.lengths.iter().position(|length| length.default).unwrap_or(0) as u8)
    }

    /// Every unit, building and research node, in tie-break order.
    pub fn items(&self) -> impl Iterator<Item = Item> + Clone + use<> {
        let units = (0..self.units.len() as u8).map(|id| Item::Unit(UnitKindId(id)));
        let buildings = (0..self.buildings.len() as u8).map(|id| Item::Building(BuildingId(id)));
        units.chain(buildings).chain((0..self.research.len() as u8).map(|id| Item::Research(ResearchId(id))))
    }

    /// The place of `item` in [`Rules::items`].
    #[inline]
    #[doc(hidden)]
    pub fn item_index(&self, item: Item) -> usize {
        match item {
            Item::Unit(id) => id.index(),
            Item::Building(id) => self.units.len() + id.index(),
            Item::Research(id) => self.units.len() + self.buildings.len() + id.index(),
        }
    }

    /// Whether this ruleset has `item`.
    pub fn has(&self, item: Item) -> bool {
        match item {
            Item::Unit(id) => id.index() < self.units.len(),
            Item::Building(id) => id.index() < self.buildings.len(),
            Item::Research(id) => id.index() < self.research.len(),
        }
    }

    /// The name of `item`.
    pub fn item_name(&self, item: Item) -> &str {
        match item {
            Item::Unit(id) => &self.units[id.index()].name,
            Item::Building(id) => &self.buildings[id.index()].name,
            Item::Research(id) => &self.research[id.index()].name,
        }
    }

    /// The unit, building or research node called `name`, in any letter case.
    pub fn find_item(&self, name: &str) -> Result<Item, Invalid> {
        let index = names::find("item", name, self.items().map(|item| self.item_name(item)))?;
        self.items().nth(index).ok_or_else(|| Invalid::new("", "unknown item"))
    }
}
