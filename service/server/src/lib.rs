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
//! through whichever `tracing` subscriber the program has set. [`LiveSecurity`] changes certificates and tokens while
//! it runs.
//!
//! The names on this page keep their meaning in later releases. Any other item may change.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod admission;
mod error;
mod failure;
mod framing;
mod gateway;
mod limits;
mod methods;
mod pool;
mod security;
mod telemetry;
mod transport;
mod unread;

use std::sync::Arc;

#[doc(no_inline)]
pub use rakip_wire::Library;
#[doc(no_inline)]
pub use tokio::net::TcpListener;
use tokio::sync::Notify;
use tokio::time::sleep;
use tonic::service::Routes;
use tonic_health::ServingStatus;
use tonic_health::server::HealthReporter;

use admission::Admission;
pub use error::ServeError;
use gateway::Gateway;
pub use limits::Limits;
pub use security::{LiveSecurity, Security};
use telemetry::Load;
pub use telemetry::{Telemetry, TelemetryError};
use transport::Places;

pub use telemetry::{LogFilter, LogFormat, Logs, start_logs};

/// The empty name stands for the whole server.
const HEALTH_NAMES: [&str; 3] = ["", "rakip.v1.OpponentService", "rakip.v1.RefereeService"];
/// Health and reflection pass no admission, so their requests must be small.
const PROBE_BYTES: usize = 4 << 10;
/// Sockets beyond [`Limits::connections`], for health checks and for connections that are closing.
const SPARE_CONNECTIONS: usize = 32;

/// The two services, with health and reflection.
#[derive(Debug, Clone)]
pub struct Server {
    library: Library,
    limits: Limits,
    security: GivenSecurity,
    telemetry: Telemetry,
}

#[derive(Debug, Clone)]
enum GivenSecurity {
    Fixed(Security),
    Live(LiveSecurity),
}

impl Server {
    /// A server of the rulesets in `library`, with the default limits, open to anyone.
    pub fn new(library: Library) -> Self {
        Self {
            library,
            limits: Limits::default(),
            security: GivenSecurity::Fixed(Security::default()),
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
        Self { security: GivenSecurity::Fixed(security), ..self }
    }

    /// Sets who may call, in place of [`Self::with_security`]. Keep a clone, to change that while it runs.
    #[must_use]
    pub fn with_live_security(self, security: LiveSecurity) -> Self {
        Self { security: GivenSecurity::Live(security), ..self }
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
        let security = match security {
            GivenSecurity::Fixed(security) => LiveSecurity::new(security)?,
            GivenSecurity::Live(security) => security,
        };
        let admission = Arc::new(Admission::start(library, &limits).map_err(ServeError::Workers)?);
        let others = with_reflection(Routes::new(health.max_decoding_message_size(PROBE_BYTES)))
            .map_err(|error| ServeError::Reflection(error.into()))?;

        let places = Places::new(limits.connections.get(), SPARE_CONNECTIONS);
        let (watched, counted) = (Arc::downgrade(&admission), places.clone());
        telemetry.watch(move || {
            Some(Load { queues: watched.upgrade()?.queue_depths(), connections: counted.open() })
        });
        let gateway = Gateway { admission, security, telemetry, call_timeout: limits.call_timeout, others };
        let closing = Notify::new();
        let serving = transport::serve(listener, places, gateway, limits.clone(), closing.notified());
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
            () = serving => {}
            () = draining => {}
        }
        Ok(())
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
