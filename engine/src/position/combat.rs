//! The arithmetic of a fight. It has no dice, and reads only the two fighters and their tiles.

use crate::rules::Role;
use crate::{City, Effect, Position, Tile, Unit, limits};

impl Position {
    /// What would come of `attacker` striking `defender`. Either may be a what-if copy on another tile.
    #[doc(hidden)]
    #[inline]
    pub fn strike_unit(&self, attacker: &Unit, defender: &Unit) -> Effect {
        let (attack, defence) = (self.attack_centi(attacker), self.defence_centi(defender));
        let damage = self.blow(self.rules.combat.damage, attack, defence).min(defender.health);
        let kind = self.kind(defender);
        let answers = kind.role.fights() && self.grid.distance(attacker.tile, defender.tile) <= kind.range;
        let destroys_target = damage == defender.health;
        let effect = Effect { damage, destroys_target, ..Effect::default() };
        if destroys_target || !answers { effect } else { self.struck_back(effect, attacker, attack, defence) }
    }

    /// What would come of `attacker` striking `city`. Either may be a what-if copy.
    #[doc(hidden)]
    #[inline]
    pub fn strike_city(&self, attacker: &Unit, city: &City) -> Effect {
        let (attack, defence) = (self.city_attack_centi(attacker), self.city_defence_centi(city));
        let damage = self.blow(self.rules.combat.damage, attack, defence).min(city.health);
        let captures = damage == city.health && self.kind(attacker).role == Role::Melee;
        let effect = Effect { damage, captures, ..Effect::default() };
        let answers = damage < city.health && self.grid.distance(attacker.tile, city.tile) <= 1;
        if answers { self.struck_back(effect, attacker, attack, defence) } else { effect }
    }

    /// The attack of `unit` at its present health, in hundredths.
    #[inline]
    #[doc(hidden)]
    pub fn attack_centi(&self, unit: &Unit) -> i64 {
        i64::from(unit.attack) * self.vigour_percent(unit)
    }

    /// The same against a city.
    #[doc(hidden)]
    #[inline]
    pub fn city_attack_centi(&self, unit: &Unit) -> i64 {
        self.attack_centi(unit) * i64::from(100 + self.kind(unit).city_attack_percent) / 100
    }

    /// The defence of `unit` at its present health and on its tile, in hundredths.
    #[inline]
    #[doc(hidden)]
    pub fn defence_centi(&self, unit: &Unit) -> i64 {
        let dug_in = if unit.fortified { self.rules.combat.fortify_percent } else { 0 };
        let cover = 100 + self.cover_percent(unit.tile) + i64::from(dug_in);
        i64::from(unit.defence) * self.vigour_percent(unit) * cover / 100
    }

    /// The defence of `city` with its garrison and on its tile, in hundredths. Out of sight, as last seen.
    #[doc(hidden)]
    #[inline]
    pub fn city_defence_centi(&self, city: &City) -> i64 {
        let garrison = if city.last_seen.is_some() { city.garrison } else { self.garrison(city.tile) };
        let walls =
            i64::from(city.defence) * 100 + i64::from(garrison) * i64::from(self.rules.city.garrison_percent);
        walls * (100 + self.cover_percent(city.tile)) / 100
    }

    /// The damage of one attack between the given strengths, before the target's health limits it.
    #[inline]
    #[doc(hidden)]
    pub fn damage_between(&self, attack_centi: i64, defence_centi: i64) -> i32 {
        self.blow(self.rules.combat.damage, attack_centi, defence_centi)
    }

    /// The defence of the soldier on `tile`, or 0.
    pub(crate) fn garrison(&self, tile: Tile) -> i32 {
        self.unit_at(tile).filter(|unit| self.kind(unit).role.fights()).map_or(0, |unit| unit.defence)
    }

    #[inline]
    fn struck_back(&self, effect: Effect, attacker: &Unit, attack: i64, defence: i64) -> Effect {
        let counter_damage =
            self.blow(self.rules.combat.counter_damage, defence, attack).min(attacker.health);
        Effect { counter_damage, loses_attacker: counter_damage == attacker.health, ..effect }
    }

    #[inline]
    fn blow(&self, base: i32, strength: i64, against: i64) -> i32 {
        let least = self.rules.combat.least_damage.min(base);
        limits::strength(i64::from(base).saturating_mul(strength) / against.max(1)).max(least)
    }

    #[inline]
    fn vigour_percent(&self, unit: &Unit) -> i64 {
        let floor = self.rules.combat.wounded_strength_percent;
        i64::from(floor + (100 - floor) * unit.health / self.kind(unit).health)
    }

    #[inline]
    fn cover_percent(&self, tile: Tile) -> i64 {
        self.rules
            .terrain
            .get(self.land(tile).terrain.index())
            .map_or(0, |terrain| terrain.defence_percent.into())
    }
}
