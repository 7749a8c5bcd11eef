//! Intervals, ratings and a sequential test. A sample is one seed's mean result, from 0 to 1: matches on one
//! map are not independent, and seeds are.

use rakip_engine::Invalid;
use serde::Serialize;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;
const MOST_RATING_ROUNDS: usize = 100_000;

/// A share from 0 to 1, with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rate {
    /// The share that was seen.
    pub mean: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// A difference in Elo with its 95% interval. An infinite figure is left out.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Elo {
    /// The difference that explains the score.
    pub mean: Option<f64>,
    /// The interval's lower end.
    pub low: Option<f64>,
    /// Its upper end.
    pub high: Option<f64>,
}

impl Rate {
    /// Wilson's interval, for as many coin tosses as would have the samples' variance.
    pub fn of(samples: &[f64]) -> Self {
        let Some(mean) = mean(samples.iter().copied()) else {
            return Self { mean: 0.5, low: 0.0, high: 1.0 };
        };
        let (centre, variance) = padded_moments(samples);
        let tosses = samples.len() as f64 * centre * (1.0 - centre) / variance;
        let pull = Z * Z / tosses;
        let reach = (pull * mean * (1.0 - mean) + pull * pull / 4.0).sqrt();
        let end = |reach: f64| (mean + pull / 2.0 + reach) / (1.0 + pull);
        // Rounding must not leave a clean sweep just outside its own interval.
        let low = if mean > 0.0 { end(-reach) } else { 0.0 };
        Self { mean, low, high: if mean < 1.0 { end(reach) } else { 1.0 } }
    }

    /// The same on the logistic Elo scale.
    pub fn elo(self) -> Elo {
        let elo = |score: f64| Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite());
        Elo { mean: elo(self.mean), low: elo(self.low), high: elo(self.high) }
    }
}

/// The mean and variance with half a won and half a lost sample added, so that a few equal samples do not
/// pass for certainty.
fn padded_moments(samples: &[f64]) -> (f64, f64) {
    let count = samples.len() as f64 + 1.0;
    let mean = (samples.iter().sum::<f64>() + 0.5) / count;
    let square = (samples.iter().map(|sample| sample * sample).sum::<f64>() + 0.5) / count;
    (mean, square - mean * mean)
}

pub(crate) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

pub(crate) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut sorted: Vec<f64> = values.collect();
    sorted.sort_by(f64::total_cmp);
    let upper = sorted.get(sorted.len() / 2)?;
    Some((sorted[(sorted.len() - 1) / 2] + upper) / 2.0)
}

/// Bradley-Terry ratings in Elo, with a mean of 0. `points[a][b]` is what `a` scored against `b`. Every two
/// entrants get one more drawn match, which keeps the rating of an unbeaten one finite.
pub(crate) fn ratings(points: &[Vec<f64>]) -> Vec<f64> {
    let mut strengths = vec![1.0; points.len()];
    for _ in 0..MOST_RATING_ROUNDS {
        let mut moved: f64 = 0.0;
        for a in 0..points.len() {
            let others = || (0..points.len()).filter(|&b| b != a);
            let scored: f64 = others().map(|b| points[a][b] + 0.5).sum();
            let met = |b: usize| (points[a][b] + points[b][a] + 1.0) / (strengths[a] + strengths[b]);
            let strength = scored / others().map(met).sum::<f64>();
            moved = moved.max((strength / strengths[a] - 1.0).abs());
            strengths[a] = strength;
        }
        if moved < 1e-10 {
            break;
        }
    }
    let elos = || strengths.iter().map(|strength| 400.0 * strength.log10());
    let centre = mean(elos()).unwrap_or(0.0);
    elos().map(|elo| elo - centre).collect()
}

/// A sequential probability ratio test between two claims about a difference in Elo.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
    error_rate: f64,
}

/// What a sequential test says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The greater difference fits the results better.
    Helps,
    /// The lesser one does.
    DoesNotHelp,
    /// It needs more matches.
    Undecided,
}

/// Where a sequential test stands.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SprtReport {
    /// The difference that counts as no help.
    pub elo0: f64,
    /// The difference that counts as help.
    pub elo1: f64,
    /// The chance of either wrong verdict.
    pub error_rate: f64,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The test ends when the ratio is this far from 0.
    pub bound: f64,
    /// The verdict.
    pub verdict: Verdict,
}

impl Sprt {
    /// A test of `elo0` against `elo1`, which errs either way with a chance of `error_rate`.
    pub fn new(elo0: f64, elo1: f64, error_rate: f64) -> Result<Self, Invalid> {
        Invalid::check_range("elo0", elo0, -1000.0..=1000.0)?;
        Invalid::check_range("elo1", elo1, -1000.0..=1000.0)?;
        Invalid::check(elo0 < elo1, "elo1", "must be greater than elo0")?;
        Invalid::check(error_rate > 0.0 && error_rate < 0.5, "error_rate", "must be above 0 and below 0.5")?;
        Ok(Self { elo0, elo1, error_rate })
    }

