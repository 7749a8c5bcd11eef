//! Walking distances over the land as the seat knows it, worked out only as far as they are asked for.

use std::collections::BTreeMap;
use std::rc::Rc;

use rakip_engine::rules::{MovementClass, TerrainId, UnitKindId};
use rakip_engine::{Land, Standing, Tile};

use crate::Task;
use crate::knowledge::distances::{BLOCKED, DistanceField, Distances};
use crate::knowledge::facts::Facts;
use crate::knowledge::input::TurnInput;

/// Unseen land is taken to be passable, and rough.
const UNSEEN_COST: u8 = 2;
/// Ships are faster than those that they carry.
const PASSAGE_COST: u8 = 1;
/// The detour that a wary unit makes to avoid one risky tile.
const RISK_COST: u8 = 4;
/// Nobody can stop on a friend at its post, and a row of them is a wall.
const POST_COST: u8 = 1;
/// Bounds the memory that fields take, by their tiles. Units that share a goal are moved one after another.
const MOST_FIELD_TILES: usize = 80_000;
const LEAST_FIELDS: usize = 8;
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
    /// As `Direct`, and over the sea in the seat's transports.
    Overseas,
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
        if self.fields.len() < (MOST_FIELD_TILES / view.grid().area()).clamp(LEAST_FIELDS, MOST_FIELDS) {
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
    let ferry =
        facts.seas.ferry.filter(|_| walk.way == Way::Overseas).map(|kind| view.rules().movement_class(kind));
    let cost = |land: &Land| match view.entry_cost(walk.class, land) {
        Some(cost) => input.scale.steps(cost),
        None if land.terrain == TerrainId::UNKNOWN => UNSEEN_COST,
        None if ferry.is_some_and(|class| view.entry_cost(class, land).is_some()) => PASSAGE_COST,
        None => BLOCKED,
    };
    // Off the roads the terrain alone decides, so each kind is worked out once.
    let mut by_terrain = [UNSEEN_COST; 256];
    for (entry, terrain) in by_terrain.iter_mut().zip(0..view.rules().terrain.len() as u8) {
        *entry = cost(&Land::bare(TerrainId(terrain)));
    }
    let of_tile = |land: &Land| if land.road { cost(land) } else { by_terrain[land.terrain.index()] };
    let mut costs: Vec<u8> = view.layout().land.iter().map(of_tile).collect();
    input.work.spend(costs.len() / 8);
    for city in view.cities() {
        if !view.standing(input.seat, city.owner).gives_passage() {
            costs[city.tile.index()] = BLOCKED;
        } else if view.rules().sails(walk.class) {
            costs[city.tile.index()] = input.scale.steps(view.rules().move_parts);
        }
    }
    for unit in view.units_of(input.seat) {
        if matches!(input.memory.task(unit), Task::Guard | Task::Defend)
            && costs[unit.tile.index()] != BLOCKED
            && view.rules().stacks.size == 1
        {
            costs[unit.tile.index()] = costs[unit.tile.index()].saturating_add(POST_COST);
        }
    }
    let is_direct = matches!(walk.way, Way::Direct | Way::Overseas);
    for unit in view.units() {
        let cost = &mut costs[unit.tile.index()];
        match view.standing(input.seat, unit.owner) {
            Standing::Own => {}
            Standing::War if is_direct => {}
            // It will not step aside.
            Standing::Ally if *cost != BLOCKED && view.rules().stacks.size == 1 => {
                *cost = cost.saturating_add(POST_COST)
            }
            Standing::Ally => {}
            Standing::War | Standing::Truce => *cost = BLOCKED,
        }
    }
    if !is_direct {
        for (tile, cost) in view.grid().tiles().zip(&mut costs) {
            if walk.way == Way::Safe && facts.danger.covers(tile) {
                *cost = BLOCKED;
            } else if facts.danger.is_risky(tile) && *cost != BLOCKED {
                *cost = cost.saturating_add(RISK_COST);
            }
        }
    }
    costs
}
