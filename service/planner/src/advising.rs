//! The advisors: orders for the part of a player's seat that the player has delegated.

use std::collections::BTreeSet;

use rakip_engine::{Cancel, Invalid, Tile, Unit, View};

use crate::act::other_options::Stage;
use crate::act::{asking_again, governors, other_options, patrols, workers, worklists};
use crate::decision_log::DecisionLog;
use crate::knowledge::host::learning::fit_to_host;
use crate::knowledge::host::menu::Menu;
use crate::knowledge::input::TurnInput;
use crate::memory::Memory;
use crate::remembering::next_memory;
use crate::turn::Turn;
use crate::{Actor, Advice, AdviceRequest, Delegation, Explanation, Notice, NoticeCode, Request, Task};

/// Advises on what was delegated. Every command was applied to a copy of the view by the engine.
pub fn advise(asked: &AdviceRequest<'_>) -> Result<Advice, Invalid> {
    advise_cancellable(asked, Cancel::NEVER)
}

/// As [`advise`], unless `cancel` is set.
pub fn advise_cancellable(asked: &AdviceRequest<'_>, cancel: Cancel<'_>) -> Result<Advice, Invalid> {
    let (view, delegation) = (asked.view, asked.delegation);
    delegation.check(view)?;
    // Advisors remember only what they have chosen of a host's options.
    let Memory { turn, host, .. } = Memory::open(asked.memory, view).0;
    let mut memory =
        if asked.host.is_some() { Memory { turn, host, ..Memory::default() } } else { Memory::default() };
    let menu = asked.host.map(|host| Menu::new(view, host));
    let fitted = menu.as_ref().map(|menu| fit_to_host(view, menu, &mut memory, &asked.profile.knobs));
    let request = Request::new(fitted.as_ref().unwrap_or(view), asked.profile, asked.seed);
    let input = TurnInput::new(&request, &memory, menu.as_ref(), cancel);
    let (mut turn, mut notices) = (Turn::new(&input), losses(view, delegation));

    // Each step is sure of its percent of the work budget, and also has what the steps before it left over.
    input.work.begin_step(20);
    turn.perceive();
    input.work.begin_step(20);
    let patrols = patrols::walk(&mut turn, &delegation.patrols, &mut notices);
    // Citizens move first, so that workers improve the tiles that will be worked.
    input.work.begin_step(15);
    assign_citizens(&mut turn, delegation, &mut notices);
    input.work.begin_step(20);
    employ_workers(&mut turn, delegation, &mut notices);
    input.work.begin_step(25);
    for &city in delegation.worklists.cities.iter().filter(|&&city| owns(view, city)) {
        if let Some(code) = worklists::follow(&mut turn, city, &delegation.worklists) {
            notices.push(Notice::of_city(code, city));
        }
    }
    let is_delegated = |actor| match actor {
        Actor::Unit(id) => delegation.workers.contains(&id) || patrols.iter().any(|patrol| patrol.unit == id),
        Actor::City(_) | Actor::Seat => false,
    };
    other_options::take_useful(&mut turn, Stage::Late, &is_delegated);
    other_options::answer_required(&mut turn, Stage::Late, &is_delegated);
    turn.asks_again = turn.was_held_up;
    asking_again::close_for_a_host(&mut turn);
    let memory = if asked.host.is_some() { next_memory(&turn, None).to_bytes() } else { Vec::new() };
    cancel.check()?;

    let mut tasks = turn.duties.assignments();
    tasks.retain(|assignment| assignment.task != Task::Idle);
    let DecisionLog { skipped, detail, .. } = turn.log;
    let explanation = Explanation {
        powers: Vec::new(),
        wake_up: false,
        win_percent: None,
        stance: None,
        army: None,
        tasks,
        skipped,
        detail,
    };
    Ok(Advice {
        orders: turn.orders,
        notices,
        patrols,
        explanation,
        ask_again: turn.asks_again,
        memory,
        cut_short: input.work.was_cut_short(),
    })
}

/// A notice for each delegated unit and city that the seat no longer has.
fn losses(view: &View, delegation: &Delegation) -> Vec<Notice> {
    let mut notices = Vec::new();
    for id in delegation.workers.iter().copied().chain(delegation.patrols.iter().map(|patrol| patrol.unit)) {
        if view.unit(view.seat(), id).is_none() {
            notices.push(Notice::of_unit(NoticeCode::UnitGone, id, None));
        }
    }
    let governed = delegation.governors.iter().map(|governor| governor.city);
    let cities: BTreeSet<Tile> = governed.chain(delegation.worklists.cities.iter().copied()).collect();
    for city in cities.into_iter().filter(|&city| !owns(view, city)) {
        notices.push(Notice::of_city(NoticeCode::CityGone, city));
    }
    notices
}

fn assign_citizens(turn: &mut Turn<'_>, delegation: &Delegation, notices: &mut Vec<Notice>) {
    let view = turn.at_start;
    for &governor in delegation.governors.iter().filter(|governor| owns(view, governor.city)) {
        let Some(harvest) = governors::govern(turn, governor) else { continue };
        if harvest.famine > 0 {
            notices.push(Notice::of_city(NoticeCode::Starving, governor.city));
        }
        if harvest.grows_unwanted {
            notices.push(Notice::of_city(NoticeCode::Growing, governor.city));
        }
    }
}

fn employ_workers(turn: &mut Turn<'_>, delegation: &Delegation, notices: &mut Vec<Notice>) {
    let mut delegated: Vec<Unit> = delegation.workers.iter().filter_map(|&id| turn.unit(id)).collect();
    delegated.sort_unstable_by_key(|worker| worker.id);
    workers::employ(turn, &delegated, &delegation.governors);
    for worker in delegated.iter().filter(|worker| turn.duties.of(worker.id).task == Task::Shelter) {
        notices.push(Notice::of_unit(NoticeCode::NoWork, worker.id, None));
    }
}

fn owns(view: &View, tile: Tile) -> bool {
    view.city_at(tile).is_some_and(|city| city.owner == view.seat())
}
