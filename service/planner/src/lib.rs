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
//! | See why | [`Order::reason`], [`Explanation`] |
//! | Help a human player | [`advise`], [`assess_threats`] |
//!
//! Items that this documentation hides serve Rakip's other crates, and may change in any release.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::float_arithmetic)]

#[macro_use]
mod coded;

mod advice;
mod ballot;
mod brief;
mod decide;
mod duties;
mod explanation;
mod game;
mod indicator;
mod memory;
mod orders;
mod perceive;
mod plan;
mod profile;
mod reason;
mod request;
mod roster;
mod score;
mod stance;
mod turn;
mod work;
mod working;

use rakip_engine::Cancel;

pub use advice::{
    Advice, AdviceRequest, Delegation, Notice, NoticeCode, Patrol, Worklists, advise, advise_cancellable,
};
pub use decide::governor::Governor;
pub use explanation::{
    Army, Assignment, Candidate, Choice, Decision, Detail, Estimate, Explanation, Obstacle, Skip, Subject,
    Task, Topic,
};
pub use game::Game;
pub use indicator::{Indicator, Power, Ratio, Threat, assess_threats};
pub use plan::{MemoryStatus, Order, Plan};
pub use profile::{Opponents, Personality, Profile, Setting, Tier, Traits};
pub use reason::{Reason, ReasonCode};
pub use request::{Exclusions, Explain, Observer, Phase, Request};
pub use roster::{MIXED, Roster, RosterEntry, SeatChoice};
pub use score::{Op, Score, Term, TermName};
pub use stance::Stance;

// For Rakip's other crates and its tests. These are not promised.
#[doc(hidden)]
pub use profile::STANDARD;

/// Rises whenever some request would get another plan.
pub const REVISION: u32 = 2;

/// Plans one turn. Every command was applied to a copy of the view by the engine, and the last is `EndTurn`.
pub fn plan(request: &Request<'_>) -> Plan {
    turn::play(request, &mut |_| true, Cancel::NEVER)
}

/// As [`plan`], telling `observer` of each phase. Gives nothing if the observer calls the work off.
pub fn plan_observed(request: &Request<'_>, observer: &mut impl Observer) -> Option<Plan> {
    plan_cancellable(request, observer, Cancel::NEVER)
}

/// As [`plan_observed`], and also gives up in the middle of a phase once `cancel` is set.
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
    let plan = turn::play(request, &mut begin, cancel);
    (wanted && !cancel.is_set()).then_some(plan)
}
