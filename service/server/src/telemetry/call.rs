//! The hook that every call goes through. Of a caller's text, only the trace context gets past it.

use std::sync::{Arc, OnceLock};
use std::time::Instant;

use http::HeaderMap;
use opentelemetry::propagation::{Extractor, TextMapPropagator};
use opentelemetry::trace::{SpanBuilder, SpanKind, Status, TraceContextExt, Tracer};
use opentelemetry::{Context, KeyValue};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::trace::{SdkTracer, Span};
use rakip_planner::Phase;
use tonic::Code;
use tracing::Level;

use super::Telemetry;
use super::metrics::Ended;
use super::throttle::Throttle;
use crate::failure::Failure;
use crate::methods::{Labels, Method};
use crate::protocol::Protocol;

/// W3C asks that this much of `tracestate` is kept. Every span that waits for export holds a copy.
const MOST_HEADER_BYTES: usize = 512;

static OVERLOAD: Throttle = Throttle::new();

/// One call, from its arrival. It is reported when dropped, so that one whose caller went away counts too.
pub(crate) struct Call {
    telemetry: Telemetry,
    method: &'static Method,
    protocol: Protocol,
    /// The call's span or, if it is only logged, its caller's.
    trace: Option<Context>,
    started: Instant,
    outcome: (Code, &'static str),
    /// Shared with the worker, which may outlive the call.
    pub labels: Arc<OnceLock<Labels>>,
}

/// The part of a call that waits for a worker and runs on it. Empty unless the call is sampled.
pub(crate) struct Phases(Option<Steps>);

/// A span ends when it is dropped.
struct Steps {
    tracer: SdkTracer,
    current: Option<Span>,
    parent: Context,
}

struct TraceHeaders<'a>(&'a HeaderMap);

impl Call {
    pub fn begin(
        telemetry: &Telemetry,
        method: &'static Method,
        protocol: Protocol,
        headers: &HeaderMap,
    ) -> Self {
        let caller =
            || TraceContextPropagator::new().extract_with_context(&Context::new(), &TraceHeaders(headers));
        let trace = match telemetry.tracer() {
            Some(tracer) => {
                let span = SpanBuilder::from_name(full_name(method)).with_kind(SpanKind::Server);
                Some(Context::new().with_span(span.start_with_context(tracer, &caller())))
            }
            None => tracing::enabled!(Level::DEBUG).then(caller),
        };
        let (telemetry, outcome) = (telemetry.clone(), Failure::Cancelled.kind());
        Self { telemetry, method, protocol, trace, started: Instant::now(), outcome, labels: Arc::default() }
    }

    /// The work is about to be queued.
    pub fn phases(&self) -> Phases {
        let sampled = self.trace.as_ref().filter(|trace| trace.span().is_recording());
        Phases(self.telemetry.tracer().zip(sampled).map(|(tracer, call)| Steps {
            tracer: tracer.clone(),
            current: Some(tracer.start_with_context("queue", call)),
            parent: call.clone(),
        }))
    }

    /// Whether any span, metric or line of the log will tell of it.
    pub fn is_reported(&self) -> bool {
        self.trace.is_some() || self.telemetry.metrics().is_some()
    }

    pub fn end(mut self, failure: Option<&Failure>) {
        self.outcome = failure.map_or((Code::Ok, ""), Failure::kind);
    }

    fn end_span(&self, call: &Ended<'_>) {
        let Some(span) = self.trace.as_ref().map(Context::span).filter(|span| span.is_recording()) else {
            return;
        };
        let attributes = [
            ("rpc.system.name", if self.protocol.is_connect() { "connectrpc" } else { "grpc" }),
            ("rpc.method", full_name(self.method)),
            ("rpc.response.status_code", call.code),
            ("rakip.reason", call.reason),
            ("rakip.tier", call.tier),
            ("rakip.ruleset", call.ruleset),
            ("rakip.fingerprint", call.fingerprint),
        ];
        let known = attributes.into_iter().filter(|(_, value)| !value.is_empty());
        span.set_attributes(known.map(|(key, value)| KeyValue::new(key, value.to_owned())));
        // By OpenTelemetry's convention, a caller's mistake is no error of the server's span.
        if matches!(
            self.outcome.0,
            Code::DeadlineExceeded | Code::Unimplemented | Code::Internal | Code::Unavailable
        ) {
            span.set_attribute(KeyValue::new("error.type", call.code));
            span.set_status(Status::error(call.reason));
        }
        span.end();
    }

    /// An error's text may quote the caller, so only its reason is logged.
    fn log(&self, call: &Ended<'_>) {
        let Ended { method, code, reason, tier, ruleset, fingerprint, took } = *call;
        let trace_id = || {
            let span = self.trace.as_ref()?.span();
            span.span_context().is_valid().then(|| span.span_context().trace_id().to_string())
        };
        let micros = took.as_micros() as u64;
        tracing::debug!(
            method,
            code,
            reason,
            micros,
            tier,
            ruleset,
            fingerprint,
            trace_id = trace_id(),
            "call ended"
        );
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        let overloaded = self.outcome == Failure::Overloaded.kind();
        if overloaded && let Some(count) = OVERLOAD.due(Instant::now()) {
            tracing::warn!(count, "overloaded, so calls are refused");
        }
        if !self.is_reported() {
            return;
        }
        let (code, reason) = self.outcome;
        let labels = self.labels.get_or_init(Labels::default);
        let ruleset = labels.ruleset.as_ref();
        let call = Ended {
            method: self.method.name(),
            code: rakip_proto::CODE_NAMES[code as usize],
            reason,
            tier: labels.tier.as_deref().unwrap_or_default(),
            ruleset: ruleset.map_or("", |(name, _)| name),
            fingerprint: &ruleset.map(|(_, fingerprint)| format!("{fingerprint:016x}")).unwrap_or_default(),
            took: self.started.elapsed(),
        };
        if let Some(metrics) = self.telemetry.metrics() {
            metrics.record(&call);
        }
        self.end_span(&call);
        if !overloaded {
            self.log(&call);
        }
    }
}

impl Phases {
    /// A worker has taken the call up.
    pub fn start(&mut self) {
        if let Some(Steps { tracer, current, parent }) = &mut self.0 {
            *current = None;
            *parent = parent.with_span(tracer.start_with_context("work", parent));
        }
    }

    pub fn begin(&mut self, phase: Phase) {
        if let Some(Steps { tracer, current, parent }) = &mut self.0 {
            *current = None;
            *current = Some(tracer.start_with_context(phase.code(), parent));
        }
    }
}

impl Extractor for TraceHeaders<'_> {
    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).filter(|value| value.len() <= MOST_HEADER_BYTES)?.to_str().ok()
    }

    fn keys(&self) -> Vec<&str> {
        self.0.keys().map(http::HeaderName::as_str).collect()
    }
}

fn full_name(method: &Method) -> &'static str {
    method.path.trim_start_matches('/')
}
