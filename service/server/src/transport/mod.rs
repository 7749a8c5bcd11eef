//! Connections, from the listener to their close.
//!
//! tonic's own transport cannot time a silent connection out, change its certificate or close without losing
//! answers, so connections are driven here, with hyper and rustls.

mod connection;
mod greeting;
mod linger;
mod peer;
mod places;

use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::task::JoinSet;

use crate::Limits;
use crate::gateway::Gateway;
pub(crate) use peer::Peer;
pub(crate) use places::Places;

/// Serves until `closing` resolves and every connection has ended. Dropping the future cuts them all.
pub(crate) async fn serve(
    listener: TcpListener,
    places: Arc<Places>,
    gateway: Gateway,
    limits: Limits,
    closing: impl Future<Output = ()>,
) {
    let gateway = Arc::new(gateway);
    let mut connections = JoinSet::new();
    let accepting = async {
        loop {
            let (socket, place) = places.accept(&listener).await;
            connections.spawn(connection::serve(socket, place, gateway.clone(), limits.clone()));
            // Forget those that have ended.
            while connections.try_join_next().is_some() {}
        }
    };
    tokio::select! {
        () = accepting => {}
        () = closing => {}
    }
    drop(listener);
    places.ask_all_to_leave();
    while connections.join_next().await.is_some() {}
}
