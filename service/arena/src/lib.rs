//! Whole matches, played in process and synchronously over a [`Player`] trait.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod baselines;
mod cheats;
mod player;
mod report;
mod running;
mod spec;

pub use baselines::Baseline;
pub use cheats::Cheats;
pub use player::{Decided, Planner, Player, PlayerError};
pub use report::{Report, SeatReport, Standing};
pub use running::{Match, MatchError, Turn};
pub use spec::{Board, MatchSpec};
