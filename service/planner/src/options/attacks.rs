//! Which attacks each soldier could make, and what they add up to on each target.

use rakip_engine::rules::Ability;
use rakip_engine::{Forecast, Tile, Unit, View};

use crate::Task;
use crate::options::stops::{
    Tiles, find_reach, keep_pass_clear, may_move, most_stops, permit_stop, stops_among,
};
use crate::options::strikes::{Strike, offered_attacks, offered_stands, strike_from};
use crate::turn::Turn;

const WORK_FOR_AN_OPTION: usize = 4;
/// Each fighter is left the work for this many looks at the board, since every attack changes it.
const LOOKS_FOR_A_FIGHTER: usize = 4;
/// Bounds the memory of one fighter's options.
const MOST_WORK_FOR_A_LOOK: usize = 1 << 15;

/// An attack that the engine would accept, after a move to `from` if the unit is not there.
pub(crate) struct AttackOption {
    pub from: Tile,
    pub target: Tile,
    pub forecast: Forecast,
    /// The worth of all else that a host says that it does.
    pub side_effects: i64,
}

pub(crate) struct Fighter {
    pub unit: Unit,
    /// Grouped by target.
    pub options: Vec<AttackOption>,
    /// The targets within its longest reach.
    targets: Tiles,
    /// The tiles that it could attack from, and the count of cleared tiles as of which that holds.
    reach: Tiles,
    reach_as_of: Option<usize>,
    /// The count of orders as of which its options hold.
    options_as_of: Option<usize>,
    captor: bool,
    retired: bool,
}

/// What the soldiers that have yet to attack could do to one target together.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Pressure {
    pub damage: i64,
    pub attackers: i32,
    pub captors: i32,
}

struct TargetEntry {
    tile: Tile,
    /// A fighter weighs units before cities, each in the view's order.
    order: usize,
    pressure: Pressure,
}

#[derive(Default)]
pub(crate) struct Attacks {
    pub fighters: Vec<Fighter>,
    /// In reading order.
    targets: Vec<TargetEntry>,
    /// Each fighter's tile and index, in reading order.
    fighter_tiles: Vec<(Tile, usize)>,
    longest_radius: i32,
    /// Friends let a unit pass, so only a kill or a capture changes where it can go.
    cleared: Vec<Tile>,
}

impl Attacks {
    pub fn survey(turn: &mut Turn<'_>) -> Self {
        let mut attacks = Self { targets: visible_targets(&turn.now), ..Self::default() };
        if attacks.targets.is_empty() {
            return attacks;
        }
        let (input, now, grid) = (turn.input, &turn.now, turn.at_start.grid());
        let mut near = Vec::new();
        for unit in now.units_of(input.seat) {
            let may_look = !unit.moved || input.knobs.second_look == 1;
            if !(now.kind(unit).fights() && unit.may_attack() && may_look)
                || now.is_in_doubt(unit.id)
                || turn.duties.is_pinned(unit.id)
                || turn.duties.of(unit.id).task == Task::BackOut
            {
                continue;
            }
            let radius = now.kind(unit).range + if closes_in(turn, unit) { turn.steps_left(unit) } else { 0 };
            let mut offered: Tiles = offered_attacks(turn, unit).map(|(_, target)| target).collect();
            offered.dedup();
            let (reach, radius) =
                (radius, offered.iter().map(|&tile| grid.distance(unit.tile, tile)).fold(radius, i32::max));
            let rows = grid.in_rows_near(&attacks.targets, |target| target.tile, unit.tile, radius);
            if !input.work.affords(rows.len()) {
                break;
            }
            near.extend(
                rows.iter()
                    .filter(|it| grid.distance(unit.tile, it.tile) <= reach || offered.contains(&it.tile)),
            );
            if near.is_empty() {
                continue;
            }
            near.sort_unstable_by_key(|target| target.order);
            attacks.fighter_tiles.push((unit.tile, attacks.fighters.len()));
            attacks.longest_radius = attacks.longest_radius.max(radius);
            attacks.fighters.push(Fighter {
                unit: *unit,
                options: Vec::new(),
                targets: near.drain(..).map(|target| target.tile).collect(),
                reach: Tiles::new(),
                reach_as_of: None,
                options_as_of: None,
                captor: now.can(unit, Ability::Capture),
                retired: false,
            });
        }
        attacks.fighter_tiles.sort_unstable();
        for index in 0..attacks.fighters.len() {
            attacks.refresh(turn, index);
        }
        attacks
    }

