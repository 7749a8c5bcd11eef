//! The HTTP endpoint that Prometheus scrapes.

use std::future::ready;
use std::sync::Arc;

use axum::routing::get;
use http::StatusCode;
use http::header::CONTENT_TYPE;
use hyper::server::conn::http1;
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::metrics::Metrics;
use crate::transport::Places;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
/// Sockets are few and short-lived, so that this port cannot use up the descriptors of the other.
const CONNECTIONS: usize = 24;
const SPARE_CONNECTIONS: usize = 8;

pub(super) async fn serve(listener: TcpListener, metrics: Arc<Metrics>) {
    let page = move || {
        let page = metrics.page().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
        ready(page.map(|page| ([(CONTENT_TYPE, OPEN_METRICS)], page)))
    };
    let routes = TowerToHyperService::new(axum::Router::new().route("/metrics", get(page)));
    let places = Places::new(CONNECTIONS, SPARE_CONNECTIONS);
    let mut connections = JoinSet::new();
    loop {
        let (socket, place) = places.accept(&listener).await;
        let serving =
            http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(socket), routes.clone());
        connections.spawn(async move {
            let place = place;
            tokio::select! {
                _ = timeout(crate::limits::PATIENCE, serving) => {}
                () = place.peer.until_cut() => {}
            }
        });
        // Forget those that have ended.
        while connections.try_join_next().is_some() {}
    }
}
