//! Freeciv 3.0's network protocol, as far as one seat needs it. It knows nothing of Rakip.

mod fields;
mod frames;
pub mod numbers;
mod reader;
mod requests;
pub mod ruleset;
mod set;
pub mod state;
#[cfg(test)]
mod tests;

pub use reader::{News, Packet, Reader, Rule};
pub use requests::{Request, Step};
pub use set::Set;
