//! The rules of Rakip's games. No AI and no I/O.
//!
//! A [`World`] is a whole match and a [`View`] is one seat's fogged share of it. Both hold a [`Position`] and
//! apply a [`Command`] through the same code, under one invariant: a command list that applies cleanly to a
//! view applies cleanly to every world that gives that view.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::float_arithmetic)]

mod apply;
mod bounded;
mod command;
mod dice;
mod document;
mod grid;
mod invalid;
pub mod limits;
mod map;
pub mod names;
mod position;
mod reach;
mod rejection;
pub mod rules;
mod view;
mod world;
mod yields;

pub use apply::Catalogue;
pub use command::{Command, CommandKind, Effect};
pub use dice::Dice;
pub use document::{Document, Fingerprint};
pub use grid::{Grid, Shape, Tile};
pub use invalid::Invalid;
pub use map::Map;
pub use position::{
    City, Holdings, Job, Land, Layout, Position, Relation, Seat, SeatState, Site, Unit, UnitId,
};
pub use reach::{Reach, Step};
pub use rejection::{Rejected, Rejection};
pub use rules::{Item, Rules};
pub use view::{Sight, View};
pub use world::{Ending, Event, EventKind, KnowledgeParts, Outcome, Setup, Status, World, WorldParts};
pub use yields::Yields;

/// Rises whenever the same ruleset, state and commands would give another state.
pub const REVISION: u32 = 1;
