//! Which units share a tile. A tile holds one.

use crate::rules::Ability;
use crate::{Mover, Position, Tile, Unit};

impl Position {
    /// The units on `tile`.
    #[inline]
    pub fn units_at(&self, tile: Tile) -> impl Iterator<Item = &Unit> + Clone {
        self.indexed_unit(tile).into_iter()
    }

    /// The unit that fights for `tile` when it is attacked.
    #[inline]
    pub fn defender(&self, tile: Tile) -> Option<&Unit> {
        self.indexed_unit(tile)
    }

    /// Whether the units on `tile` leave room for `mover` to end a move there.
    #[inline]
    pub fn has_room(&self, _mover: Mover, tile: Tile) -> bool {
        self.indexed_unit(tile).is_none()
    }

    /// Whether `unit` stands on `tile`, or has room there.
    #[inline]
    pub fn can_stop(&self, unit: &Unit, tile: Tile) -> bool {
        tile == unit.tile || self.has_room(unit.mover(), tile)
    }

    /// The defence that the units on `tile` lend to a city there.
    pub fn garrison(&self, tile: Tile) -> i32 {
        self.defender(tile).filter(|unit| self.can(unit, Ability::Attack)).map_or(0, |unit| unit.defence)
    }
}
