//! Rakip's gRPC services: a thin tonic layer over the functions of `rakip-wire`.
//!
//! ```no_run
//! # async fn run() -> Result<(), Box<dyn std::error::Error>> {
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:50051").await?;
//! let server = rakip_server::Server::new(rakip_wire::Library::standard()?);
//! server.serve(listener, async { tokio::signal::ctrl_c().await.unwrap_or_default() }).await?;
//! # Ok(()) }
//! ```
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod services;
mod status;

use std::sync::Arc;

use rakip_proto::v1::opponent_service_server::{self, OpponentServiceServer};
use rakip_proto::v1::referee_service_server::{self, RefereeServiceServer};
use rakip_wire::Library;
use tokio::net::TcpListener;
use tonic::transport::server::TcpIncoming;
use tonic_health::ServingStatus;
use tonic_health::server::HealthReporter;

use services::Services;

/// The empty name stands for the whole server.
const HEALTH_NAMES: [&str; 3] =
    ["", opponent_service_server::SERVICE_NAME, referee_service_server::SERVICE_NAME];

/// The two services, with health and reflection.
#[derive(Debug, Clone)]
pub struct Server {
    library: Arc<Library>,
}

/// Why a server could not serve.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The descriptors for reflection cannot be read.
    #[error("reflection cannot start: {0}")]
    Reflection(#[from] tonic_reflection::server::Error),
    /// The transport failed.
    #[error("serving failed: {0}")]
    Transport(#[from] tonic::transport::Error),
}

impl Server {
    /// A server of the rulesets in `library`.
    pub fn new(library: Library) -> Self {
        Self { library: Arc::new(library) }
    }

    /// Serves on `listener` until `shutdown` resolves, and then finishes the calls in flight.
    pub async fn serve(
        self,
        listener: TcpListener,
        shutdown: impl Future<Output = ()>,
    ) -> Result<(), ServeError> {
        let (mut reporter, health) = tonic_health::server::health_reporter();
        report(&reporter, ServingStatus::Serving).await;
        let services = Services::new(self.library);
        // tonic leaves the sockets of a caller's listener alone, and without this each call may wait 40 ms.
        let incoming = TcpIncoming::from(listener).with_nodelay(Some(true));
        let stop = async {
            shutdown.await;
            tracing::info!("shutting down");
            report(&reporter, ServingStatus::NotServing).await;
            // A watcher's stream is a call in flight, and ends only when its service is forgotten.
            for service in HEALTH_NAMES {
                reporter.clear_service_status(service).await;
            }
        };
        tonic::transport::Server::builder()
            .add_service(OpponentServiceServer::new(services.clone()))
            .add_service(RefereeServiceServer::new(services))
            .add_service(health)
            .add_service(reflection().build_v1()?)
            .add_service(reflection().build_v1alpha()?)
            .serve_with_incoming_shutdown(incoming, stop)
            .await?;
        Ok(())
    }
}

async fn report(reporter: &HealthReporter, status: ServingStatus) {
    for service in HEALTH_NAMES {
        reporter.set_service_status(service, status).await;
    }
}

fn reflection() -> tonic_reflection::server::Builder<'static> {
    tonic_reflection::server::Builder::configure()
        .register_encoded_file_descriptor_set(rakip_proto::DESCRIPTORS)
        .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
        // With these, tools can decode the details of an error.
        .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
}