    /// Judges the samples so far, taking their mean as normal with the variance that they show.
    pub fn judge(self, samples: &[f64]) -> SprtReport {
        let Self { elo0, elo1, error_rate } = self;
        let [low, high] = [elo0, elo1].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        let excess: f64 = samples.iter().map(|sample| sample - (low + high) / 2.0).sum();
        let llr = (high - low) * excess / padded_moments(samples).1;
        let bound = ((1.0 - error_rate) / error_rate).ln();
        let verdict = match llr {
            _ if llr >= bound => Verdict::Helps,
            _ if llr <= -bound => Verdict::DoesNotHelp,
            _ => Verdict::Undecided,
        };
        SprtReport { elo0, elo1, error_rate, llr, bound, verdict }
    }
}

#[cfg(test)]
mod tests {
    use rakip_engine::{Dice, Seat};

    use super::*;

    fn pairs(won: usize, split: usize, lost: usize) -> Vec<f64> {
        [vec![1.0; won], vec![0.5; split], vec![0.0; lost]].concat()
    }

    fn tossed(dice: &mut Dice, percent: i32, count: usize) -> Vec<f64> {
        let mut toss = || f64::from(u8::from(dice.chance(percent)));
        (0..count).map(|_| (toss() + toss()) / 2.0).collect()
    }

    #[track_caller]
    fn near(found: f64, wanted: f64, within: f64) {
        assert!((found - wanted).abs() <= within, "{found} is not {wanted}");
    }

    #[test]
    fn pairs_that_never_split_give_wilsons_interval_for_the_pairs() {
        for (won, lost, low, high) in [(50, 50, 0.4038, 0.5962), (8, 2, 0.4902, 0.9433), (0, 20, 0.0, 0.1611)]
        {
            let rate = Rate::of(&pairs(won, 0, lost));
            near(rate.low, low, 1e-4);
            near(rate.high, high, 1e-4);
        }
    }

    #[test]
    fn independent_matches_count_twice_and_split_pairs_more() {
        // Wilson's interval for 1,000 of 2,000.
        near(Rate::of(&pairs(250, 500, 250)).low, 0.4781, 1e-4);
        let split = Rate::of(&pairs(0, 100, 0));
        assert!(0.48 < split.low && split.low < 0.495, "{split:?}");
    }

    #[test]
    fn the_interval_covers_the_truth_95_times_in_100() {
        let mut dice = Dice::new(1, Seat::NEUTRAL, 0, "test", 0);
        let rates = (0..2000).map(|_| Rate::of(&tossed(&mut dice, 70, 100)));
        near(rates.filter(|rate| (rate.low..=rate.high).contains(&0.7)).count() as f64, 1900.0, 30.0);
    }

    #[test]
    fn elo_is_logistic_and_a_sweep_has_none() {
        near(Rate::of(&pairs(3, 0, 1)).elo().mean.unwrap(), 190.85, 0.01);
        let sweep = Rate::of(&pairs(20, 0, 0)).elo();
        assert_eq!((sweep.mean, sweep.high), (None, None));
        near(sweep.low.unwrap(), 286.6, 0.1);
    }

    #[test]
    fn ratings_recover_the_odds() {
        // With the added draw, the odds are 3 to 1 on each step and 9 to 1 over both.
        let found = ratings(&[vec![0.0, 74.5, 89.5], vec![24.5, 0.0, 74.5], vec![9.5, 24.5, 0.0]]);
        found.iter().zip([190.85, 0.0, -190.85]).for_each(|(&found, wanted)| near(found, wanted, 0.01));
    }

    #[test]
    fn medians() {
        let of = |values: &[f64]| median(values.iter().copied());
        assert_eq!([of(&[]), of(&[9.0, 1.0, 2.0]), of(&[9.0, 1.0, 2.0, 4.0])], [None, Some(2.0), Some(3.0)]);
    }

    #[test]
    fn the_ratio_is_close_to_walds_for_coin_tosses() {
        // 5,200 ln(0.514387 / 0.5) + 4,800 ln(0.485613 / 0.5), and ln 19.
        let report = Sprt::new(0.0, 10.0, 0.05).unwrap().judge(&pairs(5200, 0, 4800));
        near(report.llr, 7.371, 0.02);
        near(report.bound, 2.9444, 1e-4);
        assert_eq!(report.verdict, Verdict::Helps);
    }

    #[test]
    fn the_test_errs_no_more_than_it_says() {
        let (test, mut dice) =
            (Sprt::new(0.0, 70.4, 0.05).unwrap(), Dice::new(2, Seat::NEUTRAL, 0, "test", 0));
        for (percent, wrong) in [(50, Verdict::Helps), (60, Verdict::DoesNotHelp)] {
            let mut run = || {
                let mut samples = Vec::new();
                while test.judge(&samples).verdict == Verdict::Undecided {
                    samples.extend(tossed(&mut dice, percent, 18));
                }
                test.judge(&samples).verdict
            };
            let errors = (0..1000).filter(|_| run() == wrong).count();
            assert!((5..=50).contains(&errors), "{errors} errors at {percent}%");
        }
    }
}
