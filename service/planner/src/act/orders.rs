//! The only writer. A command reaches the plan only after the engine has applied it to the planned view, or a host
//! has listed it.
#![allow(clippy::disallowed_methods, reason = "this is the one place that changes the planned view")]

use rakip_engine::{Command, CommandKind, Effect, Rejection};

use crate::knowledge::host::assuming::effect_of;
use crate::knowledge::host::menu::Entry;
use crate::options::hosted::entry_for;
use crate::ranking::Ranking;
use crate::turn::Turn;
use crate::value::preview::side_effects;
use crate::{Actor, Order, Reason, ReasonCode, Score};

/// Applies `command` and keeps it, unless it is excluded or the engine refuses it. A host's option may take its place.
pub(super) fn give(turn: &mut Turn<'_>, command: Command, reason: Reason) -> bool {
    let kind = command.kind();
    let permitted = if kind == CommandKind::AcceptTruce {
        // Being crushed is the one exception to a personality's "never", and diplomacy judges it.
        turn.input.permit_by_request(kind, || command.clone())
    } else {
        turn.input.permit(kind, || command.clone())
    };
    if permitted.is_err() {
        return false;
    }
    if turn.hosted.is_some() {
        return give_to_a_host(turn, command, reason);
    }
    let Some(effect) = apply(turn, &command) else { return false };
    turn.orders.push(Order { command, effect, reason });
    true
}

/// Gives the command that won `ranking`, and notes the decision with it.
pub(super) fn carry_out(turn: &mut Turn<'_>, ranking: Ranking, command: Command, reason: Reason) -> bool {
    let index = turn.orders.len();
    let given = give(turn, command, reason);
    turn.log.note_order(ranking, given.then_some(index));
    given
}

/// Chooses one of the host's options, which must have been admitted, and notes the decision that it won.
pub(super) fn choose(turn: &mut Turn<'_>, entry: &Entry<'_>, reason: Reason, ranking: Option<Ranking>) {
    let Some(hosted) = &mut turn.hosted else { return };
    let (index, effect) = (turn.orders.len(), effect_of(&turn.now, entry, entry.preview));
    turn.input.work.spend(16 + turn.now.units().len() / 8);
    hosted.choices.add_option(&turn.now, entry, index);
    turn.now.assume(entry);
    turn.orders.push(Order { command: Command::Choose { option: entry.option.id }, effect, reason });
    if let Some(ranking) = ranking {
        turn.log.note_order(ranking, Some(index));
    }
}

/// It closes every turn, whatever is excluded or covered.
pub(crate) fn end_turn(turn: &mut Turn<'_>) {
    let code = if turn.input.work.was_cut_short() { ReasonCode::OutOfBudget } else { ReasonCode::TurnDone };
    if let Some(effect) = apply(turn, &Command::EndTurn) {
        turn.orders.push(Order {
            command: Command::EndTurn,
            effect,
            reason: Reason::new(code, Score::default()),
        });
    }
}

fn apply(turn: &mut Turn<'_>, command: &Command) -> Option<Effect> {
    let applied = turn.now.apply(command);
    turn.was_held_up |= command.kind() == CommandKind::Attack && applied == Err(Rejection::Unsettled);
    applied.ok()
}

fn give_to_a_host(turn: &mut Turn<'_>, command: Command, reason: Reason) -> bool {
    let before = command.unit().and_then(|id| turn.unit(id));
    let is_covered = turn.input.menu_for(command.kind()).is_some();
    let entry = entry_for(turn, &command);
    let is_outdone = entry.is_some_and(|entry| side_effects(turn, entry) > 0);
    let by_ruleset = if is_covered || is_outdone { None } else { apply(turn, &command) };
    if by_ruleset.is_none()
        && let Some(entry) = entry
    {
        choose(turn, entry, reason, None);
        return true;
    }
    let effect = if is_covered { expect(turn, &command) } else { by_ruleset };
    let (Some(effect), Some(hosted)) = (effect, &mut turn.hosted) else { return false };
    hosted.choices.add_command(before, &command, -effect.gold, turn.orders.len());
    turn.orders.push(Order { command, effect, reason });
    true
}

/// Plans on with a covered command that the host could not have offered yet, since it follows from an earlier order.
fn expect(turn: &mut Turn<'_>, command: &Command) -> Option<Effect> {
    let (choices, unit) = (turn.choices()?, turn.unit(command.unit()?)?);
    let has_order = choices.has_order(Actor::Unit(unit.id));
    if let Command::Move { path, .. } = command
        && let Some(&tile) = path.last().filter(|&&tile| has_order || choices.has_changed(tile))
    {
        turn.now.assume_move(&unit, tile);
        return Some(Effect::default());
    }
    if has_order { apply(turn, command) } else { None }
}
