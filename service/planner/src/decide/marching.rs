//! Moves the soldiers that did not attack, and digs in those that should.

use rakip_engine::{Command, Unit};

use super::stride::stride;
use super::{Desk, may_move};
use crate::duties::Duty;
use crate::{Reason, ReasonCode, Score, Task};

pub(crate) fn march(desk: &mut Desk<'_>) {
    let grid = desk.brief.start.grid();
    let mut columns: Vec<(Unit, Duty, ReasonCode)> = desk
        .duties
        .iter()
        .filter(|(unit, _)| !desk.duties.is_settled(unit.id))
        .filter_map(|(unit, duty)| Some((desk.unit(unit.id).filter(may_move)?, duty, reason_for(duty.task)?)))
        .collect();
    // The front of a column goes first, and frees its tiles for those behind.
    columns.sort_by_key(|(unit, duty, _)| {
        (duty.goal, duty.radius, duty.goal.map(|goal| grid.distance(unit.tile, goal)))
    });
    for (unit, duty, code) in columns {
        let taken = |goal| desk.orders.view().city_at(goal).is_some_and(|city| city.owner == desk.brief.seat);
        let code =
            if duty.task == Task::Attack && duty.goal.is_some_and(taken) { ReasonCode::Guard } else { code };
        stride(desk, &unit, duty, code);
    }
}

pub(crate) fn dig_in(desk: &mut Desk<'_>) {
    let brief = desk.brief;
    for before in brief.start.units_of(brief.seat).iter().filter(|unit| may_move(unit)) {
        let view = desk.orders.view();
        let able = |unit: &Unit| view.kind(unit).role.fights() && !unit.acted && !unit.fortified;
        let Some(unit) =
            desk.unit(before.id).filter(|unit| able(unit) && view.land(unit.tile).owner == brief.seat)
        else {
            continue;
        };
        let code = match desk.duties.of(unit.id).task {
            Task::Recover => ReasonCode::DigInWounded,
            _ if brief.weights.digs_in_under_threat == 1 && desk.facts.danger.covers(unit.tile) => {
                ReasonCode::DigInThreatened
            }
            _ => continue,
        };
        desk.orders
            .give(Command::Fortify { unit: unit.id }, Reason::new(code, Score::default()).at(unit.tile));
    }
}

/// Explorers are left to the scouting phase.
fn reason_for(task: Task) -> Option<ReasonCode> {
    match task {
        Task::Escort => Some(ReasonCode::Escort),
        Task::Guard => Some(ReasonCode::Guard),
        Task::Defend => Some(ReasonCode::Defend),
        Task::Gather => Some(ReasonCode::Gather),
        Task::Attack => Some(ReasonCode::Besiege),
        Task::Raid => Some(ReasonCode::Raid),
        Task::Recover => Some(ReasonCode::Recover),
        _ => None,
    }
}
