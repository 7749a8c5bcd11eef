//! Kinds of unit, and those that seats and bandits start with.

use crate::Faults;
use crate::rules::{Role, Rules, TerrainId, UnitKind, UnitKindId};

/// The start tile and its neighbours on a hex grid.
const MOST_STARTING_UNITS: usize = 7;

pub(super) fn check(rules: &Rules, faults: &Faults) {
    let mut has_sound_roles = Vec::new();
    for (index, kind) in rules.units.iter().enumerate() {
        let own = faults.entry("units", index);
        has_sound_roles.push(own.was_read("role"));
        own.check(
            !(kind.moves_after_attack && kind.moves_or_attacks),
            "moves_after_attack",
            "contradicts moves_or_attacks",
        );
        if own.was_read("role") {
            role(kind, &own);
        }
        if kind.role == Role::Settler && faults.are_sound(&["city.spacing"]) {
            let cause = "must be at least city.spacing, or the settler could never found a city alone";
            own.check(kind.sight >= rules.city.spacing, "sight", cause);
        }
        let is_class_known = match kind.class {
            Some(class) => faults.entry("classes", class.index()).was_read("ships"),
            None => kind.class_name.is_none(),
        };
        if is_class_known && !kind.ship && own.are_sound(&["capacity"]) {
            own.check(kind.capacity == 0, "class", "only a unit of a class of ships has a capacity");
        }
    }
    start(rules, &has_sound_roles, faults);
    if let Some(bandits) = &rules.bandits
        && let Ok(kind) = rules.find_unit(&bandits.unit_name)
        && has_sound_roles[kind.index()]
    {
        faults.check(
            rules.unit(kind).fights_on_land(),
            "bandits.unit",
            "must be a unit that fights, and no ship",
        );
    }
}

fn role(kind: &UnitKind, faults: &Faults) {
    let role = kind.role.name();
    if kind.fights() {
        faults.check(kind.attack > 0, "attack", format_args!("must be above 0 for a {role} unit"));
    } else {
        faults.check(kind.attack == 0, "attack", format_args!("a {role} does not fight"));
    }
    match kind.role {
        Role::Melee => faults.check(kind.range == 1, "range", "must be 1 for a melee unit"),
        Role::Transport => {
            faults.check(kind.capacity > 0, "capacity", "a transport needs room for at least one unit")
        }
        Role::Settler | Role::Worker => {
            faults.check(!kind.ship, "class", format_args!("a {role} is no ship"))
        }
        Role::Scout | Role::Ranged | Role::Siege | Role::Support => {}
    }
}

/// `has_sound_roles` tells for each kind of unit whether its role was read.
fn start(rules: &Rules, has_sound_roles: &[bool], faults: &Faults) {
    let start = &rules.start;
    let count = start.unit_names.len();
    if count > MOST_STARTING_UNITS {
        return faults
            .add("start.units", format_args!("has {count} entries; 0 to {MOST_STARTING_UNITS} are allowed"));
    }
    let mut may_settle = start.city || !faults.was_read("start.city") || start.units.len() < count;
    for (index, name) in start.unit_names.iter().enumerate() {
        let Ok(id) = rules.find_unit(name) else { continue };
        let kind = rules.unit(id);
        may_settle |= kind.role == Role::Settler || !has_sound_roles[id.index()];
        let entry = faults.entry("start.units", index);
        if kind.ship && faults.entry("units", id.index()).are_sound(&["class"]) {
            entry.add("", "is a ship, and a start need not lie by the sea");
        } else if is_kept_off_the_ground(rules, id, faults) {
            entry.add("", "cannot enter the first terrain, on which every seat starts");
        }
    }
    faults.check(
        may_settle,
        "start.units",
        "needs a settler or start.city = true, or no seat ever has a city",
    );
}

/// Whether the class of `kind` closes the first terrain, for good or until some research.
fn is_kept_off_the_ground(rules: &Rules, kind: UnitKindId, faults: &Faults) -> bool {
    const GROUND: TerrainId = TerrainId(0);
    let Some(id) = rules.unit(kind).class else { return false };
    let class = &rules.classes[id.index()];
    let is_closed = class.costs.iter().any(|&(terrain, cost)| terrain == GROUND && cost.parts == 0);
    let is_gated = class.needs_research.iter().any(|&(terrain, _)| terrain == GROUND);
    is_gated || is_closed && faults.entry("classes", id.index()).are_sound(&["move_costs"])
}
