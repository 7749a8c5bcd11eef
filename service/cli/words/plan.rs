//! A plan, from the map that the seat saw down to each city's ranking.

use anyhow::Result;
use rakip_engine::{UnitId, View, YieldId};
use rakip_planner::MemoryStatus;
use rakip_proto::v1;
use rakip_wire::read_commands;

use super::{decisions, listed, map, orders, place, table, unit_name};

/// The whole report on a `response` with a full explanation, which was planned for `view` at `difficulty`.
pub fn report(view: &View, difficulty: &str, response: &v1::PlanTurnResponse) -> Result<String> {
    let unexplained = v1::Explanation::default();
    let explanation = response.explanation.as_ref().unwrap_or(&unexplained);
    let mut sections = vec![
        heading(view, difficulty, response),
        map::of_view(view),
        map::legend(view.rules()),
        situation(view, response, explanation),
    ];
    if !explanation.tasks.is_empty() {
        let rows = explanation.tasks.iter().map(|assignment| task(view, assignment));
        sections.push(table(["Unit", "At", "Health", "Task", "Goal"], rows));
    }
    sections.push(if response.commands.is_empty() {
        "No commands: the seat is out of the match.".to_owned()
    } else {
        orders::table(view, &read_commands(view, &response.commands)?, &orders::reasons(response))
    });
    sections.extend(explanation.detail.iter().flat_map(|detail| decisions::rankings(view, detail)));
    Ok(sections.join("\n\n"))
}

fn heading(view: &View, difficulty: &str, response: &v1::PlanTurnResponse) -> String {
    let (seat, turn, last_turn, ruleset) =
        (view.seat(), view.turn(), view.length().turns, &view.rules().name);
    let personality = response.indicator.as_ref().map_or("", |indicator| &indicator.personality);
    format!(
        "Seat {seat} ({personality}, {difficulty}), turn {turn} of {last_turn}, ruleset {ruleset}\n\
         {}",
        stores(view)
    )
}

/// What the seat has in store, and what it pays.
pub fn stores(view: &View) -> String {
    let (stock, upkeep) = (view.holdings(view.seat()).stock, view.upkeep(view.seat())[YieldId::GOLD]);
    let mut sentences = vec![if view.rules().economy.local {
        format!("It has {} gold.", stock[YieldId::GOLD])
    } else {
        format!(
            "It has {} food, {} production and {} gold.",
            stock[YieldId::FOOD],
            stock[YieldId::PRODUCTION],
            stock[YieldId::GOLD]
        )
    }];
    if upkeep > 0 {
        sentences.push(format!("Its units cost {upkeep} gold a turn."));
    }
    let wonders = listed(view.layout().wonders.iter().map(|id| &view.rules().buildings[id.index()].name));
    if !wonders.is_empty() {
        sentences.push(format!("Wonders built: {wonders}."));
    }
    sentences.join(" ")
}

fn situation(view: &View, response: &v1::PlanTurnResponse, explanation: &v1::Explanation) -> String {
    let or_none = |text: String| if text.is_empty() { "none".to_owned() } else { text };
    let mut lines = vec![
        format!("Power:   {}", or_none(listed(explanation.powers.iter().map(power)))),
        format!("Wake-up: {}", if explanation.wake_up { "on" } else { "off" }),
        format!("Target:  {}", or_none(listed(explanation.army.as_ref().map(|target| army(view, target))))),
        format!("Skipped: {}", or_none(skipped(view, explanation))),
        format!("Memory:  {}", memory(response.memory_status())),
    ];
    if let Some(percent) = explanation.win_percent {
        lines.insert(0, format!("Chance:  {percent}% to win"));
    }
    lines.extend(explanation.stance.iter().map(|stance| format!("Stance:  {}", stance.sentence)));
    if response.cut_short {
        lines.push("Budget:  spent, so some units or cities were left alone".to_owned());
    }
    lines.join("\n")
}

/// What the difficulty's dice left undone, each with its knob.
pub fn skipped(view: &View, explanation: &v1::Explanation) -> String {
    let skip = |skip: &v1::Skip| format!("{} ({})", decisions::subject(view, skip.subject), skip.knob);
    listed(explanation.skipped.iter().map(skip))
}

fn power(power: &v1::Power) -> String {
    let (seat, ratio) = (power.seat, power.ratio.unwrap_or_default());
    match (ratio.percent, ratio.kind()) {
        (Some(percent), _) => format!("{}.{:02} to 1 against seat {seat}", percent / 100, percent % 100),
        (None, v1::RatioKind::Unarmed) => format!("seat {seat} shows no soldier"),
        (None, _) => format!("seat {seat} under fog"),
    }
}

/// The army's target, and whether it waits.
pub fn army(view: &View, army: &v1::Army) -> String {
    let target = decisions::city(view, army.target);
    match &army.waiting {
        Some(why) => format!("{target}; the army waits at {}, because {}", place(army.rally), why.text),
        None => format!("{target}; the assault is on"),
    }
}

/// What became of a request's memory.
pub fn memory(status: v1::MemoryStatus) -> &'static str {
    let code = status.as_str_name().trim_start_matches("MEMORY_STATUS_");
    MemoryStatus::ALL.iter().find(|known| known.code() == code).map_or(code, |known| known.text())
}

fn task(view: &View, assignment: &v1::Assignment) -> [String; 5] {
    let id = UnitId(assignment.unit());
    let health = listed(view.unit(view.seat(), id).map(|unit| unit.health));
    [unit_name(view, id), place(assignment.tile), health, assignment.text.clone(), place(assignment.goal)]
}
