//! Which transport fetches whom. Nothing here is remembered: it follows from each unit's goal and where all stand.

use rakip_engine::{Tile, Unit, UnitId};

use crate::strategy::landings::is_wave_ready;
use crate::strategy::shores::{Passenger, choose_pickup};
use crate::turn::Turn;
use crate::value::force::Force;
use crate::{Army, Task};

/// A convoy does not wait for more once it has this share of the damage that its target needs.
const AMPLE_PERCENT: i64 = 200;
/// An empty transport looks for a way to this many of the nearest passengers.
const MOST_TRIED: usize = 3;

/// A transport that takes units aboard.
pub(crate) struct Pickup {
    pub ferry: UnitId,
    /// Where it lies for that.
    pub tile: Tile,
    pub aboard: Vec<Passenger>,
    pub waiting: Vec<Passenger>,
}

pub(crate) struct Crossings {
    /// All of the seat's transports, by id.
    pub ferries: Vec<UnitId>,
    pub pickups: Vec<Pickup>,
    /// Those for whom no transport comes.
    pub stranded: Vec<Passenger>,
    target: Option<Tile>,
    /// The army is strong enough to go ashore by its target.
    is_wave_ready: bool,
}

impl Crossings {
    pub fn plan(turn: &mut Turn<'_>, army: Option<&Army>) -> Self {
        let (input, grid) = (turn.input, turn.at_start.grid());
        let own = turn.now.units_of(input.seat);
        let mut ferries: Vec<Unit> =
            own.iter().filter(|unit| turn.now.kind(unit).capacity > 0).copied().collect();
        let mut crossings = Self {
            ferries: ferries.iter().map(|ferry| ferry.id).collect(),
            pickups: Vec::new(),
            stranded: Vec::new(),
            target: army.map(|army| army.target),
            is_wave_ready: army.is_some_and(|army| is_wave_ready(turn, army.target)),
        };
        let ashore =
            own.iter().filter(|unit| !unit.aboard && turn.is_passenger(unit) && is_sent_across(turn, unit));
        crossings.stranded = ashore.map(|unit| crossings.passenger(turn, unit)).collect();
        if !input.work.affords(ferries.len() * crossings.stranded.len()) {
            return crossings;
        }
        // One that has begun to load fills up first, and then the nearest goes.
        ferries.sort_by_cached_key(|ferry| {
            let nearest = crossings.stranded.iter().map(|it| grid.distance(it.unit.tile, ferry.tile)).min();
            (turn.now.cargo_of(ferry).is_empty(), nearest)
        });
        for ferry in ferries.iter().take_while(|_| input.work.affords(1)) {
            let pickup = crossings.pickup_for(turn, ferry);
            crossings.pickups.extend(pickup);
        }
        crossings
    }

    /// The seat's units aboard `ferry`, settlers first.
    pub fn cargo_of(&self, turn: &Turn<'_>, ferry: &Unit) -> Vec<Passenger> {
        let own = turn.now.cargo_of(ferry).into_iter().filter(|unit| unit.owner == ferry.owner);
        let mut cargo: Vec<Passenger> = own.map(|unit| self.passenger(turn, unit)).collect();
        cargo.sort_by_key(|it| turn.duties.of(it.unit.id).task != Task::Settle);
        cargo
    }

    /// The seat's units that an ally's ship has taken along.
    pub fn guests(&self, turn: &Turn<'_>) -> Vec<Passenger> {
        let (now, seat) = (&turn.now, turn.input.seat);
        let has_own_ship = |unit: &Unit| {
            now.units_at(unit.tile).any(|ship| ship.owner == seat && now.kind(ship).capacity > 0)
        };
        let guests = now.units_of(seat).iter().filter(|unit| unit.aboard && !has_own_ship(unit));
        guests.map(|unit| self.passenger(turn, unit)).collect()
    }

    /// Whether `cargo` is part of the army, and stays off the coast until enough of it has come.
    pub fn waits_offshore(&self, cargo: &[Passenger]) -> bool {
        !self.is_wave_ready && cargo.first().is_some_and(|first| Some(first.goal) == self.target)
    }

