//! Reading a `rules.toml`.

use std::sync::Arc;

use super::{Features, Rules, UnitKind, check, link, moves};
use crate::{Document, Invalid, YieldId, Yields, limits};

/// The text of ruleset `standard`.
pub const STANDARD: &str = include_str!("../../rulesets/standard/rules.toml");

/// The text of ruleset `classic`.
pub const CLASSIC: &str = include_str!("../../rulesets/classic/rules.toml");

/// The text of ruleset `empires`.
pub const EMPIRES: &str = include_str!("../../rulesets/empires/rules.toml");

impl Rules {
    /// Reads and checks the text of a `rules.toml`.
    pub fn parse(text: &str) -> Result<Arc<Self>, Invalid> {
        let document = Document::parse(text, 0, limits::RULE_NUMBER)?;
        let mut rules: Self = document.read(&document.names_in("yields"))?;
        for kind in &mut rules.units {
            kind.abilities = kind.role.abilities();
        }
        check::declarations(&rules)?;
        link::resolve_names(&mut rules)?;
        check::references(&rules)?;
        rules.fingerprint = document.fingerprint();
        rules.text = text.to_owned();
        let move_parts = moves::move_parts(&rules)?;
        moves::compile(&mut rules, move_parts);
        rules.features = features(&rules);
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

    /// Ruleset `empires`.
    pub fn empires() -> Result<Arc<Self>, Invalid> {
        Self::parse(EMPIRES)
    }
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
    }
}
