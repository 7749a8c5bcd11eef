//! The rankings behind a plan: the army's targets, truces, and what each city could build or buy.

use rakip_engine::{Seat, UnitId, View};
use rakip_planner::{Actor, Topic};
use rakip_proto::v1::{self, subject::Kind};

use super::{listed, place, table, tile_of, unit_name};

/// A unit's steps and strikes would fill pages, and are left to the JSON.
const SHOWN: [Topic; 4] = [Topic::Truce, Topic::Target, Topic::Build, Topic::Rush];

/// A section for each decision of the seat or of a city.
pub fn rankings(view: &View, detail: &v1::Detail) -> Vec<String> {
    let shown = |decision: &&v1::Decision| {
        !decision.candidates.is_empty() && SHOWN.iter().any(|topic| topic.code() == decision.topic)
    };
    let truncated =
        detail.truncated.then(|| "The explanation is at its limit: later decisions are left out.".into());
    detail.decisions.iter().filter(shown).map(|decision| ranking(view, decision)).chain(truncated).collect()
}

/// Whom a decision is about.
pub fn subject(view: &View, subject: Option<v1::Subject>) -> String {
    match subject.and_then(|subject| subject.kind) {
        Some(Kind::Unit(id)) => unit_name(view, UnitId(id)),
        Some(Kind::City(tile)) => format!("city {}", place(Some(tile))),
        Some(Kind::Rival(seat)) => format!("rival {seat}"),
        None => format!("seat {}", view.seat()),
    }
}

/// Who carries out one of a host's options.
pub fn actor(view: &View, actor: Actor) -> String {
    match actor {
        Actor::Unit(id) => unit_name(view, id),
        Actor::City(tile) => format!("city {:?}", view.grid().xy(tile)),
        Actor::Seat => format!("seat {}", view.seat()),
    }
}

/// One of a host's options, such as "volley (option 7)".
pub fn option(id: u64, label: &str) -> String {
    if label.is_empty() { format!("option {id}") } else { format!("{label} (option {id})") }
}

/// The city on `tile`, or the bare tile if it holds none.
pub fn city(view: &View, tile: Option<v1::Tile>) -> String {
    let city = tile_of(view, tile).and_then(|tile| view.city_at(tile));
    match city.map(|city| city.owner) {
        Some(Seat::NEUTRAL) => format!("the village at {}", place(tile)),
        Some(owner) => format!("the city of seat {owner} at {}", place(tile)),
        None => place(tile),
    }
}

fn ranking(view: &View, decision: &v1::Decision) -> String {
    let mut parts = vec![format!("For {}: {}", subject(view, decision.subject), decision.text)];
    let scored =
        decision.candidates.iter().filter_map(|candidate| Some((candidate, candidate.score.as_ref()?)));
    let rows: Vec<_> = (1..)
        .zip(scored)
        .map(|(rank, (candidate, score))| {
            let rank = if rank == 1 && decision.chosen { "chosen".to_owned() } else { rank.to_string() };
            [rank, choice(view, candidate), score.total().to_string(), terms(score)]
        })
        .collect();
    if !rows.is_empty() {
        parts.push(table(["Rank", "Choice", "Score", "Terms, left to right"], rows));
    }
    let excluded = excluded(view, &decision.candidates);
    if !excluded.is_empty() {
        let rows = excluded.into_iter().map(|(why, choices)| [why, listed(choices)]);
        parts.push(table(["Excluded because", "Choices"], rows));
    }
    parts.join("\n\n")
}

/// Each reason for exclusion, in order of first use, with the choices that it excluded.
pub fn excluded(view: &View, candidates: &[v1::Candidate]) -> Vec<(String, Vec<String>)> {
    let mut groups: Vec<(String, Vec<String>)> = Vec::new();
    for candidate in candidates {
        let Some(why) = &candidate.excluded else { continue };
        match groups.iter_mut().find(|(text, _)| *text == why.text) {
            Some((_, choices)) => choices.push(choice(view, candidate)),
            None => groups.push((why.text.clone(), vec![choice(view, candidate)])),
        }
    }
    groups
}

/// What a candidate is.
pub fn choice(view: &View, candidate: &v1::Candidate) -> String {
    if let Some(id) = candidate.option {
        return option(id, &candidate.label);
    }
    match candidate.rival {
        None if candidate.target.is_some() => {
            format!("{} from {}", city(view, candidate.target), place(candidate.tile))
        }
        Some(seat) => format!("a truce with seat {seat}"),
        None if candidate.item.is_empty() => city(view, candidate.tile),
        None => candidate.item.clone(),
    }
}

/// The sum that gives a score, such as "weight 80 * scale 100 / cost 20".
fn terms(score: &v1::Score) -> String {
    let terms = score.terms.iter().map(|term| {
        let (name, value) = (&term.name, term.value());
        match term.op() {
            v1::Op::Percent => format!("* {name} {value}%"),
            v1::Op::Times => format!("* {name} {value}"),
            v1::Op::Divide => format!("/ {name} {value}"),
            v1::Op::Unspecified | v1::Op::Add => {
                format!("{} {name} {}", if value < 0 { '-' } else { '+' }, value.unsigned_abs())
            }
        }
    });
    terms.collect::<Vec<_>>().join(" ").trim_start_matches("+ ").to_owned()
}
