//! Takes the host's options that no other step weighs: special abilities, free rewards and forced choices.

use std::collections::BTreeMap;

use rakip_engine::rules::Ability;
use rakip_engine::{Unit, UnitId, Yields};

use crate::act::attacks::best_scores;
use crate::act::movement::move_toward;
use crate::act::orders::choose;
use crate::act::purchases::{clear_tile, unit_in_the_way};
use crate::knowledge::chance::Chance;
use crate::knowledge::duties::Duty;
use crate::knowledge::host::assuming::acting_unit;
use crate::knowledge::host::menu::Entry;
use crate::knowledge::host::purpose::Purpose;
use crate::options::hosted::{admit, admit_if_legal, has_rewarding_move};
use crate::options::stops::may_move;
use crate::turn::Turn;
use crate::value::preview::{side_effects, whole_score};
use crate::{Actor, Choice, Obstacle, Reason, ReasonCode, Score, Task, TermName, Topic};

/// When in the turn an option is weighed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// A unit would give up its attack or its move.
    Early,
    /// Those that have no order by now have nothing to give up.
    Late,
}

/// Gives each of the `actors` its best option, if that is worth more than it gives up.
pub(crate) fn take_useful(turn: &mut Turn<'_>, stage: Stage, is_commanded: &dyn Fn(Actor) -> bool) {
    let Some(menu) = turn.input.menu else { return };
    let (mut attack_scores, bids) = (None, highest_bids(turn, stage));
    for own in menu.entries.chunk_by(|one, other| one.actor == other.actor) {
        let actor = own[0].option.actor;
        let is_unit = matches!(actor, Actor::Unit(_));
        let has_given_way =
            || own.iter().any(|entry| entry.purpose == Purpose::Other && entry.group.is_some());
        if !is_commanded(actor)
            || stage == Stage::Late && !is_unit && !has_given_way()
            || turn.choices().is_some_and(|it| (is_unit || stage == Stage::Late) && it.has_order(actor))
        {
            continue;
        }
        let mut best: Option<(&Entry<'_>, Score, Option<Unit>)> = None;
        let mut ranking = turn.log.ranking(Topic::HostOption, actor.into());
        for entry in own.iter().filter(|entry| matches!(entry.purpose, Purpose::Other | Purpose::Rest)) {
            if !turn.input.work.affords(8 + entry.preview.harms.len()) {
                return;
            }
            let bid = entry.group.and_then(|group| bids.get(&group));
            let verdict = weigh(turn, entry, stage, &mut attack_scores).and_then(|weighed| {
                let is_outbid = bid.is_some_and(|&bid| bid > whole_score(turn, entry).total());
                if is_outbid { Err(Obstacle::Outranked) } else { Ok(weighed) }
            });
            if let Ok((score, blocker)) = &verdict
                && score.total() > best.as_ref().map_or(0, |(_, best, _)| best.total())
            {
                best = Some((entry, score.clone(), *blocker));
            }
            ranking.weigh(Choice::Option(entry.option.id), verdict.map(|(score, _)| score));
        }
        let best = best.filter(|_| !is_unit || turn.passes_roll(Chance::Attention, actor.into()));
        let cleared =
            best.filter(|(_, score, blocker)| blocker.is_none_or(|unit| clear_tile(turn, &unit, score)));
        match cleared {
            Some((entry, score, _)) => {
                choose(turn, entry, Reason::new(ReasonCode::UsefulOption, score), Some(ranking))
            }
            None => turn.log.note(ranking, false),
        }
    }
}

/// The most that an option of each group is worth. A lesser one gives way to it, until that has had its step.
fn highest_bids(turn: &Turn<'_>, stage: Stage) -> BTreeMap<usize, i64> {
    let mut bids = BTreeMap::new();
    for entry in turn.input.menu.iter().flat_map(|menu| &menu.entries) {
        if let Some(group) = entry.group
            && (stage == Stage::Early || entry.purpose == Purpose::Other)
            && turn.input.work.affords(8 + entry.preview.harms.len())
            && admit(turn, entry).is_ok()
        {
            let bid = bids.entry(group).or_insert(i64::MIN);
            *bid = whole_score(turn, entry).total().max(*bid);
        }
    }
    bids
}

/// Its score, and the unit that must step aside first.
fn weigh(
    turn: &mut Turn<'_>,
    entry: &Entry<'_>,
    stage: Stage,
    attack_scores: &mut Option<BTreeMap<UnitId, i64>>,
) -> Result<(Score, Option<Unit>), Obstacle> {
    admit_if_legal(turn, entry)?;
    if entry.option.blocked.is_some_and(|blocked| blocked.short_by != Yields::default()) {
        return Err(Obstacle::Blocked);
    }
    let blocker = unit_in_the_way(turn, entry)?;
    let lost = Yields::from_fn(|id| (-entry.preview.gain[id]).max(0));
    let lost = turn.hosted.as_ref().map_or(0, |hosted| hosted.prices.yields(lost));
    let margin = lost * i64::from(turn.input.weights.least_return_percent - 100) / 100;
    let score = whole_score(turn, entry).minus(TermName::Reluctance, margin);
    if acting_unit(&turn.now, entry).is_some_and(|unit| has_a_city_to_found(turn, unit, entry, stage)) {
        return Err(Obstacle::Busy);
    }
    let Some(unit) =
        acting_unit(&turn.now, entry).copied().filter(|_| stage == Stage::Early && score.total() > 0)
    else {
        return Ok((score, blocker));
    };
    let mut forgone = 0;
    if !entry.preview.can_attack {
        forgone = attack_scores.get_or_insert_with(|| best_scores(turn)).get(&unit.id).copied().unwrap_or(0);
        forgone = forgone.max(worth_of_capturing(turn, &unit));
    }
    if !entry.preview.can_move && may_move(&unit) {
        forgone = forgone.max(worth_of_moving(turn, &unit));
    }
    Ok((score.minus(TermName::Forgone, forgone), blocker))
}

/// A settler is given up only once it is known to have no site.
fn has_a_city_to_found(turn: &Turn<'_>, unit: &Unit, entry: &Entry<'_>, stage: Stage) -> bool {
    let gives_it_up = entry.preview.harms.iter().any(|harm| harm.tile == unit.tile && harm.destroys);
    let may_yet_found =
        stage == Stage::Early || turn.duties.of(unit.id).task == Task::Settle && turn.input.turns_left() > 0;
    gives_it_up && turn.now.can(unit, Ability::FoundCity) && may_yet_found
}

/// Captures have a step of their own, which goes by more than an attack's score.
fn worth_of_capturing(turn: &Turn<'_>, unit: &Unit) -> i64 {
    let own = turn.input.menu.map_or(&[][..], |menu| menu.attack_entries(Actor::Unit(unit.id)));
    let captures = own.iter().filter(|entry| entry.preview.takes.is_some() && admit(turn, entry).is_ok());
    captures
        .map(|entry| i64::from(turn.input.weights.capture_worth) + side_effects(turn, entry))
        .fold(0, i64::max)
}

/// The steps that `unit` could take toward its goal, or its escape if the enemies in sight could destroy it.
fn worth_of_moving(turn: &Turn<'_>, unit: &Unit) -> i64 {
    let (input, duty) = (turn.input, turn.duties.of(unit.id));
    let to_go =
        duty.goal.map_or(i32::MAX, |goal| (turn.now.grid().distance(unit.tile, goal) - duty.radius).max(0));
    let is_doomed = input.knobs.replies == 1
        && turn.facts.danger.is_fatal(input, &turn.now, unit)
        && !turn.facts.holds_post(unit);
    i64::from(to_go.min(turn.steps_left(unit)) * input.weights.step_worth)
        + if is_doomed { turn.values.fatal(unit) } else { 0 }
}

/// Lets the units that have nowhere to go take a move with a reward.
pub(crate) fn collect_rewards(turn: &mut Turn<'_>) {
    if turn.hosted.is_none() {
        return;
    }
    for before in turn.at_start.units_of(turn.input.seat) {
        let Some(unit) = turn.unit(before.id).filter(may_move) else { continue };
        let duty = turn.duties.of(unit.id);
        if duty.goal.is_none() && !turn.duties.is_pinned(unit.id) && has_rewarding_move(turn, &unit) {
            move_toward(turn, &unit, Duty::at(duty.task, unit.tile, 0), ReasonCode::UsefulOption);
        }
    }
}

/// Chooses the best option of each required group that has none yet. Early in the turn, it leaves those that another step weighs.
pub(crate) fn answer_required(turn: &mut Turn<'_>, stage: Stage, is_commanded: &dyn Fn(Actor) -> bool) {
    let Some(menu) = turn.input.menu else { return };
    let mut required: Vec<&Entry<'_>> = menu.entries.iter().filter(|entry| menu.is_required(entry)).collect();
    required.sort_by_key(|entry| (entry.group, entry.index));
    for group in required.chunk_by(|one, other| one.group == other.group) {
        let is_taken =
            turn.choices().zip(group[0].group).is_some_and(|(choices, group)| choices.groups_taken[group]);
        let has_no_step =
            group.iter().all(|entry| matches!(entry.purpose, Purpose::Other | Purpose::Purchase));
        if is_taken
            || stage == Stage::Early && !has_no_step
            || !group.iter().all(|entry| is_commanded(entry.option.actor))
        {
            continue;
        }
        let mut ranking = turn.log.ranking(Topic::HostOption, group[0].option.actor.into());
        for entry in group {
            ranking.weigh(
                Choice::Option(entry.option.id),
                admit(turn, entry).map(|()| score_if_forced(turn, entry)),
            );
        }
        let best = ranking.best().and_then(|(choice, score)| {
            Some((group.iter().find(|entry| choice == Choice::Option(entry.option.id))?, score.clone()))
        });
        match best {
            Some((entry, score)) => {
                choose(turn, entry, Reason::new(ReasonCode::RequiredOption, score), Some(ranking))
            }
            None => turn.log.note(ranking, false),
        }
    }
}

/// The steps that weigh moves, attacks, sites and truces have found these worse than doing nothing,
/// so their previews alone tell them apart.
fn score_if_forced(turn: &Turn<'_>, entry: &Entry<'_>) -> Score {
    let was_passed_over = matches!(
        entry.purpose,
        Purpose::Move(_) | Purpose::Attack { .. } | Purpose::Found(_) | Purpose::Truce(_)
    );
    whole_score(turn, entry)
        .minus(TermName::Effort, if was_passed_over { turn.input.weights.step_worth } else { 0 })
}
