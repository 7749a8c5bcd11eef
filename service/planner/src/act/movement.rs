//! The one way to move a unit.

use rakip_engine::{City, Command, Tile, Unit};
use smallvec::SmallVec;

use crate::act::orders::{carry_out, give};
use crate::knowledge::chance::Chance;
use crate::knowledge::duties::Duty;
use crate::knowledge::routes::{Origin, Way};
use crate::options::stops::{may_move, permit_stop, stops_among};
use crate::ranking::Ranking;
use crate::turn::Turn;
use crate::value::tile::Journey;
use crate::{Choice, Reason, ReasonCode, Subject, Task, Topic};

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
        turn.find_reach(unit);
    }
    let command = Command::Move { unit: unit.id, path: turn.reach.path_to(tile) };
    match ranking {
        Some(ranking) => carry_out(turn, ranking, command, reason),
        None => give(turn, command, reason),
    }
}

/// Moves `unit` to the best tile for its duty, which may be the one that it stands on.
pub(super) fn move_toward(turn: &mut Turn<'_>, unit: &Unit, duty: Duty, code: ReasonCode) {
    let Some(journey) = Journey::new(turn.input, unit, duty) else { return };
    let must_flee = journey.wary && turn.facts.danger.covers(unit.tile);
    let has_arrived = journey.ends_on(turn.now.grid(), unit.tile);
    if !may_move(unit) || has_arrived && !must_flee || !turn.input.work.affords(1) {
        return;
    }
    let ranking = rank_stops(turn, &journey);
    let Some((tile, score)) = ranking.best_tile() else { return };
    if tile == unit.tile
        || is_critical(turn, &journey)
        || turn.passes_roll(Chance::Attention, Subject::Unit(unit.id))
    {
        move_to(turn, unit, tile, Reason::new(code, score).at(journey.goal), Some(ranking));
    } else {
        turn.log.note(ranking, false);
    }
}

fn rank_stops(turn: &mut Turn<'_>, journey: &Journey<'_>) -> Ranking {
    let (input, unit, grid) = (turn.input, journey.unit, turn.at_start.grid());
    turn.find_reach(unit);
    let stops = stops_among(input, &turn.now, unit, turn.reach.steps().iter().map(|step| step.tile));
    let way = if journey.wary { Way::Wary } else { Way::Direct };
    let mut distances = turn.routes.from(Origin::Tile(journey.goal), way, unit.kind);
    let steps: SmallVec<[i32; 64]> =
        stops.iter().map(|&tile| journey.steps_left(grid, &mut distances, tile)).collect();
    let mut ranking = turn.log.ranking(Topic::Move, Subject::Unit(unit.id));
    for (&tile, &steps_left) in stops.iter().zip(&steps) {
        let verdict =
            permit_stop(input, &turn.reach, unit, tile).map(|()| journey.tile_score(turn, tile, steps_left));
        ranking.weigh(Choice::Tile(tile), verdict);
    }
    ranking
}

/// The tier's dice never skip a critical move.
fn is_critical(turn: &Turn<'_>, journey: &Journey<'_>) -> bool {
    let is_fallen = |city: &City| city.health == 0 && turn.now.at_war(turn.input.seat, city.owner);
    matches!(journey.duty.task, Task::Attack | Task::Defend)
        || turn.facts.cities.is_empty()
        || turn.now.city_at(journey.goal).is_some_and(is_fallen)
}
