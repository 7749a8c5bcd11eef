//! The metrics, each kept for Prometheus, for OTLP or for both.

use std::borrow::Cow;
use std::fmt;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use opentelemetry::KeyValue;
use opentelemetry::metrics::{self as otel, Meter};
use prometheus_client::metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram};
use prometheus_client::registry::{Registry, Unit};

use super::backlog::BACKLOG;
use crate::failure::Failure;
use crate::methods::METHODS;

const BUCKET_SECONDS: [f64; 17] = [
    0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0,
    30.0,
];

const DURATION_HELP: &str = "Time from a call's arrival to its answer";
const CALLS_HELP: &str = "Calls that have ended";
const REFUSALS_HELP: &str = "Calls that ended without an answer";
const DEPTH_HELP: &str = "Calls that wait for a worker";
const CONNECTIONS_HELP: &str = "Open gRPC connections";
const DROPPED_HELP: &str = "Lines of the log that were not read in time";

type LabelSet<const N: usize> = [(&'static str, Cow<'static, str>); N];
type ReadLoad = Box<dyn Fn() -> Option<Load> + Send + Sync>;

/// What the gauges show.
pub(crate) struct Load {
    pub queues: [(&'static str, usize); 2],
    pub connections: usize,
}

/// A call that has ended, in the server's own words. What is not known is empty.
pub(super) struct Ended<'a> {
    pub method: &'static str,
    pub code: &'static str,
    pub reason: &'static str,
    pub tier: &'a str,
    pub ruleset: &'a str,
    pub fingerprint: &'a str,
    pub took: Duration,
}

pub(super) struct Metrics {
    scraped: Option<Scraped>,
    pushed: Option<Pushed>,
    load: Arc<OnceLock<ReadLoad>>,
}

struct Scraped {
    registry: Registry,
    duration: Family<LabelSet<3>, Histogram>,
    calls: Family<LabelSet<4>, Counter>,
    refusals: Family<LabelSet<2>, Counter>,
    depth: Family<[(&'static str, &'static str); 1], Gauge>,
    connections: Gauge,
    dropped_lines: Counter,
}

struct Pushed {
    duration: otel::Histogram<f64>,
    calls: otel::Counter<u64>,
    refusals: otel::Counter<u64>,
}

impl Metrics {
    pub fn new(scraped: bool, meter: Option<&Meter>) -> Self {
        let load = Arc::default();
        let pushed = meter.map(|meter| Pushed::new(meter, &load));
        let metrics = Self { scraped: scraped.then(Scraped::new), pushed, load };
        // A rate misses whatever a series holds when it first appears, and this is the one to alert on.
        for method in METHODS {
            metrics.count_refusals(method.name(), Failure::Overloaded.kind().1, 0);
        }
        metrics
    }

    pub fn watch(&self, load: ReadLoad) {
        self.load.get_or_init(|| load);
    }

    pub fn record(&self, call: &Ended<'_>) {
        let (method, code) = (("method", call.method.into()), ("code", call.code.into()));
        let owned = |name, value: &str| (name, Cow::from(value.to_owned()));
        let timed = [method.clone(), owned("tier", call.tier), code.clone()];
        let counted = [method, owned("ruleset", call.ruleset), owned("fingerprint", call.fingerprint), code];
        if let Some(scraped) = &self.scraped {
            scraped.duration.get_or_create(&timed).observe(call.took.as_secs_f64());
            scraped.calls.get_or_create(&counted).inc();
        }
        if let Some(pushed) = &self.pushed {
            pushed.duration.record(call.took.as_secs_f64(), &attributes(timed));
            pushed.calls.add(1, &attributes(counted));
        }
        if !call.reason.is_empty() {
            self.count_refusals(call.method, call.reason, 1);
        }
    }

    /// Everything, in the OpenMetrics text format.
    pub fn page(&self) -> Result<String, fmt::Error> {
        let scraped = self.scraped.as_ref().ok_or(fmt::Error)?;
        if let Some(load) = read(&self.load) {
            for (lane, depth) in load.queues {
                scraped.depth.get_or_create(&[("lane", lane)]).set(depth as i64);
            }
            scraped.connections.set(load.connections as i64);
        }
        scraped.dropped_lines.inner().fetch_max(BACKLOG.dropped(), Ordering::Relaxed);
        let mut page = String::new();
        prometheus_client::encoding::text::encode(&mut page, &scraped.registry)?;
        Ok(page)
    }

    fn count_refusals(&self, method: &'static str, reason: &'static str, count: u64) {
        let labels = [("method", method.into()), ("reason", reason.into())];
        if let Some(scraped) = &self.scraped {
            scraped.refusals.get_or_create(&labels).inc_by(count);
        }
        if let Some(pushed) = &self.pushed {
            pushed.refusals.add(count, &attributes(labels));
        }
    }
}

impl fmt::Debug for Metrics {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Metrics").finish_non_exhaustive()
    }
}

impl Scraped {
    fn new() -> Self {
        let mut all = Self {
            registry: Registry::with_prefix("rakip"),
            duration: Family::new_with_constructor(|| Histogram::new(BUCKET_SECONDS)),
            calls: Family::default(),
            refusals: Family::default(),
            depth: Family::default(),
            connections: Gauge::default(),
            dropped_lines: Counter::default(),
        };
        all.registry.register_with_unit("call_duration", DURATION_HELP, Unit::Seconds, all.duration.clone());
        all.registry.register("calls", CALLS_HELP, all.calls.clone());
        all.registry.register("refusals", REFUSALS_HELP, all.refusals.clone());
        all.registry.register("queue_depth", DEPTH_HELP, all.depth.clone());
        all.registry.register("connections", CONNECTIONS_HELP, all.connections.clone());
        all.registry.register("log_dropped_lines", DROPPED_HELP, all.dropped_lines.clone());
        all
    }
}

impl Pushed {
    fn new(meter: &Meter, load: &Arc<OnceLock<ReadLoad>>) -> Self {
        let gauge = |name, help, observe: fn(Load, &dyn otel::AsyncInstrument<u64>)| {
            let load = load.clone();
            let gauge = meter.u64_observable_gauge(name).with_description(help);
            gauge.with_callback(move |gauge| read(&load).map_or((), |load| observe(load, gauge))).build();
        };
        gauge("rakip.queue.depth", DEPTH_HELP, |load, gauge| {
            for (lane, depth) in load.queues {
                gauge.observe(depth as u64, &[KeyValue::new("lane", lane)]);
            }
        });
        gauge("rakip.connections", CONNECTIONS_HELP, |load, gauge| {
            gauge.observe(load.connections as u64, &[])
        });
        let dropped_lines =
            meter.u64_observable_counter("rakip.log.dropped_lines").with_description(DROPPED_HELP);
        dropped_lines.with_callback(|counter| counter.observe(BACKLOG.dropped(), &[])).build();
        let duration = meter.f64_histogram("rakip.call.duration").with_description(DURATION_HELP);
        Self {
            duration: duration.with_unit("s").with_boundaries(BUCKET_SECONDS.into()).build(),
            calls: meter.u64_counter("rakip.calls").with_description(CALLS_HELP).build(),
            refusals: meter.u64_counter("rakip.refusals").with_description(REFUSALS_HELP).build(),
        }
    }
}

fn read(load: &OnceLock<ReadLoad>) -> Option<Load> {
    load.get()?()
}

fn attributes<const N: usize>(labels: LabelSet<N>) -> [KeyValue; N] {
    labels.map(|(name, value)| KeyValue::new(name, value))
}
