//! How strong the two sides of a fight are. It reads only the fighters and their tiles, all of which are in sight.

use super::garrisons::mean_by_health;
use crate::{City, Position, Target, Tile, Unit};

impl Position {
    /// The attack and the defence in a fight, in hundredths.
    #[inline]
    pub(super) fn strengths(&self, attacker: &Unit, target: Target<'_>) -> (i64, i64) {
        match target {
            Target::Unit(defender) => self.unit_strengths(attacker, defender),
            Target::City(city) => {
                let attack = self.city_attack_centi(attacker);
                if !self.rules.cities_have_health() && city.last_seen.is_none() && city.health > 0 {
                    let against = |soldier: &Unit| {
                        let (own, defence) = self.unit_strengths(attacker, soldier);
                        defence.saturating_mul(attack) / own.max(1)
                    };
                    return (attack, mean_by_health(self.garrison_at(city.tile), against));
                }
                let defence =
                    raised(self.city_defence_centi(city), self.fortification_percent(city, attacker));
                (self.weakened_if_afloat(attacker, attack), defence)
            }
        }
    }

    #[inline]
    pub(super) fn unit_strengths(&self, attacker: &Unit, defender: &Unit) -> (i64, i64) {
        let (mut attack, mut defence) = (self.attack_centi(attacker), self.defence_centi(defender));
        if let Some(city) = self.city_held_by(defender) {
            attack = self.city_attack_centi(attacker);
            defence = raised(defence, self.fortification_percent(city, attacker));
        }
        if !self.rules.classes.is_empty() && !self.overlooked.class_bonuses {
            if let Some(class) = self.rules.class_of(attacker.kind) {
                attack = raised(attack, class.attack_percent.against(self.kind(defender).class));
            }
            if let Some(class) = self.rules.class_of(defender.kind) {
                defence = raised(defence, class.defence_percent.against(self.kind(attacker).class));
            }
        }
        (self.weakened_if_afloat(attacker, attack), defence)
    }

    /// The attack of `unit` at its present health, in hundredths.
    #[inline]
    pub fn attack_centi(&self, unit: &Unit) -> i64 {
        i64::from(unit.attack) * self.vigour_percent(unit)
    }

    /// The same against a city.
    #[inline]
    pub fn city_attack_centi(&self, unit: &Unit) -> i64 {
        raised(self.attack_centi(unit), self.kind(unit).city_attack_percent)
    }

    /// The defence of `unit` at its present health and on its tile, in hundredths.
    #[inline]
    pub fn defence_centi(&self, unit: &Unit) -> i64 {
        let dug_in = if unit.fortified { self.rules.combat.fortify_percent } else { 0 };
        let own = i64::from(unit.defence) * self.vigour_percent(unit);
        let defence = raised(own, self.cover_percent(unit.tile) + dug_in);
        if let Some(city) = self.city_held_by(unit) {
            return defence.saturating_mul(city.defence.into()) / 100;
        }
        if self.is_afloat(unit) {
            defence * i64::from(self.rules.afloat.defence_percent) / 100
        } else {
            defence
        }
    }

    /// The defence of `city` with its garrison and on its tile, in hundredths. Out of sight, as last seen.
    #[inline]
    pub fn city_defence_centi(&self, city: &City) -> i64 {
        let garrison =
            i64::from(if city.last_seen.is_some() { city.garrison } else { self.garrison(city.tile) });
        if !self.rules.cities_have_health() {
            // Soldiers that hold a city have mostly dug in.
            let cover = self.cover_percent(city.tile) + self.rules.combat.fortify_percent;
            return raised(garrison * i64::from(city.defence), cover);
        }
        let walls = i64::from(city.defence) * 100 + garrison * i64::from(self.rules.city.garrison_percent);
        raised(walls, self.cover_percent(city.tile))
    }

    /// The city with no health of its own that `unit` stands in.
    #[inline]
    fn city_held_by(&self, unit: &Unit) -> Option<&City> {
        if self.rules.cities_have_health() {
            None
        } else {
            self.city_at(unit.tile).filter(|city| self.layout.same_side(city.owner, unit.owner))
        }
    }

    #[inline]
    fn fortification_percent(&self, city: &City, attacker: &Unit) -> i32 {
        if self.overlooked.class_bonuses {
            return 0;
        }
        let buildings = city.fortifications.iter().map(|id| &self.rules.buildings[id.index()]);
        buildings.map(|building| building.defence_against.against(self.kind(attacker).class)).sum()
    }

    #[inline]
    fn weakened_if_afloat(&self, attacker: &Unit, attack: i64) -> i64 {
        if self.is_afloat(attacker) {
            attack * i64::from(self.rules.afloat.attack_percent) / 100
        } else {
            attack
        }
    }

    #[inline]
    fn vigour_percent(&self, unit: &Unit) -> i64 {
        let floor = self.rules.combat.wounded_strength_percent;
        i64::from(floor + (100 - floor) * unit.health / self.kind(unit).health.max(unit.health))
    }

    #[inline]
    fn cover_percent(&self, tile: Tile) -> i32 {
        self.rules.terrain.get(self.land(tile).terrain.index()).map_or(0, |terrain| terrain.defence_percent)
    }
}

/// Bonuses pile up, so a strength stops here, where it can still be multiplied by any number of a ruleset.
const MOST_CENTI: i64 = 1 << 48;

/// A penalty leaves at least a hundredth.
#[inline]
fn raised(centi: i64, percent: i32) -> i64 {
    (centi.saturating_mul((100 + i64::from(percent)).max(1)) / 100).min(MOST_CENTI)
}
