//! The rules of Rakip's games. No AI and no I/O.
//!
//! A [`World`] is a whole match and a [`View`] is one seat's fogged share of it. Both hold a [`Position`] and
//! apply a [`Command`] through the same code, under one invariant: a command list that applies cleanly to a
//! view applies cleanly to every world that gives that view.
//!
//! ```
//! use rakip_engine::{Command, Map, Rules, Seat, Setup, World};
//!
//! let rules = Rules::standard()?;
//! let map = Map::generate(&rules, 7, 2, Map::default_size(&rules, 2))?;
//! let setup = Setup::new(7, rules.default_length());
//! let mut world = World::new(rules, map, &setup)?;
//!
//! let view = world.view(Seat(1)).ok_or("no such seat")?;
//! assert!(!view.units_of(Seat(1)).is_empty());
//! world.apply(Seat(1), &[Command::EndTurn])?;
//! assert_eq!(world.status().seat, Seat(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Load a ruleset of your own | [`Rules::parse`] |
//! | Run a match, and tell each seat what it saw | [`World::new`], [`World::apply_watched`] |
//! | Describe your own game's position to the planner | [`Layout`], [`View::new`] |
//! | Try a command, or find where a unit can go | [`View::apply`], [`View::reach`] |
//! | Store a match | `write_state` of `rakip-wire` |
//!
//! A [`Tile`], a [`Seat`] or a content id means something only on the board and under the rules that it came from.
//! Commands and constructors check theirs; a plain look-up such as [`Position::land`] indexes, as a slice does.
//!
//! The names on this page keep their meaning in later releases. Any other item may change.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::float_arithmetic)]

#[macro_use]
mod coded;

mod board;
mod cancel;
mod command;
mod dice;
mod document;
mod id_set;
mod invalid;
pub mod limits;
mod map;
mod mechanics;
pub mod names;
mod position;
pub mod rules;
mod view;
mod world;
mod yields;

pub use board::{Grid, Land, Shape, Sight, Site, Surroundings, Tile, Wrap};
pub use cancel::Cancel;
pub use command::{Command, CommandKind, Effect, Rejected, Rejection, Trial};
pub use dice::Dice;
#[cfg(feature = "schema")]
pub use document::schema;
pub use document::{Document, Faults, Fingerprint, Lines, Ranges};
pub use invalid::Invalid;
pub use map::{Board, Landform, Map};
pub use mechanics::{
    Catalogue, CityEconomy, Forecast, Reach, Standing, Step, Target, WeightedEffect, WorkableTile,
};
pub use position::{
    City, Holdings, Job, Layout, Mover, Overlooked, Position, Relation, Seat, SeatState, Unit, UnitId,
    UnitKey,
};
pub use rules::{Item, Rules};
pub use view::{Fit, View};
pub use world::{Ending, Event, EventKind, KnowledgeParts, Outcome, Setup, Status, World, WorldParts};
pub use yields::{YieldId, Yields};

/// Rises when the engine gains a rule. Every earlier record still replays.
pub const REVISION: u32 = 3;
