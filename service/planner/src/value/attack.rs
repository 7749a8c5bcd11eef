//! What the result of an attack is worth. Single attacks, the battle search and the enemy's reply all ask here.

use rakip_engine::{Effect, Forecast, Target, Unit};

use crate::value::valuation::Valuation;

/// The mean worth of an attack to the side that makes it, before any appetite or caution.
#[derive(Clone, Copy, Default)]
pub(crate) struct AttackValue {
    /// The health that it takes from a unit.
    pub wound: i64,
    /// The unit that it destroys, beyond its wounds.
    pub kill: i64,
    /// The health that it takes from a city. A city heals, so this counts only as a share of taking it.
    pub assault: i64,
    /// The city that it takes.
    pub capture: i64,
    /// What the attacker suffers in the same fight.
    pub retaliation: i64,
}

impl AttackValue {
    /// Its worth if it takes place with only this chance.
    #[inline]
    pub fn with_chance(self, percent: i64) -> Self {
        let weighed = |worth: i64| worth * percent / 100;
        Self {
            wound: weighed(self.wound),
            kill: weighed(self.kill),
            assault: weighed(self.assault),
            capture: weighed(self.capture),
            retaliation: weighed(self.retaliation),
        }
    }
}

impl Valuation<'_> {
    /// It reads a previewed result and no command, so the fighters may be what-if copies.
    #[inline]
    pub fn attack(&self, attacker: &Unit, target: Target<'_>, forecast: &Forecast) -> AttackValue {
        let lost_with = match target {
            Target::Unit(victim) => self.lost_with(victim),
            Target::City(_) => 0,
        };
        self.attack_on_stack(attacker, target, forecast, lost_with)
    }

    /// The same, where others that are worth `lost_with` would be destroyed with the target.
    #[inline]
    pub fn attack_on_stack(
        &self,
        attacker: &Unit,
        target: Target<'_>,
        forecast: &Forecast,
        lost_with: i64,
    ) -> AttackValue {
        let mut mean = AttackValue::default();
        for outcome in forecast.outcomes() {
            let value = self.one_outcome(attacker, target, outcome.effect, lost_with);
            let weighed = |worth: i64| worth * i64::from(outcome.chance_percent) / 100;
            mean.wound += weighed(value.wound);
            mean.kill += weighed(value.kill);
            mean.assault += weighed(value.assault);
            mean.capture += weighed(value.capture);
            mean.retaliation += weighed(value.retaliation);
        }
        mean
    }

    /// The points in taking any city.
    #[inline]
    pub fn city_in_battle(&self) -> i64 {
        i64::from(self.weights.capture_worth) * i64::from(self.weights.battle_city_percent) / 100
    }

    #[inline]
    fn one_outcome(
        &self,
        attacker: &Unit,
        target: Target<'_>,
        effect: Effect,
        lost_with: i64,
    ) -> AttackValue {
        let mut value = AttackValue::default();
        if effect.counter_damage > 0 {
            value.retaliation = self.harm(attacker, effect.counter_damage);
        }
        match target {
            Target::Unit(victim) => {
                value.wound = self.wound(victim, effect.damage);
                if effect.unsettled && effect.loses_attacker {
                    value.wound = value.wound * i64::from(self.weights.lost_fight_percent) / 100;
                }
                value.kill = if effect.destroys_target { self.kill(victim) + lost_with } else { 0 };
                if self.is_taking_a_city(victim) {
                    // Half, since it may take several blows, and then the last counts for the rest.
                    let share = self.city_in_battle() * i64::from(effect.damage)
                        / i64::from(victim.health.max(1))
                        / 2;
                    value.wound += share;
                    value.kill += if effect.destroys_target { self.city_in_battle() / 2 } else { 0 };
                }
            }
            Target::City(city) => {
                let worth = self.city_in_battle();
                value.assault = worth * i64::from(effect.damage) / i64::from(city.max_health);
                value.capture = if effect.captures { worth } else { 0 };
            }
        }
        value
    }
}
