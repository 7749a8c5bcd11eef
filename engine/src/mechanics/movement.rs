//! Where a unit may step, and at what cost.

use crate::rules::MovementClass;
use crate::{Land, Mover, Position, Tile};

impl Position {
    /// The moves that `mover` spends to step from a tile to its neighbour `to`, or nothing if it cannot.
    #[inline]
    pub fn step(&self, mover: Mover, _from: Tile, to: Tile) -> Option<u8> {
        if self.is_blocked_by_piece(mover, to) {
            return None;
        }
        self.entry_cost(self.rules.movement_class(mover.kind), self.land(to))
    }

    /// Whether `mover` could step onto `tile` from some side.
    #[inline]
    pub fn can_enter(&self, mover: Mover, tile: Tile) -> bool {
        self.step(mover, tile, tile).is_some()
    }

    /// The least that a unit of `class` spends to enter `land`, whatever stands on it. Nothing if it never can.
    ///
    /// Routes over many turns are planned with this.
    #[inline]
    pub fn entry_cost(&self, class: MovementClass, land: &Land) -> Option<u8> {
        let cost = self.rules.terrain_cost(class, land.terrain)?;
        match &self.rules.roads {
            Some(roads) if land.road => Some(cost.min(roads.move_cost)),
            _ => Some(cost),
        }
    }

    #[inline]
    fn is_blocked_by_piece(&self, mover: Mover, tile: Tile) -> bool {
        let blocks = |owner| !self.standing(mover.owner, owner).gives_passage();
        self.units_at(tile).any(|unit| blocks(unit.owner))
            || self.city_at(tile).is_some_and(|city| blocks(city.owner))
    }
}
