//! A whole match. Only here are tiles revealed and upkeep run.

mod bandits;
mod commands;
mod conquest;
mod event;
mod evictions;
mod fog;
mod growth;
mod knowledge;
mod parts;
mod payments;
mod production;
mod reports;
mod research;
mod round;
mod setup;
mod upkeep;
mod works;

pub use event::{Event, EventKind};
pub use parts::{KnowledgeParts, WorldParts};
pub use setup::Setup;

use crate::position::Doubts;
use crate::{Cancel, Command, Position, Rejected, Rejection, Seat, Sight};
use event::Journal;
use knowledge::Knowledge;

/// The whole truth of a match. It is for a referee, and never for a player.
#[derive(Debug, Clone)]
pub struct World {
    position: Position,
    /// By [`Seat::index`].
    knowledge: Vec<Knowledge>,
    /// The id that each owner gave out last; the bandits' comes first.
    last_ids: Vec<u64>,
    seed: u64,
    /// The engine revision under which the match began.
    first_revision: u32,
    to_move: Seat,
    step: u64,
    outcome: Option<Outcome>,
    /// Empty between calls.
    journal: Journal,
}

/// Where a match stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    /// Nobody wins an unresolved match. Of a team it is the best seat, and [`World::winners`] has them all.
    pub winner: Option<Seat>,
    /// What ended it.
    pub ending: Ending,
}

/// What ended a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The last turn was played, and the seat or the team with the highest score won.
    Score,
    /// Only one seat, or one team, is left.
    LastStanding,
    /// A conquest match was still open after its last turn.
    Unresolved,
}

impl World {
    /// The engine [`REVISION`](crate::REVISION) under which the match began.
    pub fn first_revision(&self) -> u32 {
        self.first_revision
    }

    /// Everything on the board.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Where the match stands.
    pub fn status(&self) -> Status {
        Status { turn: self.position.turn(), seat: self.to_move, step: self.step, outcome: self.outcome }
    }

    /// The seat that has won, with its allies. Empty until then, and for an unresolved match.
    pub fn winners(&self) -> Vec<Seat> {
        let winner = self.outcome.and_then(|outcome| outcome.winner);
        winner.map_or_else(Vec::new, |winner| self.position.team_of(winner).collect())
    }

    /// Applies a whole list of the commands of `seat`, or none of it.
    ///
    /// The list is judged by what the seat sees as it begins, so a refusal tells nothing of the fog. To act on
    /// what a move reveals, send another list.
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
        let (next, events) = self.clone().after(seat, commands, viewers, Cancel::NEVER)?;
        *self = next;
        Ok(events)
    }

    /// As [`World::apply_watched`], with no copy kept for a refusal. If `cancel` is set by the time that it returns,
    /// throw the world away.
    pub fn after(
        self,
        seat: Seat,
        commands: &[Command],
        viewers: &[Seat],
        cancel: Cancel<'_>,
    ) -> Result<(Self, Vec<Vec<Event>>), Rejected> {
        let sight = self.knowledge.get(seat.index()).map(|knowledge| knowledge.sight.clone());
        self.after_list(seat, commands, viewers, sight.as_deref(), cancel)
    }

    /// Applies a list from a record. A command may use what the ones before it revealed, as it could under
    /// engine revision 1. Never use it for a player, whom a refusal would show what the fog hides.
    pub fn apply_recorded(&mut self, seat: Seat, commands: &[Command]) -> Result<(), Rejected> {
        (*self, _) = self.clone().after_list(seat, commands, &[], None, Cancel::NEVER)?;
        Ok(())
    }

    /// Without a `fixed_sight`, each command is judged by the seat's sight at that moment.
    fn after_list(
        mut self,
        seat: Seat,
        commands: &[Command],
        viewers: &[Seat],
        fixed_sight: Option<&[Sight]>,
        cancel: Cancel<'_>,
    ) -> Result<(Self, Vec<Vec<Event>>), Rejected> {
        self.check_turn(seat, commands).map_err(|reason| Rejected { index: 0, reason })?;
        self.journal = Journal::new(viewers);
        let mut ended = false;
        for (index, command) in commands.iter().enumerate() {
            if cancel.is_set() {
                break;
            }
            if ended {
                return Err(Rejected { index, reason: Rejection::TurnEnded });
            }
            self.run(seat, command, fixed_sight, cancel).map_err(|reason| Rejected { index, reason })?;
            ended = matches!(command, Command::EndTurn | Command::Resign);
        }
        self.position.doubts = Doubts::default();
        self.position.count_garrisons();
        self.make_contacts(cancel);
        self.step = self.step.saturating_add(1);
        let events = std::mem::take(&mut self.journal).into_events();
        Ok((self, events))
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
