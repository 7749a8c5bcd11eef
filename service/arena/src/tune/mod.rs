//! Fits personalities' weights by self-play.

mod dials;
mod report;
mod search;
mod sheet;

use rakip_engine::{Invalid, names};

use crate::tournament::personalities;
use crate::{Conditions, MOST_MATCHES, Progress, Record, TournamentError, Venue, Verdict};
pub use report::{Confirmation, Fit, TuningReport, WeightTest};
use search::Search;
use sheet::Sheet;

const LEAST_MATCHES_A_PERSONALITY: usize = 100;
/// One pair in this many is held back for the confirmation.
const CONFIRMATION_SHARE: usize = 5;

/// A tuning run. It plays on the current rayon pool, whose size changes nothing.
#[derive(Debug, Clone)]
pub struct Tuning {
    /// What is played.
    pub conditions: Conditions,
    /// The personality to tune, or `mixed` for each in turn.
    pub personality: String,
    /// The tier at which it plays.
    pub difficulty: String,
    /// The most matches, with the confirmations.
    pub budget: usize,
    /// The first seed.
    pub first_seed: u64,
    /// If any are given, the only weights to turn. A name may end in `*`.
    pub only: Vec<String>,
    /// Weights to leave alone.
    pub keep: Vec<String>,
}

impl Tuning {
    /// A run over all the weights that are free to turn.
    pub fn new(
        conditions: Conditions,
        personality: &str,
        difficulty: &str,
        budget: usize,
        first_seed: u64,
    ) -> Self {
        let (personality, difficulty) = (personality.to_owned(), difficulty.to_owned());
        Self { conditions, personality, difficulty, budget, first_seed, only: Vec::new(), keep: Vec::new() }
    }

    /// Tunes each personality on an equal share of the budget.
    pub fn run(&self, progress: Progress<'_>) -> Result<TuningReport, TournamentError> {
        let game = &self.conditions.game;
        let (venue, mut sheet) = (Venue::new(&self.conditions, self.first_seed)?, Sheet::of(game)?);
        let difficulty = game.opponents.tier(&self.difficulty)?.name.clone();
        let mut subjects = Vec::new();
        for name in personalities(&game.opponents, &self.personality) {
            let known = game.opponents.personalities.iter().map(|personality| personality.name.as_str());
            let place =
                names::find("personality", &name, known).map_err(|fault| fault.under("personality"))?;
            let dials =
                dials::dials(&game.rules, &game.opponents.personalities[place], &self.only, &self.keep)?;
            subjects.extend((!dials.is_empty()).then_some((place, dials)));
        }
        Invalid::check(!subjects.is_empty(), "weights", "none is left to tune")?;
        Invalid::check_range(
            "budget",
            self.budget,
            LEAST_MATCHES_A_PERSONALITY * subjects.len()..=MOST_MATCHES,
        )?;
        let share = self.budget / 2 / subjects.len();
        let held_back = share / CONFIRMATION_SHARE;

        let (mut seed, mut fits) = (self.first_seed, Vec::new());
        for (place, dials) in subjects {
            let (pairs_left, trials) = (share - held_back, Vec::new());
            let mut search = Search {
                conditions: &self.conditions,
                difficulty: &self.difficulty,
                progress,
                place,
                sheet: sheet.clone(),
                dials,
                seed,
                pairs_left,
                trials,
            };
            search.run()?;
            let changed = search.trials.iter().any(|trial| trial.verdict == Verdict::Helps);
            let confirmation =
                changed.then(|| Confirmation::play(&mut search, &sheet, 2 * held_back)).transpose()?;
            if confirmation.as_ref().is_some_and(|confirmation| confirmation.confirmed) {
                sheet = search.sheet;
            }
            seed = search.seed;
            let name = game.opponents.personalities[place].name.clone();
            fits.push(Fit { name, weights: search.dials.len(), trials: search.trials, confirmation });
        }
        let (matches, opponents) =
            (2 * seed.wrapping_sub(self.first_seed) as usize, sheet.opponents.text.clone());
        Ok(TuningReport { venue, difficulty, budget: self.budget, matches, personalities: fits, opponents })
    }
}

impl Confirmation {
    fn play(search: &mut Search<'_>, original: &Sheet, matches: usize) -> Result<Self, TournamentError> {
        let first_seed = search.seed;
        let pairs = search.duel(&search.sheet.clone(), original, matches, None)?;
        let record = Record::new(&pairs.iter().map(|pair| (pair, 0)).collect::<Vec<_>>());
        Ok(Self { first_seed, elo: record.points.elo(), confirmed: record.points.low > 0.5, record })
    }
}
