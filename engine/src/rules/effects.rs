use serde::Deserialize;

use crate::{Yields, limits};

/// The closed list of things that a building or a research node can do.
///
/// A building acts on its own city. Research acts on every city and unit of the seat. Any amount may be negative.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Effects {
    /// Added to a city's income.
    pub income: Yields,
    /// Raises a city's income by a percentage.
    pub income_percent: Yields,
    /// Added to a city's population cap.
    pub population_cap: i32,
    /// Added to the production that a city may draw in a turn.
    pub draw: i32,
    /// Added to a city's building slots.
    pub slots: i32,
    /// Added to a city's sight radius.
    pub sight: i32,
    /// Added to a city's full health.
    pub city_health: i32,
    /// Raises a city's defence by a percentage.
    pub city_defence_percent: i32,
    /// Added to what a resting unit heals; for a building, only in its city.
    pub healing: i32,
    /// Raises every unit's attack by a percentage. Research only.
    pub attack_percent: i32,
    /// Raises every unit's defence by a percentage. Research only.
    pub defence_percent: i32,
    /// The percent by which a city is less likely to pollute.
    pub clean_percent: i32,
    /// Points scored, once for each building or level.
    pub score: i32,
}

impl Effects {
    /// With attack and defence compounded by `percent`, `levels` times. Added bonuses draw level as both sides
    /// pile them up; compounded, a lead of so many levels is always worth the same.
    pub(crate) fn escalated(self, percent: i32, levels: u32) -> Self {
        let next =
            |&strength: &i32| Some(crate::limits::raised(strength, percent)).filter(|&next| next > strength);
        let compound = |bonus: i32| {
            let strengths = std::iter::successors(Some(100 + bonus), next);
            strengths.take(levels as usize + 1).last().map_or(bonus, |strength| strength - 100)
        };
        Self {
            attack_percent: compound(self.attack_percent),
            defence_percent: compound(self.defence_percent),
            ..self
        }
    }

    /// These effects together with `count` times `other`.
    #[must_use]
    #[inline]
    pub(crate) fn with(self, other: &Self, count: i32) -> Self {
        // A count fits 16 bits and an amount is a rule's number, so 32 bits hold each step.
        let sum = |own: i32, added: i32| (own + added * count).clamp(-limits::STRENGTH, limits::STRENGTH);
        Self {
            income: self.income.zip(other.income, sum),
            income_percent: self.income_percent.zip(other.income_percent, sum),
            population_cap: sum(self.population_cap, other.population_cap),
            draw: sum(self.draw, other.draw),
            slots: sum(self.slots, other.slots),
            sight: sum(self.sight, other.sight),
            city_health: sum(self.city_health, other.city_health),
            city_defence_percent: sum(self.city_defence_percent, other.city_defence_percent),
            healing: sum(self.healing, other.healing),
            attack_percent: sum(self.attack_percent, other.attack_percent),
            defence_percent: sum(self.defence_percent, other.defence_percent),
            clean_percent: sum(self.clean_percent, other.clean_percent),
            score: sum(self.score, other.score),
        }
    }
}
