//! The whole turn.

use rakip_engine::{Command, Effect};

use crate::{Indicator, MemoryStatus, Order, Phase, Plan, Reason, ReasonCode, Request, Score};

pub(crate) fn play(request: &Request<'_>, _begin: &mut dyn FnMut(Phase) -> bool) -> Plan {
    let reason = Reason::new(ReasonCode::TurnDone, Score::default());
    let personality = request.profile.personality.clone();
    Plan {
        orders: vec![Order { command: Command::EndTurn, effect: Effect::default(), reason }],
        memory: Vec::new(),
        memory_status: MemoryStatus::Absent,
        cut_short: false,
        indicator: Indicator { personality, wake_up: false, powers: Vec::new(), tasks: Vec::new() },
        explanation: None,
    }
}
