//! Two matches on one seed, with the seats swapped.

use std::sync::Arc;

use rakip_engine::rules::LengthId;
use rakip_engine::{CommandKind, Invalid, Seat, Yields, limits};
use rakip_planner::{Game, SeatChoice};

use super::{Entrant, Failure, MatchHost, NoAnswer, SeatResult, TournamentError};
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
    /// The allied seats that each side plays. The two sides take turns around the table.
    pub team_size: usize,
    /// Plays the matches in place of Rakip's engine. It then chooses the length and the board.
    pub host: Option<Arc<dyn MatchHost>>,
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
    pub turns: Option<u16>,
    pub sides: [Tally; 2],
}

/// What the seats of one side did together. A host may not tell.
#[derive(Default)]
pub(crate) struct Tally {
    pub score: Option<i32>,
    pub cities: Option<u32>,
    pub captures: Option<u32>,
    pub villages: Option<u32>,
    pub kills: Option<u32>,
    pub truces: Option<u32>,
}

impl Conditions {
    /// One seat against one, for the default length on generated maps of the default size, with no start bonus.
    pub fn new(game: Game) -> Self {
        Self { game, length: None, board: Board::Default, start_bonus: false, team_size: 1, host: None }
    }

    pub(super) fn spec(&self, seed: u64) -> Result<MatchSpec, Invalid> {
        Invalid::check_range("team_size", self.team_size, 1..=limits::SEATS / 2)?;
        let mut spec = MatchSpec::new(seed, vec![SeatChoice::External; 2 * self.team_size]);
        spec.teams = [1, 2].repeat(self.team_size);
        (spec.length, spec.board) = (self.length, self.board.clone());
        Ok(spec)
    }

    pub(crate) fn play_pair(
        &self,
        sides: [&Entrant; 2],
        roles: [usize; 2],
        seed: u64,
    ) -> Result<Pair, TournamentError> {
        let play = |opener| match &self.host {
            Some(host) => self.play_at(host.as_ref(), sides, roles, seed, opener),
            None => self.play(sides, roles, seed, opener),
        };
        let (first, second) = rayon::join(|| play(0), || play(1));
        Ok(Pair { seed, roles, matches: [first?, second?] })
    }

    /// One match, in which the side `opener` has the odd seats and so moves first.
    fn play(
        &self,
        sides: [&Entrant; 2],
        roles: [usize; 2],
        seed: u64,
        opener: usize,
    ) -> Result<Played, TournamentError> {
        let spec = self.spec(seed)?;
        let side_of = |seat: Seat| (seat.index() + opener) % 2;
        let seats = || (0..spec.seats.len()).map(Seat::from_index);
        let (mut bonuses, mut players) = (Vec::new(), Vec::new());
        for seat in seats() {
            let side = side_of(seat);
            let member = sides[side].member(seat.index() / 2);
            bonuses.push(if self.start_bonus { member.start_bonus } else { Yields::default() });
            players.push(member.player(&self.game, roles[side], seed)?);
        }
        let mut running = Match::new(spec.world(&self.game, bonuses)?, players);
        let (winner, end) = match running.report(|_, _| {}) {
            Ok(report) => {
                let mut sides = [Tally::default(), Tally::default()];
                for seat in seats() {
                    sides[side_of(seat)].add(&running, &report, seat);
                }
                (report.winners.first().copied().map(side_of), Ok(End { turns: Some(report.turns), sides }))
            }
            Err(error) => {
                let (MatchError::Rejected { seat, .. } | MatchError::Player { seat, .. }) = error;
                if matches!(&error, MatchError::Player { cause, .. } if cause.is::<NoAnswer>()) {
                    let entrant = sides[side_of(seat)].name.clone();
                    return Err(TournamentError::Failure(Failure {
                        entrant,
                        seed,
                        cause: error.to_string(),
                    }));
                }
                (Some(1 - side_of(seat)), Err(error.to_string()))
            }
        };
        let mut spent = [Spent::default(); 2];
        for (seat, own) in seats().zip(running.spent()) {
            let sum = &mut spent[side_of(seat)];
            sum.turns += own.turns;
            sum.calls += own.calls;
            sum.cpu += own.cpu;
            sum.wall += own.wall;
        }
        Ok(Played { winner, end, spent })
    }

    /// The same, played by `host`.
    fn play_at(
        &self,
        host: &dyn MatchHost,
        sides: [&Entrant; 2],
        roles: [usize; 2],
        seed: u64,
        opener: usize,
    ) -> Result<Played, TournamentError> {
        let side_of = |index: usize| (index + opener) % 2;
        let mut seats = Vec::new();
        for index in 0..self.spec(seed)?.seats.len() {
            seats.push(sides[side_of(index)].member(index / 2).seated(roles[side_of(index)])?);
        }
        let result = host.play(seed, &seats).and_then(|result| result.check(seats.len()));
        let result = result.map_err(|cause| {
            TournamentError::Failure(Failure { entrant: Failure::HOST.to_owned(), seed, cause })
        })?;
        let (mut tallies, mut spent) = ([Tally::default(), Tally::default()], [Spent::default(); 2]);
        if let Some(forfeit) = result.forfeit {
            return Ok(Played {
                winner: Some(1 - side_of(forfeit.seat - 1)),
                end: Err(forfeit.cause),
                spent,
            });
        }
        for (index, &SeatResult { score, cities, calls }) in result.seats.iter().enumerate() {
            let (tally, spent) = (&mut tallies[side_of(index)], &mut spent[side_of(index)]);
            tally.score = score.map(|score| score.saturating_add(tally.score.unwrap_or(0)));
            tally.cities = cities.map(|cities| cities.saturating_add(tally.cities.unwrap_or(0)));
            if let Some((calls, turns)) = calls.zip(result.turns) {
                (spent.calls, spent.turns) =
                    (spent.calls.saturating_add(calls), spent.turns + u32::from(turns));
            }
        }
        let winner = result.winner.and_then(|seat| seat.checked_sub(1)).map(side_of);
        Ok(Played { winner, end: Ok(End { turns: result.turns, sides: tallies }), spent })
    }
}

impl Tally {
    fn add(&mut self, finished: &Match, report: &Report, seat: Seat) {
        let own = &report.seats[seat.index()];
        self.score = Some(own.score.saturating_add(self.score.unwrap_or(0)));
        *self.cities.get_or_insert(0) += finished.world().position().city_count(seat) as u32;
        *self.captures.get_or_insert(0) += own.cities_taken;
        *self.villages.get_or_insert(0) += own.villages_taken;
        *self.kills.get_or_insert(0) += own.kills;
        // Every truce binds both sides, whichever seat accepted it.
        self.truces = Some(report.seats.iter().map(|either| either.gave(CommandKind::AcceptTruce)).sum());
    }
}

impl End {
    /// The final score of each side.
    pub fn scores(&self) -> Option<[f64; 2]> {
        Some([self.sides[0].score?.into(), self.sides[1].score?.into()])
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
