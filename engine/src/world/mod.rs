//! A whole match. Only here are tiles revealed and upkeep run.

mod bandits;
mod commands;
mod conquest;
mod event;
mod fog;
mod growth;
mod parts;
mod production;
mod round;
mod setup;
mod upkeep;
mod works;

use serde::{Deserialize, Serialize};

pub use event::{Event, EventKind};
pub use parts::{KnowledgeParts, WorldParts};
pub use setup::Setup;

use crate::{Command, Position, Rejected, Rejection, Seat};
use event::Journal;
use fog::Knowledge;

/// The whole truth of a match. It is for a referee, and never for a player.
#[derive(Debug, Clone)]
pub struct World {
    position: Position,
    /// By [`Seat::index`].
    knowledge: Vec<Knowledge>,
    /// The id that each owner gave out last; the bandits' comes first.
    last_ids: Vec<u64>,
    seed: u64,
    to_move: Seat,
    step: u64,
    outcome: Option<Outcome>,
    /// Empty between calls.
    journal: Journal,
}

/// Where a match stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The turn, counted from 1.
    pub turn: u16,
    /// The seat to move; once the match is over, the one that moved last.
    pub seat: Seat,
    /// How many command lists were applied.
    pub step: u64,
    /// How the match ended, if it has.
    pub outcome: Option<Outcome>,
}

/// How a match ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Nobody wins an unresolved match.
    pub winner: Option<Seat>,
    /// What ended it.
    pub ending: Ending,
}

/// What ended a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ending {
    /// The last turn was played, and the highest score won.
    Score,
    /// Every other seat is out.
    LastStanding,
    /// A conquest match was still open after its last turn.
    Unresolved,
}

impl World {
    /// Everything on the board.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Where the match stands.
    pub fn status(&self) -> Status {
        Status { turn: self.position.turn(), seat: self.to_move, step: self.step, outcome: self.outcome }
    }

    /// Applies a whole list of the commands of `seat`, or none of it.
    pub fn apply(&mut self, seat: Seat, commands: &[Command]) -> Result<(), Rejected> {
        self.apply_watched(seat, commands, &[]).map(drop)
    }

    /// As [`World::apply`], and returns what each of `viewers` saw happen.
    pub fn apply_watched(
        &mut self,
        seat: Seat,
        commands: &[Command],
        viewers: &[Seat],
    ) -> Result<Vec<Vec<Event>>, Rejected> {
        self.check_turn(seat, commands).map_err(|reason| Rejected { index: 0, reason })?;
        let closes = |command: &Command| matches!(command, Command::EndTurn | Command::Resign);
        let mut next = self.clone();
        next.journal = Journal::new(viewers);
        for (index, command) in commands.iter().enumerate() {
            let ended = index > 0 && closes(&commands[index - 1]);
            let applied = if ended { Err(Rejection::TurnEnded) } else { next.run(seat, command) };
            applied.map_err(|reason| Rejected { index, reason })?;
        }
        next.make_contacts();
        next.step = next.step.saturating_add(1);
        let events = std::mem::take(&mut next.journal).into_events();
        *self = next;
        Ok(events)
    }

    fn check_turn(&self, seat: Seat, commands: &[Command]) -> Result<(), Rejection> {
        if self.outcome.is_some() {
            Err(Rejection::MatchOver)
        } else if !self.position.lives(seat) {
            Err(Rejection::SeatOut)
        } else if seat != self.to_move && commands.first() != Some(&Command::Resign) {
            Err(Rejection::OutOfTurn)
        } else {
            Ok(())
        }
    }
}
