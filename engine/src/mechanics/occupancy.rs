//! Which units share a tile, and which of them fights for it.

use crate::{Mover, Position, Tile, Unit};

impl Position {
    /// The unit that fights for `tile` when it is attacked, leaving aside any bonus against the attacker.
    #[inline]
    pub fn defender(&self, tile: Tile) -> Option<&Unit> {
        self.best_of(tile, |unit| self.defence_centi(unit))
    }

    /// The unit that would fight `attacker` for `tile`.
    #[inline]
    pub fn defender_against(&self, attacker: &Unit, tile: Tile) -> Option<&Unit> {
        self.best_of(tile, |unit| self.strength_against(attacker, unit))
    }

    /// Of the units on one tile, which may be what-if copies, the greatest by this would fight `attacker`.
    #[inline]
    pub fn rank_as_defender(&self, attacker: &Unit, unit: &Unit) -> (bool, i64) {
        (self.kind(unit).fights(), self.strength_against(attacker, unit).saturating_mul(unit.health.into()))
    }

    #[inline]
    fn strength_against(&self, attacker: &Unit, defender: &Unit) -> i64 {
        let (attack, defence) = self.unit_strengths(attacker, defender);
        defence * 1000 / attack.max(1)
    }

    /// Whether all the units on `tile` are destroyed with the one that fights for it.
    #[inline]
    pub fn dies_together(&self, tile: Tile) -> bool {
        self.rules.stacks.dies_together && self.city_at(tile).is_none() && !self.overlooked.stacks
    }

    /// Whether `unit` could be the one that fights for its tile. Cargo never is, nor is a ship in port.
    #[inline]
    pub fn stands_guard(&self, unit: &Unit) -> bool {
        !(unit.aboard || self.kind(unit).ship && self.city_at(unit.tile).is_some())
    }

    /// A soldier comes before a civilian, and then the one that would last longest.
    #[inline]
    fn best_of(&self, tile: Tile, strength: impl Fn(&Unit) -> i64) -> Option<&Unit> {
        let mut units = self.units_at(tile);
        if !self.rules.features.shared_tiles {
            return units.next();
        }
        let mut guards = units.filter(|unit| self.stands_guard(unit)).peekable();
        let first = guards.next()?;
        if guards.peek().is_none() {
            return Some(first);
        }
        let rank = |unit: &&Unit| {
            (self.kind(unit).fights(), strength(unit).saturating_mul(unit.health.into()), unit.looks())
        };
        guards.chain([first]).max_by_key(rank)
    }

    /// The others that are destroyed with `defender`: its stack if that dies together, or cargo that is left with no ship.
    pub fn lost_with(&self, defender: &Unit) -> Vec<&Unit> {
        if !self.rules.features.shared_tiles {
            return Vec::new();
        }
        if self.dies_together(defender.tile) {
            return self.units_at(defender.tile).filter(|unit| unit.key() != defender.key()).collect();
        }
        self.drowned_with(defender)
    }

    /// Whether the units on `tile` leave room for `mover` to end a move there, on the ground or aboard a ship.
    #[inline]
    pub fn has_room(&self, mover: Mover, tile: Tile) -> bool {
        if !self.rules.features.shared_tiles && self.doubts.crowds.is_empty() {
            return self.units_at(tile).next().is_none();
        }
        if self.would_board(mover, tile) {
            return self.has_berth(mover, tile);
        }
        self.room_at(mover, tile) > 0
    }

    /// The most land units on a tile, and the most ships.
    #[inline]
    pub fn stack_size(&self) -> usize {
        if self.overlooked.stacks { 1 } else { self.rules.stacks.size }
    }

    /// How many more units like `mover` could stand on `tile`.
    pub fn room_at(&self, mover: Mover, tile: Tile) -> usize {
        let is_foreign = |unit: &Unit| !self.standing(mover.owner, unit.owner).gives_passage();
        if self.units_at(tile).any(is_foreign) {
            return 0;
        }
        self.stack_size().saturating_sub(self.crowd_at(tile)[usize::from(self.rules.unit(mover.kind).ship)])
    }

    /// The land units and the ships that stand on `tile`, or the most that may while that is in doubt.
    pub(crate) fn crowd_at(&self, tile: Tile) -> [usize; 2] {
        if let Some(&most) = self.doubts.crowds.get(&tile) {
            return most;
        }
        let mut crowd = [0; 2];
        for unit in self.units_at(tile).filter(|unit| !unit.aboard) {
            crowd[usize::from(self.kind(unit).ship)] += 1;
        }
        crowd
    }

    /// Whether `unit` stands on `tile`, or has room there.
    #[inline]
    pub fn can_stop(&self, unit: &Unit, tile: Tile) -> bool {
        tile == unit.tile || self.has_room(unit.mover(), tile)
    }
}
