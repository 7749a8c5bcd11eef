//! Terrain, and what it costs each class.

use crate::Faults;
use crate::rules::{Class, Rules, Terrain};

const MOST_PAINTED_PERCENT: usize = 90;

pub(super) fn check(rules: &Rules, faults: &Faults) {
    let mut painted = 0;
    for (index, entry) in rules.terrain.iter().enumerate() {
        let faults = faults.entry("terrain", index);
        terrain(entry, &rules.terrain[..index], &faults);
        if index > 0 && faults.was_read("map_percent") {
            painted += entry.map_percent;
        }
    }
    let cause = format_args!("the map_percent values add up to {painted}, over {MOST_PAINTED_PERCENT}");
    faults.check(painted <= MOST_PAINTED_PERCENT, "terrain", cause);
    for (index, class) in rules.classes.iter().enumerate() {
        if class.ships {
            ships(class, index, rules, faults);
        }
    }
}

fn terrain(entry: &Terrain, earlier: &[Terrain], faults: &Faults) {
    let printable = entry.symbol.is_ascii_graphic() && entry.symbol != Terrain::UNKNOWN_SYMBOL;
    faults.check(printable, "symbol", "must be a printable ASCII character other than '?'");
    faults.check(earlier.iter().all(|other| other.symbol != entry.symbol), "symbol", "is used twice");
    if earlier.is_empty() {
        let cause = "the first terrain is the map's ground, and must not block or be water";
        faults.check(entry.written_cost.is_some() && !entry.water, "move_cost", cause);
    } else if entry.water {
        let cause = "water has none; give it a cost in each class that enters it";
        faults.check(entry.written_cost.is_none(), "move_cost", cause);
    }
}

fn ships(class: &Class, index: usize, rules: &Rules, faults: &Faults) {
    let costs = faults.entry("classes", index).under("move_costs");
    for (id, cost) in &class.costs {
        let terrain = &rules.terrain[id.index()];
        if faults.entry("terrain", id.index()).was_read("water") {
            costs.check(
                terrain.water || cost.parts == 0,
                &terrain.name,
                "ships enter only terrain with water = true",
            );
        }
    }
    if costs.are_sound(&[""]) {
        let sails = class.written_costs.values().any(|cost| cost.parts > 0);
        costs.check(sails, "", "gives its ships no water to sail on");
    }
}
