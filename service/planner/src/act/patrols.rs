//! The auto-patrol: soldiers walk their routes, and judge the enemies that they sight.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rakip_engine::{Tile, Unit, UnitId, View};

use crate::act::attacks::close_in_and_attack;
use crate::act::movement::move_toward;
use crate::knowledge::duties::Duty;
use crate::knowledge::routes::{Origin, Way};
use crate::options::stops::{Tiles, find_reach, may_move};
use crate::options::strikes::{add_offered_stands, strike_from};
use crate::turn::Turn;
use crate::value::odds::{attacks_to_kill, chance_percent};
use crate::{Notice, NoticeCode, Patrol, Reason, ReasonCode, Score, Task, TermName};

/// A patrol leaves its round only for an enemy that it could come near in this many turns.
const CHASE_TURNS: i64 = 2;

/// What one patrol makes of the enemies in its sight.
#[derive(Clone, Copy)]
struct Contact {
    patrol: UnitId,
    /// The one that it would attack.
    target: Tile,
    percent: i32,
}

/// Gives the patrols their orders. Returns those that stay delegated, each with its next stop.
pub(crate) fn walk(turn: &mut Turn<'_>, patrols: &[Patrol], notices: &mut Vec<Notice>) -> Vec<Patrol> {
    let weights = turn.input.weights;
    let mut patrols: Vec<Patrol> =
        patrols.iter().filter(|it| turn.unit(it.unit).is_some()).cloned().collect();
    patrols.sort_unstable_by_key(|patrol| patrol.unit);
    let mut contacts: Vec<Contact> = patrols.iter().filter_map(|it| contact(turn, it.unit)).collect();
    contacts.sort_by_key(|contact| Reverse(contact.percent));
    if let Some(worst) = contacts.last().filter(|worst| worst.percent < weights.patrol_low_percent) {
        let notice = |it: &Patrol| Notice::of_unit(NoticeCode::PatrolHandedBack, it.unit, Some(worst.target));
        notices.extend(patrols.iter().map(notice));
        return Vec::new();
    }
    let mut free: BTreeSet<UnitId> = patrols.iter().map(|patrol| patrol.unit).collect();
    for patrol in contacts.into_iter().map(|contact| contact.patrol) {
        // Earlier attacks may have changed what it faces.
        let Some(contact) = contact(turn, patrol).filter(|_| free.remove(&patrol)) else { continue };
        if contact.percent >= weights.patrol_high_percent {
            engage(turn, patrol, contact, ReasonCode::PatrolAttack);
        } else {
            call(turn, contact, &mut free, notices);
        }
    }
    for patrol in patrols.iter_mut().filter(|patrol| free.contains(&patrol.unit)) {
        follow_route(turn, patrol, notices);
    }
    patrols.retain(|patrol| turn.unit(patrol.unit).is_some());
    patrols
}

fn contact(turn: &mut Turn<'_>, patrol: UnitId) -> Option<Contact> {
    let (now, unit) = (&turn.now, turn.unit(patrol)?);
    let sight = now.kind(&unit).sight;
    if !turn.input.work.affords((2 * sight as usize + 1).pow(2)) {
        return None;
    }
    // A city and its garrison are no work for a patrol.
    let in_the_open = now.grid().within(unit.tile, sight).filter(|&tile| now.city_at(tile).is_none());
    let mut distances = turn.routes.from(Origin::Tile(unit.tile), Way::Direct, unit.kind);
    let longest_chase = CHASE_TURNS * i64::from(turn.input.steps_a_turn(unit.kind)) + i64::from(sight);
    let mut can_meet = |other: &Unit| {
        now.grid().distance(unit.tile, other.tile) <= now.kind(&unit).range
            || distances.steps_within(other.tile, longest_chase).is_some()
    };
    let enemies: Vec<&Unit> = in_the_open
        .filter_map(|tile| now.defender_against(&unit, tile))
        .filter(|other| {
            now.at_war(unit.owner, other.owner) && now.can_strike(&unit, other.tile) && can_meet(other)
        })
        .collect();
    // Bait is left alone: a target beside which enemies that the patrol has not sighted would destroy it.
    let is_bait = |enemy: &Unit| {
        let stands = now
            .grid()
            .within(enemy.tile, now.kind(&unit).range)
            .filter(|&tile| now.can_enter(unit.mover(), tile));
        let nearest = stands.min_by_key(|&tile| now.grid().distance(unit.tile, tile));
        nearest.is_some_and(|stand| {
            let is_unsighted = |other: &Unit| now.grid().distance(unit.tile, other.tile) > sight;
            turn.facts.danger.attackers(stand).any(is_unsighted)
                && turn.facts.danger.to_unit(turn.input, now, &unit.on_tile(stand), Some(enemy))
                    >= unit.health
        })
    };
    let target = enemies.iter().filter(|enemy| !is_bait(enemy)).min_by_key(|enemy| {
        (
            now.grid().distance(unit.tile, enemy.tile).max(now.kind(&unit).range),
            attacks_to_kill(now, &unit, enemy),
        )
    })?;
    // Unless a stack dies with its defender, each of its soldiers must be beaten.
    let mut opponents = enemies.clone();
    for defender in enemies.iter().filter(|defender| !now.dies_together(defender.tile)) {
        let others = now.units_at(defender.tile).filter(|other| other.key() != defender.key());
        opponents.extend(others.filter(|other| now.stands_guard(other)));
    }
    let (target, percent) = (target.tile, chance_percent(now, &unit, &opponents));
    let previewed = previewed_chance(turn, &unit, target).filter(|_| opponents.len() == 1);
    Some(Contact { patrol, target, percent: previewed.unwrap_or(percent) })
}

