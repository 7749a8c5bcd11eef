//! The only writer. A command reaches the plan only after the engine has applied it to the planned view.

use rakip_engine::{Command, CommandKind, Rejection};

use crate::ranking::Ranking;
use crate::turn::Turn;
use crate::{Order, Reason, ReasonCode, Score};

/// Applies `command` and keeps it, unless it is excluded or the engine refuses it.
pub(super) fn give(turn: &mut Turn<'_>, command: Command, reason: Reason) -> bool {
    let kind = command.kind();
    let permitted = if kind == CommandKind::EndTurn {
        Ok(())
    } else if kind == CommandKind::AcceptTruce {
        // Being crushed is the one exception to a personality's "never", and diplomacy judges it.
        turn.input.permit_by_request(kind, || command.clone())
    } else {
        turn.input.permit(kind, || command.clone())
    };
    if permitted.is_err() {
        return false;
    }
    #[allow(clippy::disallowed_methods, reason = "this is the one place")]
    let applied = turn.now.apply(&command);
    turn.was_held_up |= kind == CommandKind::Attack && applied == Err(Rejection::Unsettled);
    let Ok(effect) = applied else { return false };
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

pub(crate) fn end_turn(turn: &mut Turn<'_>) {
    let code = if turn.input.work.was_cut_short() { ReasonCode::OutOfBudget } else { ReasonCode::TurnDone };
    give(turn, Command::EndTurn, Reason::new(code, Score::default()));
}
