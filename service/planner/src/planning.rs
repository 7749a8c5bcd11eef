//! The whole turn. This is the only place where its steps are ordered.

use rakip_engine::{Cancel, Overlooked, View};

use crate::act::attacks::make_attacks;
use crate::act::orders::end_turn;
use crate::act::other_options::Stage;
use crate::act::purchases::InTheWay;
use crate::act::{
    asking_again, battles, captures, garrisons, governors, make_way, marching, other_options, purchases,
    queues, research, retreats, rushing, scouts, settlers, truces, voyages, workers,
};
use crate::knowledge::estimates::estimates;
use crate::knowledge::host::learning::fit_to_host;
use crate::knowledge::host::menu::Menu;
use crate::knowledge::input::TurnInput;
use crate::knowledge::power::power_ratio;
use crate::memory::Memory;
use crate::profile::{Weights, adapt};
use crate::remembering::next_memory;
use crate::strategy::{army, navy};
use crate::turn::Turn;
use crate::value::winning::win_percent;
use crate::{
    Army, Explain, Explanation, Indicator, MemoryStatus, Phase, Plan, Power, Request, Stance, verdicts,
};

/// `begin` is asked before each phase. Once it refuses, no more work is done.
pub(crate) fn plan_turn(
    request: &Request<'_>,
    begin: &mut dyn FnMut(Phase) -> bool,
    cancel: Cancel<'_>,
) -> Plan {
    let (mut memory, memory_status) = Memory::open(request.memory, request.view);
    let (adapted, stance) = adapt(request.profile, request.view, &mut memory.course).unzip();
    let profile = adapted.as_ref().unwrap_or(request.profile);
    let menu = request.host.map(|host| Menu::new(request.view, host));
    let fitted = menu.as_ref().map(|menu| fit_to_host(request.view, menu, &mut memory, &profile.knobs));
    let view = careless_view(fitted.as_ref().unwrap_or(request.view), &profile.weights).or(fitted);
    let adapted = (adapted.is_some() || view.is_some()).then(|| Request {
        profile,
        view: view.as_ref().unwrap_or(request.view),
        ..request.clone()
    });
    let input = TurnInput::new(adapted.as_ref().unwrap_or(request), &memory, menu.as_ref(), cancel);
    let mut turn = Turn::new(&input);
    let army = give_orders(&mut turn, begin);
    close(turn, army, stance, memory_status)
}

/// The view as a seat would take it that overlooks some mechanic, if this one does.
fn careless_view(view: &View, weights: &Weights) -> Option<View> {
    let overlooked = Overlooked {
        zones: weights.heeds_zones == 0,
        stacks: weights.heeds_stacks == 0,
        class_bonuses: weights.heeds_class_bonuses == 0,
        odds: weights.heeds_odds == 0,
        teams: weights.heeds_allies == 0,
    };
    if overlooked == Overlooked::default() {
        return None;
    }
    let mut careless = view.clone();
    careless.overlook(overlooked);
    Some(careless)
}

