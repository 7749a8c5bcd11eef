//! Export over OTLP. The SDK reads most `OTEL_*` variables; those that it leaves out are read here.

use std::time::{Duration, Instant};

use opentelemetry_otlp::{ExporterBuildError, Protocol, WithExportConfig, WithHttpConfig, WithTonicConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::error::OTelSdkResult;
use opentelemetry_sdk::metrics::data::ResourceMetrics;
use opentelemetry_sdk::metrics::exporter::PushMetricExporter;
use opentelemetry_sdk::metrics::{SdkMeterProvider, Temporality};
use opentelemetry_sdk::trace::{SdkTracerProvider, SpanData, SpanExporter};
use tonic::transport::{Certificate, ClientTlsConfig, Identity};

use super::TelemetryError;
use super::otlp_http::{Client, Pems};
use super::throttle::Throttle;
use super::variables::{resource, sampler, variable};

const HTTP_PORT: u16 = 4318;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// How a signal reaches its collector.
enum Transport {
    Grpc(Option<Box<ClientTlsConfig>>),
    Http(Client),
}

/// Builds an exporter. The SDK's builders of spans and of metrics have the same methods, and share no trait.
macro_rules! build {
    ($builder:expr) => {
        |transport| match transport {
            Transport::Grpc(None) => $builder.with_tonic().build(),
            Transport::Grpc(Some(tls)) => $builder.with_tonic().with_tls_config(*tls).build(),
            Transport::Http(client) => {
                $builder.with_http().with_protocol(Protocol::HttpBinary).with_http_client(client).build()
            }
        }
    };
}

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
    let spans = Signal("TRACES").exporter(build!(opentelemetry_otlp::SpanExporter::builder()))?;
    let metrics = Signal("METRICS").exporter(build!(opentelemetry_otlp::MetricExporter::builder()))?;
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

fn grpc_tls(pems: Pems) -> Box<ClientTlsConfig> {
    let mut tls = match pems.authority {
        Some(authority) => ClientTlsConfig::new().ca_certificate(Certificate::from_pem(authority)),
        None => ClientTlsConfig::new().with_enabled_roots(),
    };
    if let Some((certificate, key)) = pems.identity {
        tls = tls.identity(Identity::from_pem(certificate, key));
    }
    Box::new(tls)
}

fn is_true(value: &str) -> bool {
    value.eq_ignore_ascii_case("true")
}

impl Signal {
    fn exporter<E>(
        self,
        build: impl FnOnce(Transport) -> Result<E, ExporterBuildError>,
    ) -> Result<Option<Reported<E>>, TelemetryError> {
        let signal = self.0.to_lowercase();
        let failed = |error: String| TelemetryError(format!("cannot export {signal}: {error}"));
        if !self.is_wanted() {
            return Ok(None);
        }
        let is_http = match self.setting("PROTOCOL") {
            None => self.has_http_endpoint(),
            Some((_, protocol)) if protocol.eq_ignore_ascii_case("grpc") => false,
            Some((_, protocol)) if protocol.eq_ignore_ascii_case("http/protobuf") => true,
            Some((name, other)) => {
                tracing::warn!(
                    "{name} is {other:?}, and not grpc or http/protobuf, so {signal} are not exported"
                );
                return Ok(None);
            }
        };
        let tls = self.is_secure().then(|| self.pems()).transpose()?;
        let transport = if is_http {
            let millis = self.setting("TIMEOUT").and_then(|(_, millis)| millis.parse().ok());
            let client = Client::new(tls, millis.map_or(DEFAULT_TIMEOUT, Duration::from_millis));
            Transport::Http(client.map_err(|error| failed(error.to_string()))?)
        } else {
            Transport::Grpc(tls.map(grpc_tls))
        };
        let exporter = build(transport).map_err(|error| failed(error.to_string()))?;
        tracing::info!(
            protocol = if is_http { "http/protobuf" } else { "grpc" },
            "exporting {signal} over OTLP"
        );
        Ok(Some(Reported { exporter, signal: self, failures: Throttle::new() }))
    }

    /// A gRPC endpoint has no path, and is not on the port of HTTP.
    fn has_http_endpoint(self) -> bool {
        let endpoint = self.setting("ENDPOINT").and_then(|(_, endpoint)| endpoint.parse::<http::Uri>().ok());
        endpoint.is_some_and(|uri| uri.port_u16() == Some(HTTP_PORT) || uri.path().len() > 1)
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

    fn pems(self) -> Result<Pems, TelemetryError> {
        let authority = self.file("CERTIFICATE")?;
        match (self.file("CLIENT_CERTIFICATE")?, self.file("CLIENT_KEY")?) {
            (Some(certificate), Some(key)) => Ok(Pems { authority, identity: Some((certificate, key)) }),
            (None, None) => Ok(Pems { authority, identity: None }),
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
