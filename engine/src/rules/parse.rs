//! Reading a `rules.toml`.

use std::sync::Arc;

use super::numbers::RANGES;
use super::{Features, Rules, UnitKind, check, link, moves};
use crate::{Document, Faults, Invalid, YieldId, Yields};

/// The text of ruleset `standard`.
pub const STANDARD: &str = include_str!("../../rulesets/standard/rules.toml");

/// The text of ruleset `classic`.
pub const CLASSIC: &str = include_str!("../../rulesets/classic/rules.toml");

/// The text of ruleset `empires`.
pub const EMPIRES: &str = include_str!("../../rulesets/empires/rules.toml");

/// The tables that a ruleset gets if it leaves them out.
const DEFAULTS: &str = include_str!("../../rulesets/defaults.toml");

/// A `rules.toml` as far as it could be read.
#[derive(Debug)]
pub struct Draft {
    /// If there are faults, these are good only for looking up names.
    pub rules: Arc<Rules>,
    /// All that is wrong with it.
    pub faults: Faults,
    /// Whether every name that an `opponents.toml` may use was read.
    pub has_all_names: bool,
}

impl Rules {
    /// Reads and checks the text of a `rules.toml`. The error is its first fault.
    pub fn parse(text: &str) -> Result<Arc<Self>, Invalid> {
        let draft = Self::draft(text)?;
        draft.faults.first()?;
        Ok(draft.rules)
    }

    /// The same, going on past each fault to find them all.
    pub fn draft(text: &str) -> Result<Draft, Invalid> {
        let faults = Faults::default();
        let mut document = Document::parse(text, &faults);
        let fingerprint = document.fingerprint();
        let (own_city, own_combat) = (document.has("city"), document.has("combat"));
        document.fill_from(defaults());
        let mut rules: Self = document.read(&RANGES, &document.names_in("yields"), &faults)?;
        if rules.dice.is_some() && !own_combat {
            // These defaults are for fights without dice.
            (rules.combat.counter_damage, rules.combat.least_damage) = (0, 0);
        }
        check::lists(&mut rules, &faults);
        link::resolve_names(&mut rules, &faults);
        let move_parts = moves::move_parts(&rules, &faults);
        check::content(&rules, &faults);
        if faults.first().is_ok() {
            rules.fingerprint = fingerprint;
            rules.text = text.to_owned();
            moves::compile(&mut rules, move_parts);
            rules.features = Features { own_city, own_combat, ..features(&rules) };
        }
        let has_all_names = has_all_names(&rules, &faults);
        Ok(Draft { rules: Arc::new(rules), faults, has_all_names })
    }

    /// Ruleset `standard`.
    pub fn standard() -> Result<Arc<Self>, Invalid> {
        Self::parse(STANDARD)
    }

    /// Ruleset `classic`.
    pub fn classic() -> Result<Arc<Self>, Invalid> {
        Self::parse(CLASSIC)
    }

    /// Ruleset `empires`.
    pub fn empires() -> Result<Arc<Self>, Invalid> {
        Self::parse(EMPIRES)
    }
}

pub(super) fn defaults() -> Document {
    Document::parse(DEFAULTS, &Faults::default())
}

fn has_all_names(rules: &Rules, faults: &Faults) -> bool {
    let lists = [
        ("yields", 0),
        ("terrain", rules.terrain.len()),
        ("units", rules.units.len()),
        ("buildings", rules.buildings.len()),
        ("research", rules.research.len()),
    ];
    lists.into_iter().all(|(list, entries)| check::has_all_names(list, entries, faults))
}

fn features(rules: &Rules) -> Features {
    let ships = rules.units.iter().any(|kind| kind.ship);
    let embarks = |kind: &UnitKind| {
        let costs = &rules.move_tables[usize::from(kind.movement_class.0)].costs;
        !kind.ship && rules.terrain.iter().zip(costs).any(|(terrain, &cost)| terrain.water && cost > 0)
    };
    let pays_locally =
        |kind: &UnitKind| YieldId::BASIC.iter().any(|&id| rules.is_local(id) && kind.upkeep[id] > 0);
    Features {
        ships,
        zones: rules.classes.iter().any(|class| class.zones),
        shared_tiles: ships || rules.stacks.size > 1,
        crossings: rules.units.iter().any(|kind| kind.capacity > 0 || embarks(kind)),
        building_upkeep: rules.buildings.iter().any(|building| building.upkeep != Yields::default()),
        local_unit_upkeep: rules.units.iter().any(pays_locally),
        most_health: rules
            .units
            .iter()
            .filter(|kind| kind.fights())
            .map(|kind| kind.health)
            .max()
            .unwrap_or(1),
        ..Features::default()
    }
}
