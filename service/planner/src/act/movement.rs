//! The one way to move a unit.

use rakip_engine::{City, Command, Tile, Unit};
use smallvec::SmallVec;

use crate::act::orders::{carry_out, give};
use crate::knowledge::chance::Chance;
use crate::knowledge::duties::Duty;
use crate::knowledge::passes::is_pass;
use crate::knowledge::routes::Origin;
use crate::options::hosted::{has_rewarding_move, side_effects_of_move};
use crate::options::stops::{
    find_reach, keep_cargo_apart, keep_pass_clear, may_move, permit_stop, stops_among,
};
use crate::ranking::Ranking;
use crate::turn::Turn;
use crate::value::tile::Journey;
use crate::{Choice, Reason, ReasonCode, Score, Subject, Task, TermName, Topic};

/// Walks `unit` to `tile` by the cheapest path. Says whether it now stands there.
///
/// `ranking` is the choice that this move carries out, if the move itself was the choice.
pub(super) fn move_to(
    turn: &mut Turn<'_>,
    unit: &Unit,
    tile: Tile,
    reason: Reason,
    ranking: Option<Ranking>,
) -> bool {
    if tile == unit.tile {
        if let Some(ranking) = ranking {
            turn.log.note(ranking, true);
        }
        return true;
    }
    // The last search is often this unit's own, and no order has changed the board since.
    if turn.reach_of != Some((unit.id, turn.orders.len())) {
        find_reach(turn, unit);
    }
    let command = Command::Move { unit: unit.id, path: turn.reach.path_to(tile) };
    match ranking {
        Some(ranking) => carry_out(turn, ranking, command, reason),
        None => give(turn, command, reason),
    }
}

/// Moves `unit` to the best tile for its duty, which may be the one that it stands on.
pub(super) fn move_toward(turn: &mut Turn<'_>, unit: &Unit, duty: Duty, code: ReasonCode) {
    if let Some(journey) = Journey::new(turn.input, unit, duty) {
        travel(turn, &journey, code);
    }
}

/// The same, for a journey with more to it than a duty.
pub(super) fn travel(turn: &mut Turn<'_>, journey: &Journey<'_>, code: ReasonCode) {
    let (unit, duty) = (journey.unit, journey.duty);
    let has_arrived = journey.ends_on(turn.now.grid(), unit.tile) && !journey.must_leave;
    if !may_move(unit)
        || has_arrived && !journey.must_flee(turn) && !journey.is_crowded(turn) && !is_tempted(turn, unit)
        || !turn.input.work.affords(1)
    {
        return;
    }
    let mut ranking = rank_stops(turn, journey);
    let is_stuck = !has_arrived && ranking.best_tile().is_some_and(|(tile, _)| tile == unit.tile);
    if is_stuck && clear_the_pass(turn, journey) {
        ranking = rank_stops(turn, journey);
    }
    let Some((tile, score)) = ranking.best_tile() else { return };
    if tile == unit.tile
        || is_critical(turn, journey)
        || turn.passes_roll(Chance::Attention, Subject::Unit(unit.id))
    {
        let reason = if has_arrived && turn.facts.danger.covers(unit.tile) || is_flight(turn, journey, tile) {
            Reason::new(ReasonCode::Withdraw, score).at(tile)
        } else {
            Reason::new(code, score).at(duty.about.unwrap_or(journey.goal))
        };
        move_to(turn, unit, tile, reason, Some(ranking));
    } else {
        turn.log.note(ranking, false);
    }
}

/// Whether a host offers it a move with a reward, and it is free to go.
fn is_tempted(turn: &Turn<'_>, unit: &Unit) -> bool {
    has_rewarding_move(turn, unit) && !turn.facts.holds_post(unit)
}

/// Whether the unit goes to `tile` to get out of danger, and gets no nearer to its goal.
fn is_flight(turn: &mut Turn<'_>, journey: &Journey<'_>, tile: Tile) -> bool {
    if journey.must_leave || !journey.must_flee(turn) {
        return false;
    }
    let (unit, grid) = (journey.unit, turn.at_start.grid());
    let mut distances = turn.routes.from(Origin::Tile(journey.goal), journey.way(), unit.kind);
    journey.steps_left(grid, &mut distances, tile) >= journey.steps_left(grid, &mut distances, unit.tile)
}

