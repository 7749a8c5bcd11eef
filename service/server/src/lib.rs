//! Rakip's gRPC services: admission, security and telemetry around the functions of `rakip-wire`.
//!
//! ```no_run
//! # async fn run() -> Result<(), Box<dyn std::error::Error>> {
//! let listener = rakip_server::TcpListener::bind("127.0.0.1:50051").await?;
//! let server = rakip_server::Server::new(rakip_server::Library::shipped()?);
//! server.serve(listener, async { tokio::signal::ctrl_c().await.unwrap_or_default() }).await?;
//! # Ok(()) }
//! ```
//!
//! Start at [`Server`], which takes [`Limits`], [`Security`] and [`Telemetry`]. It runs on a Tokio runtime, and logs
//! through whichever `tracing` subscriber the program has set.
//!
//! Items that this documentation hides serve Rakip's other crates, and may change in any release.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod admission;
mod connections;
mod failure;
mod framing;
mod gateway;
mod limits;
mod methods;
mod pool;
mod security;
mod telemetry;

use std::sync::Arc;
use std::time::Duration;

#[doc(no_inline)]
pub use rakip_wire::Library;
#[doc(no_inline)]
pub use tokio::net::TcpListener;
use tokio::sync::{Notify, watch};
use tokio::time::sleep;
use tonic::service::Routes;
use tonic_health::ServingStatus;
use tonic_health::server::HealthReporter;

use admission::Admission;
use gateway::Gateway;
pub use limits::Limits;
pub use security::Security;
use telemetry::Load;
pub use telemetry::{Telemetry, TelemetryError};

// For Rakip's other crates and its tests. These are not promised.
#[doc(hidden)]
pub use telemetry::{LogFilter, LogFormat, start_logs};

/// The empty name stands for the whole server.
const HEALTH_NAMES: [&str; 3] = ["", "rakip.v1.OpponentService", "rakip.v1.RefereeService"];
/// Health and reflection pass no admission, so their requests must be small.
const PROBE_BYTES: usize = 4 << 10;
/// How long a caller has for a TLS handshake, or to send a request that it has begun.
const PATIENCE: Duration = Duration::from_secs(10);

/// The two services, with health and reflection.
#[derive(Debug, Clone)]
pub struct Server {
    library: Library,
    limits: Limits,
    security: Security,
    telemetry: Telemetry,
}

/// Why a server could not serve.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The descriptors for reflection cannot be read.
    #[error("reflection cannot start")]
    Reflection(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The certificate, the key or the clients' authority cannot be used.
    #[error("TLS cannot start")]
    Tls(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// The workers' threads cannot be started.
    #[error("the workers cannot start")]
    Workers(#[source] std::io::Error),
    /// The transport failed.
    #[error("serving failed")]
    Transport(#[source] Box<dyn std::error::Error + Send + Sync>),
}

impl Server {
    /// A server of the rulesets in `library`, with the default limits, open to anyone.
    pub fn new(library: Library) -> Self {
        Self {
            library,
            limits: Limits::default(),
            security: Security::default(),
            telemetry: Telemetry::default(),
        }
    }

    /// Sets how much it takes on.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Sets who may call.
    #[must_use]
    pub fn with_security(self, security: Security) -> Self {
        Self { security, ..self }
    }

    /// Sets where its traces and metrics go.
    #[must_use]
    pub fn with_telemetry(self, telemetry: Telemetry) -> Self {
        Self { telemetry, ..self }
    }

    /// Serves on `listener` until `shutdown` resolves, and then drains.
    pub async fn serve(
        self,
        listener: TcpListener,
        shutdown: impl Future<Output = ()>,
    ) -> Result<(), ServeError> {
        let Self { library, limits, security, telemetry } = self;
        let (mut reporter, health) = tonic_health::server::health_reporter();
        report(&reporter, ServingStatus::Serving).await;
        let transport = transport(&limits, &security)?;
        let admission = Arc::new(Admission::start(library, &limits).map_err(ServeError::Workers)?);
        let others = with_reflection(Routes::new(health.max_decoding_message_size(PROBE_BYTES)))
            .map_err(|error| ServeError::Reflection(error.into()))?;

        let ((_cut_on_return, alive), closing) = (watch::channel(()), Notify::new());
        let (incoming, open) = connections::accept(listener, &limits, alive);
        let watched = Arc::downgrade(&admission);
        telemetry
            .watch(move || Some(Load { queues: watched.upgrade()?.queue_depths(), connections: open() }));
        let (security, call_timeout) = (Arc::new(security), limits.call_timeout);
        let gateway = Gateway { admission, security, telemetry, call_timeout, others };
        let serving = transport.serve_with_incoming_shutdown(gateway, incoming, closing.notified());
        let draining = async {
            shutdown.await;
            tracing::info!("draining");
            report(&reporter, ServingStatus::NotServing).await;
            sleep(limits.drain_delay).await;
            // A watcher's stream is a call in flight, and ends only when its service is forgotten.
            for service in HEALTH_NAMES {
                reporter.clear_service_status(service).await;
            }
            closing.notify_one();
            sleep(limits.drain_timeout).await;
            tracing::warn!("the drain timed out, so the connections that are left are cut");
        };
        tokio::select! {
            served = serving => served.map_err(|error| ServeError::Transport(error.into())),
            () = draining => Ok(()),
        }
    }
}

fn transport(limits: &Limits, security: &Security) -> Result<tonic::transport::Server, ServeError> {
    let transport = tonic::transport::Server::builder()
        .max_concurrent_streams(limits.streams)
        // Under overload many callers give up at once, which is no reason to close their connection.
        .http2_max_pending_accept_reset_streams(Some(limits.streams as usize))
        .http2_keepalive_interval(Some(limits.keepalive))
        .http2_keepalive_timeout(Some(limits.keepalive))
        .max_connection_age(limits.connection_age);
    match security.tls.clone() {
        Some(tls) => transport.tls_config(tls).map_err(|error| ServeError::Tls(error.into())),
        None => Ok(transport),
    }
}

async fn report(reporter: &HealthReporter, status: ServingStatus) {
    for service in HEALTH_NAMES {
        reporter.set_service_status(service, status).await;
    }
}

fn with_reflection(routes: Routes) -> Result<Routes, tonic_reflection::server::Error> {
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(rakip_proto::DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
            // With these, tools can decode the details of an error.
            .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
    };
    Ok(routes
        .add_service(reflection().build_v1()?.max_decoding_message_size(PROBE_BYTES))
        .add_service(reflection().build_v1alpha()?.max_decoding_message_size(PROBE_BYTES))
        .prepare())
}
