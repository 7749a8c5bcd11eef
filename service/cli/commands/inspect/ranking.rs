//! Decisions and scores. They are most of a page, so they go as tuples, and terms by number.

use std::collections::HashMap;
use std::sync::LazyLock;

use rakip_engine::View;
use rakip_planner::{TermName, Topic};
use rakip_proto::v1::{self, subject::Kind};
use serde::Serialize;

use crate::words::{decisions, tile_of};

/// A unit weighs every tile in its reach. The best few say enough, and keep the page small.
const MOST_UNIT_CANDIDATES: usize = 3;

static TERMS: LazyLock<HashMap<&str, usize>> =
    LazyLock::new(|| TermName::ALL.iter().map(|name| name.code()).zip(0..).collect());

#[derive(Serialize)]
pub struct Decision {
    /// An index into [`Topic::ALL`].
    topic: Option<usize>,
    unit: Option<String>,
    city: Option<u16>,
    outcome: Outcome,
    /// It ranks what a city builds.
    builds: bool,
    /// Best first.
    scored: Vec<(String, Score)>,
    /// Each reason for exclusion, with the choices that it excluded.
    excluded: Vec<(String, Vec<String>)>,
    left_out: usize,
}

/// What became of a decision's best candidate.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Chosen,
    /// Today's planner chooses it, and the recorded one did not.
    Today,
    /// The difficulty's dice let the turn pass with no new build.
    Skipped,
    Nothing,
}

/// A total, and each term's operator, index into [`TermName::ALL`] and value.
#[derive(Serialize)]
pub struct Score(i32, Vec<(i32, Option<usize>, i32)>);

impl Decision {
    pub fn new(view: &View, decision: &v1::Decision, outcome: Outcome) -> Self {
        let (unit, city, most) = match decision.subject.and_then(|subject| subject.kind) {
            Some(Kind::Unit(id)) => (Some(id.to_string()), None, MOST_UNIT_CANDIDATES),
            Some(Kind::City(tile)) => (None, tile_of(view, Some(tile)).map(|tile| tile.0), usize::MAX),
            Some(Kind::Rival(_)) | None => (None, None, usize::MAX),
        };
        let (shown, rest) = decision.candidates.split_at(most.min(decision.candidates.len()));
        let scored = |it: &v1::Candidate| Some((decisions::choice(view, it), Score::new(it.score.as_ref()?)));
        Self {
            topic: Topic::ALL.iter().position(|topic| topic.code() == decision.topic),
            unit,
            city,
            outcome,
            builds: decision.topic == Topic::Build.code(),
            scored: shown.iter().filter_map(scored).collect(),
            excluded: decisions::excluded(view, shown),
            left_out: rest.len(),
        }
    }
}

impl Score {
    pub fn new(score: &v1::Score) -> Self {
        let number = |term: &v1::Term| TERMS.get(term.name.as_str()).copied();
        Self(score.total(), score.terms.iter().map(|term| (term.op, number(term), term.value())).collect())
    }
}