/// Each step is sure of its percent of the work budget, and also has what the steps before it left over.
fn give_orders(turn: &mut Turn<'_>, begin: &mut dyn FnMut(Phase) -> bool) -> Option<Army> {
    let work = &turn.input.work;
    let mut phase = |phase| {
        if !begin(phase) {
            work.cancel();
        }
    };

    // 1. Truces change who is an enemy, so only what they would put out of reach comes before them.
    phase(Phase::Diplomacy);
    work.begin_step(5);
    governors::govern_all(turn);
    work.begin_step(2);
    captures::take_urgent_cities(turn);
    truces::bargain(turn);

    // 2. The facts stay as they are now, whatever the orders below change.
    phase(Phase::Perceive);
    work.begin_step(15);
    turn.perceive();

    // 3. Every soldier gets a task.
    phase(Phase::Army);
    work.begin_step(10);
    let army = army::assign_soldiers(turn);
    navy::assign_warships(turn, army.as_ref());

    // 4. Attacks come before marching, so that nobody walks away from a good one.
    phase(Phase::Tactics);
    work.begin_step(8);
    let waits_for_a_tile = take_early_options(turn);
    garrisons::hold_cities(turn);
    captures::take_other_cities(turn);
    battles::fight_battles(turn);
    work.begin_step(12);
    make_way::clear_the_way(turn);
    make_attacks(turn);
    // Those attacks may have brought down another city.
    if make_way::clear_the_way(turn) {
        make_attacks(turn);
    }
    if asking_again::decide(turn) {
        return army;
    }
    phase(Phase::Marching);
    work.begin_step(10);
    if waits_for_a_tile {
        purchases::buy(turn, InTheWay::StepsAside);
    }
    retreats::ride_off(turn);
    marching::march(turn);
    work.begin_step(4);
    make_attacks(turn);
    if asking_again::decide(turn) {
        return army;
    }
    marching::dig_in(turn);

    // 5. Cities are founded before queues are filled, so that a new one starts work at once.
    phase(Phase::Settling);
    work.begin_step(4);
    settlers::settle(turn);
    // Those who have just come within reach by sea may strike at once.
    if voyages::sail(turn, army.as_ref()) {
        captures::take_other_cities(turn);
        make_attacks(turn);
        if asking_again::decide(turn) {
            return army;
        }
    }
    work.begin_step(5);
    workers::employ_all(turn);
    phase(Phase::Scouting);
    work.begin_step(3);
    scouts::scout(turn);
    work.begin_step(2);
    scouts::tend(turn);
    phase(Phase::Production);
    work.begin_step(18);
    queues::fill_queues(turn);
    research::choose(turn);
    work.begin_step(2);
    rushing::rush(turn);
    other_options::collect_rewards(turn);
    other_options::take_useful(turn, Stage::Late, &|_| true);
    army
}

/// What a host sells takes effect at once, so it is bought before anyone moves onto its tile. Says whether some
/// purchase waits for a unit to leave one.
fn take_early_options(turn: &mut Turn<'_>) -> bool {
    if turn.hosted.is_none() {
        return false;
    }
    other_options::answer_required(turn, Stage::Early, &|_| true);
    captures::finish_captures(turn);
    other_options::take_useful(turn, Stage::Early, &|_| true);
    purchases::buy(turn, InTheWay::Stays)
}

fn close(
    mut turn: Turn<'_>,
    army: Option<Army>,
    stance: Option<Stance>,
    memory_status: MemoryStatus,
) -> Plan {
    let (input, at_start) = (turn.input, turn.at_start);
    if !turn.asks_again {
        other_options::answer_required(&mut turn, Stage::Late, &|_| true);
    }
    asking_again::close_for_a_host(&mut turn);
    let (cut_short, overdraft) = (input.work.was_cut_short(), input.work.overdraft());
    let memory = next_memory(&turn, army.as_ref()).to_bytes();
    if !turn.asks_again {
        end_turn(&mut turn);
    }
    let options = turn.log.detail.as_ref().map(|detail| verdicts::of_options(&turn, &detail.decisions));
    if let Some(detail) = &mut turn.log.detail {
        detail.options = options.unwrap_or_default();
        detail.danger = turn.facts.danger.tiles(at_start);
        detail.estimates = estimates(input);
    }
    let powers: Vec<Power> =
        at_start.rivals(input.seat).map(|seat| Power { seat, ratio: power_ratio(at_start, seat) }).collect();
    let explanation = (input.request.explain > Explain::None).then(|| Explanation {
        powers: powers.clone(),
        wake_up: input.awake,
        win_percent: Some(win_percent(at_start, input.profile)),
        stance,
        army,
        tasks: turn.duties.assignments(),
        skipped: turn.log.skipped,
        detail: turn.log.detail,
    });
    let personality = input.profile.personality.clone();
    let indicator = Indicator { personality, wake_up: input.awake, powers, tasks: turn.duties.counts() };
    Plan {
        orders: turn.orders,
        ask_again: turn.asks_again,
        memory,
        memory_status,
        cut_short,
        overdraft,
        indicator,
        explanation,
    }
}
