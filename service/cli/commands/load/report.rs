//! What a run found, as plain data. Its field names are the keys of `--json`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Report {
    pub settings: Settings,
    /// The measured time.
    pub seconds: f64,
    pub interrupted: bool,
    /// The calls that were due in the measured time.
    pub calls: Counts,
    /// Those of the refusals that lack Rakip's error details, such as a balancer's with no live server.
    pub refused_by_others: u64,
    /// Calls of the warm-up that failed in the measured time or after it, which `calls` leaves out.
    pub failed_from_warm_up: u64,
    /// Answers a second, of those that arrived in the measured time.
    pub throughput: f64,
    pub answers: Option<Latency>,
    pub refusals: Option<Latency>,
    pub failures: Option<Latency>,
    /// From when a call was due until the generator took it up. It is part of the latencies.
    pub send_lag: Option<Latency>,
    /// The latency of answers, by method.
    pub methods: BTreeMap<&'static str, Latency>,
    pub statuses: BTreeMap<&'static str, Statuses>,
    /// The calls that ended in each measured second.
    pub timeline: Vec<Counts>,
    /// The same in a few intervals that cover the whole run, with latencies.
    pub intervals: Vec<Interval>,
    pub equality: Equality,
    pub matches: Option<Matches>,
    pub checks: Vec<Check>,
}

#[derive(Debug, Serialize)]
pub struct Settings {
    pub remote: String,
    pub rate: Option<f64>,
    pub concurrency: Option<u16>,
    pub connections: u16,
    pub deadline_ms: f64,
    pub warm_up_seconds: f64,
    /// The requests went to Ping, and nothing was planned.
    pub ping: bool,
    /// None with whole matches.
    pub requests: Option<Requests>,
}

#[derive(Debug, Serialize)]
pub struct Requests {
    pub count: usize,
    pub mean_bytes: usize,
    pub largest_bytes: usize,
}

#[derive(Debug, Default, Clone, Copy, Serialize)]
pub struct Counts {
    pub answered: u64,
    /// Turned away by the service or a balancer, with UNAVAILABLE or RESOURCE_EXHAUSTED.
    pub refused: u64,
    /// All others, including those that were not sent.
    pub failed: u64,
}

#[derive(Debug, Serialize)]
pub struct Latency {
    pub count: u64,
    pub min_ms: f64,
    pub mean_ms: f64,
    pub p50_ms: f64,
    pub p90_ms: f64,
    pub p95_ms: f64,
    pub p99_ms: f64,
    pub p999_ms: f64,
    pub max_ms: f64,
    /// From the first bucket that holds a call to the last.
    pub histogram: Vec<Bucket>,
    /// Quantiles and their times, as far into the tail as the count reaches.
    #[serde(skip)]
    pub curve: Vec<(f64, f64)>,
}

/// The calls that ended in a part of the measured time, and the latency of its answers.
#[derive(Debug, Serialize)]
pub struct Interval {
    pub from_seconds: f64,
    pub to_seconds: f64,
    #[serde(flatten)]
    pub calls: Counts,
    pub p50_ms: Option<f64>,
    pub p99_ms: Option<f64>,
    pub max_ms: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct Bucket {
    pub up_to_ms: f64,
    pub count: u64,
}

/// The calls that ended with one code.
#[derive(Debug, Clone, Serialize)]
pub struct Statuses {
    pub count: u64,
    pub first_message: String,
}

/// Whether equal requests got equal answers, the warm-up included.
#[derive(Debug, Default, Clone, Serialize)]
pub struct Equality {
    /// Answers to a request that was answered before.
    pub compared: u64,
    pub differing: u64,
    /// The first few requests whose answers differed.
    pub examples: Vec<String>,
}

/// The whole matches that ended after the warm-up.
#[derive(Debug, Serialize)]
pub struct Matches {
    pub finished: u64,
    pub abandoned: u64,
    pub first_cause: Option<String>,
    /// How long the finished ones took.
    pub time: Option<Latency>,
}

#[derive(Debug, Serialize)]
pub struct Check {
    pub name: &'static str,
    pub passed: bool,
    pub detail: String,
}

impl Counts {
    pub fn total(&self) -> u64 {
        self.answered + self.refused + self.failed
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}
