//! Plans and indicators as messages.

use rakip_engine::View;
use rakip_planner::{Game, Host, Indicator, MemoryStatus, Plan, Threat};
use rakip_proto::v1;

use super::explanation::write_explanation;
use super::power::{write_powers, write_ratio};
use crate::write_command;

/// The plan that was made for `view`, as PlanTurn answers with it.
pub fn write_plan(game: &Game, view: &View, plan: Plan) -> v1::PlanTurnResponse {
    write_hosted_plan(game, view, None, plan)
}

pub(super) fn write_hosted_plan(
    game: &Game,
    view: &View,
    host: Option<&Host>,
    plan: Plan,
) -> v1::PlanTurnResponse {
    let memory_status = match plan.memory_status {
        MemoryStatus::Absent => v1::MemoryStatus::Absent,
        MemoryStatus::Used => v1::MemoryStatus::Used,
        MemoryStatus::Stale => v1::MemoryStatus::Stale,
        MemoryStatus::OtherMatch => v1::MemoryStatus::OtherMatch,
        MemoryStatus::TooNew => v1::MemoryStatus::TooNew,
        MemoryStatus::Damaged => v1::MemoryStatus::Damaged,
    };
    v1::PlanTurnResponse {
        commands: plan
            .orders
            .iter()
            .map(|order| write_command(view, &order.command, Some(order.effect)))
            .collect(),
        explanation: plan
            .explanation
            .map(|explanation| write_explanation(view, host, &plan.orders, &explanation)),
        indicator: Some(write_indicator(plan.indicator)),
        memory: plan.memory,
        memory_status: memory_status.into(),
        cut_short: plan.cut_short,
        ask_again: plan.ask_again,
        planner_revision: rakip_planner::REVISION,
        fingerprint: game.rules.fingerprint.to_string(),
        opponents_fingerprint: game.opponents.fingerprint.to_string(),
    }
}

pub(super) fn write_threat(threat: Threat) -> v1::Threat {
    v1::Threat {
        seat: threat.seat.0.into(),
        personality: threat.personality,
        ratio: Some(write_ratio(threat.ratio)),
        wake_up: threat.wake_up,
        targets_you: threat.targets_you,
    }
}

fn write_indicator(indicator: Indicator) -> v1::Indicator {
    v1::Indicator {
        personality: indicator.personality,
        wake_up: indicator.wake_up,
        powers: write_powers(&indicator.powers),
        tasks: indicator.tasks.iter().map(|&(task, units)| (task.code().to_owned(), units as u32)).collect(),
    }
}
