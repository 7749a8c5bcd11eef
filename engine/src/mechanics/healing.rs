//! How much a unit or a city heals at upkeep.

use crate::{City, Position, Seat, Unit};

impl Position {
    /// The health that `unit`, which may be a what-if copy, would regain if its turn ended now.
    pub fn healing(&self, unit: &Unit) -> i32 {
        let friends = self.grid.neighbours(unit.tile).iter().flat_map(|&tile| self.units_at(tile));
        let tended = friends
            .filter(|friend| self.layout.same_side(friend.owner, unit.owner))
            .map(|friend| self.kind(friend).heals)
            .max();
        let combat = &self.rules.combat;
        let research = self.research_effects(unit.owner).healing;
        let at_home =
            unit.owner != Seat::NEUTRAL && self.layout.same_side(self.land(unit.tile).owner, unit.owner);
        let rest = match self.city_at(unit.tile) {
            _ if unit.moved || unit.acted => 0,
            Some(city) => combat.city_healing + self.city_effects(city).healing,
            None if at_home => combat.territory_healing + research,
            None => combat.healing + research,
        };
        let dug_in = if unit.fortified { combat.fortify_healing } else { 0 };
        rest.max(0) + dug_in + tended.unwrap_or(0)
    }

    /// The same for `city`, which does not heal under siege. Bandits ignore cities, so they lay none.
    pub fn city_healing(&self, city: &City) -> i32 {
        let is_besieger = |unit: &Unit| {
            unit.owner != Seat::NEUTRAL && self.at_war(unit.owner, city.owner) && self.kind(unit).fights()
        };
        let is_besieged =
            self.grid.neighbours(city.tile).iter().any(|&tile| self.units_at(tile).any(is_besieger));
        if is_besieged { 0 } else { self.rules.city.healing }
    }
}
