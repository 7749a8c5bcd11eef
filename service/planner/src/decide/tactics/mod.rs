//! Attacks, one at a time: captures first, then ranged before melee, then the best trade.

mod appraisal;
mod openings;
mod way;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rakip_engine::rules::Role;
use rakip_engine::{Command, Tile, Unit};

pub(crate) use way::make_way;

use super::Desk;
use crate::ballot::Ballot;
use crate::brief::Chance;
use crate::{Choice, Reason, ReasonCode, Subject, Task, Topic};
use appraisal::Attacker;
use openings::{Battle, Fighter};

/// Orders attacks. Higher goes first.
type Priority = (bool, bool, i64);

pub(crate) fn fight(desk: &mut Desk<'_>) {
    // Half of the work is kept for the fighters' own turns, however often the blows change their priorities.
    let kept_work = desk.brief.work.left() / 2;
    let mut battle = Battle::survey(desk);
    let mut priorities: Vec<Option<Priority>> =
        battle.fighters.iter().map(|fighter| priority(desk, &battle, fighter)).collect();
    // Of equal priorities the lowest id goes first. An entry whose priority has changed since is passed over.
    let entry =
        |index: usize, priority: Option<Priority>| priority.map(|priority| (priority, Reverse(index)));
    let mut waiting: BinaryHeap<_> =
        (0..priorities.len()).filter_map(|index| entry(index, priorities[index])).collect();
    while let Some((listed, Reverse(next))) = waiting.pop()
        && desk.brief.work.affords(1)
    {
        if priorities[next] != Some(listed) {
            continue;
        }
        // Far from the last blow its openings were not brought up to date.
        battle.refresh(desk, next);
        let ballot = weigh(
            desk,
            &battle,
            &battle.fighters[next],
            desk.orders.ballot(Topic::Attack, subject(&battle.fighters[next])),
        );
        let struck = strike(desk, battle.fighters[next].unit, ballot);
        battle.retire(next);
        priorities[next] = None;
        let mut affected = struck.map(|target| battle.after_blow(desk, target)).unwrap_or_default();
        if desk.brief.work.left() < kept_work {
            affected.clear();
            desk.brief.work.mark_cut_short();
        }
        affected.iter().for_each(|&index| battle.refresh(desk, index));
        for index in affected {
            priorities[index] = priority(desk, &battle, &battle.fighters[index]);
            waiting.extend(entry(index, priorities[index]));
        }
    }
    // What the others passed up belongs in a full explanation too.
    for fighter in battle.fighters.iter().filter(|fighter| !fighter.openings.is_empty()) {
        let ballot = desk.orders.ballot(Topic::Attack, subject(fighter));
        if ballot.keeps_all() {
            let ballot = weigh(desk, &battle, fighter, ballot);
            desk.orders.note(ballot, false);
        }
    }
}

fn subject(fighter: &Fighter) -> Subject {
    Subject::Unit(fighter.unit.id)
}

fn weigh(desk: &Desk<'_>, battle: &Battle, fighter: &Fighter, mut ballot: Ballot) -> Ballot {
    if fighter.openings.is_empty() {
        return ballot;
    }
    let attacker = Attacker::new(desk, &fighter.unit);
    for opening in &fighter.openings {
        let choice = Choice::Attack { from: opening.from, target: opening.target };
        ballot.weigh(choice, appraisal::score(desk, battle, &attacker, opening));
    }
    ballot
}

fn priority(desk: &Desk<'_>, battle: &Battle, fighter: &Fighter) -> Option<Priority> {
    let ballot = weigh(desk, battle, fighter, Ballot::new(Topic::Attack, subject(fighter), false));
    let (Choice::Attack { target, .. }, score) = ballot.worthwhile()? else { return None };
    let captures = fighter.openings.iter().any(|opening| opening.target == target && opening.effect.captures);
    Some((captures, desk.brief.start.kind(&fighter.unit).role != Role::Melee, score.total()))
}

/// Carries out the winner of `ballot`, and gives the tile that was struck.
fn strike(desk: &mut Desk<'_>, unit: Unit, ballot: Ballot) -> Option<Tile> {
    let Some((Choice::Attack { from, target }, score)) = ballot.worthwhile() else {
        desk.orders.note(ballot, false);
        return None;
    };
    let (view, score) = (desk.orders.view(), score.clone());
    let mut there = unit;
    there.tile = from;
    let attack_reason = Reason::for_attack(view, &there, target, score.clone())?;
    let mut path = Vec::new();
    if from != unit.tile {
        view.reach(&unit, &mut desk.routes.reach);
        path = desk.routes.reach.path_to(from);
    }
    let critical = attack_reason.code == ReasonCode::Capture
        || matches!(desk.duties.of(unit.id).task, Task::Attack | Task::Defend);
    if !critical && !desk.orders.dares(desk.brief, Chance::Attention, Subject::Unit(unit.id)) {
        desk.orders.note(ballot, false);
        return None;
    }
    let in_place = path.is_empty()
        || desk
            .orders
            .give(Command::Move { unit: unit.id, path }, Reason::new(ReasonCode::CloseIn, score).at(target));
    (in_place && desk.orders.carry_out(ballot, Command::Attack { unit: unit.id, target }, attack_reason))
        .then_some(target)
}
