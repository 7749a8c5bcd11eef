//! Zones of control. A soldier holds the empty tiles beside it that it could enter, and an enemy that steps on one
//! ends its move there.

use crate::rules::{TerrainId, UnitKindId};
use crate::{Mover, Position, Sight, Tile, Unit};

/// The cost of a step that ends a move.
pub(crate) const ALL_MOVES: u8 = u8::MAX;

/// What the acting seat can tell of a step onto a tile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Halt {
    No,
    /// It hangs on something unseen, or on dice that were rolled in the same list.
    Maybe,
    Yes,
}

impl Position {
    /// Whether zones of control can halt a unit of `kind`.
    #[inline]
    pub fn heeds_zones(&self, kind: UnitKindId) -> bool {
        self.rules.features.zones
            && !self.overlooked.zones
            && !self.rules.unit(kind).ignores_zones
            && self.rules.class_of(kind).is_some_and(|class| class.zones)
    }

    /// Whether a known enemy would halt `mover` on `tile`.
    #[inline]
    pub fn is_in_zone(&self, mover: Mover, tile: Tile) -> bool {
        self.heeds_zones(mover.kind)
            && self.is_empty(tile)
            && self.grid.neighbours(tile).iter().any(|&beside| self.is_held_from(mover, beside, tile))
    }

    /// As [`Position::step`], but a step into a zone takes all the moves that are left.
    #[inline]
    pub(crate) fn step_or_halt(&self, mover: Mover, from: Tile, to: Tile) -> Option<u8> {
        let cost = self.step(mover, from, to)?;
        Some(if self.is_in_zone(mover, to) { ALL_MOVES } else { cost })
    }

    /// As [`Position::is_in_zone`], as far as a seat with this `sight` can tell.
    pub(crate) fn foresee_halt(&self, sight: &[Sight], mover: Mover, tile: Tile) -> Halt {
        let may_be_empty = self.doubts.crowds.contains_key(&tile) && self.city_at(tile).is_none();
        if !self.heeds_zones(mover.kind) || !may_be_empty && !self.is_empty(tile) {
            return Halt::No;
        }
        let mut halt = Halt::No;
        for &beside in self.grid.neighbours(tile) {
            let is_seen = sight[beside.index()] == Sight::Visible;
            if is_seen && !self.doubts.contested.contains(&beside) {
                if self.is_held_from(mover, beside, tile) {
                    return if may_be_empty { Halt::Maybe } else { Halt::Yes };
                }
            } else if halt == Halt::No && self.could_be_held(tile, is_seen.then_some(beside)) {
                halt = Halt::Maybe;
            }
        }
        halt
    }

    /// Whether `unit` has a zone, and `tile` is terrain that it holds.
    #[inline]
    pub fn holds_zone_on(&self, unit: &Unit, tile: Tile) -> bool {
        !self.is_afloat(unit)
            && self.kind_holds(unit.kind, self.land(unit.tile).terrain, self.land(tile).terrain)
    }

    #[inline]
    fn is_empty(&self, tile: Tile) -> bool {
        self.units_at(tile).next().is_none() && self.city_at(tile).is_none()
    }

    #[inline]
    fn is_held_from(&self, mover: Mover, from: Tile, tile: Tile) -> bool {
        self.units_at(from).any(|unit| self.at_war(mover.owner, unit.owner) && self.holds_zone_on(unit, tile))
    }

    /// Whether some kind of unit would hold `tile` from the neighbour `from`. Without that, from a neighbour in the
    /// fog, whose terrain a command must not read.
    fn could_be_held(&self, tile: Tile, from: Option<Tile>) -> bool {
        let onto = self.land(tile).terrain;
        let from = from.map_or(onto, |from| self.land(from).terrain);
        let is_water = self.rules.is_water(from);
        let mut kinds = self.rules.units.iter().zip(0..);
        kinds.any(|(kind, id)| kind.ship == is_water && self.kind_holds(UnitKindId(id), from, onto))
    }

    #[inline]
    fn kind_holds(&self, kind: UnitKindId, from: TerrainId, onto: TerrainId) -> bool {
        let (rules, class) = (&self.rules, self.rules.movement_class(kind));
        rules.unit(kind).fights()
            && rules.class_of(kind).is_some_and(|class| class.zones)
            && rules.terrain_cost(class, from).is_some()
            && rules.terrain_cost(class, onto).is_some()
            && rules.unit(kind).ship == rules.is_water(onto)
    }
}
