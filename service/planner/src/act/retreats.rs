//! Gets those that have attacked, and may still move, out of harm's way.

use rakip_engine::rules::Ability;
use rakip_engine::{Tile, Unit};

use crate::act::movement::move_to;
use crate::options::stops::permit_stop;
use crate::turn::Turn;
use crate::{Reason, ReasonCode, Score, TermName};

pub(crate) fn ride_off(turn: &mut Turn<'_>) {
    let (input, at_start) = (turn.input, turn.at_start);
    let riders = turn.units_that_can(Ability::Attack).filter(|unit| at_start.kind(unit).moves_after_attack);
    for rider in riders.filter(|_| input.knobs.replies == 1) {
        let Some(unit) = turn.unit(rider.id).filter(|unit| unit.acted && unit.moves_left > 0) else {
            continue;
        };
        if turn.now.is_in_doubt(unit.id) || turn.facts.holds_post(&unit) || !input.work.affords(1) {
            continue;
        }
        if let Some((tile, spared)) = safer_tile(turn, &unit) {
            let score = Score::of(TermName::Danger, turn.values.harm(&unit, spared));
            move_to(turn, &unit, tile, Reason::new(ReasonCode::Withdraw, score).at(tile), None);
        }
    }
}

/// The nearest of the safest tiles in reach, and the damage that it spares the unit, if any.
fn safer_tile(turn: &mut Turn<'_>, unit: &Unit) -> Option<(Tile, i32)> {
    turn.find_reach(unit);
    let (input, now) = (turn.input, &turn.now);
    input.work.spend(turn.reach.steps().len());
    let damage = |tile: Tile| turn.facts.danger.to_unit(input, now, &unit.on_tile(tile), None);
    let is_open =
        |&tile: &Tile| now.can_stop(unit, tile) && permit_stop(input, &turn.reach, unit, tile).is_ok();
    let tile =
        turn.reach.steps().iter().map(|step| step.tile).filter(is_open).min_by_key(|&tile| damage(tile))?;
    (tile != unit.tile).then(|| (tile, damage(unit.tile) - damage(tile)))
}
