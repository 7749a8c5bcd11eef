//! Where a unit may step, and at what cost.

use crate::rules::{MovementClass, ResearchId, UnitKindId};
use crate::{Land, Mover, Position, Seat, Tile};

impl Position {
    /// The parts of a move that `mover` spends to step from a tile to its neighbour `to`, or nothing if it cannot.
    ///
    /// Boarding a ship is no step, and a zone of control may still halt it there.
    #[inline]
    pub fn step(&self, mover: Mover, _from: Tile, to: Tile) -> Option<u8> {
        if self.is_blocked_by_piece(mover, to) {
            return None;
        }
        self.cost_on(mover, to)
    }

    /// Whether `mover` could step onto `tile` from some side.
    #[inline]
    pub fn can_enter(&self, mover: Mover, tile: Tile) -> bool {
        self.step(mover, tile, tile).is_some()
    }

    /// The least that a unit of `class` spends to enter `land`, whatever stands on it. Nothing if it cannot with the
    /// research of the view's seat.
    ///
    /// Routes over many turns are planned with this. They add the ports, which are open to a ship.
    #[inline]
    pub fn entry_cost(&self, class: MovementClass, land: &Land) -> Option<u8> {
        self.land_cost(self.viewer.unwrap_or_default(), class, land)
    }

    /// Whether the ground or a port lets a unit of `kind` be on `tile`, whatever its seat has researched.
    pub(crate) fn bears(&self, kind: UnitKindId, tile: Tile) -> bool {
        self.rules.terrain_cost(self.rules.movement_class(kind), self.land(tile).terrain).is_some()
            || self.rules.unit(kind).ship && self.city_at(tile).is_some()
    }

    /// What `mover` spends to enter `tile`, if no foreign piece is in the way.
    #[inline]
    pub(crate) fn cost_on(&self, mover: Mover, tile: Tile) -> Option<u8> {
        let class = self.rules.movement_class(mover.kind);
        let cost = self.land_cost(mover.owner, class, self.land(tile));
        if cost.is_none() && self.rules.sails(class) && self.city_at(tile).is_some() {
            return Some(self.rules.move_parts);
        }
        cost
    }

    #[inline]
    fn land_cost(&self, owner: Seat, class: MovementClass, land: &Land) -> Option<u8> {
        let cost = self.rules.terrain_cost(class, land.terrain)?;
        for &(terrain, node) in self.rules.gates(class) {
            if terrain == land.terrain && !self.may_know(owner, node) {
                return None;
            }
        }
        match &self.rules.roads {
            Some(roads) if land.road => Some(cost.min(roads.move_cost)),
            _ => Some(cost),
        }
    }

    /// A view does not show the research of others, so they are taken to have it.
    fn may_know(&self, owner: Seat, node: ResearchId) -> bool {
        let Some(state) = self.layout.seats.get(owner.index()) else { return false };
        self.viewer.is_some_and(|viewer| viewer != owner) || state.holdings.level(node) > 0
    }

    #[inline]
    pub(crate) fn is_blocked_by_piece(&self, mover: Mover, tile: Tile) -> bool {
        let blocks = |owner| !self.standing(mover.owner, owner).gives_passage();
        self.units_at(tile).any(|unit| blocks(unit.owner))
            || self.city_at(tile).is_some_and(|city| blocks(city.owner))
    }
}
