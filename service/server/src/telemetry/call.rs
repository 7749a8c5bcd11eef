use std::time::Instant;

use http::HeaderMap;
use rakip_planner::Phase;
use tonic::Code;
use tracing::Span;

use crate::failure::Failure;
use crate::methods::Labels;

/// One call, from its arrival. It is reported when dropped, so that one whose caller went away counts too.
pub(crate) struct Call {
    span: Span,
    started: Instant,
    outcome: (Code, &'static str),
    pub labels: Labels,
}

/// The part of a call that runs on a worker.
pub(crate) struct Phases {
    call: Span,
    current: Span,
}

impl Call {
    pub fn begin(method: &'static str, _headers: &HeaderMap) -> Self {
        let span = tracing::info_span!("call", method);
        Self { span, started: Instant::now(), outcome: Failure::Cancelled.kind(), labels: Labels::default() }
    }

    /// The work is about to be queued.
    pub fn phases(&self) -> Phases {
        Phases { call: self.span.clone(), current: tracing::debug_span!(parent: &self.span, "queue") }
    }

    pub fn end(mut self, failure: Option<&Failure>) {
        self.outcome = failure.map_or((Code::Ok, ""), Failure::kind);
    }
}

/// An error's text may quote the caller, so only its reason is logged.
impl Drop for Call {
    fn drop(&mut self) {
        let ((code, reason), micros) = (self.outcome, self.started.elapsed().as_micros() as u64);
        let Labels { ruleset, tier } = &self.labels;
        tracing::debug!(parent: &self.span, micros, ?code, reason, ?ruleset, ?tier, "call ended");
    }
}

impl Phases {
    /// A worker has taken the call up.
    pub fn start(&mut self) {
        self.current = tracing::debug_span!(parent: &self.call, "read");
    }

    pub fn begin(&mut self, phase: Phase) {
        self.current = tracing::debug_span!(parent: &self.call, "phase", name = phase.code());
    }
}