    pub fn pressure(&self, target: Tile) -> Pressure {
        let index = self.targets.binary_search_by_key(&target, |target| target.tile);
        index.map(|index| self.targets[index].pressure).unwrap_or_default()
    }

    /// Notes an attack on `target`, and gives the fighters whose options it may have changed.
    pub fn after_attack(&mut self, turn: &Turn<'_>, target: Tile) -> Vec<usize> {
        let (view, grid) = (&turn.now, turn.at_start.grid());
        self.cleared.extend(
            (!view.owner_at(target).is_some_and(|owner| view.at_war(turn.input.seat, owner)))
                .then_some(target),
        );
        let rows = grid.in_rows_near(&self.fighter_tiles, |&(tile, _)| tile, target, self.longest_radius + 1);
        turn.input.work.spend(rows.len());
        let involved = |&&(tile, index): &&(Tile, usize)| {
            let Fighter { targets, retired, .. } = &self.fighters[index];
            grid.distance(tile, target) <= self.longest_radius + 1
                && !retired
                && targets.iter().any(|&other| grid.distance(other, target) <= 1)
        };
        rows.iter().filter(involved).map(|&(_, index)| index).collect()
    }

    pub fn retire(&mut self, index: usize) {
        self.replace_options(index, Vec::new());
        self.fighters[index].retired = true;
    }

    /// Lists the fighter's options on the board as it is now.
    pub fn refresh(&mut self, turn: &mut Turn<'_>, index: usize) {
        let work = &turn.input.work;
        if self.fighters[index].options_as_of.replace(turn.orders.len()) == Some(turn.orders.len()) {
            return;
        }
        if !work.affords(1) {
            return self.replace_options(index, Vec::new());
        }
        let allowance =
            (work.left() as usize / (LOOKS_FOR_A_FIGHTER * self.fighters.len())).min(MOST_WORK_FOR_A_LOOK);
        let mut stands = self.stands(turn, index);
        let Fighter { unit, targets, .. } = &self.fighters[index];
        let offered = offered_stands(turn, unit);
        // With little work to spare, each fighter weighs its nearest tiles, so that none goes without an order.
        let most_stands = (allowance / (WORK_FOR_AN_OPTION * targets.len())).max(1);
        if stands.len() > most_stands {
            stands.truncate(most_stands);
            work.mark_cut_short();
        }
        let (grid, range) = (turn.now.grid(), turn.now.kind(unit).range);
        let mut options = Vec::with_capacity(2 * stands.len());
        for &target in targets.iter().take_while(|_| work.affords(WORK_FOR_AN_OPTION * stands.len())) {
            let is_in_range = |from: &Tile| grid.distance(*from, target) <= range;
            // A host's attacks have whatever range it says.
            let by_host = offered.iter().filter(|&&(_, other)| other == target).map(|&(from, _)| from);
            let by_host = by_host.filter(|from| !(is_in_range(from) && stands.contains(from)));
            for from in stands.iter().copied().filter(is_in_range).chain(by_host) {
                let Some(Strike { forecast, side_effects, .. }) = strike_from(turn, unit, from, target)
                else {
                    continue;
                };
                if side_effects > 0
                    || forecast.outcomes().iter().any(|it| it.effect.damage > 0 || it.effect.captures)
                {
                    options.push(AttackOption { from, target, forecast, side_effects });
                }
            }
        }
        self.replace_options(index, options);
    }

