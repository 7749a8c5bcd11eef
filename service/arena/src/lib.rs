//! Whole matches, played in process and synchronously over a [`Player`] trait.
//!
//! A [`MatchSpec`] deals the seats and starts a world, and a [`Match`] asks each seat's player in turn. A player is
//! Rakip's [`Planner`], a [`Baseline`] or your own.
//!
//! ```
//! use rakip_arena::{Baseline, Match, MatchSpec, Planner};
//! use rakip_planner::{Explain, Game, SeatChoice};
//!
//! let game = Game::standard()?;
//! let (world, _) = MatchSpec::new(7, vec![SeatChoice::External; 2]).start(&game)?;
//! let planner = Planner::new(game.opponents.profile("defensive", "hard")?, 7, Explain::None);
//! let mut duel = Match::new(world, vec![Box::new(planner), Baseline::Random.player(&game, 7)?]);
//! println!("{:?}", duel.finish()?.winner);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Tournaments and tuning are offered as `rakip arena` and `rakip tune`.
//!
//! The names on this page keep their meaning in later releases. Any other item may change.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod baselines;
mod cheats;
mod happened;
mod own_host;
mod passive;
mod player;
mod report;
mod running;
mod spec;
mod statistics;
mod tournament;
mod tune;

pub use baselines::Baseline;
pub use player::{Decided, Planner, Player, PlayerError};
pub use rakip_engine::{Board, Landform};
pub use running::{Match, MatchError, Spent, Turn};
pub use spec::MatchSpec;

pub use cheats::Cheats;
pub use happened::Happened;
pub use own_host::{Calls, ThroughOptions, legal_options};
pub use passive::Passive;
pub use report::{Headcount, Report, SeatReport};
pub use statistics::{Elo, Rate, Sprt, SprtReport, Verdict};
pub use tournament::{
    Conditions, Duel, Entrant, Failure, Forfeit, HostForfeit, HostResult, MOST_MATCHES, MatchHost, NoAnswer,
    PersonalityRecord, Placing, Play, Progress, Record, Results, SeatResult, Seated, Side, Timing,
    Tournament, TournamentError, TournamentReport, Venue,
};
pub use tune::{Confirmation, Fit, Tuning, TuningReport, WeightTest};
