//! Two matches on one seed, with the seats swapped.

use rakip_engine::rules::LengthId;
use rakip_engine::{CommandKind, Seat, Yields};
use rakip_planner::{Game, SeatChoice};

use super::{Entrant, Failure, NoAnswer, TournamentError};
use crate::{Board, Match, MatchError, MatchSpec, Report, Spent};

/// What all the matches of a tournament or a tuning run share.
#[derive(Debug, Clone)]
pub struct Conditions {
    /// The ruleset.
    pub game: Game,
    /// Without one, the ruleset's default.
    pub length: Option<LengthId>,
    /// Where the matches are played.
    pub board: Board,
    /// Whether entrants get their start bonus.
    pub start_bonus: bool,
}

/// Every array of two is in the order of the entrants, and not of the seats.
pub(crate) struct Pair {
    pub seed: u64,
    pub roles: [usize; 2],
    /// The first entrant has the first seat in the first.
    pub matches: [Played; 2],
}

pub(crate) struct Played {
    pub winner: Option<usize>,
    /// How it ended, or why the loser forfeited.
    pub end: Result<End, String>,
    pub spent: [Spent; 2],
}

pub(crate) struct End {
    pub turns: u16,
    pub sides: [Tally; 2],
}

pub(crate) struct Tally {
    pub score: i32,
    pub cities: u32,
    pub captures: u32,
    pub villages: u32,
    pub kills: u32,
    pub truces: u32,
}

impl Conditions {
    /// The default length on generated maps of the default size, with no start bonus.
    pub fn new(game: Game) -> Self {
        Self { game, length: None, board: Board::Default, start_bonus: false }
    }

    pub(super) fn spec(&self, seed: u64) -> MatchSpec {
        let mut spec = MatchSpec::new(seed, vec![SeatChoice::External; 2]);
        (spec.length, spec.board) = (self.length, self.board.clone());
        spec
    }

    pub(crate) fn play_pair(
        &self,
        sides: [&Entrant; 2],
        roles: [usize; 2],
        seed: u64,
    ) -> Result<Pair, TournamentError> {
        let play = |seated| self.play(sides, roles, seed, seated);
        let (first, second) = rayon::join(|| play([0, 1]), || play([1, 0]));
        Ok(Pair { seed, roles, matches: [first?, second?] })
    }

    /// `seated` gives each seat's side and, being its own inverse, each side's seat.
    fn play(
        &self,
        sides: [&Entrant; 2],
        roles: [usize; 2],
        seed: u64,
        seated: [usize; 2],
    ) -> Result<Played, TournamentError> {
        let bonus = |side: usize| if self.start_bonus { sides[side].start_bonus } else { Yields::default() };
        let world = self.spec(seed).world(&self.game, seated.map(bonus).into())?;
        let players = seated.iter().map(|&side| sides[side].player(&self.game, roles[side], seed));
        let mut running = Match::new(world, players.collect::<Result<_, _>>()?);
        let (winner, end) = match running.report(|_, _| {}) {
            Ok(report) => {
                let sides = seated.map(|seat| Tally::new(&running, &report, seat));
                (
                    report.outcome.winner.map(|seat| seated[seat.index()]),
                    Ok(End { turns: report.turns, sides }),
                )
            }
            Err(error) => {
                let (MatchError::Rejected { seat, .. } | MatchError::Player { seat, .. }) = error;
                if matches!(&error, MatchError::Player { cause, .. } if cause.is::<NoAnswer>()) {
                    let entrant = sides[seated[seat.index()]].name.clone();
                    return Err(TournamentError::Failure(Failure {
                        entrant,
                        seed,
                        cause: error.to_string(),
                    }));
                }
                (Some(1 - seated[seat.index()]), Err(error.to_string()))
            }
        };
        Ok(Played { winner, end, spent: seated.map(|seat| running.spent()[seat]) })
    }
}

impl Tally {
    fn new(finished: &Match, report: &Report, seat: usize) -> Self {
        let own = &report.seats[seat];
        Self {
            score: own.score,
            cities: finished.world().position().city_count(Seat::from_index(seat)) as u32,
            captures: own.cities_taken,
            villages: own.villages_taken,
            kills: own.kills,
            truces: report.seats.iter().map(|either| either.gave(CommandKind::AcceptTruce)).sum(),
        }
    }
}

impl Pair {
    /// The share of the two matches that `side` won.
    pub fn wins(&self, side: usize) -> f64 {
        self.matches.iter().filter(|played| played.winner == Some(side)).count() as f64 / 2.0
    }

    /// The same, with an unresolved match as half a win.
    pub fn points(&self, side: usize) -> f64 {
        (1.0 + self.wins(side) - self.wins(1 - side)) / 2.0
    }
}
