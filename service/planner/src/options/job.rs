//! A job that a worker could do.

use rakip_engine::Tile;
use rakip_engine::rules::Work;

#[derive(Clone, Copy)]
pub(crate) struct JobOption {
    pub need: Need,
    pub tile: Tile,
    pub work: Work,
    /// The city that it serves.
    pub city: Tile,
    /// The weighed yields that it adds; at least 1.
    pub gain: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    Clean,
    Connect,
    /// A citizen works the tile.
    Worked,
    /// Nobody works it yet.
    Spare,
    /// A citizen works it, and another improvement would be clearly better.
    Replace,
}

impl Need {
    pub const COUNT: usize = Self::Replace as usize + 1;
}
