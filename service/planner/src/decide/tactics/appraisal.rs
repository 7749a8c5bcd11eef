//! The score of one attack: what it gains, less what it expects in return.

use rakip_engine::{City, Command, CommandKind, Unit};

use super::openings::{Battle, Opening};
use crate::decide::Desk;
use crate::duties::Duty;
use crate::{Obstacle, Score, Task, TermName};

/// What holds for all of one unit's attacks.
pub(super) struct Attacker<'a> {
    unit: &'a Unit,
    duty: Duty,
    holds_post: bool,
    /// The damage that it may take if it stays as it is.
    exposure: i32,
}

impl<'a> Attacker<'a> {
    pub fn new(desk: &Desk<'_>, unit: &'a Unit) -> Self {
        Self {
            unit,
            duty: desk.duties.of(unit.id),
            holds_post: desk.facts.known_home(unit.tile).is_some_and(|home| home.needs_garrison),
            exposure: desk.facts.danger.to_unit(desk.orders.view(), unit, 0),
        }
    }
}

#[inline]
pub(super) fn score(
    desk: &Desk<'_>,
    battle: &Battle,
    attacker: &Attacker<'_>,
    opening: &Opening,
) -> Result<Score, Obstacle> {
    let (brief, view, unit, effect) = (desk.brief, desk.orders.view(), attacker.unit, opening.effect);
    desk.orders.permit(CommandKind::Attack, || Command::Attack { unit: unit.id, target: opening.target })?;
    let leaves = opening.from != unit.tile || effect.captures;
    if leaves && attacker.holds_post {
        return Err(Obstacle::HoldsPost);
    }
    if attacker.duty.task == Task::Recover && !effect.captures && !effect.destroys_target {
        return Err(Obstacle::Wounded);
    }
    let (gain, spared_centi) = match (view.city_at(opening.target), view.unit_at(opening.target)) {
        (None, Some(victim)) => (
            on_unit(desk, battle, victim, opening),
            if effect.destroys_target { view.attack_centi(victim) } else { 0 },
        ),
        (Some(city), _) => (on_city(desk, battle, attacker.duty, city, opening)?, 0),
        (None, None) => return Err(Obstacle::Unreachable),
    };
    let mut there = *unit;
    (there.tile, there.fortified) = (if effect.captures { opening.target } else { opening.from }, false);
    let exposure = (desk.facts.danger.to_unit(view, &there, spared_centi) - attacker.exposure).max(0);
    let feared = i64::from(exposure) * i64::from(brief.weights.exposure_percent) / 100;
    let expected = effect.counter_damage + feared.min(unit.health.into()) as i32;
    let retaliation = brief.harm(unit, expected) * i64::from(brief.weights.retaliation_percent) / 100;
    Ok(gain
        .minus(TermName::Retaliation, retaliation)
        .minus(TermName::Effort, i32::from(opening.from != unit.tile)))
}

fn on_unit(desk: &Desk<'_>, battle: &Battle, victim: &Unit, opening: &Opening) -> Score {
    let (brief, weights, effect) = (desk.brief, desk.brief.weights, opening.effect);
    let kill = brief.price(victim) * i64::from(weights.kill_worth);
    let doomed = !effect.destroys_target && battle.pressure(victim.tile).damage >= victim.health.into();
    let share_percent = i64::from(effect.damage * brief.knobs.focus_fire_percent / victim.health);
    let gain = Score::of(TermName::Damage, brief.wound(victim, effect.damage))
        .plus(TermName::Kill, if effect.destroys_target { kill } else { 0 })
        .plus(TermName::FocusFire, if doomed { kill * share_percent / 100 } else { 0 })
        .percent(
            TermName::Prey,
            if brief.start.kind(victim).role.fights() { 100 } else { weights.civilian_percent },
        );
    brief.with_appetite(gain, weights.attack_appetite)
}

/// A city heals, so a blow counts only as a share of taking it. That share needs no appetite: it was decided already.
fn on_city(
    desk: &Desk<'_>,
    battle: &Battle,
    duty: Duty,
    city: &City,
    opening: &Opening,
) -> Result<Score, Obstacle> {
    let (brief, weights, effect) = (desk.brief, desk.brief.weights, opening.effect);
    if effect.captures && city.health == 0 {
        return Ok(Score::of(TermName::Capture, weights.capture_worth));
    }
    if city.capital && i32::from(brief.start.turn()) < brief.knobs.capital_turn {
        return Err(Obstacle::TooEarly);
    }
    if effect.captures {
        return Ok(Score::of(TermName::Capture, weights.capture_worth));
    }
    let pressure = battle.pressure(city.tile);
    let sent = matches!(duty.task, Task::Attack | Task::Raid) && duty.goal == Some(city.tile);
    let falls_now = pressure.damage >= city.health.into() && pressure.captors > 0 && pressure.attackers > 1;
    if !(sent || falls_now && brief.knobs.focus_fire_percent > 0 && weights.conquest_appetite > 0) {
        return Err(Obstacle::NotAssaulting);
    }
    let share = i64::from(weights.capture_worth) * i64::from(effect.damage) / i64::from(city.health.max(1));
    Ok(Score::of(TermName::Damage, i64::from(effect.damage) * i64::from(weights.city_damage_worth))
        .plus(TermName::Assault, share))
}
