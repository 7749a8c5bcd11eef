//! Gets those that have attacked, and may still move, out of harm's way.

use rakip_engine::rules::Ability;
use rakip_engine::{CommandKind, Tile, Unit};

use crate::act::movement::move_to;
use crate::options::stops::{find_reach, permit_stop};
use crate::ranking::Ranking;
use crate::turn::Turn;
use crate::{Choice, Reason, ReasonCode, Score, Subject, TermName, Topic};

pub(crate) fn ride_off(turn: &mut Turn<'_>) {
    let (input, at_start) = (turn.input, turn.at_start);
    let riders = turn
        .units_that_can(Ability::Attack)
        .filter(|unit| at_start.kind(unit).moves_after_attack || input.menu_for(CommandKind::Move).is_some());
    for rider in riders.filter(|_| input.knobs.replies == 1) {
        let Some(unit) = turn.unit(rider.id).filter(|unit| unit.acted && unit.moves_left > 0) else {
            continue;
        };
        if turn.now.is_in_doubt(unit.id) || turn.facts.holds_post(&unit) || !input.work.affords(1) {
            continue;
        }
        let ranking = rank_refuges(turn, &unit);
        if let Some((tile, score)) = ranking.best_tile().filter(|&(tile, _)| tile != unit.tile) {
            move_to(turn, &unit, tile, Reason::new(ReasonCode::Withdraw, score).at(tile), Some(ranking));
        }
    }
}

/// The tiles in reach, by the harm that each would spare `unit`. Of equals the nearest wins.
fn rank_refuges(turn: &mut Turn<'_>, unit: &Unit) -> Ranking {
    find_reach(turn, unit);
    let (input, now) = (turn.input, &turn.now);
    input.work.spend(turn.reach.steps().len());
    let harm =
        |tile: Tile| turn.values.harm(unit, turn.facts.danger.to_unit(input, now, &unit.on_tile(tile), None));
    let (here, mut ranking) = (harm(unit.tile), turn.log.ranking(Topic::Move, Subject::Unit(unit.id)));
    for tile in turn.reach.steps().iter().map(|step| step.tile).filter(|&tile| now.can_stop(unit, tile)) {
        let verdict = permit_stop(input, &turn.reach, unit, tile);
        ranking.weigh(Choice::Tile(tile), verdict.map(|()| Score::of(TermName::Danger, here - harm(tile))));
    }
    ranking
}
