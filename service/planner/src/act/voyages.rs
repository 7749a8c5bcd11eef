//! Carries the land units whose goals lie over the sea: fetches them, sails under escort, and lands them.

use rakip_engine::{Command, Tile, Unit, UnitId};

use crate::act::movement::{move_toward, travel};
use crate::act::orders::give;
use crate::knowledge::chance::Chance;
use crate::knowledge::duties::Duty;
use crate::options::stops::may_move;
use crate::strategy::crossings::{Crossings, Pickup};
use crate::strategy::navy::nearest_port;
use crate::strategy::shores::{Passenger, choose_beach};
use crate::turn::Turn;
use crate::value::tile::{Journey, Laden};
use crate::{Army, Reason, ReasonCode, Score, Subject, Task};

/// A transport that waits for the rest of the wave lies this far from its beach.
const OFFSHORE_DISTANCE: i32 = 2;

/// Says whether any soldier was carried.
pub(crate) fn sail(turn: &mut Turn<'_>, army: Option<&Army>) -> bool {
    if !turn.at_start.rules().features.ships {
        return false;
    }
    let crossings = Crossings::plan(turn, army);
    for pickup in &crossings.pickups {
        load(turn, pickup);
    }
    for passenger in &crossings.stranded {
        await_ship(turn, passenger);
    }
    for guest in crossings.guests(turn) {
        leave_an_allys_ship(turn, &guest);
    }
    let mut has_carried_soldiers = false;
    for &id in &crossings.ferries {
        let Some(ferry) = turn.unit(id).filter(|_| turn.input.work.affords(crossings.ferries.len())) else {
            continue;
        };
        let cargo = crossings.cargo_of(turn, &ferry);
        if crossings.is_loading(turn, &ferry, &cargo) {
            if turn.duties.of(id).task != Task::Ferry {
                turn.duties.assign(id, Duty::at(Task::Ferry, ferry.tile, 0));
                sail_toward(turn, &ferry, ReasonCode::Fetch, &cargo, None);
            }
        } else if cargo.is_empty() {
            lie_idle(turn, &ferry);
        } else {
            carry(turn, &ferry, &cargo, crossings.waits_offshore(&cargo));
            has_carried_soldiers |= cargo.iter().any(|it| turn.at_start.kind(&it.unit).fights());
        }
    }
    follow_the_transports(turn);
    has_carried_soldiers
}

/// The transport moves first, so that those on the shore can step aboard.
fn load(turn: &mut Turn<'_>, pickup: &Pickup) {
    let Some(ferry) = turn.unit(pickup.ferry) else { return };
    turn.duties.assign(ferry.id, Duty::at(Task::Ferry, pickup.tile, 0));
    sail_toward(turn, &ferry, ReasonCode::Fetch, &pickup.aboard, None);
    for passenger in &pickup.waiting {
        let Some((unit, ferry)) = turn.unit(passenger.unit.id).zip(turn.unit(ferry.id)) else { continue };
        if may_move(&unit) && !board(turn, &unit, &ferry) {
            let duty = Duty { goal: Some(pickup.tile), radius: 1, about: None, ..turn.duties.of(unit.id) };
            move_toward(turn, &unit, duty, ReasonCode::AwaitShip);
        }
    }
}

/// Says whether the unit is now aboard.
fn board(turn: &mut Turn<'_>, unit: &Unit, ferry: &Unit) -> bool {
    if turn.now.grid().distance(unit.tile, ferry.tile) > turn.steps_left(unit)
        || turn.now.is_in_doubt(ferry.id)
    {
        return false;
    }
    let reason = Reason::new(ReasonCode::Board, Score::default()).at(ferry.tile);
    if unit.tile == ferry.tile {
        return give(turn, Command::SetAboard { unit: unit.id, aboard: true }, reason);
    }
    turn.now.reach_with_boarding(unit, &mut turn.reach);
    turn.reach_of = None;
    let path = turn.reach.path_to(ferry.tile);
    !path.is_empty()
        && turn.now.would_board(unit.mover(), ferry.tile)
        && turn.passes_roll(Chance::Attention, Subject::Unit(unit.id))
        && give(turn, Command::Move { unit: unit.id, path }, reason)
}

/// With no transport coming for it, it waits by the nearest port of its own land.
fn await_ship(turn: &mut Turn<'_>, passenger: &Passenger) {
    let (unit, seas) = (&passenger.unit, &turn.facts.seas);
    turn.input.work.spend(seas.ports.len());
    let ports = seas.ports.iter().copied().filter(|&port| seas.are_joined(port, unit.tile));
    let port = ports.min_by_key(|&port| turn.at_start.grid().distance(port, unit.tile)).unwrap_or(unit.tile);
    let duty = Duty { goal: Some(port), radius: 1, about: None, ..turn.duties.of(unit.id) };
    move_toward(turn, unit, duty, ReasonCode::AwaitShip);
}

