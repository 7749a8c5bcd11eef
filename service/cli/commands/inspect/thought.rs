//! One call's commands, with as much of today's plan for the same request as truly explains them.

use anyhow::Result;
use rakip_arena::Happened;
use rakip_engine::{Command, View};
use rakip_planner::{Host, Topic};
use rakip_proto::v1::{self, subject::Kind};
use rakip_wire::read_commands;
use serde::Serialize;

use super::orders::{self, Order};
use super::ranking::{Decision, Outcome, Score};
use crate::words::options::{self, Hosted};
use crate::words::{decisions, plan, tile_of};

/// The commands of one call.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub commands: &'a [Command],
    /// Empty for a single request, whose commands nobody has applied.
    pub happened: &'a [Happened],
    /// Only a single request has one.
    pub host: Option<&'a Host>,
}

#[derive(Default, Serialize)]
pub struct Thought {
    /// What was played.
    pub orders: Vec<Order>,
    /// What today's planner gives and the record lacks.
    instead: Vec<Order>,
    /// Why there is no plan to compare with.
    unplanned: Option<String>,
    /// Today's plan is not the recorded one.
    pub disputed: bool,
    notes: Vec<(&'static str, String)>,
    army: Option<Army>,
    tasks: Vec<Task>,
    decisions: Vec<Decision>,
    danger: Vec<(u16, i32)>,
    options: Vec<Verdict>,
}

/// What became of one of a host's options.
#[derive(Serialize)]
struct Verdict {
    unit: Option<String>,
    city: Option<u16>,
    actor: String,
    name: String,
    chosen: bool,
    outcome: String,
    score: Option<Score>,
}

#[derive(Serialize)]
struct Army {
    target: Option<u16>,
    rally: Option<u16>,
    text: String,
}

#[derive(Serialize)]
struct Task {
    unit: String,
    text: String,
    goal: Option<u16>,
}

impl Thought {
    /// For commands that nobody can explain, because of `cause`.
    pub fn unplanned(view: &View, played: Played<'_>, cause: String) -> Self {
        let orders = orders::describe(view, played.commands, played.happened);
        Self {
            orders,
            unplanned: Some(cause),
            notes: vec![("Stores", plan::stores(view))],
            ..Self::default()
        }
    }

    /// Sets what was `played` beside today's `response`, which has a full explanation.
    pub fn compare(view: &View, played: Played<'_>, response: &v1::PlanTurnResponse) -> Result<Self> {
        let planned = read_commands(view, &response.commands)?;
        let unexplained = v1::Explanation::default();
        let explanation = response.explanation.as_ref().unwrap_or(&unexplained);
        let describe = |commands: &[Command], happened: &[Happened]| match played.host {
            Some(host) => orders::describe_hosted(view, commands, Hosted { host, response }),
            None => orders::describe(view, commands, happened),
        };
        let (mut orders, mut instead) = (describe(played.commands, played.happened), Vec::new());
        let today = planned.iter().zip(describe(&planned, &[])).zip(&explanation.reasons);
        for ((command, mut order), reason) in today {
            let mut recorded = played.commands.iter().zip(&mut orders);
            match recorded.find(|(other, recorded)| *other == command && recorded.awaits_reason_of(&order)) {
                Some((_, recorded)) => recorded.explain(reason),
                None => {
                    order.explain(reason);
                    instead.push(order);
                }
            }
        }
        let detail = explanation.detail.iter();
        let decisions = detail.clone().flat_map(|detail| &detail.decisions);
        let mut verdicts: Vec<_> = detail.clone().flat_map(|detail| &detail.options).collect();
        verdicts.sort_by_key(|verdict| options::rank(verdict));
        let danger = detail.flat_map(|detail| &detail.danger);
        Ok(Self {
            orders,
            instead,
            unplanned: None,
            disputed: played.commands != planned,
            notes: notes(view, response, explanation),
            army: explanation.army.as_ref().map(|army| Army {
                target: index(view, army.target),
                rally: index(view, army.rally),
                text: plan::army(view, army),
            }),
            tasks: (explanation.tasks.iter())
                .map(|it| Task {
                    unit: it.unit().to_string(),
                    text: it.text.clone(),
                    goal: index(view, it.goal),
                })
                .collect(),
            decisions: decisions
                .filter(|it| !it.candidates.is_empty())
                .map(|it| Decision::new(view, it, outcome(it, explanation, &planned, played.commands)))
                .collect(),
            danger: danger.filter_map(|it| Some((index(view, it.tile)?, it.attack))).collect(),
            options: verdicts.into_iter().map(|verdict| Verdict::new(view, verdict)).collect(),
        })
    }
}

impl Verdict {
    fn new(view: &View, verdict: &v1::OptionVerdict) -> Self {
        let (unit, city) = match verdict.subject.and_then(|subject| subject.kind) {
            Some(Kind::Unit(id)) => (Some(id.to_string()), None),
            Some(Kind::City(tile)) => (None, index(view, Some(tile))),
            Some(Kind::Rival(_)) | None => (None, None),
        };
        Self {
            unit,
            city,
            actor: decisions::subject(view, verdict.subject),
            name: decisions::option(verdict.option(), &verdict.label),
            chosen: verdict.command.is_some(),
            outcome: options::outcome(verdict),
            score: verdict.score.as_ref().map(Score::new),
        }
    }
}

fn outcome(
    decision: &v1::Decision,
    all: &v1::Explanation,
    planned: &[Command],
    played: &[Command],
) -> Outcome {
    if decision.chosen {
        let command = decision.command.and_then(|index| planned.get(index as usize));
        return if command.is_none_or(|it| played.contains(it)) { Outcome::Chosen } else { Outcome::Today };
    }
    // A ranking of defenders comes before that of all items, and is never skipped.
    let is_alike =
        |other: &&v1::Decision| (&other.topic, other.subject) == (&decision.topic, decision.subject);
    let is_last = all.detail.iter().flat_map(|detail| &detail.decisions).rfind(is_alike) == Some(decision);
    let has_winner = decision.candidates.iter().filter_map(|it| it.score.as_ref()).any(|it| it.total() > 0);
    let skips_builds = all.skipped.iter().any(|skip| skip.knob == "build_chance");
    if decision.topic == Topic::Build.code() && is_last && has_winner && skips_builds {
        Outcome::Skipped
    } else {
        Outcome::Nothing
    }
}

fn notes(
    view: &View,
    response: &v1::PlanTurnResponse,
    explanation: &v1::Explanation,
) -> Vec<(&'static str, String)> {
    let truncated = explanation.detail.as_ref().is_some_and(|detail| detail.truncated);
    let notes = [
        ("Stores", Some(plan::stores(view))),
        ("Turn", response.ask_again.then(|| plan::ASKS_AGAIN.to_owned())),
        ("Stance", explanation.stance.as_ref().map(|stance| stance.sentence.clone())),
        ("Skipped", Some(plan::skipped(view, explanation)).filter(|skipped| !skipped.is_empty())),
        ("Memory", Some(plan::memory(response.memory_status()).to_owned())),
        ("Budget", response.cut_short.then(|| "spent, so some units or cities were left alone".to_owned())),
        ("Rankings", truncated.then(|| "at their limit, so later decisions are left out".to_owned())),
    ];
    notes.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

fn index(view: &View, tile: Option<v1::Tile>) -> Option<u16> {
    tile_of(view, tile).map(|tile| tile.0)
}