/// Has a friend that waits in a pass, on the next tile of the way, step aside. Says whether one did.
fn clear_the_pass(turn: &mut Turn<'_>, journey: &Journey<'_>) -> bool {
    let (unit, at_start) = (journey.unit, turn.at_start);
    let next = turn.routes.from(Origin::Tile(journey.goal), journey.way(), unit.kind).back_from(unit.tile);
    let Some(friend) = next.and_then(|tile| turn.now.defender(tile)).copied() else { return false };
    if friend.owner != unit.owner || !may_move(&friend) || turn.duties.is_pinned(friend.id) {
        return false;
    }
    let duty = turn.duties.of(friend.id);
    let waits =
        matches!(duty.task, Task::Guard | Task::Gather | Task::Escort | Task::Shelter | Task::Support)
            && duty.goal.is_none_or(|goal| at_start.grid().distance(goal, friend.tile) <= duty.radius);
    let shares_its_goal = duty.goal == Some(journey.goal) && duty.radius == journey.duty.radius;
    if !waits || shares_its_goal || !is_pass(at_start, unit.kind, friend.tile) {
        return false;
    }
    step_aside(turn, &friend, Reason::new(ReasonCode::StepAside, Score::default()).at(journey.goal))
}

/// Moves `unit` to a tile with room for it: the safest, and of those the nearest that is no pass. Says whether it moved.
pub(super) fn step_aside(turn: &mut Turn<'_>, unit: &Unit, reason: Reason) -> bool {
    find_reach(turn, unit);
    let (input, now) = (turn.input, &turn.now);
    input.work.spend(8 * turn.reach.steps().len());
    let is_open = |&tile: &Tile| {
        now.has_room(unit.mover(), tile)
            && permit_stop(input, &turn.reach, unit, tile).is_ok()
            && side_effects_of_move(turn, unit, tile) + reason.score.total().max(0) >= 0
    };
    let drawback = |&tile: &Tile| {
        let danger = turn.facts.danger.to_unit(input, now, &unit.on_tile(tile), None);
        (danger, -side_effects_of_move(turn, unit, tile), is_pass(now, unit.kind, tile))
    };
    let tile = turn.reach.steps()[1..].iter().map(|step| step.tile).filter(is_open).min_by_key(drawback);
    tile.is_some_and(|tile| move_to(turn, unit, tile, reason, None))
}

fn rank_stops(turn: &mut Turn<'_>, journey: &Journey<'_>) -> Ranking {
    let (input, unit, grid) = (turn.input, journey.unit, turn.at_start.grid());
    find_reach(turn, unit);
    let stops = stops_among(input, &turn.now, unit, turn.reach.steps().iter().map(|step| step.tile));
    let mut distances = turn.routes.from(Origin::Tile(journey.goal), journey.way(), unit.kind);
    let steps: SmallVec<[i32; 64]> =
        stops.iter().map(|&tile| journey.steps_left(grid, &mut distances, tile)).collect();
    let mut ranking = turn.log.ranking(Topic::Move, Subject::Unit(unit.id));
    for (&tile, &steps_left) in stops.iter().zip(&steps) {
        if journey.must_leave && tile == unit.tile {
            continue;
        }
        let verdict = permit_stop(input, &turn.reach, unit, tile)
            .and(keep_cargo_apart(&turn.now, unit, tile))
            .and(keep_pass_clear(&turn.now, &turn.duties, unit, tile))
            .map(|()| {
                journey
                    .tile_score(turn, tile, steps_left)
                    .plus(TermName::SideEffects, side_effects_of_move(turn, unit, tile))
            });
        ranking.weigh(Choice::Tile(tile), verdict);
    }
    ranking
}

/// The tier's dice never skip a critical move.
fn is_critical(turn: &Turn<'_>, journey: &Journey<'_>) -> bool {
    let is_fallen = |city: &City| city.health == 0 && turn.now.at_war(turn.input.seat, city.owner);
    matches!(journey.duty.task, Task::Attack | Task::Defend | Task::BackOut)
        || journey.must_leave
        || turn.facts.cities.is_empty()
        || turn.now.city_at(journey.goal).is_some_and(is_fallen)
}
