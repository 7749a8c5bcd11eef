//! Export over OTLP. The SDK reads most `OTEL_*` variables; those that it leaves out are read here.

use std::fmt::Display;
use std::time::{Duration, Instant};

use opentelemetry_otlp::WithTonicConfig;
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::error::OTelSdkResult;
use opentelemetry_sdk::metrics::data::ResourceMetrics;
use opentelemetry_sdk::metrics::exporter::PushMetricExporter;
use opentelemetry_sdk::metrics::{SdkMeterProvider, Temporality};
use opentelemetry_sdk::trace::{SdkTracerProvider, SpanData, SpanExporter};
use tonic::transport::{Certificate, ClientTlsConfig, Identity};

use super::TelemetryError;
use super::throttle::Throttle;
use super::variables::{resource, sampler, variable};

/// Traces or metrics, as the variables spell it.
#[derive(Debug, Clone, Copy)]
struct Signal(&'static str);

/// An exporter whose failures reach the log. The SDK would drop them in silence.
#[derive(Debug)]
struct Reported<E> {
    exporter: E,
    signal: Signal,
    failures: Throttle,
}

/// Each exports from a thread of its own, and drops what its bounded queue cannot hold.
pub(super) fn providers() -> Result<(Option<SdkTracerProvider>, Option<SdkMeterProvider>), TelemetryError> {
    let spans = Signal("TRACES")
        .exporter(opentelemetry_otlp::SpanExporter::builder().with_tonic(), |it| it.build())?;
    let metrics = Signal("METRICS")
        .exporter(opentelemetry_otlp::MetricExporter::builder().with_tonic(), |it| it.build())?;
    if spans.is_none() && metrics.is_none() {
        return Ok((None, None));
    }
    let resource = resource();
    Ok((
        spans.map(|spans| {
            let provider =
                SdkTracerProvider::builder().with_resource(resource.clone()).with_sampler(sampler());
            provider.with_batch_exporter(spans).build()
        }),
        metrics.map(|metrics| {
            SdkMeterProvider::builder().with_resource(resource).with_periodic_exporter(metrics).build()
        }),
    ))
}

fn is_true(value: &str) -> bool {
    value.eq_ignore_ascii_case("true")
}

impl Signal {
    fn exporter<B: WithTonicConfig, E, F: Display>(
        self,
        mut builder: B,
        build: impl FnOnce(B) -> Result<E, F>,
    ) -> Result<Option<Reported<E>>, TelemetryError> {
        let signal = self.0.to_lowercase();
        if !self.is_wanted() {
            return Ok(None);
        }
        if let Some((name, protocol)) = self.setting("PROTOCOL")
            && !protocol.eq_ignore_ascii_case("grpc")
        {
            tracing::warn!(
                "{name} is {protocol:?}, and only grpc is supported, so {signal} are not exported"
            );
            return Ok(None);
        }
        if self.is_secure() {
            builder = builder.with_tls_config(self.tls()?);
        }
        let exporter =
            build(builder).map_err(|error| TelemetryError(format!("cannot export {signal}: {error}")))?;
        tracing::info!("exporting {signal} over OTLP");
        Ok(Some(Reported { exporter, signal: self, failures: Throttle::new() }))
    }

    /// A platform may set these variables for every program that it runs, so a value meant for others only warns.
    fn is_wanted(self) -> bool {
        if variable("OTEL_SDK_DISABLED").is_some_and(|value| is_true(&value)) {
            return false;
        }
        let name = format!("OTEL_{}_EXPORTER", self.0);
        let Some(exporters) = variable(&name) else { return self.setting("ENDPOINT").is_some() };
        let mut is_wanted = false;
        for exporter in exporters.to_lowercase().split(',').map(str::trim) {
            match exporter {
                "otlp" => is_wanted = true,
                "none" | "" => {}
                other => tracing::warn!("{name} names {other:?}, which is ignored: only otlp is supported"),
            }
        }
        is_wanted
    }

    fn is_secure(self) -> bool {
        self.setting("ENDPOINT").is_some_and(|(_, endpoint)| match endpoint.split_once("://") {
            Some((scheme, _)) => scheme.eq_ignore_ascii_case("https"),
            None => !self.setting("INSECURE").is_some_and(|(_, value)| is_true(&value)),
        })
    }

    fn tls(self) -> Result<ClientTlsConfig, TelemetryError> {
        let tls = match self.file("CERTIFICATE")? {
            Some(authority) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(authority)),
            None => ClientTlsConfig::new().with_enabled_roots(),
        };
        match (self.file("CLIENT_CERTIFICATE")?, self.file("CLIENT_KEY")?) {
            (Some(certificate), Some(key)) => Ok(tls.identity(Identity::from_pem(certificate, key))),
            (None, None) => Ok(tls),
            _ => Err(TelemetryError(
                "OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE and OTEL_EXPORTER_OTLP_CLIENT_KEY need each other"
                    .into(),
            )),
        }
    }

    fn file(self, suffix: &str) -> Result<Option<Vec<u8>>, TelemetryError> {
        let Some((name, path)) = self.setting(suffix) else { return Ok(None) };
        // The value is not quoted, as it may be a key that was given in place of its path.
        let unread = |error| TelemetryError(format!("cannot read the file that {name} names: {error}"));
        std::fs::read(path).map(Some).map_err(unread)
    }

    /// The name and value of the signal's own variable, or else of the shared one.
    fn setting(self, suffix: &str) -> Option<(String, String)> {
        [format!("OTEL_EXPORTER_OTLP_{}_{suffix}", self.0), format!("OTEL_EXPORTER_OTLP_{suffix}")]
            .into_iter()
            .find_map(|name| variable(&name).map(|value| (name, value)))
    }
}

impl<E> Reported<E> {
    fn report(&self, exported: OTelSdkResult) -> OTelSdkResult {
        if let Err(error) = &exported
            && let Some(count) = self.failures.due(Instant::now())
        {
            tracing::warn!(
                count,
                error = error.to_string(),
                "cannot export {}",
                self.signal.0.to_lowercase()
            );
        }
        exported
    }
}

impl<E: SpanExporter> SpanExporter for Reported<E> {
    async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
        self.report(self.exporter.export(batch).await)
    }

    fn shutdown_with_timeout(&self, timeout: Duration) -> OTelSdkResult {
        self.exporter.shutdown_with_timeout(timeout)
    }

    fn set_resource(&mut self, resource: &Resource) {
        self.exporter.set_resource(resource);
    }
}

impl<E: PushMetricExporter> PushMetricExporter for Reported<E> {
    async fn export(&self, metrics: &ResourceMetrics) -> OTelSdkResult {
        self.report(self.exporter.export(metrics).await)
    }

    fn force_flush(&self) -> OTelSdkResult {
        self.exporter.force_flush()
    }

    fn shutdown_with_timeout(&self, timeout: Duration) -> OTelSdkResult {
        self.exporter.shutdown_with_timeout(timeout)
    }

    fn temporality(&self) -> Temporality {
        self.exporter.temporality()
    }
}