    /// The tiles from which a fighter might attack, its own first.
    fn stands(&mut self, turn: &mut Turn<'_>, index: usize) -> Tiles {
        let (input, fighter) = (turn.input, &mut self.fighters[index]);
        let unit = fighter.unit;
        if !closes_in(turn, &unit) {
            return Tiles::from_slice(&[unit.tile]);
        }
        // A single excluded move is known by its path, which only a fresh search has.
        let needs_paths = !input.request.exclusions.commands.is_empty();
        let opens_a_way =
            |&tile: &Tile| input.at_start.grid().distance(unit.tile, tile) <= unit.moves_left.into();
        let known = fighter.reach_as_of.replace(self.cleared.len());
        if needs_paths
            || turn.hosted.is_some()
            || known.is_none_or(|known| self.cleared[known..].iter().any(opens_a_way))
        {
            find_reach(turn, &unit);
            input.work.spend(turn.reach.steps().len() * (1 + fighter.targets.len() / 16));
            list_useful(turn, turn.now.kind(&unit).range, &fighter.targets, &mut fighter.reach);
        }
        let mut stands = stops_among(input, &turn.now, &unit, fighter.reach.iter().copied());
        stands.retain(|&mut tile| {
            permit_stop(input, &turn.reach, &unit, tile)
                .and(keep_pass_clear(&turn.now, &turn.duties, &unit, tile))
                .is_ok()
        });
        stands
    }

    fn replace_options(&mut self, index: usize, options: Vec<AttackOption>) {
        let fighter = &mut self.fighters[index];
        let old = std::mem::replace(&mut fighter.options, options);
        for (sign, options) in [(-1, &old), (1, &fighter.options)] {
            for same_target in options.chunk_by(|a, b| a.target == b.target) {
                let index = self.targets.partition_point(|target| target.tile < same_target[0].target);
                let pressure = &mut self.targets[index].pressure;
                pressure.damage += i64::from(sign * mean_damage(&same_target[0].forecast));
                pressure.attackers += sign;
                pressure.captors += sign * i32::from(fighter.captor);
            }
        }
    }
}

fn mean_damage(forecast: &Forecast) -> i32 {
    let weighed =
        forecast.outcomes().iter().map(|it| i64::from(it.effect.damage) * i64::from(it.chance_percent));
    (weighed.sum::<i64>() / 100) as i32
}

/// Lists the tiles of the last search from which one of the `targets` is in `range`.
fn list_useful(turn: &Turn<'_>, range: i32, targets: &[Tile], tiles: &mut Tiles) {
    let (grid, steps) = (turn.at_start.grid(), turn.reach.steps());
    // A tier that samples its tiles draws from all of them, useful or not.
    let samples = steps.len() > most_stops(turn.input);
    tiles.clear();
    for step in steps {
        if samples || targets.iter().any(|&target| grid.distance(step.tile, target) <= range) {
            tiles.push(step.tile);
        }
    }
}

fn closes_in(turn: &Turn<'_>, unit: &Unit) -> bool {
    turn.input.moves_to_attack() && may_move(unit) && !turn.now.kind(unit).moves_or_attacks
}

/// All that the seat could attack, in reading order.
fn visible_targets(view: &View) -> Vec<TargetEntry> {
    let at_war = |owner| view.at_war(view.seat(), owner);
    let units = view
        .units()
        .iter()
        .filter(|unit| at_war(unit.owner) && (view.city_at(unit.tile).is_none() || view.occupies(unit)));
    let cities = view.cities().iter().filter(|city| at_war(city.owner) && view.sees(city.tile));
    let tiles = units.map(|unit| unit.tile).chain(cities.map(|city| city.tile));
    let mut targets: Vec<TargetEntry> = tiles
        .enumerate()
        .map(|(order, tile)| TargetEntry { tile, order, pressure: Pressure::default() })
        .collect();
    targets.sort_unstable_by_key(|target| target.tile);
    targets.dedup_by_key(|target| target.tile);
    targets
}
