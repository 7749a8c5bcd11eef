//! Moves the soldiers that did not attack, and digs in those that should.

use rakip_engine::rules::Ability;
use rakip_engine::{Command, Unit};

use crate::act::movement::move_toward;
use crate::act::orders::give;
use crate::knowledge::duties::Duty;
use crate::options::stops::may_move;
use crate::turn::Turn;
use crate::{Reason, ReasonCode, Score, Task};

pub(crate) fn march(turn: &mut Turn<'_>) {
    let mut marchers: Vec<(Unit, Duty, ReasonCode)> = Vec::new();
    for (unit, duty) in turn.duties.iter() {
        if let Some(unit) = turn.unit(unit.id)
            && let Some(code) = reason_for(duty.task)
            && may_move(&unit)
            && !turn.duties.is_pinned(unit.id)
        {
            marchers.push((unit, duty, code));
        }
    }
    // The front of a column goes first, and frees its tiles for those behind.
    let grid = turn.at_start.grid();
    marchers.sort_by_key(|(unit, duty, _)| {
        (duty.goal, duty.radius, duty.goal.map(|goal| grid.distance(unit.tile, goal)))
    });
    for (unit, duty, code) in marchers {
        let goal = duty.goal.and_then(|goal| turn.now.city_at(goal));
        let just_taken = duty.task == Task::Attack && goal.is_some_and(|city| city.owner == turn.input.seat);
        move_toward(turn, &unit, duty, if just_taken { ReasonCode::Guard } else { code });
    }
}

pub(crate) fn dig_in(turn: &mut Turn<'_>) {
    let input = turn.input;
    for before in turn.units_that_can(Ability::Fortify).filter(|unit| may_move(unit)) {
        let Some(unit) = turn.unit(before.id) else { continue };
        if unit.acted || unit.fortified || turn.now.land(unit.tile).owner != input.seat {
            continue;
        }
        let code = if turn.duties.of(unit.id).task == Task::Recover {
            ReasonCode::DigInWounded
        } else if input.weights.digs_in_under_threat == 1 && turn.facts.danger.covers(unit.tile) {
            ReasonCode::DigInThreatened
        } else {
            continue;
        };
        give(turn, Command::Fortify { unit: unit.id }, Reason::new(code, Score::default()).at(unit.tile));
    }
}

/// Nothing for the tasks that a later step moves.
fn reason_for(task: Task) -> Option<ReasonCode> {
    match task {
        Task::Escort => Some(ReasonCode::Escort),
        Task::Guard => Some(ReasonCode::Guard),
        Task::Defend => Some(ReasonCode::Defend),
        Task::Gather => Some(ReasonCode::Gather),
        Task::Attack => Some(ReasonCode::Besiege),
        Task::Raid => Some(ReasonCode::Raid),
        Task::Recover => Some(ReasonCode::Recover),
        Task::Idle
        | Task::Explore
        | Task::Watch
        | Task::Settle
        | Task::Shelter
        | Task::Support
        | Task::Work
        | Task::Patrol => None,
    }
}
