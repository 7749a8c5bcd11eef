//! Round robins of duels. They run on the current rayon pool, whose size changes only the timing.

mod entrant;
mod failure;
mod host;
mod pair;
mod results;
mod summing;

use rakip_engine::{Invalid, names};
use rayon::prelude::*;

pub use entrant::Entrant;
pub(crate) use entrant::personalities;
pub use failure::{Failure, NoAnswer, TournamentError};
pub use host::{HostForfeit, HostResult, MatchHost, SeatResult, Seated};
pub use pair::Conditions;
pub(crate) use pair::Pair;
pub use results::{
    Duel, Forfeit, PersonalityRecord, Placing, Play, Record, Results, Side, Timing, TournamentReport, Venue,
};

use crate::{Sprt, Verdict};

/// The most matches in one duel or one tuning run.
pub const MOST_MATCHES: usize = 1_000_000;
const MOST_ENTRANTS: usize = 64;
/// A sequential test looks at the results after about this many pairs, however many threads play them.
const BATCH_PAIRS: usize = 18;

/// Told of matches as they finish, by their number, from any thread.
pub type Progress<'a> = &'a (dyn Fn(usize) + Sync);

/// A round robin in which every two entrants play a duel on the same seeds.
#[derive(Debug, Clone)]
pub struct Tournament {
    /// What is played.
    pub conditions: Conditions,
    /// The matches of each duel, rounded up to whole pairs. With a test, the most.
    pub matches: usize,
    /// The seed of each duel's first pair. The next pair has the next seed.
    pub first_seed: u64,
    /// Whether entrants that have personalities play the same one.
    pub same_personality: bool,
    /// Stops a duel once this tells whether its first entrant is the stronger.
    pub sprt: Option<Sprt>,
}

impl Tournament {
    /// Duels of a fixed number of matches, through every pairing of personalities.
    pub fn new(conditions: Conditions, matches: usize, first_seed: u64) -> Self {
        Self { conditions, matches, first_seed, same_personality: false, sprt: None }
    }

    /// Plays every duel. A player that breaks the rules forfeits that match, and one with [`NoAnswer`] ends the run.
    pub fn run(
        &self,
        entrants: &[Entrant],
        progress: Progress<'_>,
    ) -> Result<TournamentReport, TournamentError> {
        Invalid::check_range("entrants", entrants.len(), 2..=MOST_ENTRANTS)?;
        Invalid::check_range("matches", self.matches, 1..=MOST_MATCHES)?;
        let venue = Venue::new(&self.conditions, self.first_seed)?;
        let seats = self.conditions.team_size;
        for entrant in entrants {
            let members = entrant.team_size().unwrap_or(seats);
            let cause = format_args!("{:?} has {members} members, and team_size is {seats}", entrant.name);
            Invalid::check(members == seats, "entrants", cause)?;
        }
        let mut fixtures = Vec::new();
        for (a, first) in entrants.iter().enumerate() {
            for (b, second) in entrants.iter().enumerate().skip(a + 1) {
                let twice = format_args!("two are called {:?}", first.name);
                Invalid::check(first.name != second.name, "entrants", twice)?;
                fixtures.push(([a, b], self.rotation([first, second])?));
            }
        }
        let mut duels = Vec::new();
        for (places, rotation) in fixtures {
            duels.push((places, self.play(places.map(|place| &entrants[place]), &rotation, progress)?));
        }
        Ok(TournamentReport::new(self, venue, entrants, &duels))
    }

    /// The pairs of one duel, in the order of their seeds.
    pub(crate) fn play(
        &self,
        sides: [&Entrant; 2],
        rotation: &[[usize; 2]],
        progress: Progress<'_>,
    ) -> Result<Vec<Pair>, TournamentError> {
        let wanted = self.matches.div_ceil(2);
        let batch = if self.sprt.is_some() { BATCH_PAIRS.next_multiple_of(rotation.len()) } else { wanted };
        let play = |index: usize| {
            let (roles, seed) =
                (rotation[index % rotation.len()], self.first_seed.wrapping_add(index as u64));
            self.conditions.play_pair(sides, roles, seed).inspect(|_| progress(2))
        };
        let mut pairs = Vec::new();
        let open = |pairs: &[Pair]| {
            self.sprt.is_none_or(|test| test.judge(&points(pairs)).verdict == Verdict::Undecided)
        };
        while pairs.len() < wanted && open(&pairs) {
            let next = pairs.len()..wanted.min(pairs.len() + batch);
            // After an error, no further pair is begun.
            pairs.extend(next.into_par_iter().map(play).collect::<Result<Vec<_>, _>>()?);
        }
        Ok(pairs)
    }

    /// The personalities that meet, in an order that keeps each side's shares even all the way.
    fn rotation(&self, sides: [&Entrant; 2]) -> Result<Vec<[usize; 2]>, Invalid> {
        let [first, second] = sides.map(Entrant::personalities);
        let (rows, columns) = (first.len().max(1), second.len().max(1));
        let lap = (1..=columns).map(|laps| laps * rows).find(|step| step % columns == 0).unwrap_or(1);
        let mut rotation: Vec<_> =
            (0..rows * columns).map(|step| [step % rows, (step + step / lap) % columns]).collect();
        if self.same_personality && !first.is_empty() && !second.is_empty() {
            rotation.retain(|&[a, b]| names::same(first[a], second[b]));
        }
        let cause = format_args!("{:?} and {:?} share no personality", sides[0].name, sides[1].name);
        Invalid::check(!rotation.is_empty(), "entrants", cause)?;
        Ok(rotation)
    }
}

/// The first entrant's score in each pair.
pub(crate) fn points(pairs: &[Pair]) -> Vec<f64> {
    pairs.iter().map(|pair| pair.points(0)).collect()
}
