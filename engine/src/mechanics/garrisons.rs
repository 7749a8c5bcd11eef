//! What the soldiers in a city do for it. A city with no health of its own has only theirs.

use crate::rules::Ability;
use crate::{City, Position, Tile, Unit, limits};

impl Position {
    /// The soldiers that would fight for a city on `tile`.
    pub fn garrison_at(&self, tile: Tile) -> impl Iterator<Item = &Unit> + Clone {
        self.units_at(tile)
            .filter(|unit| self.kind(unit).fights_on_land() && !unit.aboard && !self.occupies(unit))
    }

    /// Whether `unit` stands on a city of another side, which only a host's rules allow.
    #[inline]
    pub fn occupies(&self, unit: &Unit) -> bool {
        self.city_at(unit.tile).is_some_and(|city| !self.layout.same_side(city.owner, unit.owner))
    }

    /// Whether some unit does on `tile`.
    #[inline]
    pub fn is_occupied(&self, tile: Tile) -> bool {
        self.units_at(tile).any(|unit| self.occupies(unit))
    }

    /// The defence that the units on `tile` lend to a city there: that of the best. If the city has no health of its
    /// own they all fight, and this is their mean.
    pub fn garrison(&self, tile: Tile) -> i32 {
        self.defence_lent_by(self.garrison_at(tile))
    }

    /// A what-if copy of `city` with only what a fight reads, as it would be if `soldiers` held it.
    pub fn held_by<'a>(&self, city: &City, soldiers: impl Iterator<Item = &'a Unit> + Clone) -> City {
        // A city that is out of sight is defended by its `garrison`, whoever stands on its tile.
        let mut held = City { last_seen: Some(1), ..city.seen_from_outside(0) };
        self.regarrison(&mut held, soldiers);
        held
    }

    /// Puts other `soldiers` into a copy that [`Position::held_by`] made.
    #[inline]
    pub fn regarrison<'a>(&self, held: &mut City, soldiers: impl Iterator<Item = &'a Unit> + Clone) {
        held.garrison = self.defence_lent_by(soldiers.clone());
        if !self.rules.cities_have_health() {
            held.health = health_of(soldiers);
            held.max_health = held.health.max(1);
        }
    }

    /// Whether `unit` would take the city on `tile` by walking in.
    pub fn can_walk_into(&self, unit: &Unit, tile: Tile) -> bool {
        !self.rules.cities_have_health()
            && self.can(unit, Ability::Capture)
            && self.city_at(tile).is_some_and(|city| self.at_war(unit.owner, city.owner))
            && self.garrison_at(tile).next().is_none()
            && !self.is_occupied(tile)
    }

    /// To be called when the units on `tile` change.
    #[inline]
    pub(crate) fn count_garrison(&mut self, tile: Tile) {
        if self.rules.cities_have_health() || self.city_at(tile).is_none_or(|city| city.last_seen.is_some()) {
            return;
        }
        let health = health_of(self.garrison_at(tile));
        if let Some(city) = self.city_mut(tile) {
            (city.health, city.max_health) = (health, health.max(1));
        }
    }

    pub(crate) fn count_garrisons(&mut self) {
        if !self.rules.cities_have_health() {
            for index in 0..self.layout.cities.len() {
                self.count_garrison(self.layout.cities[index].tile);
            }
        }
    }

    #[inline]
    fn defence_lent_by<'a>(&self, soldiers: impl Iterator<Item = &'a Unit> + Clone) -> i32 {
        if self.rules.cities_have_health() {
            return soldiers.map(|soldier| soldier.defence).max().unwrap_or(0);
        }
        mean_by_health(soldiers, |soldier| soldier.defence.into()) as i32
    }
}

fn health_of<'a>(soldiers: impl Iterator<Item = &'a Unit>) -> i32 {
    limits::strength(soldiers.map(|soldier| i64::from(soldier.health)).sum())
}

/// The mean of `value` over `soldiers`, of whom the healthier count for more. 0 if there are none.
pub(super) fn mean_by_health<'a>(
    soldiers: impl Iterator<Item = &'a Unit>,
    value: impl Fn(&Unit) -> i64,
) -> i64 {
    let (mut sum, mut health) = (0_i64, 0);
    for soldier in soldiers {
        sum = sum.saturating_add(value(soldier).saturating_mul(soldier.health.into()));
        health += i64::from(soldier.health);
    }
    sum / health.max(1)
}
