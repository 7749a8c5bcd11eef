//! Counts calls as they end, in memory that does not grow with their number.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::fmt::Display;
use std::time::{Duration, Instant};

use tonic::{Code, Status};

use super::latencies::Latencies;
use super::report::{Counts, Equality, Matches, Report, Settings, Statuses};
use super::series::Series;
use crate::connection::describe;
use crate::output::with_causes;

const MOST_REMEMBERED_ANSWERS: usize = 1 << 20;
const MOST_EXAMPLES: usize = 5;
const MOST_TIMELINE_SECONDS: u64 = 24 * 3_600;

pub struct Tally {
    from: Instant,
    until: Option<Instant>,
    totals: Totals,
}

#[derive(Default)]
struct Totals {
    calls: Counts,
    refused_by_others: u64,
    failed_from_warm_up: u64,
    answers_in_time: u64,
    answers: Latencies,
    refusals: Latencies,
    failures: Latencies,
    send_lag: Latencies,
    methods: BTreeMap<&'static str, Latencies>,
    statuses: BTreeMap<&'static str, Statuses>,
    timeline: Vec<Counts>,
    series: Series,
    /// From a request's digest to that of its first answer.
    first_answers: HashMap<u64, u64>,
    equality: Equality,
    finished_matches: Latencies,
    abandoned_matches: u64,
    first_cause: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Answered,
    Refused,
    Failed,
}

impl Tally {
    /// A tally of the time between `from` and `until`.
    pub fn new(from: Instant, until: Option<Instant>) -> Self {
        Self { from, until, totals: Totals::default() }
    }

    /// A call that has just ended.
    pub fn record(&mut self, method: &'static str, due: Instant, sent: Instant, error: Option<&Status>) {
        let (now, fate) = (Instant::now(), Fate::of(error));
        let code = error.map_or(Code::Ok, Status::code);
        self.count(due, now, fate, rakip_proto::CODE_NAMES[code as usize], || {
            error.map(describe).unwrap_or_default()
        });
        if due < self.from {
            // A service that hangs in the warm-up can hold every caller far into the measured time.
            if fate == Fate::Failed && now >= self.from {
                self.totals.failed_from_warm_up += 1;
            }
            return;
        }
        let totals = &mut self.totals;
        totals.send_lag.record(sent - due);
        match fate {
            Fate::Answered => {
                totals.answers.record(now - due);
                totals.methods.entry(method).or_default().record(now - due);
            }
            Fate::Refused => {
                totals.refusals.record(now - due);
                if error.is_some_and(|status| status.details().is_empty()) {
                    totals.refused_by_others += 1;
                }
            }
            Fate::Failed => totals.failures.record(now - due),
        }
    }

    pub fn record_unsent(&mut self, due: Instant) {
        self.count(due, due, Fate::Failed, "NOT_SENT", || {
            "--max-in-flight calls were waiting already".into()
        });
    }

    fn count(
        &mut self,
        due: Instant,
        ended: Instant,
        fate: Fate,
        code: &'static str,
        message: impl Fn() -> String,
    ) {
        let totals = &mut self.totals;
        if due >= self.from {
            fate.add_to(&mut totals.calls);
            totals
                .statuses
                .entry(code)
                .or_insert_with(|| Statuses { count: 0, first_message: message() })
                .count += 1;
        }
        // Throughput goes by when calls end, or a queue that drains after the run would flatter it.
        if ended >= self.from && self.until.is_none_or(|until| ended < until) {
            totals.answers_in_time += u64::from(fate == Fate::Answered);
            let slot = totals.series.at(ended - self.from);
            fate.add_to(&mut slot.calls);
            if fate == Fate::Answered && due >= self.from {
                slot.answers.record(ended - due);
            }
            let second = (ended - self.from).as_secs();
            if second < MOST_TIMELINE_SECONDS {
                totals.timeline.resize(totals.timeline.len().max(second as usize + 1), Counts::default());
                fate.add_to(&mut totals.timeline[second as usize]);
            }
        }
    }

    /// Compares an answer with the first one to an equal request, by their digests.
    pub fn compare(&mut self, request: u64, answer: u64, origin: impl Display) {
        let Totals { first_answers, equality, .. } = &mut self.totals;
        let Some(&first) = first_answers.get(&request) else {
            if first_answers.len() < MOST_REMEMBERED_ANSWERS {
                first_answers.insert(request, answer);
            }
            return;
        };
        equality.compared += 1;
        if first != answer {
            equality.differing += 1;
            let origin = origin.to_string();
            if equality.examples.len() < MOST_EXAMPLES && !equality.examples.contains(&origin) {
                equality.examples.push(origin);
            }
        }
    }

    /// A whole match that has just ended.
    pub fn record_match(&mut self, began: Instant, played: anyhow::Result<()>) {
        match played {
            _ if Instant::now() < self.from => {}
            Ok(()) => self.totals.finished_matches.record(began.elapsed()),
            Err(error) => {
                self.totals.abandoned_matches += 1;
                self.totals.first_cause.get_or_insert_with(|| with_causes(&error));
            }
        }
    }

    pub fn counts(&self) -> Counts {
        self.totals.calls
    }

    /// With no checks yet.
    pub fn report(&self, settings: Settings, measured: Duration, interrupted: bool) -> Report {
        let (totals, seconds) = (&self.totals, measured.as_secs_f64());
        let mut timeline = totals.timeline.clone();
        timeline.resize((seconds.ceil() as u64).min(MOST_TIMELINE_SECONDS) as usize, Counts::default());
        let time = totals.finished_matches.summary();
        Report {
            seconds,
            interrupted,
            calls: totals.calls,
            refused_by_others: totals.refused_by_others,
            failed_from_warm_up: totals.failed_from_warm_up,
            throughput: if seconds > 0.0 { totals.answers_in_time as f64 / seconds } else { 0.0 },
            answers: totals.answers.summary(),
            refusals: totals.refusals.summary(),
            failures: totals.failures.summary(),
            send_lag: settings.rate.and_then(|_| totals.send_lag.summary()),
            methods: totals
                .methods
                .iter()
                .filter_map(|(name, times)| Some((*name, times.summary()?)))
                .collect(),
            statuses: totals.statuses.clone(),
            timeline,
            intervals: totals.series.clone().intervals(measured),
            equality: totals.equality.clone(),
            matches: settings.requests.is_none().then(|| Matches {
                finished: time.as_ref().map_or(0, |time| time.count),
                abandoned: totals.abandoned_matches,
                first_cause: totals.first_cause.clone(),
                time,
            }),
            checks: Vec::new(),
            settings,
        }
    }
}

impl Fate {
    fn of(error: Option<&Status>) -> Self {
        let Some(status) = error else { return Self::Answered };
        // A status with a source was made here, of a broken connection.
        match (status.code(), status.source()) {
            (Code::Unavailable | Code::ResourceExhausted, None) => Self::Refused,
            _ => Self::Failed,
        }
    }

    fn add_to(self, counts: &mut Counts) {
        match self {
            Self::Answered => counts.answered += 1,
            Self::Refused => counts.refused += 1,
            Self::Failed => counts.failed += 1,
        }
    }
}
