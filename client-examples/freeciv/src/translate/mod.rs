//! Says in Rakip's terms what the seat knows and what it may do. It decides nothing.

mod names;
mod options;
mod ruleset;
mod view;

pub use names::Names;
pub use options::{Menu, Notes};
pub use ruleset::{OPPONENTS, Ruleset};
pub use view::{Seats, view};