/// The chance of winning by a host's preview, if that fight settles it.
fn previewed_chance(turn: &Turn<'_>, unit: &Unit, target: Tile) -> Option<i32> {
    let strike = strike_from(turn, unit, unit.tile, target).filter(|strike| strike.entry.is_some())?;
    let outcomes = strike.forecast.outcomes().iter();
    let wins =
        outcomes.clone().filter(|it| !it.effect.loses_attacker).map(|it| i32::from(it.chance_percent)).sum();
    outcomes.into_iter().all(|it| it.effect.destroys_target || it.effect.loses_attacker).then_some(wins)
}

/// Calls every free patrol that has a way there. They strike once two can, and a patrol that is alone does not wait.
fn call(turn: &mut Turn<'_>, contact: Contact, free: &mut BTreeSet<UnitId>, notices: &mut Vec<Notice>) {
    let mut called: Vec<(i32, UnitId)> = Vec::new();
    for unit in free.iter().filter_map(|&id| turn.now.unit(turn.input.seat, id)) {
        let steps = turn.routes.from(Origin::Tile(contact.target), Way::Direct, unit.kind).to(unit.tile);
        called.extend(steps.map(|steps| (steps, unit.id)));
    }
    called.sort_unstable();
    if !called.is_empty() {
        notices.push(Notice::of_unit(NoticeCode::PatrolsCalled, contact.patrol, Some(contact.target)));
    }
    let party: Vec<UnitId> = [contact.patrol].into_iter().chain(called.iter().map(|&(_, id)| id)).collect();
    let ready: Vec<bool> =
        party.iter().map(|&id| stand_to_attack(turn, id, contact.target).is_some()).collect();
    let strikes = ready.iter().filter(|&&ready| ready).count() >= party.len().min(2);
    for (id, ready) in party.into_iter().zip(ready) {
        if turn.now.contested().any(|tile| tile == contact.target) {
            // It waits for the dice, and keeps its moves.
            turn.was_held_up = true;
            free.remove(&id);
            continue;
        }
        if turn.now.defender(contact.target).is_none_or(|unit| unit.owner == turn.input.seat) {
            free.insert(id);
            continue;
        }
        free.remove(&id);
        if strikes || !ready {
            engage(turn, id, contact, ReasonCode::JointAttack);
        } else {
            turn.duties.assign(id, Duty::at(Task::Patrol, contact.target, 0));
        }
    }
}

/// Attacks the target if the unit can this turn, and else closes in.
fn engage(turn: &mut Turn<'_>, id: UnitId, Contact { target, percent, .. }: Contact, code: ReasonCode) {
    let Some(unit) = turn.unit(id) else { return };
    let duty = Duty::at(Task::Patrol, target, turn.now.kind(&unit).range);
    turn.duties.assign(id, duty);
    let Some(from) = stand_to_attack(turn, id, target) else {
        return move_toward(turn, &unit, duty, ReasonCode::Intercept);
    };
    let reason = Reason::new(code, Score::of(TermName::Chances, percent)).at(target);
    close_in_and_attack(turn, &unit, from, target, reason, None);
}

/// The nearest tile from which the unit could attack `target` this turn, and survive the reply if there is such a tile.
fn stand_to_attack(turn: &mut Turn<'_>, id: UnitId, target: Tile) -> Option<Tile> {
    let unit = turn.unit(id)?;
    let mut stands = Tiles::from_slice(&[unit.tile]);
    add_offered_stands(turn, &unit, &mut stands);
    if let Some(&stand) = stands.iter().find(|&&stand| strike_from(turn, &unit, stand, target).is_some()) {
        return Some(stand);
    }
    if !may_move(&unit) || !turn.input.work.affords(turn.reach.steps().len()) {
        return None;
    }
    find_reach(turn, &unit);
    let will_do =
        |&tile: &Tile| turn.now.can_stop(&unit, tile) && strike_from(turn, &unit, tile, target).is_some();
    let is_fatal = |&tile: &Tile| turn.facts.danger.is_fatal(turn.input, &turn.now, &unit.on_tile(tile));
    turn.reach.steps().iter().map(|step| step.tile).filter(will_do).min_by_key(is_fatal)
}

fn follow_route(turn: &mut Turn<'_>, patrol: &mut Patrol, notices: &mut Vec<Notice>) {
    let Some(unit) = turn.unit(patrol.unit) else { return };
    // Only the first stop that it skips gets a notice, so that the notices stay few.
    let mut told = false;
    for _ in 0..patrol.route.len() {
        let stop = patrol.route[patrol.next];
        if !turn.input.work.affords(1) {
            return;
        }
        if !has_reached(&turn.now, &unit, stop) {
            if turn.routes.from(Origin::Tile(unit.tile), Way::Direct, unit.kind).to(stop).is_some() {
                break;
            }
            if !std::mem::replace(&mut told, true) {
                notices.push(Notice::of_unit(NoticeCode::StopUnreachable, unit.id, Some(stop)));
            }
        }
        patrol.next = (patrol.next + 1) % patrol.route.len();
    }
    let duty = Duty::at(Task::Patrol, patrol.route[patrol.next], 0);
    turn.duties.assign(unit.id, duty);
    move_toward(turn, &unit, duty, ReasonCode::Patrol);
}

/// A stop that cannot be stood on counts as reached from beside it.
fn has_reached(now: &View, unit: &Unit, stop: Tile) -> bool {
    let barred = !now.has_room(unit.mover(), stop) || !now.can_enter(unit.mover(), stop);
    now.grid().distance(unit.tile, stop) <= i32::from(barred)
}
