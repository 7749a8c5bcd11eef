//! Kinds of building.

use crate::Faults;
use crate::rules::{Building, Rules};

pub(super) fn check(rules: &Rules, faults: &Faults) {
    for (index, entry) in rules.buildings.iter().enumerate() {
        let faults = faults.entry("buildings", index);
        kind(entry, &faults);
        if let Some(id) = entry.supplies {
            let supplied = &rules.buildings[id.index()];
            faults.check(!supplied.wonder && supplied.stands(), "supplies", "must be an ordinary building");
        }
        if let Some(id) = entry.needs_building {
            let cause = "names a palace or coinage, which leaves no building";
            faults.check(rules.buildings[id.index()].stands(), "needs_building", cause);
            faults.check(!is_first_of_a_cycle(rules, index), "needs_building", "leads into a cycle");
        }
    }
}

fn kind(entry: &Building, faults: &Faults) {
    let kinds = [entry.wonder, entry.palace, entry.coinage_percent.is_some()];
    if kinds.iter().filter(|&&is| is).count() > 1 {
        return faults.add("", "can be only one of a wonder, a palace and coinage");
    }
    if !entry.wonder && faults.was_read("wonder") {
        faults.check(entry.supplied_name.is_none(), "supplies", "only a wonder supplies a building");
    }
    if !entry.stands() {
        for (key, is_given) in [
            ("effects", entry.effects != Default::default()),
            ("nearby", entry.nearby.is_some()),
            ("upkeep", entry.upkeep != Default::default()),
            ("defence_against", !entry.written_defence.is_empty()),
        ] {
            faults.check(!is_given, key, "a palace or coinage leaves no building to have this");
        }
    }
    let is_local = entry.effects.attack_percent == 0 && entry.effects.defence_percent == 0;
    faults.check(is_local, "effects", "attack_percent and defence_percent belong to research");
}

/// A cycle is blamed on its first building alone.
fn is_first_of_a_cycle(rules: &Rules, first: usize) -> bool {
    let mut at = first;
    for _ in 0..rules.buildings.len() {
        let Some(needed) = rules.buildings[at].needs_building else { return false };
        at = needed.index();
        if at <= first {
            return at == first;
        }
    }
    false
}
