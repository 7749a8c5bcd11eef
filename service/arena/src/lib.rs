//! Whole matches, played in process and synchronously over a [`Player`] trait.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod baselines;
mod cheats;
mod passive;
mod player;
mod report;
mod running;
mod spec;
mod statistics;
mod tournament;
mod tune;

pub use baselines::Baseline;
pub use cheats::Cheats;
pub use passive::Passive;
pub use player::{Decided, Planner, Player, PlayerError};
pub use report::{Report, SeatReport, Standing};
pub use running::{Match, MatchError, Spent, Turn};
pub use spec::{Board, MatchSpec};
pub use statistics::{Elo, Rate, Sprt, SprtReport, Verdict};
pub use tournament::{
    Conditions, Duel, Entrant, Forfeit, MOST_MATCHES, PersonalityRecord, Placing, Play, Progress, Record,
    Results, Side, Timing, Tournament, TournamentReport, Venue,
};
pub use tune::{Confirmation, Fit, Trial, Tuning, TuningReport};
