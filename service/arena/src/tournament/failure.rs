//! Why a tournament can end with no results.

use rakip_engine::Invalid;
use serde::Serialize;

/// The error of a player that could not be asked, such as a service that is down. That says nothing of how well it
/// plays, so it stops the tournament. Any other error of a player forfeits one match.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct NoAnswer(pub String);

/// The match in which an entrant gave no answer.
#[derive(Debug, Clone, Serialize, thiserror::Error)]
#[error("{entrant} gave no answer at seed {seed}, {cause}")]
pub struct Failure {
    /// The entrant.
    pub entrant: String,
    /// The match's seed.
    pub seed: u64,
    /// The turn, the seat and what went wrong.
    pub cause: String,
}

impl Failure {
    /// What stands for the entrant if it was the program that plays the matches.
    pub const HOST: &str = "the host";
}

/// Why a tournament has no results.
#[derive(Debug, thiserror::Error)]
pub enum TournamentError {
    /// It cannot be played as it was set up.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// An entrant gave no answer.
    #[error(transparent)]
    Failure(Failure),
}
