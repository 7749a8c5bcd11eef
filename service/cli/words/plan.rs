//! A plan, from the map that the seat saw down to each city's ranking.

use anyhow::Result;
use rakip_engine::{Item, Position, Seat, UnitId, View, YieldId};
use rakip_planner::{Host, MemoryStatus};
use rakip_proto::v1;
use rakip_wire::read_commands;

use super::options::Hosted;
use super::{decisions, in_a_row, listed, map, options, orders, place, table, unit_name};

/// What `ask_again` says of a turn.
pub const ASKS_AGAIN: &str = "not over: the planner asks to be called again, once these commands are applied";

/// The whole report on a `response` with a full explanation, which was planned for `view` at `difficulty`.
pub fn report(
    view: &View,
    host: Option<&Host>,
    difficulty: &str,
    response: &v1::PlanTurnResponse,
) -> Result<String> {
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
    } else if let Some(host) = host {
        orders::hosted_table(view, &read_commands(view, &response.commands)?, Hosted { host, response })
    } else {
        orders::table(view, &read_commands(view, &response.commands)?, None, &orders::reasons(response))
    });
    if response.ask_again {
        sections.push(format!("The turn is {ASKS_AGAIN}."));
    }
    sections.extend(explanation.detail.iter().filter_map(|detail| options::report(view, &detail.options)));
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
        [stores(view), relations(view)].join(" ").trim_end()
    )
}

/// What the seat has in store, and what it pays.
pub fn stores(view: &View) -> String {
    let (seat, rules) = (view.seat(), view.rules());
    let (stock, upkeep) = (view.holdings(seat).stock, view.upkeep(seat));
    let (mut stored, mut due) = (Vec::new(), Vec::new());
    for (id, name) in rules.yields() {
        // In a local economy these two stay in their cities.
        if !(rules.economy.local && [YieldId::FOOD, YieldId::PRODUCTION].contains(&id)) {
            stored.push(format!("{} {name}", stock[id]));
        }
        if upkeep[id] > 0 {
            due.push(format!("{} {name}", upkeep[id]));
        }
    }
    let mut sentences = vec![format!("It has {}.", in_a_row(&stored))];
    if !due.is_empty() {
        let payers = if rules.features.building_upkeep { "units and buildings" } else { "units" };
        sentences.push(format!("Its {payers} cost {} a turn.", in_a_row(&due)));
    }
    if let Some(paid_in) = rules.economy.research_yield {
        let chosen = research(view, seat).map(|node| format!("{node} {}", rules.yield_name(paid_in)));
        sentences.push(format!("It is researching {}.", chosen.as_deref().unwrap_or("nothing")));
    }
    let wonders = listed(view.layout().wonders.iter().map(|id| &view.rules().buildings[id.index()].name));
    if !wonders.is_empty() {
        sentences.push(format!("Wonders built: {wonders}."));
    }
    sentences.join(" ")
}

/// The node that the research yield of `seat` pays for next, with its cost, such as "sailing for 12".
pub fn research(position: &Position, seat: Seat) -> Option<String> {
    let (rules, holdings) = (position.rules(), position.holdings(seat));
    let node = Item::Research(holdings.researching?);
    Some(format!("{} for {}", rules.item_name(node), position.cost(seat, node)))
}

/// The seat's allies, its truces and the offers that it has. Empty if it has none.
pub fn relations(view: &View) -> String {
    let seat = view.seat();
    let mut sentences = Vec::new();
    for ally in view.team_of(seat).filter(|&other| other != seat) {
        sentences.push(format!("Seat {ally} is its ally."));
    }
    for rival in view.rivals(seat) {
        let relation = view.relation(seat, rival);
        if relation.at_peace {
            sentences.push(format!("It is at peace with seat {rival}."));
        } else if relation.truce_turns > 0 {
            sentences.push(format!("A truce with seat {rival} has {} to go.", relation.truce_turns));
        }
        if let Some(gold) = relation.offer_received {
            sentences.push(format!("Seat {rival} offers a truce and {gold} gold."));
        }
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
