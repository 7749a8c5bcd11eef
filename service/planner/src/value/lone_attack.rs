//! The score of one attack made by itself: what it gains, less what it expects in return.

use rakip_engine::{City, Command, CommandKind, Effect, Target, Unit};

use crate::knowledge::duties::Duty;
use crate::knowledge::input::TurnInput;
use crate::options::attacks::{AttackOption, Pressure};
use crate::turn::Turn;
use crate::{Obstacle, Score, Task, TermName};

/// What holds for all of one unit's attacks.
pub(crate) struct Attacker<'a> {
    unit: &'a Unit,
    duty: Duty,
    holds_post: bool,
    /// The damage that it may take if it stays as it is.
    exposure: i32,
}

impl<'a> Attacker<'a> {
    pub fn new(turn: &Turn<'_>, unit: &'a Unit) -> Self {
        Self {
            unit,
            duty: turn.duties.of(unit.id),
            holds_post: turn.facts.holds_post(unit.tile),
            exposure: turn.facts.danger.to_unit(turn.input, &turn.now, unit, None),
        }
    }

    /// `pressure` is what all who have yet to attack could do to the same target.
    #[inline]
    pub fn score(
        &self,
        turn: &Turn<'_>,
        option: &AttackOption,
        pressure: Pressure,
    ) -> Result<Score, Obstacle> {
        let (input, now, unit, effect) = (turn.input, &turn.now, self.unit, option.forecast.likeliest());
        input.permit(CommandKind::Attack, || Command::Attack { unit: unit.id, target: option.target })?;
        let moves = option.from != unit.tile;
        if self.holds_post && (moves || effect.captures) {
            return Err(Obstacle::HoldsPost);
        }
        if self.duty.task == Task::Recover && !effect.captures && !effect.destroys_target {
            return Err(Obstacle::Wounded);
        }
        let (gain, killed) = match now.target_at(option.target).ok_or(Obstacle::Unreachable)? {
            Target::Unit(victim) => {
                (on_unit(turn, victim, effect, pressure), effect.destroys_target.then_some(victim))
            }
            Target::City(city) => (self.on_city(input, city, effect, pressure)?, None),
        };
        let after = Unit {
            tile: if effect.captures { option.target } else { option.from },
            fortified: false,
            ..*unit
        };
        let exposure = (turn.facts.danger.to_unit(input, now, &after, killed) - self.exposure).max(0);
        let feared = i64::from(exposure) * i64::from(input.weights.exposure_percent) / 100;
        let expected = effect.counter_damage + feared.min(unit.health.into()) as i32;
        let retaliation =
            turn.values.harm(unit, expected) * i64::from(input.weights.retaliation_percent) / 100;
        Ok(gain.minus(TermName::Retaliation, retaliation).minus(TermName::Effort, i32::from(moves)))
    }

    /// A city heals, so an attack counts only as a share of taking it. That share needs no appetite: it was decided already.
    fn on_city(
        &self,
        input: &TurnInput<'_>,
        city: &City,
        effect: Effect,
        pressure: Pressure,
    ) -> Result<Score, Obstacle> {
        let weights = input.weights;
        if input.is_too_early_for(city) && !(effect.captures && city.health == 0) {
            return Err(Obstacle::TooEarly);
        }
        if effect.captures {
            return Ok(Score::of(TermName::Capture, weights.capture_worth));
        }
        let falls_now =
            pressure.damage >= city.health.into() && pressure.captors > 0 && pressure.attackers > 1;
        let seizes_chance = falls_now && input.knobs.focus_fire_percent > 0 && weights.conquest_appetite > 0;
        if !self.duty.is_to_take(city.tile) && !seizes_chance {
            return Err(Obstacle::NotAssaulting);
        }
        let share =
            i64::from(weights.capture_worth) * i64::from(effect.damage) / i64::from(city.health.max(1));
        Ok(Score::of(TermName::Damage, i64::from(effect.damage) * i64::from(weights.city_damage_worth))
            .plus(TermName::Assault, share))
    }
}

fn on_unit(turn: &Turn<'_>, victim: &Unit, effect: Effect, pressure: Pressure) -> Score {
    let values = &turn.values;
    let mut gain = Score::of(TermName::Damage, values.wound(victim, effect.damage));
    if effect.destroys_target {
        gain = gain.plus(TermName::Kill, values.kill(victim));
    } else if pressure.damage >= victim.health.into() {
        let share_percent = i64::from(effect.damage * turn.input.knobs.focus_fire_percent / victim.health);
        gain = gain.plus(TermName::FocusFire, values.kill(victim) * share_percent / 100);
    }
    values.with_appetite(
        gain.percent(TermName::Prey, values.prey_percent(victim)),
        values.weights.attack_appetite,
    )
}
