//! The life of one connection: it is greeted, served, told to go away, and closed.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http2;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::time::sleep;
use tonic::body::Body;

use super::greeting::{Stream, greet};
use super::places::Place;
use super::{Peer, linger};
use crate::Limits;
use crate::gateway::Gateway;
use crate::limits::BRIEF_WAIT;

/// A connection past the limit lives long enough for a health check. Its client then tries for a place again.
const AGE_OVER_LIMIT: Duration = Duration::from_secs(2);

pub(super) async fn serve(mut socket: TcpStream, place: Place, gateway: Arc<Gateway>, limits: Limits) {
    let peer = &place.peer;
    let life = async move {
        match greet(&mut socket, gateway.security.tls(), peer).await {
            Some(stream) => serve_http2(stream, peer.clone(), gateway, &limits).await,
            // It has no answers to wait for, only perhaps a TLS alert to read.
            None => peer.ask_to_leave(),
        }
        linger::close(socket, peer).await;
    };
    tokio::select! {
        () = life => {}
        () = peer.until_cut() => {}
    }
}

async fn serve_http2(stream: Box<dyn Stream + '_>, peer: Arc<Peer>, gateway: Arc<Gateway>, limits: &Limits) {
    let caller = peer.clone();
    let service = service_fn(move |request: http::Request<hyper::body::Incoming>| {
        let response = gateway.clone().respond(request.map(Body::new), caller.clone());
        async { Ok::<_, Infallible>(response.await) }
    });
    let mut connection = pin!(settings(limits).serve_connection(TokioIo::new(stream), service));
    let age = if peer.is_over_limit { AGE_OVER_LIMIT } else { jittered(limits.connection_age) };
    let end_of_grace = sleep(age.saturating_add(limits.connection_grace));

    tokio::select! {
        _ = &mut connection => return,
        () = sleep(age) => {}
        () = peer.until_asked_to_leave() => {}
    }
    // This sends GOAWAY. The connection ends once the peer has acknowledged that and its streams are done.
    connection.as_mut().graceful_shutdown();
    tokio::select! {
        _ = connection => {}
        () = end_of_grace => {}
        () = until_not_worth_waiting_for(&peer) => {}
    }
}

fn settings(limits: &Limits) -> http2::Builder<TokioExecutor> {
    let mut settings = http2::Builder::new(TokioExecutor::new());
    settings
        .timer(TokioTimer::new())
        .max_concurrent_streams(limits.streams)
        // Under overload many callers give up at once, which is no reason to close their connection.
        .max_pending_accept_reset_streams(limits.streams as usize)
        .keep_alive_interval(limits.keepalive)
        .keep_alive_timeout(limits.keepalive);
    settings
}

/// A peer with no call in flight must not hold up a shutdown by ignoring GOAWAY, or by keeping a stream open.
async fn until_not_worth_waiting_for(peer: &Peer) {
    peer.until_asked_to_leave().await;
    loop {
        sleep(BRIEF_WAIT).await;
        if peer.is_idle() && peer.last_active().elapsed() >= BRIEF_WAIT {
            return;
        }
    }
}

/// Within a tenth of `age`, so that connections that were made together are not all made again together.
fn jittered(age: Duration) -> Duration {
    (age / 1_000).saturating_mul(fastrand::u32(900..=1_100))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ages_spread_over_a_tenth_either_way() {
        fastrand::seed(1);
        let ages: Vec<_> = (0..5_000).map(|_| jittered(Duration::from_secs(100)).as_secs()).collect();
        assert_eq!((ages.iter().min(), ages.iter().max()), (Some(&90), Some(&110)));
        assert!(jittered(Duration::MAX) > Duration::MAX / 2);
    }
}
