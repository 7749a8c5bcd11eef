//! Matches that a studio's own program plays, by its own rules.

use std::fmt::Debug;

use rakip_engine::Fingerprint;
use rakip_planner::Profile;
use serde::Deserialize;

/// Plays whole matches in place of Rakip's engine. It is asked from many threads at once.
pub trait MatchHost: Debug + Send + Sync {
    /// What reports call it.
    fn name(&self) -> &str;

    /// Plays one match. The seats are in the order of play, and the two sides take turns around the table.
    fn play(&self, seed: u64, seats: &[Seated<'_>]) -> Result<HostResult, String>;
}

/// Who plays one seat of a host's match.
#[derive(Debug, Clone, Copy)]
pub enum Seated<'a> {
    /// Rakip, with a profile that was made from the opponents that have this fingerprint.
    Planner(&'a Profile, Fingerprint),
    /// One of the host's own players, by name.
    Bot(&'a str),
}

/// How a host's match ended.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HostResult {
    /// A seat of the side that won, from 1. 0 for a draw. Required, unless the match was forfeited.
    pub winner: Option<usize>,
    /// The last turn.
    pub turns: Option<u16>,
    /// In the order of play, or none.
    #[serde(default)]
    pub seats: Vec<SeatResult>,
    /// The host refused a command, and so the match was not played out.
    pub forfeit: Option<HostForfeit>,
    /// The host cannot play what was asked for, which ends the run.
    pub error: Option<String>,
}

/// What one seat of a host's match came to.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeatResult {
    /// Its final score. Tuning learns faster with it.
    pub score: Option<i32>,
    /// The cities that it held at the end.
    pub cities: Option<u32>,
    /// How often it called Rakip.
    pub calls: Option<u32>,
}

/// Who lost a host's match by a refused command.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HostForfeit {
    /// The seat, from 1.
    pub seat: usize,
    /// What was refused.
    pub cause: String,
}

impl HostResult {
    /// Refuses a result that makes no sense for so many `seats`.
    pub(super) fn check(self, seats: usize) -> Result<Self, String> {
        if let Some(error) = self.error {
            return Err(error);
        }
        if self.forfeit.as_ref().is_some_and(|forfeit| !(1..=seats).contains(&forfeit.seat)) {
            return Err(format!("forfeit.seat: must be 1 to {seats}"));
        }
        if self.forfeit.is_none() && self.winner.is_none_or(|winner| winner > seats) {
            return Err(format!("winner: must be 1 to {seats}, or 0 for a draw"));
        }
        if !self.seats.is_empty() && self.seats.len() != seats {
            return Err(format!("seats: has {} entries, and the match has {seats} seats", self.seats.len()));
        }
        Ok(self)
    }
}
