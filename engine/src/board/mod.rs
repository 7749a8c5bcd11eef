//! Tiles, how they touch, and what lies on them.

mod grid;
mod land;
mod sight;
mod surroundings;

pub use grid::{Grid, Shape, Tile, Wrap};
pub use land::{Land, Site};
pub use sight::Sight;
pub(crate) use sight::sees;
pub use surroundings::Surroundings;
