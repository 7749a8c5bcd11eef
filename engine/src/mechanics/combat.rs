//! Fights. Their arithmetic has no dice, and reads only the two fighters and their tiles.

use crate::board::sees;
use crate::command::require;
use crate::rules::Ability;
use crate::{City, Effect, Forecast, Position, Rejection, Sight, Standing, Target, Tile, Unit, limits};

impl Position {
    /// What an attack on `tile` would strike: the city, or else the unit that defends it.
    #[inline]
    pub fn target_at(&self, tile: Tile) -> Option<Target<'_>> {
        match self.city_at(tile) {
            Some(city) => Some(Target::City(city)),
            None => self.defender(tile).map(Target::Unit),
        }
    }

    /// What may come of `attacker` striking `target`, if it is allowed to. Either may be a what-if copy.
    #[inline]
    pub fn forecast(&self, attacker: &Unit, target: Target<'_>) -> Forecast {
        let (attack, defence) = self.strengths(attacker, target);
        let mut effect =
            Effect { damage: self.blow(self.rules.combat.damage, attack, defence), ..Effect::default() };
        let distance = self.grid.distance(attacker.tile, target.tile());
        let strikes_back = match target {
            Target::Unit(defender) => {
                effect.damage = effect.damage.min(defender.health);
                effect.destroys_target = effect.damage == defender.health;
                !effect.destroys_target
                    && self.can(defender, Ability::Attack)
                    && distance <= self.kind(defender).range
            }
            Target::City(city) => {
                effect.damage = effect.damage.min(city.health);
                effect.captures = effect.damage == city.health && self.can(attacker, Ability::Capture);
                effect.damage < city.health && distance <= 1
            }
        };
        if strikes_back {
            effect.counter_damage =
                self.blow(self.rules.combat.counter_damage, defence, attack).min(attacker.health);
            effect.loses_attacker = effect.counter_damage == attacker.health;
        }
        Forecast::certain(effect)
    }

    /// The mean damage of `attacker` striking `target` from wherever it can, before the target's health limits it.
    #[inline]
    pub fn mean_damage(&self, attacker: &Unit, target: Target<'_>) -> i32 {
        let (attack, defence) = self.strengths(attacker, target);
        self.blow(self.rules.combat.damage, attack, defence)
    }

    /// The forecast of an attack on `tile`, or why it is refused to a seat with this `sight`.
    #[inline]
    pub(crate) fn check_attack(
        &self,
        sight: &[Sight],
        attacker: &Unit,
        tile: Tile,
    ) -> Result<Forecast, Rejection> {
        require(self.can(attacker, Ability::Attack), Rejection::WrongRole)?;
        require(attacker.may_attack(), Rejection::AlreadyActed)?;
        sees(sight, tile)?;
        require(self.grid.distance(attacker.tile, tile) <= self.kind(attacker).range, Rejection::OutOfRange)?;
        let target = self.target_at(tile).ok_or(Rejection::NoTarget)?;
        match self.standing(attacker.owner, target.owner()) {
            Standing::Own => Err(Rejection::NoTarget),
            Standing::Truce => Err(Rejection::UnderTruce),
            Standing::War => Ok(self.forecast(attacker, target)),
        }
    }

    pub(crate) fn resolve_attack(&mut self, attacker: Unit, tile: Tile, effect: Effect) {
        let (mut after, defender) = (attacker, self.defender(tile).map(Unit::key));
        if let Some(city) = self.city_mut(tile) {
            effect.apply_to(&mut after, tile, &mut city.health);
        } else if let Some(defender) = defender.and_then(|key| self.unit_mut(key)) {
            effect.apply_to(&mut after, tile, &mut defender.health);
        }
        self.replace_unit(Unit { tile: attacker.tile, ..after });
        if let Some(defender) = defender
            && effect.destroys_target
        {
            self.remove_unit(defender);
        }
        if effect.captures {
            self.hand_over(tile, attacker.owner);
        }
        if effect.loses_attacker {
            self.remove_unit(attacker.key());
        } else if after.tile != attacker.tile {
            self.relocate_unit(attacker.key(), after.tile);
        }
    }

    /// The attack and the defence in a fight, in hundredths.
    #[inline]
    fn strengths(&self, attacker: &Unit, target: Target<'_>) -> (i64, i64) {
        match target {
            Target::Unit(defender) => (self.attack_centi(attacker), self.defence_centi(defender)),
            Target::City(city) => (self.city_attack_centi(attacker), self.city_defence_centi(city)),
        }
    }

    /// The attack of `unit` at its present health, in hundredths.
    #[inline]
    pub fn attack_centi(&self, unit: &Unit) -> i64 {
        i64::from(unit.attack) * self.vigour_percent(unit)
    }

    /// The same against a city.
    #[inline]
    pub fn city_attack_centi(&self, unit: &Unit) -> i64 {
        self.attack_centi(unit) * i64::from(100 + self.kind(unit).city_attack_percent) / 100
    }

    /// The defence of `unit` at its present health and on its tile, in hundredths.
    #[inline]
    pub fn defence_centi(&self, unit: &Unit) -> i64 {
        let dug_in = if unit.fortified { self.rules.combat.fortify_percent } else { 0 };
        let cover = 100 + self.cover_percent(unit.tile) + i64::from(dug_in);
        i64::from(unit.defence) * self.vigour_percent(unit) * cover / 100
    }

    /// The defence of `city` with its garrison and on its tile, in hundredths. Out of sight, as last seen.
    #[inline]
    pub fn city_defence_centi(&self, city: &City) -> i64 {
        let garrison = if city.last_seen.is_some() { city.garrison } else { self.garrison(city.tile) };
        let walls =
            i64::from(city.defence) * 100 + i64::from(garrison) * i64::from(self.rules.city.garrison_percent);
        walls * (100 + self.cover_percent(city.tile)) / 100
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
