//! What the server tells of its calls: logs, traces and metrics.

mod backlog;
mod call;
mod error;
mod logs;
mod metrics;
mod otlp;
mod otlp_http;
mod scrape;
mod throttle;
mod variables;

use std::sync::Arc;
use std::time::Duration;

use opentelemetry::metrics::MeterProvider;
use opentelemetry::trace::TracerProvider;
use opentelemetry_sdk::metrics::SdkMeterProvider;
use opentelemetry_sdk::trace::{SdkTracer, SdkTracerProvider};
use tokio::net::TcpListener;
use tokio::task::JoinSet;

pub(crate) use call::Call;
pub use error::TelemetryError;
pub use logs::{LogFilter, LogFormat, Logs, start_logs};
pub(crate) use metrics::Load;
use metrics::Metrics;
pub(crate) use throttle::Throttle;

const SCOPE: &str = "rakip";
/// The longest that a collector can hold up the exit.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

/// Where one server's traces and metrics go. By default, nowhere.
#[derive(Debug, Clone, Default)]
pub struct Telemetry(Option<Arc<Sinks>>);

#[derive(Debug)]
struct Sinks {
    tracer: Option<SdkTracer>,
    metrics: Option<Arc<Metrics>>,
    tracer_provider: Option<SdkTracerProvider>,
    meter_provider: Option<SdkMeterProvider>,
    _scraping: JoinSet<()>,
}

impl Telemetry {
    /// Exports what the `OTEL_*` variables ask for, and serves `/metrics` on `prometheus` until dropped.
    pub async fn start(prometheus: Option<TcpListener>) -> Result<Self, TelemetryError> {
        let (tracer_provider, meter_provider) = otlp::providers()?;
        let tracer = tracer_provider.as_ref().map(|provider| provider.tracer(SCOPE));
        let meter = meter_provider.as_ref().map(|provider| provider.meter(SCOPE));
        let metrics = (meter.is_some() || prometheus.is_some())
            .then(|| Arc::new(Metrics::new(prometheus.is_some(), meter.as_ref())));
        let mut scraping = JoinSet::new();
        if let Some((listener, metrics)) = prometheus.zip(metrics.clone()) {
            scraping.spawn(scrape::serve(listener, metrics));
        }
        let wanted = tracer.is_some() || metrics.is_some();
        let sinks = Sinks { tracer, metrics, tracer_provider, meter_provider, _scraping: scraping };
        Ok(Self(wanted.then(|| Arc::new(sinks))))
    }

    /// Sends what is still held, for two seconds at most, and ends the export.
    pub async fn finish(self) {
        let Some(sinks) = self.0 else { return };
        let mut flushes = JoinSet::new();
        if let Some(provider) = sinks.tracer_provider.clone() {
            flushes.spawn_blocking(move || provider.shutdown());
        }
        if let Some(provider) = sinks.meter_provider.clone() {
            flushes.spawn_blocking(move || provider.shutdown());
        }
        if tokio::time::timeout(FLUSH_TIMEOUT, flushes.join_all()).await.is_err() {
            tracing::warn!("the collector did not answer in time, so the last telemetry is lost");
        }
    }

    /// Says how to read the gauges.
    pub(crate) fn watch(&self, load: impl Fn() -> Option<Load> + Send + Sync + 'static) {
        if let Some(metrics) = self.metrics() {
            metrics.watch(Box::new(load));
        }
    }

    fn tracer(&self) -> Option<&SdkTracer> {
        self.0.as_ref()?.tracer.as_ref()
    }

    fn metrics(&self) -> Option<&Metrics> {
        self.0.as_ref()?.metrics.as_deref()
    }
}