    /// Whether `ferry` stays for passengers of its own, or for a transport near it that is to sail with it.
    pub fn is_loading(&self, turn: &Turn<'_>, ferry: &Unit, cargo: &[Passenger]) -> bool {
        let is_waiting = |pickup: &&Pickup| {
            pickup.waiting.iter().any(|it| turn.unit(it.unit.id).is_some_and(|unit| !unit.aboard))
        };
        let mut loading = self.pickups.iter().filter(is_waiting);
        if loading.clone().any(|pickup| pickup.ferry == ferry.id) {
            return true;
        }
        let Some(city) = self.target.and_then(|target| turn.now.city_at(target)) else { return false };
        let invaders = cargo.iter().filter(|it| it.goal == city.tile).map(|it| &it.unit);
        let force = Force::of(invaders);
        let is_near =
            |tile| turn.now.grid().distance(tile, ferry.tile) <= turn.input.weights.loading_distance;
        let is_companion = |pickup: &Pickup| {
            pickup.waiting[0].goal == city.tile
                && is_near(pickup.tile)
                && turn.unit(pickup.ferry).is_some_and(|it| is_near(it.tile))
        };
        turn.input.knobs.escorts == 1
            && !force.soldiers.is_empty()
            && force.damage_percent(&turn.now, city, 100) < AMPLE_PERCENT
            && loading.any(is_companion)
    }

    /// The army makes for its target, and not for its rally tile. Cargo with no goal is taken home.
    fn passenger(&self, turn: &Turn<'_>, unit: &Unit) -> Passenger {
        let duty = turn.duties.of(unit.id);
        let goal = if duty.task == Task::Gather { self.target } else { duty.goal };
        let home =
            || turn.facts.nearest_city(turn.input, unit.tile).map(|(index, _)| turn.facts.cities[index].tile);
        Passenger { unit: *unit, goal: goal.or_else(home).unwrap_or(unit.tile) }
    }

    fn pickup_for(&mut self, turn: &mut Turn<'_>, ferry: &Unit) -> Option<Pickup> {
        let (input, grid, facts) = (turn.input, turn.at_start.grid(), turn.facts.clone());
        let aboard = self.cargo_of(turn, ferry);
        let room = turn.now.kind(ferry).capacity.saturating_sub(turn.now.cargo_of(ferry).len());
        let is_near =
            |it: &Passenger| grid.distance(it.unit.tile, ferry.tile) <= input.weights.loading_distance;
        // A settler does not go to war, nor wait for soldiers.
        let go_together = |turn: &Turn<'_>, one: &Passenger, other: &Passenger| {
            let is_settler = |it: &Passenger| turn.duties.of(it.unit.id).task == Task::Settle;
            facts.seas.are_joined(one.goal, other.goal) && is_settler(one) == is_settler(other)
        };
        let mut leaders: Vec<Passenger> = self.stranded.clone();
        leaders.retain(|it| {
            room > 0 && aboard.first().is_none_or(|first| go_together(turn, first, it) && is_near(it))
        });
        leaders.sort_by_key(|it| {
            (turn.duties.of(it.unit.id).task != Task::Settle, grid.distance(it.unit.tile, ferry.tile))
        });
        let taken: Vec<Tile> = self.pickups.iter().map(|pickup| pickup.tile).collect();
        let (leader, tile) = leaders
            .iter()
            .take(MOST_TRIED)
            .find_map(|leader| Some((*leader, choose_pickup(turn, ferry, &leader.unit, &taken)?)))?;
        let mut waiting = leaders;
        waiting.retain(|it| {
            let is_at_hand = it.unit.id == leader.unit.id
                || grid.distance(it.unit.tile, tile) <= input.weights.loading_distance;
            is_at_hand
                && go_together(turn, &leader, it)
                && facts.seas.are_joined(leader.unit.tile, it.unit.tile)
        });
        waiting.sort_by_key(|it| grid.distance(it.unit.tile, tile));
        waiting.truncate(room);
        self.stranded.retain(|it| waiting.iter().all(|other| other.unit.id != it.unit.id));
        Some(Pickup { ferry: ferry.id, tile, aboard, waiting })
    }
}

/// Whether the task of `unit` is one for which it takes a ship.
fn is_sent_across(turn: &Turn<'_>, unit: &Unit) -> bool {
    let task = turn.duties.of(unit.id).task;
    matches!(task, Task::Settle | Task::Gather | Task::Attack | Task::Guard | Task::Shelter)
        && !turn.now.is_in_doubt(unit.id)
}
