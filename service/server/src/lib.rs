//! Rakip's services over gRPC, gRPC-Web and Connect: admission, security and telemetry around the functions of `rakip-wire`.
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
mod gateway;
mod limits;
mod methods;
mod origins;
mod pool;
mod probes;
mod protocol;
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
use tonic_health::ServingStatus;
use tonic_health::server::HealthReporter;

use admission::Admission;
pub use error::ServeError;
use gateway::Gateway;
pub use limits::Limits;
pub use origins::{Origin, OriginError};
use probes::Probes;
pub use security::{LiveSecurity, Security};
use telemetry::Load;
pub use telemetry::{Telemetry, TelemetryError};
use transport::Places;

pub use telemetry::{LogFilter, LogFormat, Logs, start_logs};

/// The empty name stands for the whole server.
const HEALTH_NAMES: [&str; 3] = ["", "rakip.v1.OpponentService", "rakip.v1.RefereeService"];
/// Sockets beyond [`Limits::connections`], for health checks and for connections that are closing.
const SPARE_CONNECTIONS: usize = 32;

/// The two services, with health and reflection.
#[derive(Debug, Clone)]
pub struct Server {
    library: Library,
    limits: Limits,
    security: GivenSecurity,
    origins: Vec<Origin>,
    telemetry: Telemetry,
}

#[derive(Debug, Clone)]
enum GivenSecurity {
    Fixed(Security),
    Live(LiveSecurity),
}

impl Server {
    /// A server of the rulesets in `library`, with the default limits, open to anyone but web pages.
    pub fn new(library: Library) -> Self {
        Self {
            library,
            limits: Limits::default(),
            security: GivenSecurity::Fixed(Security::default()),
            origins: Vec::new(),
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

    /// Sets the sites whose web pages may call.
    #[must_use]
    pub fn with_origins(self, origins: Vec<Origin>) -> Self {
        Self { origins, ..self }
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
        let Self { library, limits, security, origins, telemetry } = self;
        let (mut reporter, health) = tonic_health::server::health_reporter();
        report(&reporter, ServingStatus::Serving).await;
        let security = match security {
            GivenSecurity::Fixed(security) => LiveSecurity::new(security)?,
            GivenSecurity::Live(security) => security,
        };
        let admission = Arc::new(Admission::start(library, &limits).map_err(ServeError::Workers)?);
        let probes = Probes::new(health).map_err(ServeError::Reflection)?;

        let places = Places::new(limits.connections.get(), SPARE_CONNECTIONS);
        let (watched, counted) = (Arc::downgrade(&admission), places.clone());
        telemetry.watch(move || {
            Some(Load { queues: watched.upgrade()?.queue_depths(), connections: counted.open() })
        });
        let gateway =
            Gateway { admission, security, origins, telemetry, call_timeout: limits.call_timeout, probes };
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
