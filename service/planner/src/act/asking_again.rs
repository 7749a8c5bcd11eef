//! Whether a plan stops early, to see how its fights and its moves turn out.

use rakip_engine::{Command, Tile, Unit};

use crate::turn::Turn;

/// Notes the answer on the turn, and gives it. Each such plan has used up some unit's attack or move, so asking ends.
pub(crate) fn decide(turn: &mut Turn<'_>) -> bool {
    let is_open = turn.orders.iter().any(|order| order.effect.unsettled);
    turn.asks_again =
        is_open && (turn.was_held_up || someone_waits_for_a_fight(turn) || would_ride_off(turn));
    turn.asks_again
}

/// Whether a unit that could still act is near enough to a fight for its result to matter.
fn someone_waits_for_a_fight(turn: &Turn<'_>) -> bool {
    let (now, contested): (_, Vec<Tile>) = (&turn.now, turn.now.contested().collect());
    let could_follow_up = |unit: &Unit| {
        let kind = now.kind(unit);
        let steps = if unit.moved || kind.moves_or_attacks {
            0
        } else {
            turn.steps_left(unit).min(kind.sight.max(2))
        };
        let is_near = |&tile: &Tile| {
            now.grid().distance(unit.tile, tile) <= steps + kind.range && now.can_strike(unit, tile)
        };
        kind.fights()
            && unit.may_attack()
            && !now.is_in_doubt(unit.id)
            && turn.input.work.affords(contested.len())
            && contested.iter().any(is_near)
    };
    !contested.is_empty() && now.units_of(turn.input.seat).iter().any(could_follow_up)
}

/// Whether one that has fought may have moves left with which to get out of danger.
fn would_ride_off(turn: &Turn<'_>) -> bool {
    let fights = turn.orders.iter().filter(|order| order.effect.unsettled && order.effect.moves_left > 0);
    turn.input.knobs.replies == 1
        && fights.into_iter().any(|order| matches!(order.command, Command::Attack { .. }))
}
