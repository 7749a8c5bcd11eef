//! What one seat knows of a game of Freeciv, and what its rules make of that. It knows nothing of Rakip.

mod board;
mod building;
mod citizens;
mod combat;
mod effects;
mod knowledge;
mod movement;
mod rules;
mod tiles;
mod work;

pub use board::{Board, BoardError};
pub use citizens::{Harvest, Taste, Town};
pub use combat::Odds;
pub use effects::{Realm, Scene};
pub use knowledge::Game;
pub use movement::Occupants;
pub use rules::Rules;
pub use work::Job;
