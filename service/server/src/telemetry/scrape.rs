//! The HTTP endpoint that Prometheus scrapes.

use std::future::ready;
use std::io;
use std::num::NonZeroUsize;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::routing::get;
use http::StatusCode;
use http::header::{CONNECTION, CONTENT_TYPE};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio_stream::{Stream, StreamExt};

use super::metrics::Metrics;
use crate::Limits;
use crate::connections::{self, Connection};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const MOST_CONNECTIONS: NonZeroUsize = NonZeroUsize::new(32).unwrap();
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(100);

/// Sockets that are few and short-lived, so that this port cannot use up the descriptors of the other.
struct Bounded(Pin<Box<dyn Stream<Item = io::Result<Connection>> + Send>>);

pub(super) async fn serve(listener: TcpListener, metrics: Arc<Metrics>) {
    let limits = Limits {
        connections: MOST_CONNECTIONS,
        connection_age: crate::PATIENCE,
        connection_grace: Duration::ZERO,
        ..Limits::default()
    };
    let (_cut_on_return, alive) = watch::channel(());
    let (incoming, _) = connections::accept(listener, &limits, alive);
    let page = move || {
        let page = metrics.page().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
        ready(page.map(|page| ([(CONTENT_TYPE, OPEN_METRICS), (CONNECTION, "close")], page)))
    };
    let routes = axum::Router::new().route("/metrics", get(page));
    if let Err(error) = axum::serve(Bounded(Box::pin(incoming)), routes).await {
        tracing::error!(%error, "metrics are no longer served");
    }
}

impl axum::serve::Listener for Bounded {
    type Io = Connection;
    type Addr = ();

    async fn accept(&mut self) -> (Connection, ()) {
        loop {
            match self.0.next().await {
                Some(Ok(connection)) => return (connection, ()),
                _ => tokio::time::sleep(PAUSE_AFTER_ERROR).await,
            }
        }
    }

    fn local_addr(&self) -> io::Result<()> {
        Ok(())
    }
}
