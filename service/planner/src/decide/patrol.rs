//! The auto-patrol: soldiers walk their routes, and judge the enemies that they sight.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rakip_engine::{Command, Tile, Unit, UnitId, View};

use super::stride::stride;
use super::{Desk, may_move};
use crate::duties::Duty;
use crate::perceive::{Origin, Way};
use crate::{Notice, NoticeCode, Patrol, Reason, ReasonCode, Score, Task, TermName};

/// Blows are counted in thousandths.
const MILLI: i64 = 1_000;

/// What one patrol makes of the enemies in its sight.
#[derive(Clone, Copy)]
struct Contact {
    patrol: UnitId,
    /// The one that it would attack.
    target: Tile,
    percent: i32,
}

/// Gives the patrols their orders. Returns those that stay delegated, each with its next stop.
pub(crate) fn walk(desk: &mut Desk<'_>, patrols: &[Patrol], notices: &mut Vec<Notice>) -> Vec<Patrol> {
    let weights = desk.brief.weights;
    let mut patrols: Vec<Patrol> =
        patrols.iter().filter(|it| desk.unit(it.unit).is_some()).cloned().collect();
    patrols.sort_unstable_by_key(|patrol| patrol.unit);
    let mut contacts: Vec<Contact> = patrols.iter().filter_map(|it| contact(desk, it.unit)).collect();
    contacts.sort_by_key(|contact| Reverse(contact.percent));
    if let Some(worst) = contacts.last().filter(|worst| worst.percent < weights.patrol_low_percent) {
        let notice = |it: &Patrol| Notice::of_unit(NoticeCode::PatrolHandedBack, it.unit, Some(worst.target));
        notices.extend(patrols.iter().map(notice));
        return Vec::new();
    }
    let mut free: BTreeSet<UnitId> = patrols.iter().map(|patrol| patrol.unit).collect();
    for patrol in contacts.into_iter().map(|contact| contact.patrol) {
        // Earlier blows may have changed what it faces.
        let Some(contact) = contact(desk, patrol).filter(|_| free.remove(&patrol)) else { continue };
        if contact.percent >= weights.patrol_high_percent {
            engage(desk, patrol, contact, ReasonCode::PatrolAttack);
        } else {
            call(desk, contact, &mut free, notices);
        }
    }
    for patrol in patrols.iter_mut().filter(|patrol| free.contains(&patrol.unit)) {
        follow_route(desk, patrol, notices);
    }
    patrols.retain(|patrol| desk.unit(patrol.unit).is_some());
    patrols
}

fn contact(desk: &mut Desk<'_>, patrol: UnitId) -> Option<Contact> {
    let (view, unit) = (desk.orders.view(), desk.unit(patrol)?);
    let sight = view.kind(&unit).sight;
    if !desk.brief.work.affords((2 * sight as usize + 1).pow(2)) {
        return None;
    }
    // A garrison cannot be attacked, only its city, and that is no work for a patrol.
    let in_the_open = view.grid().within(unit.tile, sight).filter(|&tile| view.city_at(tile).is_none());
    let mut distances = desk.routes.from(desk.brief, Origin::Tile(unit.tile), Way::Direct);
    let mut can_meet = |other: &Unit| {
        view.grid().distance(unit.tile, other.tile) <= view.kind(&unit).range
            || distances.to(other.tile).is_some()
    };
    let enemies: Vec<&Unit> = in_the_open
        .filter_map(|tile| view.unit_at(tile))
        .filter(|other| view.hostile(unit.owner, other.owner) && can_meet(other))
        .collect();
    let target = enemies.iter().min_by_key(|enemy| {
        (view.grid().distance(unit.tile, enemy.tile).max(view.kind(&unit).range), blows(view, &unit, enemy))
    })?;
    let soldiers = enemies.iter().filter(|enemy| view.kind(enemy).role.fights());
    let to_win: i64 = soldiers.clone().map(|enemy| blows(view, &unit, enemy)).sum();
    let harm: i64 = soldiers.map(|enemy| damage(view, enemy, &unit)).sum();
    let to_lose = i64::from(unit.health) * MILLI / harm.max(1);
    let percent = (100 * to_lose / (to_lose + to_win).max(1)) as i32;
    Some(Contact { patrol, target: target.tile, percent })
}

fn damage(view: &View, attacker: &Unit, defender: &Unit) -> i64 {
    view.damage_between(view.attack_centi(attacker), view.defence_centi(defender)).into()
}

fn blows(view: &View, attacker: &Unit, defender: &Unit) -> i64 {
    i64::from(defender.health) * MILLI / damage(view, attacker, defender).max(1)
}

