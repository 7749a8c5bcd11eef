//! Which attacks each soldier could make, and what they add up to on each target.

use rakip_engine::rules::Role;
use rakip_engine::{Command, CommandKind, Effect, Tile, Unit};
use smallvec::smallvec;

use crate::decide::stride::{Tiles, candidate_tiles, most_candidates};
use crate::decide::{Desk, may_move};

const WORK_FOR_AN_OPENING: usize = 4;
/// Each fighter is left the work for this many looks at the board, since every blow changes it.
const LOOKS_FOR_A_FIGHTER: usize = 4;
/// Bounds the memory of one fighter's openings.
const MOST_WORK_FOR_A_LOOK: usize = 1 << 15;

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
    /// The tiles that it could attack from, and the count of cleared tiles as of which that holds.
    reach: Tiles,
    reach_as_of: Option<usize>,
    /// The count of orders as of which its openings hold.
    openings_as_of: Option<usize>,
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

#[derive(Default)]
pub(super) struct Battle {
    pub fighters: Vec<Fighter>,
    /// In reading order.
    targets: Vec<Target>,
    /// Each fighter's tile and index, in reading order.
    places: Vec<(Tile, usize)>,
    longest_radius: i32,
    /// Friends let a unit pass, so only a kill or a capture changes where it can go.
    cleared: Vec<Tile>,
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
        let mut battle = Self { targets: tiles.enumerate().map(target).collect(), ..Self::default() };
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
            if !brief.work.affords(rows.len()) {
                break;
            }
            near.extend(rows.iter().filter(|target| grid.distance(unit.tile, target.tile) <= radius));
            if !near.is_empty() {
                near.sort_unstable_by_key(|target| target.place);
                let (targets, melee) =
                    (near.drain(..).map(|target| target.tile).collect(), kind.role == Role::Melee);
                battle.places.push((unit.tile, battle.fighters.len()));
                battle.longest_radius = battle.longest_radius.max(radius);
                battle.fighters.push(Fighter {
                    unit,
                    openings: Vec::new(),
                    targets,
                    reach: Tiles::new(),
                    reach_as_of: None,
                    openings_as_of: None,
                    melee,
                    retired: false,
                });
            }
        }
        battle.places.sort_unstable();
        (0..battle.fighters.len()).for_each(|index| battle.refresh(desk, index));
        battle
    }

    pub fn pressure(&self, target: Tile) -> Pressure {
        let place = self.targets.binary_search_by_key(&target, |target| target.tile);
        place.map(|place| self.targets[place].pressure).unwrap_or_default()
    }

    /// Notes a blow on `target`, and gives the fighters whose openings it may have changed.
    pub fn after_blow(&mut self, desk: &Desk<'_>, target: Tile) -> Vec<usize> {
        let (view, grid) = (desk.orders.view(), desk.brief.start.grid());
        self.cleared.extend(view.step_cost(desk.brief.seat, target).map(|_| target));
        let rows = grid.in_rows_near(&self.places, |&(tile, _)| tile, target, self.longest_radius + 1);
        desk.brief.work.spend(rows.len());
        let involved = |&&(tile, index): &&(Tile, usize)| {
            let Fighter { targets, retired, .. } = &self.fighters[index];
            grid.distance(tile, target) <= self.longest_radius + 1
                && !retired
                && targets.iter().any(|&other| grid.distance(other, target) <= 1)
        };
        rows.iter().filter(involved).map(|&(_, index)| index).collect()
    }

    pub fn retire(&mut self, index: usize) {
        self.replace_openings(index, Vec::new());
        self.fighters[index].retired = true;
    }

    /// Lists the fighter's openings on the board as it is now.
    pub fn refresh(&mut self, desk: &mut Desk<'_>, index: usize) {
        let (brief, view) = (desk.brief, desk.orders.view());
        let allowance = (brief.work.left() as usize / (LOOKS_FOR_A_FIGHTER * self.fighters.len()))
            .min(MOST_WORK_FOR_A_LOOK);
        let Fighter { unit, targets, reach, reach_as_of, openings_as_of, .. } = &mut self.fighters[index];
        if openings_as_of.replace(desk.orders.count()) == Some(desk.orders.count()) {
            return;
        }
        if !brief.work.affords(1) {
            return self.replace_openings(index, Vec::new());
        }
        let (unit, mut stands): (&Unit, Tiles) = (&*unit, smallvec![unit.tile]);
        let (grid, range) = (view.grid(), view.kind(unit).range);
        if closes_in(desk, unit) {
            // A single excluded move is known by its path, which only a fresh search has.
            let needs_paths = !brief.request.exclusions.commands.is_empty();
            let opens_a_way = |&tile: &Tile| grid.distance(unit.tile, tile) <= unit.moves_left.into();
            let known = reach_as_of.replace(self.cleared.len());
            if known.is_none_or(|known| self.cleared[known..].iter().any(opens_a_way)) || needs_paths {
                view.reach(unit, &mut desk.routes.reach);
                brief.work.spend(desk.routes.reach.steps().len() * (1 + targets.len() / 16));
                list_useful(desk, range, targets, reach);
            }
            stands = candidate_tiles(brief, view, unit, reach.iter().copied());
            let paths = &desk.routes.reach;
            let walk = |tile| move || Command::Move { unit: unit.id, path: paths.path_to(tile) };
            stands.retain(|&mut tile| {
                tile == unit.tile || desk.orders.permit(CommandKind::Move, walk(tile)).is_ok()
            });
        }
        // With little work to spare, each fighter weighs its nearest tiles, so that none goes without an order.
        let most_stands = (allowance / (WORK_FOR_AN_OPENING * targets.len())).max(1);
        if stands.len() > most_stands {
            stands.truncate(most_stands);
            brief.work.mark_cut_short();
        }
        let (mut openings, mut there) = (Vec::with_capacity(2 * stands.len()), *unit);
        for &target in targets.iter().take_while(|_| brief.work.affords(WORK_FOR_AN_OPENING * stands.len())) {
            for &from in stands.iter().filter(|&&from| grid.distance(from, target) <= range) {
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

/// Lists the tiles of the last search from which one of the `targets` is in `range`.
fn list_useful(desk: &Desk<'_>, range: i32, targets: &[Tile], tiles: &mut Tiles) {
    let (grid, steps) = (desk.brief.start.grid(), desk.routes.reach.steps());
    // A tier that samples its tiles draws from all of them, useful or not.
    let samples = steps.len() > most_candidates(desk.brief);
    tiles.clear();
    for step in steps {
        if samples || targets.iter().any(|&target| grid.distance(step.tile, target) <= range) {
            tiles.push(step.tile);
        }
    }
}

/// Whether the tier picks a tile by the attack that can be made from it.
fn closes_in(desk: &Desk<'_>, unit: &Unit) -> bool {
    let knobs = desk.brief.knobs;
    knobs.horizon > 1 && knobs.second_look == 1 && may_move(unit)
}
