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

impl Valuation<'_> {
    /// It reads a previewed result and no command, so the fighters may be what-if copies.
    #[inline]
    pub fn attack(&self, attacker: &Unit, target: Target<'_>, forecast: &Forecast) -> AttackValue {
        let mut mean = AttackValue::default();
        for outcome in forecast.outcomes() {
            let value = self.one_outcome(attacker, target, outcome.effect);
            let weighed = |worth: i64| worth * i64::from(outcome.chance_percent) / 100;
            mean.wound += weighed(value.wound);
            mean.kill += weighed(value.kill);
            mean.assault += weighed(value.assault);
            mean.capture += weighed(value.capture);
            mean.retaliation += weighed(value.retaliation);
        }
        mean
    }

    #[inline]
    fn one_outcome(&self, attacker: &Unit, target: Target<'_>, effect: Effect) -> AttackValue {
        let mut value = AttackValue::default();
        if effect.counter_damage > 0 {
            value.retaliation = self.harm(attacker, effect.counter_damage);
        }
        match target {
            Target::Unit(victim) => {
                value.wound = self.wound(victim, effect.damage);
                value.kill =
                    if effect.destroys_target { self.kill(victim) + self.lost_with(victim) } else { 0 };
            }
            Target::City(city) => {
                let worth =
                    i64::from(self.weights.capture_worth) * i64::from(self.weights.battle_city_percent) / 100;
                value.assault = worth * i64::from(effect.damage) / i64::from(city.max_health);
                value.capture = if effect.captures { worth } else { 0 };
            }
        }
        value
    }
}
