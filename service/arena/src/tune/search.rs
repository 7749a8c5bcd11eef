//! The search for one personality's weights: a survey proposes changes, and sequential tests decide.

use rakip_engine::{Dice, Invalid, Seat};
use rayon::prelude::*;

use super::dials::Dial;
use super::report::WeightTest;
use super::sheet::Sheet;
use crate::tournament::{Pair, points};
use crate::{Conditions, Entrant, Progress, Sprt, Tournament, TournamentError, Verdict};

/// A survey has two pairs for each weight, within these bounds.
const SURVEY_PAIRS: (usize, usize) = (12, 160);
const TRIALS_A_SURVEY: usize = 3;
const MOST_MATCHES_A_TRIAL: usize = 216;
/// A trial asks for a large gain and allows many errors, since the confirmation stands behind it.
const TRIAL_ELO: f64 = 60.0;
const TRIAL_ERROR_RATE: f64 = 0.1;

pub(super) struct Search<'a> {
    pub conditions: &'a Conditions,
    pub difficulty: &'a str,
    pub progress: Progress<'a>,
    pub place: usize,
    pub sheet: Sheet,
    pub dials: Vec<Dial>,
    /// The next seed. No seed is played twice.
    pub seed: u64,
    pub pairs_left: usize,
    pub trials: Vec<WeightTest>,
}

impl Search<'_> {
    /// Spends the pairs that are left.
    pub fn run(&mut self) -> Result<(), TournamentError> {
        while self.pairs_left > 0 {
            self.survey()?;
            let mut ranked: Vec<usize> = (0..self.dials.len()).collect();
            ranked.sort_by(|&a, &b| self.dials[b].evidence.abs().total_cmp(&self.dials[a].evidence.abs()));
            for index in ranked.into_iter().take(TRIALS_A_SURVEY) {
                let up = self.dials[index].evidence > 0.0;
                while self.try_step(index, up)? {}
                self.dials[index].refuse();
            }
        }
        Ok(())
    }

    /// Plays `challenger` against `holder` on new seeds.
    pub fn duel(
        &mut self,
        challenger: &Sheet,
        holder: &Sheet,
        matches: usize,
        sprt: Option<Sprt>,
    ) -> Result<Vec<Pair>, TournamentError> {
        let duel = Tournament { sprt, ..Tournament::new(self.conditions.clone(), matches, self.seed) };
        let pairs =
            duel.play([&self.entrant(challenger)?, &self.entrant(holder)?], &[[0, 0]], self.progress)?;
        self.spend(pairs.len());
        Ok(pairs)
    }

    /// Turns all weights at once, each its own random way, against the opposite turns. So every pair says a
    /// little about every weight.
    fn survey(&mut self) -> Result<(), TournamentError> {
        let count =
            (2 * self.dials.len()).clamp(SURVEY_PAIRS.0, SURVEY_PAIRS.1).min(self.pairs_left.div_ceil(2));
        let probes: Vec<_> = (0..count)
            .into_par_iter()
            .map(|index| self.probe(self.seed.wrapping_add(index as u64)))
            .collect();
        for probe in probes {
            let (ways, margin) = probe?;
            for (dial, up) in self.dials.iter_mut().zip(ways) {
                dial.evidence += if up { margin } else { -margin };
            }
        }
        self.spend(count);
        Ok(())
    }

    fn probe(&self, seed: u64) -> Result<(Vec<bool>, f64), TournamentError> {
        let mut dice = Dice::new(seed, Seat::NEUTRAL, 0, "tune", 0);
        let ways: Vec<bool> = self.dials.iter().map(|_| dice.chance(50)).collect();
        let turned = |opposite: bool| {
            let mut entrant = self.entrant(&self.sheet)?;
            for profile in entrant.profiles_mut() {
                for (dial, &up) in self.dials.iter().zip(&ways) {
                    profile.set_weight(&dial.name, dial.stepped(up != opposite))?;
                }
            }
            Ok::<_, Invalid>(entrant)
        };
        let pair = self.conditions.play_pair([&turned(false)?, &turned(true)?], [0, 0], seed)?;
        (self.progress)(2);
        Ok((ways, margin(&pair)))
    }

    /// Whether the step helped, and was taken.
    fn try_step(&mut self, index: usize, up: bool) -> Result<bool, TournamentError> {
        let dial = &self.dials[index];
        let (weight, from, to) = (dial.name.clone(), dial.value, dial.stepped(up));
        if from == to || self.pairs_left == 0 {
            return Ok(false);
        }
        let (changed, test) =
            (self.sheet.with(self.place, &weight, to)?, Sprt::new(0.0, TRIAL_ELO, TRIAL_ERROR_RATE)?);
        let pairs = self.duel(
            &changed,
            &self.sheet.clone(),
            MOST_MATCHES_A_TRIAL.min(2 * self.pairs_left),
            Some(test),
        )?;
        let verdict = test.judge(&points(&pairs)).verdict;
        self.trials.push(WeightTest { weight, from, to, matches: 2 * pairs.len(), verdict });
        if verdict == Verdict::Helps {
            (self.sheet, self.dials[index].value) = (changed, to);
        }
        Ok(verdict == Verdict::Helps)
    }

    fn entrant(&self, sheet: &Sheet) -> Result<Entrant, Invalid> {
        let name = &sheet.opponents.personalities[self.place].name;
        Entrant::profile(name, &sheet.opponents, name, self.difficulty)
    }

    fn spend(&mut self, pairs: usize) {
        self.seed = self.seed.wrapping_add(pairs as u64);
        self.pairs_left = self.pairs_left.saturating_sub(pairs);
    }
}

/// How far the first side was ahead. Scores tell more than wins alone, even where the pair was split.
fn margin(pair: &Pair) -> f64 {
    let leads = pair.matches.iter().filter_map(|played| played.end.as_ref().ok()?.scores());
    let leads = leads.map(|[own, other]| (own - other) / (own.abs() + other.abs()).max(1.0));
    leads.sum::<f64>() + (pair.points(0) - 0.5) / 2.0
}
