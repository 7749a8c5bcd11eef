//! Ports, and the land units that ships carry.
//!
//! Cargo belongs to its tile and not to one ship. A ship that leaves takes as much of it as it has room for.

use crate::rules::UnitKindId;
use crate::{City, Mover, Position, Seat, Tile, Unit};

impl Position {
    /// Whether `city` lies beside water on which a ship of `kind` could sail.
    pub fn is_port_for(&self, city: &City, kind: UnitKindId) -> bool {
        let mover = Mover { owner: city.owner, kind };
        self.grid.neighbours(city.tile).iter().any(|&tile| self.cost_on(mover, tile).is_some())
    }

    /// Whether `unit` is a land unit that is aboard a ship, or has taken to the water by itself.
    #[inline]
    pub fn is_afloat(&self, unit: &Unit) -> bool {
        self.rules.features.crossings
            && (unit.aboard || !self.kind(unit).ship && self.rules.is_water(self.land(unit.tile).terrain))
    }

    /// Whether `mover` could be on `tile` only as cargo.
    #[inline]
    pub fn would_board(&self, mover: Mover, tile: Tile) -> bool {
        self.rules.features.ships
            && self.rules.is_water(self.land(tile).terrain)
            && !self.rules.unit(mover.kind).ship
            && self.cost_on(mover, tile).is_none()
    }

    /// Whether a friendly ship on `tile` has room for `mover`.
    pub fn has_berth(&self, mover: Mover, tile: Tile) -> bool {
        !self.rules.unit(mover.kind).ship
            && !self.doubts.berths.contains(&tile)
            && self.free_berths(tile) > 0
            && !self.is_blocked_by_piece(mover, tile)
    }

    /// The room that is left in the ships on `tile`.
    pub fn free_berths(&self, tile: Tile) -> usize {
        self.berths(tile).saturating_sub(self.units_at(tile).filter(|unit| unit.aboard).count())
    }

    /// The units that `ship` takes along if it leaves now: those of its own seat first.
    pub fn cargo_of(&self, ship: &Unit) -> Vec<&Unit> {
        let capacity = self.kind(ship).capacity;
        if capacity == 0 {
            return Vec::new();
        }
        let mut cargo = self.cargo_at(ship.tile, ship.owner);
        cargo.truncate(capacity);
        cargo
    }

    /// The cargo for which the other ships on its tile would have no room, if `ship` sank.
    pub(super) fn drowned_with(&self, ship: &Unit) -> Vec<&Unit> {
        let capacity = self.kind(ship).capacity;
        if capacity == 0 {
            return Vec::new();
        }
        let mut cargo = self.cargo_at(ship.tile, Seat::NEUTRAL);
        cargo.split_off(self.berths(ship.tile).saturating_sub(capacity).min(cargo.len()))
    }

    /// Puts `unit` on `to`, with its cargo if it is a ship.
    pub(crate) fn move_with_cargo(&mut self, unit: &Unit, to: Tile) {
        let cargo: Vec<_> = self.cargo_of(unit).into_iter().map(Unit::key).collect();
        for key in cargo.into_iter().chain([unit.key()]) {
            self.relocate_unit(key, to);
        }
    }

    fn berths(&self, tile: Tile) -> usize {
        self.units_at(tile).map(|unit| self.kind(unit).capacity).sum()
    }

    /// Those of `seat` by id, and then the others in an order that a view can tell.
    fn cargo_at(&self, tile: Tile, seat: Seat) -> Vec<&Unit> {
        let mut cargo: Vec<&Unit> = self.units_at(tile).filter(|unit| unit.aboard).collect();
        cargo.sort_by_key(|unit| (unit.owner != seat).then(|| unit.looks()));
        cargo
    }
}
