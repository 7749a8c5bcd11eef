//! Attacks, one at a time: captures first, then ranged before melee, then the best trade.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rakip_engine::rules::Ability;
use rakip_engine::{Command, CommandKind, Tile, Unit, UnitId};

use crate::act::movement::move_to;
use crate::act::orders::{carry_out, choose, give};
use crate::knowledge::chance::Chance;
use crate::options::attacks::{Attacks, Fighter};
use crate::options::strikes::{strike_from, struck};
use crate::ranking::Ranking;
use crate::turn::Turn;
use crate::value::single_attack::Attacker;
use crate::{Choice, Reason, ReasonCode, Score, Subject, Task, Topic};

/// The greatest attacks first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    captures: bool,
    /// Those who cannot take a city strike before those who can.
    softens: bool,
    score: i64,
}

pub(crate) fn make_attacks(turn: &mut Turn<'_>) {
    let work = &turn.input.work;
    // Half of the work is kept for the fighters' own turns, however often the attacks change their priorities.
    let kept_work = work.left() / 2;
    let mut attacks = Attacks::survey(turn);
    let mut priorities = Vec::new();
    // Of equal priorities the lowest id goes first. An entry whose priority has changed since is passed over.
    let mut waiting = BinaryHeap::new();
    for (index, fighter) in attacks.fighters.iter().enumerate() {
        priorities.push(priority(turn, &attacks, fighter));
        waiting.extend(priorities[index].map(|priority| (priority, Reverse(index))));
    }
    while let Some((listed, Reverse(next))) = waiting.pop()
        && work.affords(1)
    {
        if priorities[next] != Some(listed) {
            continue;
        }
        // Far from the last attack its options were not brought up to date.
        attacks.refresh(turn, next);
        let fighter = &attacks.fighters[next];
        let ranking = rank(turn, &attacks, fighter, empty_ranking(turn, fighter));
        let struck = attack_if_worthwhile(turn, fighter.unit, ranking);
        attacks.retire(next);
        priorities[next] = None;
        let Some(target) = struck else { continue };
        let affected = attacks.after_attack(turn, target);
        if work.left() < kept_work {
            work.mark_cut_short();
            continue;
        }
        for &index in &affected {
            attacks.refresh(turn, index);
        }
        for index in affected {
            priorities[index] = priority(turn, &attacks, &attacks.fighters[index]);
            waiting.extend(priorities[index].map(|priority| (priority, Reverse(index))));
        }
    }
    note_those_passed_up(turn, &attacks);
}

/// Moves `unit` to `from` if it is not there, and strikes `target`. Says whether it struck.
pub(super) fn close_in_and_attack(
    turn: &mut Turn<'_>,
    unit: &Unit,
    from: Tile,
    target: Tile,
    reason: Reason,
    ranking: Option<Ranking>,
) -> bool {
    let command = Command::Attack { unit: unit.id, target };
    if turn.hosted.is_some()
        && let Some(entry) = strike_from(turn, unit, from, target).and_then(|strike| strike.entry)
    {
        let is_permitted = turn.input.permit(CommandKind::Attack, || command).is_ok();
        if is_permitted {
            choose(turn, entry, reason, ranking);
        }
        return is_permitted;
    }
    let approach = Reason::new(ReasonCode::CloseIn, reason.score.clone()).at(target);
    if !move_to(turn, unit, from, approach, None) {
        return false;
    }
    match ranking {
        Some(ranking) => carry_out(turn, ranking, command, reason),
        None => give(turn, command, reason),
    }
}

/// The reason for that attack. Nothing if it cannot be made.
pub(super) fn reason_for_attack(
    turn: &Turn<'_>,
    unit: &Unit,
    from: Tile,
    target: Tile,
    score: Score,
) -> Option<Reason> {
    let effect = strike_from(turn, unit, from, target)?.forecast.likeliest();
    Some(Reason::for_attack(struck(&turn.now, &unit.on_tile(from), target, effect)?, effect, score))
}

/// The score of the best attack that each soldier could make, if it is worthwhile.
pub(super) fn best_scores(turn: &mut Turn<'_>) -> BTreeMap<UnitId, i64> {
    let attacks = Attacks::survey(turn);
    let best = |fighter: &Fighter| Some((fighter.unit.id, priority(turn, &attacks, fighter)?.score));
    attacks.fighters.iter().filter_map(best).collect()
}

/// Only a full explanation shows these, so their work is not counted: it must change no plan.
fn note_those_passed_up(turn: &mut Turn<'_>, attacks: &Attacks) {
    let work = &turn.input.work;
    for fighter in attacks.fighters.iter().filter(|fighter| !fighter.options.is_empty()) {
        let ranking = empty_ranking(turn, fighter);
        if ranking.keeps_all() {
            let ranking = work.uncounted(|| rank(turn, attacks, fighter, ranking));
            turn.log.note(ranking, false);
        }
    }
}

fn empty_ranking(turn: &Turn<'_>, fighter: &Fighter) -> Ranking {
    turn.log.ranking(Topic::Attack, Subject::Unit(fighter.unit.id))
}

fn rank(turn: &Turn<'_>, attacks: &Attacks, fighter: &Fighter, mut ranking: Ranking) -> Ranking {
    if fighter.options.is_empty() {
        return ranking;
    }
    let attacker = Attacker::new(turn, &fighter.unit);
    for option in &fighter.options {
        let choice = Choice::Attack { from: option.from, target: option.target };
        ranking.weigh(choice, attacker.score(turn, option, attacks.pressure(option.target)));
    }
    ranking
}

fn priority(turn: &Turn<'_>, attacks: &Attacks, fighter: &Fighter) -> Option<Priority> {
    let ranking =
        rank(turn, attacks, fighter, Ranking::new(Topic::Attack, Subject::Unit(fighter.unit.id), false));
    let (Choice::Attack { target, .. }, score) = ranking.worthwhile()? else { return None };
    let captures =
        fighter.options.iter().any(|option| option.target == target && option.forecast.likeliest().captures);
    Some(Priority { captures, softens: !turn.now.can(&fighter.unit, Ability::Capture), score: score.total() })
}

/// Carries out the winner of `ranking`, and gives the tile that was struck.
fn attack_if_worthwhile(turn: &mut Turn<'_>, unit: Unit, ranking: Ranking) -> Option<Tile> {
    let Some((Choice::Attack { from, target }, score)) = ranking.worthwhile() else {
        turn.log.note(ranking, false);
        return None;
    };
    let reason = reason_for_attack(turn, &unit, from, target, score.clone())?;
    let critical = reason.code == ReasonCode::Capture
        || matches!(turn.duties.of(unit.id).task, Task::Attack | Task::Defend);
    if !critical && !turn.passes_roll(Chance::Attention, Subject::Unit(unit.id)) {
        turn.log.note(ranking, false);
        return None;
    }
    close_in_and_attack(turn, &unit, from, target, reason, Some(ranking)).then_some(target)
}
