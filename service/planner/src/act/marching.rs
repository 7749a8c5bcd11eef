//! Moves the soldiers that did not attack, and digs in those that should.

use rakip_engine::rules::Ability;
use rakip_engine::{Command, Seat, Site, Unit};

use crate::act::movement::move_toward;
use crate::act::orders::give;
use crate::knowledge::duties::Duty;
use crate::options::stops::may_move;
use crate::strategy::army::soldiers::heals_dug_in;
use crate::turn::Turn;
use crate::{Reason, ReasonCode, Score, Task};

pub(crate) fn march(turn: &mut Turn<'_>) {
    let mut marchers: Vec<(Unit, Duty, ReasonCode)> = Vec::new();
    for (unit, duty) in turn.duties.iter() {
        if let Some(unit) = turn.unit(unit.id)
            && let Some(code) = reason_for(duty.task)
            && may_move(&unit)
            && !turn.duties.is_pinned(unit.id)
            && !turn.is_passenger(&unit)
            && !(duty.task == Task::Escort && turn.now.kind(&unit).ship)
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
        let goal = if duty.task == Task::BackOut { duty.about } else { duty.goal };
        let goal = goal.and_then(|goal| turn.now.city_at(goal));
        let site = duty.goal.and_then(|goal| turn.now.land(goal).site);
        let code = match (duty.task, goal.map(|city| city.owner)) {
            (Task::BackOut, Some(owner)) if owner == turn.input.seat => continue,
            (Task::Attack | Task::Raid, Some(owner)) if owner == turn.input.seat => ReasonCode::Guard,
            (Task::Defend, Some(owner)) if owner != turn.input.seat => ReasonCode::HelpAlly,
            (Task::Raid, Some(owner)) if owner != Seat::NEUTRAL => ReasonCode::Besiege,
            (Task::Raid, None) if site == Some(Site::Ruin) => ReasonCode::SeekRuin,
            _ => code,
        };
        // It may have stepped aside for a friend.
        if let Some(unit) = turn.unit(unit.id) {
            move_toward(turn, &unit, duty, code);
        }
    }
    turn.has_marched = true;
}

pub(crate) fn dig_in(turn: &mut Turn<'_>) {
    let input = turn.input;
    for before in turn.units_that_can(Ability::Fortify).filter(|unit| may_move(unit)) {
        let Some(unit) = turn.unit(before.id) else { continue };
        if unit.acted || unit.fortified || turn.now.land(unit.tile).owner != input.seat {
            continue;
        }
        let holds_open_city = !turn.now.rules().cities_have_health() && turn.now.city_at(unit.tile).is_some();
        let code = if turn.duties.of(unit.id).task == Task::Recover && heals_dug_in(&turn.now, &unit) {
            ReasonCode::DigInWounded
        } else if (input.weights.digs_in_under_threat == 1 || holds_open_city)
            && is_still_threatened(turn, &unit)
        {
            ReasonCode::DigInThreatened
        } else {
            continue;
        };
        give(turn, Command::Fortify { unit: unit.id }, Reason::new(code, Score::default()).at(unit.tile));
    }
}

/// The danger map is from before this turn's attacks.
fn is_still_threatened(turn: &Turn<'_>, unit: &Unit) -> bool {
    let survives = |enemy: &Unit| turn.now.units_at(enemy.tile).any(|it| it.key() == enemy.key());
    turn.facts.danger.attackers(unit.tile).any(survives)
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
        Task::BackOut => Some(ReasonCode::BackOut),
        Task::Hunt => Some(ReasonCode::Hunt),
        Task::Idle
        | Task::Ferry
        | Task::Explore
        | Task::Watch
        | Task::Settle
        | Task::Shelter
        | Task::Support
        | Task::Work
        | Task::Patrol => None,
    }
}
