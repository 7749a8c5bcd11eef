//! What a tuning run found.

use serde::Serialize;

use crate::{Elo, Record, Venue, Verdict};

/// What a tuning run found.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TuningReport {
    /// What was played.
    pub venue: Venue,
    /// The tier that played.
    pub difficulty: String,
    /// The matches allowed.
    pub budget: usize,
    /// The matches played.
    pub matches: usize,
    /// Each personality that was tuned.
    pub personalities: Vec<Fit>,
    /// The `opponents.toml` with the confirmed changes.
    #[serde(skip)]
    pub opponents: String,
}

/// The tuning of one personality.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fit {
    /// The personality.
    pub name: String,
    /// How many weights could turn.
    pub weights: usize,
    /// Every change that was tested, in order. Those that helped add up.
    pub trials: Vec<WeightTest>,
    /// Nothing if no trial helped.
    pub confirmation: Option<Confirmation>,
}

/// One step of one weight, against the best profile until then.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct WeightTest {
    /// The weight.
    pub weight: String,
    /// Its value before.
    pub from: i32,
    /// The value tried.
    pub to: i32,
    /// The matches that the test took.
    pub matches: usize,
    /// What it said.
    pub verdict: Verdict,
}

/// The tuned profile against the original, on seeds that the search did not play.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Confirmation {
    /// The first of those seeds.
    pub first_seed: u64,
    /// The tuned profile's results.
    #[serde(flatten)]
    pub record: Record,
    /// Its gain.
    pub elo: Elo,
    /// Whether the gain's whole interval is above 0. Only then are the changes kept.
    pub confirmed: bool,
}
