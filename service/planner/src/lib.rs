//! Rakip's opponent: one seat's fogged view in, that turn's commands and their reasons out.
//!
//! Planning is a pure function. It has no I/O, no clock and no access to the world, and the same request
//! always gives the same plan.
//!
//! ```
//! # fn play(view: &rakip_engine::View) -> Result<(), rakip_engine::Invalid> {
//! use rakip_planner::{Game, Request, plan};
//!
//! let game = Game::standard()?;
//! let profile = game.opponents.profile("defensive", "hard")?;
//! for order in plan(&Request::new(view, &profile, 7)).orders {
//!     println!("{}", order.reason.sentence(view));
//! }
//! # Ok(()) }
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Get a view | `World::view` or `View::new` of `rakip-engine`, under the same [`Game::rules`] |
//! | Load a ruleset | [`Game`] |
//! | Choose or adjust an opponent | [`Opponents::profile`], [`Profile`], [`Roster::deal`] |
//! | Carry a plan over to the next turn | [`Plan::memory`], [`Request::memory`] |
//! | Forbid commands | [`Request::exclusions`] |
//! | Play by another engine's rules | [`Host`], [`Request::host`] |
//! | See why | [`Order::reason`], [`Explanation`] |
//! | Help a human player | [`advise`], [`assess_threats`] |
//!
//! The names on this page keep their meaning in later releases. Any other item may change.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::float_arithmetic)]

mod act;
mod advising;
mod api;
mod decision_log;
mod knowledge;
mod memory;
mod options;
mod planning;
mod profile;
mod ranking;
mod remembering;
mod search;
mod strategy;
mod threats;
mod turn;
mod value;
mod verdicts;

pub use advising::{advise, advise_cancellable};
pub use api::advice::{Advice, AdviceRequest};
pub use api::delegation::{Delegation, Governor, Patrol, Worklists};
pub use api::explanation::{
    Army, Assignment, Candidate, Choice, Decision, Detail, Estimate, Explanation, OptionVerdict, Skip,
    Subject, Topic,
};
pub use api::game::{Fault, Game};
pub use api::host::{Actor, Blocked, Harm, Host, HostOption, Preview, Product};
pub use api::indicator::{Indicator, Power, Ratio, Threat};
pub use api::notice::{Notice, NoticeCode};
pub use api::obstacle::Obstacle;
pub use api::plan::{MemoryStatus, Order, Plan};
pub use api::reason::{Reason, ReasonCode};
pub use api::request::{Exclusions, Explain, Observer, Phase, Request};
pub use api::roster::{MIXED, Roster, RosterEntry, SeatChoice};
pub use api::score::{Op, Score, Term, TermName};
pub use api::stance::Stance;
pub use api::task::Task;
pub use profile::{Opponents, Personality, Profile, STANDARD, Setting, Tier, Traits};
use rakip_engine::Cancel;
pub use threats::assess_threats;
pub use value::winning::win_percent;

/// Rises whenever some request would get another plan.
pub const REVISION: u32 = 3;

/// Plans one turn. Every command was applied to a copy of the view by the engine, and the last is `EndTurn`
/// unless the plan asks to be called again.
pub fn plan(request: &Request<'_>) -> Plan {
    planning::plan_turn(request, &mut |_| true, Cancel::NEVER)
}

/// As [`plan`], telling `observer` of each phase. Gives nothing if the observer calls the work off, or once `cancel` is set.
pub fn plan_cancellable(
    request: &Request<'_>,
    observer: &mut impl Observer,
    cancel: Cancel<'_>,
) -> Option<Plan> {
    let mut wanted = true;
    let mut begin = |phase| {
        wanted = wanted && observer.begin(phase);
        wanted
    };
    let plan = planning::plan_turn(request, &mut begin, cancel);
    (wanted && !cancel.is_set()).then_some(plan)
}
