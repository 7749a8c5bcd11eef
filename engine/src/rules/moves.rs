//! What terrain costs each kind of unit, compiled into tables.

use super::costs::{MoveTable, Moves};
use super::{Class, MovementClass, Rules, TerrainId};
use crate::{Faults, limits};

impl Class {
    /// The parts of a move that its units spend to enter `terrain`, once they have any research that this needs.
    pub fn cost(&self, rules: &Rules, terrain: TerrainId) -> Option<u8> {
        match self.costs.iter().find(|&&(listed, _)| listed == terrain) {
            Some((_, cost)) => (cost.parts > 0).then(|| cost.in_parts(rules.move_parts)),
            None if self.ships => None,
            None => rules.terrain.get(terrain.index())?.move_cost,
        }
    }
}

/// The fewest parts of a move in which every cost is a whole number. A cost that is no fraction, or that would need
/// too many, is a fault.
pub(super) fn move_parts(rules: &Rules, faults: &Faults) -> u8 {
    let mut parts = 1;
    let mut fit = |cost: Moves, key: &str, faults: &Faults| {
        let (most_moves, most_parts) = (limits::RADIUS, limits::MOVE_PARTS);
        if cost.of == 0 {
            let limits = format_args!("above 0, at most {most_moves} and in at most {most_parts} parts");
            return faults.add(key, format_args!("must be a fraction such as \"1/3\": {limits}"));
        }
        match (1..=most_parts).find(|more| more % parts == 0 && more % cost.of == 0) {
            Some(more) => parts = more,
            None => faults.add(
                key,
                format_args!("with the other fractions, it needs more than {most_parts} parts to a move"),
            ),
        }
    };
    if let Some(roads) = &rules.roads {
        fit(roads.written_cost, "roads.move_cost", faults);
    }
    for (index, terrain) in rules.terrain.iter().enumerate() {
        if let Some(cost) = terrain.written_cost {
            fit(cost, "move_cost", &faults.entry("terrain", index));
        }
    }
    for (index, class) in rules.classes.iter().enumerate() {
        for (terrain, &cost) in &class.written_costs {
            fit(cost, terrain, &faults.entry("classes", index).under("move_costs"));
        }
    }
    parts
}

/// Counts all moves in parts, and gives each kind of unit the movement class that holds its costs.
pub(super) fn compile(rules: &mut Rules, parts: u8) {
    rules.move_parts = parts;
    for terrain in &mut rules.terrain {
        terrain.move_cost = terrain.written_cost.map(|cost| cost.in_parts(parts));
    }
    if let Some(roads) = &mut rules.roads {
        roads.move_cost = roads.written_cost.in_parts(parts);
    }
    for index in 0..rules.units.len() {
        let table = table_for(rules, index);
        let known = rules.move_tables.iter().position(|other| *other == table);
        let kind = &mut rules.units[index];
        kind.moves *= parts;
        kind.movement_class = MovementClass(known.unwrap_or(rules.move_tables.len()) as u8);
        if known.is_none() {
            rules.move_tables.push(table);
        }
    }
}

fn table_for(rules: &Rules, kind: usize) -> MoveTable {
    let class = rules.units[kind].class.map(|id| &rules.classes[id.index()]);
    let mut table =
        MoveTable { costs: [0; 256], gates: Vec::new(), ship: rules.units[kind].ship, least_cost: 1 };
    for (id, terrain) in rules.terrain.iter().enumerate() {
        let cost = class.map_or(terrain.move_cost, |class| class.cost(rules, TerrainId(id as u8)));
        table.costs[id] = cost.unwrap_or(0);
    }
    if let Some(class) = class {
        table.gates.clone_from(&class.needs_research);
    }
    let on_road = rules.roads.as_ref().filter(|_| !table.ship).map(|roads| roads.move_cost);
    table.least_cost = table.costs.iter().copied().filter(|&cost| cost > 0).chain(on_road).min().unwrap_or(1);
    table
}
