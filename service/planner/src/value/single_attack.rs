//! The score of an attack that is made by itself: its worth, as the unit's task and the profile see it.

use rakip_engine::{City, Command, CommandKind, Effect, Forecast, Target, Unit};

use crate::knowledge::duties::Duty;
use crate::knowledge::input::TurnInput;
use crate::options::attacks::{AttackOption, Pressure};
use crate::options::stops::may_move;
use crate::options::strikes::struck;
use crate::turn::Turn;
use crate::value::attack::AttackValue;
use crate::value::tile::fears_death;
use crate::{Obstacle, Score, Task, TermName};

/// What holds for all of one unit's attacks.
pub(crate) struct Attacker<'a> {
    unit: &'a Unit,
    duty: Duty,
    holds_post: bool,
    /// The damage that it may take if it stays as it is.
    exposure: i32,
    /// It looks at replies, and would survive where it is or may still get away.
    can_live: bool,
}

impl<'a> Attacker<'a> {
    pub fn new(turn: &Turn<'_>, unit: &'a Unit) -> Self {
        let duty = turn.duties.of(unit.id);
        let exposure = turn.facts.danger.to_unit(turn.input, &turn.now, unit, None);
        let may_get_away = may_move(unit) && !turn.has_marched;
        let can_live = fears_death(turn.input, duty) && (exposure < unit.health || may_get_away);
        Self { unit, duty, holds_post: turn.facts.holds_post(unit), exposure, can_live }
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
        if self.holds_post && (moves || effect.captures || effect.advances && turn.hosted.is_some()) {
            return Err(Obstacle::HoldsPost);
        }
        if now.kind(unit).capacity > 0 && !now.cargo_of(unit).is_empty() {
            return Err(Obstacle::Laden);
        }
        if self.duty.task == Task::Recover && !effect.captures && !effect.destroys_target {
            return Err(Obstacle::Wounded);
        }
        let target = struck(now, unit, option.target, effect).ok_or(Obstacle::Unreachable)?;
        let value = turn.values.attack(unit, target, &option.forecast);
        let (gain, killed) = match target {
            Target::Unit(victim) => {
                let gain = on_unit(turn, victim, effect, value, pressure)
                    .plus(TermName::Assault, self.share_of_city(turn, option, pressure));
                (gain, effect.destroys_target.then_some(victim))
            }
            Target::City(city) => {
                self.permit_on_city(input, city, effect, pressure)?;
                (on_city(city, value).percent(TermName::Odds, kept_percent(turn, unit, city)), None)
            }
        };
        let after = Unit {
            tile: if effect.captures || effect.advances { option.target } else { option.from },
            fortified: false,
            aboard: unit.aboard && !moves && !effect.captures && !effect.advances,
            ..*unit
        };
        let reply = turn.facts.danger.to_unit(input, now, &after, killed);
        let exposure = (reply - self.exposure).max(0);
        let feared = i64::from(exposure) * i64::from(input.weights.exposure_percent) / 100;
        let wounded = Unit { health: unit.health - effect.counter_damage, ..*unit };
        let mut harm = value.retaliation;
        if wounded.health > 0 {
            harm += turn.values.harm(&wounded, feared.min(wounded.health.into()) as i32);
        }
        if self.holds_post && !now.rules().cities_have_health() {
            harm += i64::from(input.weights.capture_worth) * chance_of_dying(&option.forecast) / 100;
        }
        let retaliation = harm * i64::from(input.weights.retaliation_percent) / 100;
        let is_fatal = self.can_live && reply > 0 && reply >= wounded.health;
        Ok(gain
            .plus(TermName::SideEffects, option.side_effects)
            .minus(TermName::Retaliation, retaliation)
            .minus(TermName::Fatal, if is_fatal { turn.values.fatal(unit) } else { 0 })
            .minus(TermName::Effort, i32::from(moves)))
    }

    /// Where a city has no health, a blow to one of its soldiers is a share of taking it, if enough others will follow.
    fn share_of_city(&self, turn: &Turn<'_>, option: &AttackOption, pressure: Pressure) -> i64 {
        let Some(city) = turn.now.city_at(option.target) else { return 0 };
        let is_in_earnest =
            pressure.damage * 100 >= i64::from(city.health) * i64::from(turn.input.weights.storm_percent);
        let is_wanted = self.duty.is_to_take(city.tile)
            || turn.input.weights.conquest_appetite > 0 && turn.input.knobs.openings == 1;
        if !is_in_earnest || !is_wanted || turn.input.is_too_early_for(city) {
            return 0;
        }
        turn.values.attack(self.unit, Target::City(city), &option.forecast).assault
    }

    /// An attack on a city needs no appetite, since the assault was decided on already.
    fn permit_on_city(
        &self,
        input: &TurnInput<'_>,
        city: &City,
        effect: Effect,
        pressure: Pressure,
    ) -> Result<(), Obstacle> {
        let weights = input.weights;
        if input.is_too_early_for(city) && !(effect.captures && city.health == 0) {
            return Err(Obstacle::TooEarly);
        }
        if effect.captures {
            return Ok(());
        }
        let falls_now =
            pressure.damage >= city.health.into() && pressure.captors > 0 && pressure.attackers > 1;
        let seizes_chance = falls_now && input.knobs.focus_fire_percent > 0 && weights.conquest_appetite > 0;
        if !self.duty.is_to_take(city.tile) && !seizes_chance {
            return Err(Obstacle::NotAssaulting);
        }
        Ok(())
    }
}

/// The share of its worth that `city` has to `captor`. One with no health of its own may be taken back at once.
pub(crate) fn kept_percent(turn: &Turn<'_>, captor: &Unit, city: &City) -> i32 {
    let (input, now) = (turn.input, &turn.now);
    if now.rules().cities_have_health() || city.capital || input.knobs.replies == 0 {
        return 100;
    }
    let inside = captor.on_tile(city.tile);
    let held = City { owner: captor.owner, ..now.held_by(city, std::iter::once(&inside)) };
    if turn.facts.danger.could_take(input, now, &held) { input.weights.fleeting_city_percent } else { 100 }
}

fn chance_of_dying(forecast: &Forecast) -> i64 {
    forecast
        .outcomes()
        .iter()
        .filter(|it| it.effect.loses_attacker)
        .map(|it| i64::from(it.chance_percent))
        .sum()
}

/// Nobody has looked at the attacks that will follow, so this one counts as its share of the health that is left.
fn on_city(city: &City, value: AttackValue) -> Score {
    let worn_percent = i64::from(city.max_health) * 100 / i64::from(city.health.max(1));
    Score::of(TermName::Assault, value.assault)
        .percent(TermName::WornDown, if value.assault > 0 { worn_percent } else { 100 })
        .plus(TermName::Capture, value.capture)
}

fn on_unit(turn: &Turn<'_>, victim: &Unit, effect: Effect, value: AttackValue, pressure: Pressure) -> Score {
    let values = &turn.values;
    let mut gain = Score::of(TermName::Damage, value.wound).plus(TermName::Kill, value.kill);
    if !effect.destroys_target && pressure.damage >= victim.health.into() {
        let share_percent = i64::from(effect.damage * turn.input.knobs.focus_fire_percent / victim.health);
        gain = gain.plus(TermName::FocusFire, values.kill(victim) * share_percent / 100);
    }
    values.with_appetite(
        gain.percent(TermName::Prey, values.prey_percent(victim))
            .percent(TermName::Abroad, values.place_percent(victim)),
        values.weights.attack_appetite,
    )
}
