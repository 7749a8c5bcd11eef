//! The whole turn. This is the only place where phases are ordered.

use rakip_engine::{Cancel, Command};

use crate::brief::Brief;
use crate::decide::{
    Desk, army, diplomacy, governor, marching, production, scouting, search, settling, tactics, treasury,
    works,
};
use crate::duties::Duties;
use crate::indicator::Ratio;
use crate::memory::Memory;
use crate::orders::Orders;
use crate::perceive::{Facts, Routes, estimates};
use crate::{
    Army, Explain, Explanation, Indicator, MemoryStatus, Phase, Plan, Power, Reason, ReasonCode, Request,
    Score, Stance, stance,
};

/// `begin` is asked before each phase. Once it refuses, no more work is done.
///
/// Each step is sure of its percent of the work budget, and also has what the steps before it left over.
pub(crate) fn play(request: &Request<'_>, begin: &mut dyn FnMut(Phase) -> bool, cancel: Cancel<'_>) -> Plan {
    let (mut memory, memory_status) = Memory::open(request.memory, request.view);
    let (slid, stance) = stance::take(request, &mut memory).unzip();
    let slid = slid.as_ref().map(|profile| Request { profile, ..request.clone() });
    let request = slid.as_ref().unwrap_or(request);
    let brief = Brief::new(request, &memory, cancel);
    let mut run = |phase| {
        if !begin(phase) {
            brief.work.cancel();
        }
    };
    let step = |percent| brief.work.begin_step(percent);
    let mut orders = Orders::new(&brief);

    // 1. Truces come first, because they change who is an enemy.
    run(Phase::Diplomacy);
    step(2);
    diplomacy::bargain(&brief, &mut orders);

    // 2. The facts stay as they are now, whatever the orders below change.
    run(Phase::Perceive);
    step(15);
    let facts = Facts::gather(&brief, orders.view());
    let routes = Routes::new(&brief, orders.view(), &facts.danger);
    let mut desk = Desk { brief: &brief, facts: &facts, routes, orders, duties: Duties::new(request.view) };

    // 3. Every soldier gets a task.
    run(Phase::Army);
    step(10);
    let army = army::muster(&mut desk);

    // 4. Attacks come before marching, so that nobody walks away from a good one.
    run(Phase::Tactics);
    step(8);
    search::fight_battles(&mut desk);
    step(12);
    tactics::make_way(&mut desk);
    tactics::fight(&mut desk);
    // Those attacks may have brought down another city.
    if tactics::make_way(&mut desk) {
        tactics::fight(&mut desk);
    }

    run(Phase::Marching);
    step(10);
    marching::march(&mut desk);
    step(4);
    tactics::fight(&mut desk);
    marching::dig_in(&mut desk);

    // 5. Cities are founded before queues are filled, so that a new one starts work at once.
    run(Phase::Settling);
    step(4);
    settling::settle(&mut desk);
    step(5);
    works::employ_all(&mut desk);

    run(Phase::Scouting);
    step(3);
    scouting::scout(&mut desk);
    step(2);
    scouting::tend(&mut desk);

    run(Phase::Production);
    step(5);
    governor::govern_all(&mut desk);
    step(18);
    production::fill_queues(&mut desk);
    step(2);
    treasury::rush(&mut desk);

    close(desk, army, stance, memory_status)
}

fn close(desk: Desk<'_>, army: Option<Army>, stance: Option<Stance>, memory_status: MemoryStatus) -> Plan {
    let Desk { brief, facts, mut orders, duties, .. } = desk;
    let view = brief.start;
    let (cut_short, overdraft) = (brief.work.was_cut_short(), brief.work.overdraft());
    let ending = if cut_short { ReasonCode::OutOfBudget } else { ReasonCode::TurnDone };
    let memory = Memory::seal(brief, orders.view(), &duties, army.as_ref(), &facts.hidden);
    orders.give(Command::EndTurn, Reason::new(ending, Score::default()));
    let (orders, skipped, mut detail) = orders.finish();
    if let Some(detail) = &mut detail {
        detail.danger = facts.danger.tiles(view).collect();
        detail.estimates = estimates(brief);
    }
    let rivals = view.seats().filter(|&rival| rival != brief.seat && view.lives(rival));
    let powers: Vec<Power> = rivals.map(|seat| Power { seat, ratio: Ratio::against(view, seat) }).collect();
    let explanation = (brief.request.explain > Explain::None).then(|| Explanation {
        powers: powers.clone(),
        wake_up: brief.awake,
        stance,
        army,
        tasks: duties.assignments(),
        skipped,
        detail,
    });
    let personality = brief.profile.personality.clone();
    let indicator = Indicator { personality, wake_up: brief.awake, powers, tasks: duties.counts() };
    Plan { orders, memory, memory_status, cut_short, overdraft, indicator, explanation }
}
