//! What units, and harm to them, are worth to this seat.

use rakip_engine::{Item, Seat, Unit, View};

use crate::knowledge::input::TurnInput;
use crate::knowledge::scale::Scale;
use crate::knowledge::villages::grows_by_villages;
use crate::profile::Weights;
use crate::{Score, TermName};

#[derive(Clone, Copy)]
pub(crate) struct Valuation<'a> {
    view: &'a View,
    pub weights: &'a Weights,
    wake_percent: i32,
    /// Multiplies the gain of war outside its own land.
    pub abroad_percent: i32,
    scale: Scale,
    /// Only under a host's rules can a unit stand on a foreign city.
    is_hosted: bool,
}

impl<'a> Valuation<'a> {
    pub fn new(input: &TurnInput<'a>) -> Self {
        let wake_percent = if input.awake { input.weights.wake_percent } else { 100 };
        let (view, weights) = (input.at_start, input.weights);
        // Where the seats race for villages, there is no staying at home.
        let abroad_percent = if view.turn() > view.length().wake_after || grows_by_villages(input) {
            100
        } else {
            weights.abroad_percent
        };
        Self {
            view,
            weights,
            wake_percent,
            abroad_percent,
            scale: input.scale,
            is_hosted: input.menu.is_some(),
        }
    }

    /// Multiplies a gain by one of the two appetites, and by the wake-up if it is on.
    #[inline]
    pub fn with_appetite(&self, gain: Score, appetite: i32) -> Score {
        gain.percent(TermName::Aggression, appetite).percent(TermName::WakeUp, self.wake_percent)
    }

    /// The same as one percentage.
    pub fn appetite_percent(&self, appetite: i32) -> i64 {
        i64::from(appetite) * i64::from(self.wake_percent) / 100
    }

    /// What `unit` is worth in production, on the usual scale. One that cannot be built goes by its strength.
    #[inline]
    pub fn price(&self, unit: &Unit) -> i64 {
        let kind = self.view.kind(unit);
        if kind.cost.is_none() {
            return i64::from(kind.attack + kind.defence);
        }
        self.scale.yields(self.view.cost(self.view.seat(), Item::Unit(unit.kind))).max(1)
    }

    /// The points in the health that `damage` takes from `unit`.
    #[inline]
    pub fn wound(&self, unit: &Unit, damage: i32) -> i64 {
        let share = i64::from(self.weights.damage_worth) * i64::from(damage.min(unit.health));
        self.price(unit) * share / i64::from(self.view.kind(unit).health)
    }

    /// The points in destroying `unit`, beyond its wounds.
    #[inline]
    pub fn kill(&self, unit: &Unit) -> i64 {
        self.price(unit) * i64::from(self.weights.kill_worth)
    }

    /// The points in `damage` to `unit`, its loss included if that is all of its health.
    #[inline]
    pub fn harm(&self, unit: &Unit, damage: i32) -> i64 {
        self.wound(unit, damage) + if damage >= unit.health { self.kill(unit) } else { 0 }
    }

    /// The points in the stack or the cargo that is destroyed with `defender`.
    #[inline]
    pub fn lost_with(&self, defender: &Unit) -> i64 {
        self.view.lost_with(defender).into_iter().map(|unit| self.harm(unit, unit.health)).sum()
    }

    /// What a soldier pays, beyond its wounds, to end where the enemies in sight could destroy it.
    pub fn fatal(&self, unit: &Unit) -> i64 {
        self.harm(unit, unit.health) * i64::from(self.weights.fatal_percent) / 100
    }

    /// Whether `unit` is an enemy that stands on a village, or on a city of the seat's side.
    #[inline]
    pub fn is_taking_a_city(&self, unit: &Unit) -> bool {
        let is_ours = |owner| self.view.standing(self.view.seat(), owner).gives_passage();
        self.is_hosted
            && !is_ours(unit.owner)
            && self.view.city_at(unit.tile).is_some_and(|city| {
                is_ours(city.owner) || city.owner == Seat::NEUTRAL && unit.owner != Seat::NEUTRAL
            })
    }

    /// Multiplies the gain of attacking `victim` where it stands. Bandits are everyone's business.
    #[inline]
    pub fn place_percent(&self, victim: &Unit) -> i32 {
        let at_home = self.view.standing(self.view.seat(), self.view.land(victim.tile).owner).gives_passage();
        if at_home || victim.owner == Seat::NEUTRAL { 100 } else { self.abroad_percent }
    }

    /// Multiplies the gain of attacking `victim`.
    #[inline]
    pub fn prey_percent(&self, victim: &Unit) -> i32 {
        if self.view.kind(victim).fights() { 100 } else { self.weights.civilian_percent }
    }
}