/// Calls every free patrol that has a way there. They strike once two can, and a patrol that is alone does not wait.
fn call(desk: &mut Desk<'_>, contact: Contact, free: &mut BTreeSet<UnitId>, notices: &mut Vec<Notice>) {
    let (brief, view) = (desk.brief, desk.orders.view());
    let mut distances = desk.routes.from(brief, Origin::Tile(contact.target), Way::Direct);
    let mut way = |&id: &UnitId| Some((distances.to(view.unit(brief.seat, id)?.tile)?, id));
    let mut called: Vec<(i32, UnitId)> = free.iter().filter_map(&mut way).collect();
    called.sort_unstable();
    if !called.is_empty() {
        notices.push(Notice::of_unit(NoticeCode::PatrolsCalled, contact.patrol, Some(contact.target)));
    }
    let party: Vec<UnitId> = [contact.patrol].into_iter().chain(called.iter().map(|&(_, id)| id)).collect();
    let ready: Vec<bool> = party.iter().map(|&id| opening(desk, id, contact.target).is_some()).collect();
    let strikes = ready.iter().filter(|&&ready| ready).count() >= party.len().min(2);
    for (id, ready) in party.into_iter().zip(ready) {
        if desk.orders.view().unit_at(contact.target).is_none_or(|unit| unit.owner == brief.seat) {
            free.insert(id);
            continue;
        }
        free.remove(&id);
        if strikes || !ready {
            engage(desk, id, contact, ReasonCode::JointAttack);
        } else {
            desk.duties.assign(id, Duty::at(Task::Patrol, contact.target, 0));
        }
    }
}

/// Attacks the target if the unit can this turn, and else closes in.
fn engage(desk: &mut Desk<'_>, id: UnitId, Contact { target, percent, .. }: Contact, code: ReasonCode) {
    let Some(unit) = desk.unit(id) else { return };
    let duty = Duty::at(Task::Patrol, target, desk.orders.view().kind(&unit).range);
    desk.duties.assign(id, duty);
    let Some(path) = opening(desk, id, target) else { return stride(desk, &unit, duty, ReasonCode::CloseIn) };
    let reason = |code| Reason::new(code, Score::of(TermName::Chances, percent)).at(target);
    if !path.is_empty() {
        desk.orders.give(Command::Move { unit: id, path }, reason(ReasonCode::CloseIn));
    }
    desk.orders.give(Command::Attack { unit: id, target }, reason(code));
}

/// The path to the nearest tile from which the unit could attack `target` this turn.
fn opening(desk: &mut Desk<'_>, id: UnitId, target: Tile) -> Option<Vec<Tile>> {
    let (unit, view) = (desk.unit(id)?, desk.orders.view());
    if view.preview_attack(&unit, target).is_ok() {
        return Some(Vec::new());
    }
    if !may_move(&unit) || !desk.brief.work.affords(desk.routes.reach.steps().len()) {
        return None;
    }
    view.reach(&unit, &mut desk.routes.reach);
    let stand = desk.routes.reach.steps().iter().find(|step| {
        let mut there = unit;
        (there.tile, there.moves_left, there.moved, there.fortified) =
            (step.tile, step.moves_left, true, false);
        view.unit_at(step.tile).is_none() && view.preview_attack(&there, target).is_ok()
    })?;
    Some(desk.routes.reach.path_to(stand.tile))
}

fn follow_route(desk: &mut Desk<'_>, patrol: &mut Patrol, notices: &mut Vec<Notice>) {
    let Some(unit) = desk.unit(patrol.unit) else { return };
    // Only the first stop that it skips gets a notice, so that the notices stay few.
    let mut told = false;
    for _ in 0..patrol.route.len() {
        let stop = patrol.route[patrol.next];
        if !desk.brief.work.affords(1) {
            return;
        }
        if !has_reached(desk.orders.view(), &unit, stop) {
            if desk.routes.from(desk.brief, Origin::Tile(unit.tile), Way::Direct).to(stop).is_some() {
                break;
            }
            if !std::mem::replace(&mut told, true) {
                notices.push(Notice::of_unit(NoticeCode::StopUnreachable, unit.id, Some(stop)));
            }
        }
        patrol.next = (patrol.next + 1) % patrol.route.len();
    }
    let duty = Duty::at(Task::Patrol, patrol.route[patrol.next], 0);
    desk.duties.assign(unit.id, duty);
    stride(desk, &unit, duty, ReasonCode::Patrol);
}

/// A stop that cannot be stood on counts as reached from beside it.
fn has_reached(view: &View, unit: &Unit, stop: Tile) -> bool {
    let barred = view.unit_at(stop).is_some() || view.step_cost(unit.owner, stop).is_none();
    view.grid().distance(unit.tile, stop) <= i32::from(barred)
}
