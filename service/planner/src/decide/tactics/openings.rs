//! Which attacks each soldier could make, and what they add up to on each target.

use rakip_engine::rules::Role;
use rakip_engine::{Command, CommandKind, Effect, Tile, Unit};
use smallvec::smallvec;

use crate::decide::stride::{Tiles, candidate_tiles};
use crate::decide::{Desk, may_move};

/// An attack that the engine would accept, after a move to `from` if the unit is not there.
pub(super) struct Opening {
    pub from: Tile,
    pub target: Tile,
    pub effect: Effect,
}

pub(super) struct Fighter {
    pub unit: Unit,
    /// Grouped by target.
    pub openings: Vec<Opening>,
    /// The targets within its longest reach.
    targets: Tiles,
    radius: i32,
    melee: bool,
    retired: bool,
}

/// What the soldiers that have yet to attack could do to one target together.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Pressure {
    pub damage: i64,
    pub attackers: i32,
    pub captors: i32,
}

struct Target {
    tile: Tile,
    /// A fighter weighs units before cities, each in the view's order.
    place: usize,
    pressure: Pressure,
}

pub(super) struct Battle {
    pub fighters: Vec<Fighter>,
    /// In reading order.
    targets: Vec<Target>,
}

impl Battle {
    pub fn survey(desk: &mut Desk<'_>) -> Self {
        let (brief, view) = (desk.brief, desk.orders.view());
        let hostile = |owner| view.hostile(brief.seat, owner);
        let units =
            view.units().iter().filter(|unit| hostile(unit.owner) && view.city_at(unit.tile).is_none());
        let cities = view.cities().iter().filter(|city| hostile(city.owner) && view.sees(city.tile));
        let tiles = units.map(|unit| unit.tile).chain(cities.map(|city| city.tile));
        let target = |(place, tile)| Target { tile, place, pressure: Pressure::default() };
        let mut battle = Self { fighters: Vec::new(), targets: tiles.enumerate().map(target).collect() };
        if battle.targets.is_empty() {
            return battle;
        }
        battle.targets.sort_unstable_by_key(|target| target.tile);
        let able = |unit: &&Unit| {
            view.kind(unit).role.fights()
                && unit.may_attack()
                && !desk.duties.is_settled(unit.id)
                && (!unit.moved || brief.knobs.second_look == 1)
        };
        let mut near = Vec::new();
        for &unit in view.units_of(brief.seat).iter().filter(able) {
            let (grid, kind) = (view.grid(), view.kind(&unit));
            let radius = kind.range + if closes_in(desk, &unit) { unit.moves_left.into() } else { 0 };
            let rows = grid.in_rows_near(&battle.targets, |target| target.tile, unit.tile, radius);
            if !brief.affords(rows.len()) {
                break;
            }
            near.extend(rows.iter().filter(|target| grid.distance(unit.tile, target.tile) <= radius));
            if !near.is_empty() {
                near.sort_unstable_by_key(|target| target.place);
                let (targets, melee) =
                    (near.drain(..).map(|target| target.tile).collect(), kind.role == Role::Melee);
                battle.fighters.push(Fighter {
                    unit,
                    openings: Vec::new(),
                    targets,
                    radius,
                    melee,
                    retired: false,
                });
            }
        }
        (0..battle.fighters.len()).for_each(|index| battle.refresh(desk, index));
        battle
    }

    pub fn pressure(&self, target: Tile) -> Pressure {
        let place = self.targets.binary_search_by_key(&target, |target| target.tile);
        place.map(|place| self.targets[place].pressure).unwrap_or_default()
    }

    /// The fighters whose openings a blow on `target` may have changed.
    pub fn near(&self, desk: &Desk<'_>, target: Tile) -> Vec<usize> {
        let grid = desk.brief.start.grid();
        let involved = |fighter: &Fighter| {
            grid.distance(fighter.unit.tile, target) <= fighter.radius + 1
                && fighter.targets.iter().any(|&other| grid.distance(other, target) <= 1)
        };
        (0..self.fighters.len())
            .filter(|&index| !self.fighters[index].retired && involved(&self.fighters[index]))
            .collect()
    }

    pub fn retire(&mut self, index: usize) {
        self.replace_openings(index, Vec::new());
        self.fighters[index].retired = true;
    }

    /// Lists the fighter's openings on the board as it is now.
    pub fn refresh(&mut self, desk: &mut Desk<'_>, index: usize) {
        let (brief, view) = (desk.brief, desk.orders.view());
        let Fighter { unit, targets, .. } = &self.fighters[index];
        let mut stands: Tiles = smallvec![unit.tile];
        if closes_in(desk, unit) {
            view.reach(unit, &mut desk.routes.reach);
            let reach = &desk.routes.reach;
            stands = candidate_tiles(brief, view, unit, reach.steps().iter().map(|step| step.tile));
            let walk = |tile| move || Command::Move { unit: unit.id, path: reach.path_to(tile) };
            stands.retain(|&mut tile| {
                tile == unit.tile || desk.orders.permit(CommandKind::Move, walk(tile)).is_ok()
            });
        }
        let (mut openings, range, mut there) =
            (Vec::with_capacity(stands.len()), view.kind(unit).range, *unit);
        for &target in targets.iter().take_while(|_| brief.affords(4 * stands.len())) {
            for &from in stands.iter().filter(|&&from| view.grid().distance(from, target) <= range) {
                there.tile = from;
                let useful = view
                    .preview_attack(&there, target)
                    .ok()
                    .filter(|effect| effect.damage > 0 || effect.captures);
                openings.extend(useful.map(|effect| Opening { from, target, effect }));
            }
        }
        self.replace_openings(index, openings);
    }

    fn replace_openings(&mut self, index: usize, openings: Vec<Opening>) {
        let fighter = &mut self.fighters[index];
        let old = std::mem::replace(&mut fighter.openings, openings);
        for (sign, openings) in [(-1, &old), (1, &fighter.openings)] {
            for same_target in openings.chunk_by(|a, b| a.target == b.target) {
                let place = self.targets.partition_point(|target| target.tile < same_target[0].target);
                let pressure = &mut self.targets[place].pressure;
                pressure.damage += i64::from(sign * same_target[0].effect.damage);
                pressure.attackers += sign;
                pressure.captors += sign * i32::from(fighter.melee);
            }
        }
    }
}

/// Whether the tier picks a tile by the attack that can be made from it.
fn closes_in(desk: &Desk<'_>, unit: &Unit) -> bool {
    let knobs = desk.brief.knobs;
    knobs.horizon > 1 && knobs.second_look == 1 && may_move(unit)
}
