use crate::command::require;
use crate::{Rejection, Tile};

/// Refuses a `tile` that is off the board or not in `sight`.
pub(crate) fn sees(sight: &[Sight], tile: Tile) -> Result<(), Rejection> {
    require(sight.get(tile.index()) == Some(&Sight::Visible), Rejection::NotVisible)
}

/// What a seat knows of a tile.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sight {
    /// Never seen.
    #[default]
    Unseen,
    /// Known as it was last seen.
    Remembered,
    /// In sight now.
    Visible,
}
