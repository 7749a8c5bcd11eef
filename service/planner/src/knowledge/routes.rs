//! Walking distances over the land as the seat knows it, worked out only as far as they are asked for.

use std::collections::BTreeMap;
use std::rc::Rc;

use rakip_engine::rules::{MovementClass, TerrainId, UnitKindId};
use rakip_engine::{Land, Tile, limits};

use crate::Task;
use crate::knowledge::distances::{BLOCKED, DistanceField, Distances};
use crate::knowledge::facts::Facts;
use crate::knowledge::input::TurnInput;

/// Unseen land is taken to be passable, and rough.
const UNSEEN_COST: u8 = 2;
/// The detour that a wary unit makes to avoid one risky tile.
const RISK_COST: u8 = 4;
/// Nobody can stop on a friend at its post, and a row of them is a wall.
const POST_COST: u8 = 1;
/// Bounds the memory that fields take, by their tiles. Units that share a goal are moved one after another.
const MOST_FIELD_TILES: usize = 8 * limits::TILES;
/// Past this many, a new field costs more than searching again does.
const MOST_FIELDS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Tile(Tile),
    /// The nearest of the seat's cities.
    OwnCities,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Way {
    /// Through enemies, whom it can fight, and around the units of a truce partner.
    Direct,
    /// Around every foreign unit, and around danger and bandit camps where that is not much further.
    Wary,
    /// The same, and never through danger.
    Safe,
}

/// Whose walk a field measures, and from where.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Walk {
    origin: Origin,
    way: Way,
    class: MovementClass,
}

struct KeptField {
    walk: Walk,
    field: DistanceField,
    last_asked: usize,
}

pub(crate) struct Routes<'a> {
    input: &'a TurnInput<'a>,
    facts: Rc<Facts>,
    /// The cost of entering each tile. The seat's own units, which may move away, are left out.
    costs: BTreeMap<(MovementClass, Way), Vec<u8>>,
    fields: Vec<KeptField>,
    asked: usize,
}

impl<'a> Routes<'a> {
    pub fn new(input: &'a TurnInput<'a>, facts: Rc<Facts>) -> Self {
        Self { input, facts, costs: BTreeMap::new(), fields: Vec::new(), asked: 0 }
    }

    /// The distances from `origin` for a unit of `kind`.
    pub fn from(&mut self, origin: Origin, way: Way, kind: UnitKindId) -> Distances<'_> {
        let walk = Walk { origin, way, class: self.input.at_start.rules().movement_class(kind) };
        let known = self.fields.iter().position(|kept| kept.walk == walk);
        let index = known.unwrap_or_else(|| self.start_field(walk));
        self.asked += 1;
        self.fields[index].last_asked = self.asked;
        let costs =
            self.costs.entry((walk.class, way)).or_insert_with(|| entry_costs(self.input, &self.facts, walk));
        self.fields[index].field.over(costs, self.input)
    }

    /// In a new field, or in the one that has gone unasked for longest.
    fn start_field(&mut self, walk: Walk) -> usize {
        let (input, view) = (self.input, self.input.at_start);
        if self.fields.len() < MOST_FIELDS.min(MOST_FIELD_TILES / view.grid().area()) {
            self.fields.push(KeptField { walk, field: DistanceField::default(), last_asked: 0 });
        }
        let index = (0..self.fields.len()).min_by_key(|&index| self.fields[index].last_asked).unwrap_or(0);
        let kept = &mut self.fields[index];
        kept.walk = walk;
        match walk.origin {
            Origin::Tile(tile) => kept.field.restart(input, std::iter::once(tile)),
            Origin::OwnCities => kept.field.restart(input, view.cities_of(input.seat).map(|city| city.tile)),
        }
        index
    }
}

fn entry_costs(input: &TurnInput<'_>, facts: &Facts, walk: Walk) -> Vec<u8> {
    let view = input.at_start;
    let cost = |land: &Land| match view.entry_cost(walk.class, land) {
        Some(cost) => cost,
        None if land.terrain == TerrainId::UNKNOWN => UNSEEN_COST,
        None => BLOCKED,
    };
    let mut costs: Vec<u8> = view.layout().land.iter().map(cost).collect();
    input.work.spend(costs.len() / 8);
    for city in view.cities() {
        if !view.standing(input.seat, city.owner).gives_passage() {
            costs[city.tile.index()] = BLOCKED;
        }
    }
    for unit in view.units_of(input.seat) {
        if matches!(input.memory.task(unit), Task::Guard | Task::Defend)
            && costs[unit.tile.index()] != BLOCKED
        {
            costs[unit.tile.index()] += POST_COST;
        }
    }
    for unit in view.units() {
        let can_be_fought = walk.way == Way::Direct && view.at_war(input.seat, unit.owner);
        if !view.standing(input.seat, unit.owner).gives_passage() && !can_be_fought {
            costs[unit.tile.index()] = BLOCKED;
        }
    }
    if walk.way != Way::Direct {
        for (tile, cost) in view.grid().tiles().zip(&mut costs) {
            if walk.way == Way::Safe && facts.danger.covers(tile) {
                *cost = BLOCKED;
            } else if facts.danger.is_risky(tile) && *cost != BLOCKED {
                *cost += RISK_COST;
            }
        }
    }
    costs
}
