//! Intervals, ratings and a sequential test. A sample is one seed's mean result, from 0 to 1: matches on one
//! map are not independent, and seeds are.

mod ratings;
mod sprt;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub(crate) use ratings::ratings;
pub use sprt::{Sprt, SprtReport, Verdict};

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// A share from 0 to 1, with its 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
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
