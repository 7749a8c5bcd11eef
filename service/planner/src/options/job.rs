//! A job that a worker could do.

use rakip_engine::Tile;
use rakip_engine::rules::Work;

#[derive(Clone, Copy)]
pub(crate) struct JobOption {
    pub need: Need,
    pub tile: Tile,
    pub work: Work,
    /// If a host says how long it takes.
    pub turns: Option<u16>,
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
    /// Nobody works it, but a citizen would once it is improved.
    Attractive,
    /// Nobody works it yet.
    Spare,
    /// A citizen works it, and another improvement would be clearly better.
    Replace,
}

impl Need {
    pub const COUNT: usize = Self::Replace as usize + 1;

    /// The index of the list in which its jobs compete. A tile that will be worked is as good as one that is.
    pub fn list(self) -> usize {
        if self == Self::Attractive { Self::Worked as usize } else { self as usize }
    }
}