/// The first of the cargo sets the course. Any other that is bound for the same land goes ashore there too.
fn carry(turn: &mut Turn<'_>, ferry: &Unit, cargo: &[Passenger], waits_offshore: bool) {
    let Some(beach) = choose_beach(turn, ferry, cargo) else { return lie_idle(turn, ferry) };
    if waits_offshore {
        turn.duties.assign(ferry.id, Duty::at(Task::Ferry, beach, OFFSHORE_DISTANCE));
        return sail_toward(turn, ferry, ReasonCode::Carry, cargo, None);
    }
    turn.duties.assign(ferry.id, Duty::at(Task::Ferry, beach, 0));
    sail_toward(turn, ferry, ReasonCode::Carry, cargo, Some(beach));
    if turn.unit(ferry.id).is_none_or(|ferry| ferry.tile != beach) || turn.now.is_in_doubt(ferry.id) {
        return;
    }
    for passenger in
        cargo.iter().filter(|it| turn.facts.seas.are_joined(it.goal, cargo[0].goal)).collect::<Vec<_>>()
    {
        go_ashore(turn, passenger);
    }
}

/// It cannot steer, so it steps off at the first shore of its goal's land, or of the seat's own.
fn leave_an_allys_ship(turn: &mut Turn<'_>, guest: &Passenger) {
    let (now, seas) = (&turn.now, &turn.facts.seas);
    let shores = now
        .grid()
        .neighbours(guest.unit.tile)
        .iter()
        .filter(|&&tile| now.rules().is_land(now.land(tile).terrain));
    let goal = if shores.clone().any(|&tile| seas.are_joined(tile, guest.goal)) {
        Some(guest.goal)
    } else {
        shores.copied().find(|&tile| seas.has_own_city(tile))
    };
    if let Some(goal) = goal {
        go_ashore(turn, &Passenger { goal, ..*guest });
    }
}

fn go_ashore(turn: &mut Turn<'_>, passenger: &Passenger) {
    let Some(unit) = turn.unit(passenger.unit.id) else { return };
    let duty = Duty { goal: Some(passenger.goal), about: None, ..turn.duties.of(unit.id) };
    if let Some(journey) = Journey::new(turn.input, &unit, duty) {
        travel(turn, &Journey { must_leave: true, ..journey }, ReasonCode::GoAshore);
    }
}

/// Toward the goal of its duty. On `beach` its cargo would be ashore before any enemy moves.
fn sail_toward(
    turn: &mut Turn<'_>,
    ferry: &Unit,
    code: ReasonCode,
    cargo: &[Passenger],
    beach: Option<Tile>,
) {
    let Some(mut journey) = Journey::new(turn.input, ferry, turn.duties.of(ferry.id)) else { return };
    journey.wary = true;
    if !cargo.is_empty() {
        let can_land = cargo.iter().all(|it| may_move(&it.unit));
        journey.laden = Some(Laden { escort: escort_of(turn, ferry), beach: beach.filter(|_| can_land) });
    }
    travel(turn, &journey, code);
}

/// The warship that is to sail with `ferry`, if it can still move.
fn escort_of(turn: &Turn<'_>, ferry: &Unit) -> Option<Unit> {
    let (escort, _) = turn.duties.escorts.iter().find(|&&(_, escorted)| escorted == ferry.id)?;
    turn.unit(*escort).filter(may_move)
}

/// One ship explores while there is unseen water. The others lie in port.
fn lie_idle(turn: &mut Turn<'_>, ferry: &Unit) {
    if turn.now.kind(ferry).fights() && turn.duties.of(ferry.id).task != Task::Idle {
        return;
    }
    let explores = |(unit, duty): (&Unit, Duty)| duty.task == Task::Explore && turn.at_start.kind(unit).ship;
    if turn.facts.seas.has_unseen_water
        && turn.now.cargo_of(ferry).is_empty()
        && !turn.duties.iter().any(explores)
    {
        return turn.duties.assign(ferry.id, Duty::here(Task::Explore));
    }
    let duty = Duty::at(Task::Shelter, nearest_port(turn, ferry).unwrap_or(ferry.tile), 0);
    turn.duties.assign(ferry.id, duty);
    move_toward(turn, ferry, duty, ReasonCode::Moor);
}

fn follow_the_transports(turn: &mut Turn<'_>) {
    let pairs: Vec<(UnitId, UnitId)> = turn.duties.escorts.clone();
    for (escort, ferry) in pairs {
        let Some((escort, ferry)) = turn.unit(escort).zip(turn.unit(ferry)) else { continue };
        let duty = Duty::at(Task::Escort, ferry.tile, i32::from(!turn.now.can_stop(&escort, ferry.tile)));
        turn.duties.assign(escort.id, duty);
        move_toward(turn, &escort, duty, ReasonCode::Convoy);
    }
}
