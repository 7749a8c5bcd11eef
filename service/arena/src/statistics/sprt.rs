//! The test that stops a duel once it is clear.

use rakip_engine::Invalid;
use serde::Serialize;

use super::padded_moments;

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
