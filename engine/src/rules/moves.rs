//! What terrain costs each kind of unit, compiled into tables.

use serde::Deserialize;

use super::{Class, MovementClass, ResearchId, Rules, TerrainId};
use crate::{Invalid, limits};

/// Moves as a ruleset writes them: a whole number, or a fraction such as "1/3".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "WrittenMoves")]
pub(super) struct Moves {
    pub parts: u16,
    /// How many of the parts make a move.
    pub of: u8,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number, or a fraction in quotes such as \"1/3\"")]
enum WrittenMoves {
    Whole(u16),
    Fraction(String),
}

impl TryFrom<WrittenMoves> for Moves {
    type Error = String;

    fn try_from(written: WrittenMoves) -> Result<Self, String> {
        let text = match written {
            WrittenMoves::Whole(parts) => return Ok(Self { parts, of: 1 }),
            WrittenMoves::Fraction(text) => text,
        };
        if let Some((parts, of)) = text.split_once('/')
            && let (Ok(parts), Ok(of @ 1..=limits::MOVE_PARTS)) = (parts.trim().parse(), of.trim().parse())
        {
            return Ok(Self { parts, of });
        }
        Err(format!("expected a fraction such as \"1/3\", in at most {} parts", limits::MOVE_PARTS))
    }
}

impl Moves {
    /// Refuses nothing at all, unless `may_be_zero`, and more than the limit.
    pub fn check(self, field: &str, may_be_zero: bool) -> Result<(), Invalid> {
        if self.of == 1 {
            return Invalid::check_range(field, self.parts.into(), i32::from(!may_be_zero)..=limits::RADIUS)
                .map(drop);
        }
        let fits = (1..=limits::RADIUS * i32::from(self.of)).contains(&self.parts.into());
        Invalid::check(fits, field, format_args!("must be above 0, and at most {}", limits::RADIUS))
    }

    fn in_parts(self, move_parts: u8) -> u8 {
        (u32::from(self.parts) * u32::from(move_parts / self.of)) as u8
    }
}

/// How the units of one movement class move.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct MoveTable {
    /// By terrain id, with an entry for every byte; 0 blocks.
    pub costs: [u8; 256],
    /// The terrain that is closed until the seat has some research.
    pub gates: Vec<(TerrainId, ResearchId)>,
    pub ship: bool,
    /// The cost of the cheapest step, on a road if it can use one.
    pub least_cost: u8,
}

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

/// The fewest parts of a move in which every cost is a whole number.
pub(super) fn move_parts(rules: &Rules) -> Result<u8, Invalid> {
    let of_terrain = rules.terrain.iter().filter_map(|terrain| terrain.written_cost);
    let of_classes = rules.classes.iter().flat_map(|class| class.written_costs.values().copied());
    let costs: Vec<Moves> =
        of_terrain.chain(of_classes).chain(rules.roads.iter().map(|it| it.written_cost)).collect();
    let fitting = (1..=limits::MOVE_PARTS).find(|parts| costs.iter().all(|cost| parts % cost.of == 0));
    fitting.ok_or_else(|| {
        let cause = format_args!(
            "the fractions in the move costs need more than {} parts to a move",
            limits::MOVE_PARTS
        );
        Invalid::new("terrain", cause)
    })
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
