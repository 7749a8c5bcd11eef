//! The life of one connection: it is greeted, served, told to go away, and closed.

use std::convert::Infallible;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use http::Version;
use hyper::server::conn::{http1, http2};
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::io::InspectReader;
use tonic::body::Body;

use super::greeting::{self, Stream, greet};
use super::places::Place;
use super::{Peer, linger};
use crate::Limits;
use crate::gateway::Gateway;
use crate::limits::BRIEF_WAIT;

/// A connection past the limit lives long enough for a health check. Its client then tries for a place again.
const AGE_OVER_LIMIT: Duration = Duration::from_secs(2);
/// The most that an HTTP/1 connection buffers, and so the longest head of a request.
const HTTP1_BUFFER_BYTES: usize = 64 << 10;

/// How far an HTTP/1 connection is with a request.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Idle,
    Head,
    Call,
}

pub(super) async fn serve(mut socket: TcpStream, place: Place, gateway: Arc<Gateway>, limits: Limits) {
    let peer = &place.peer;
    let life = async move {
        match greet(&mut socket, gateway.security.tls(), peer).await {
            Some((Version::HTTP_2, stream)) => serve_http2(stream, peer.clone(), gateway, &limits).await,
            Some((_, stream)) => serve_http1(stream, peer.clone(), gateway, &limits).await,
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
    let connection = settings(limits).serve_connection(TokioIo::new(stream), service);
    // This sends GOAWAY. The connection ends once the peer has acknowledged that and its streams are done.
    until_retired(connection, |connection| connection.graceful_shutdown(), &peer, limits).await;
}

async fn serve_http1(stream: Box<dyn Stream + '_>, peer: Arc<Peer>, gateway: Arc<Gateway>, limits: &Limits) {
    let stage = &watch::Sender::new(Stage::Idle);
    let stream = InspectReader::new(stream, |bytes| {
        if !bytes.is_empty() && *stage.borrow() == Stage::Idle {
            stage.send_replace(Stage::Head);
        }
    });
    let service = service_fn(|request: http::Request<hyper::body::Incoming>| {
        stage.send_replace(Stage::Call);
        let response = gateway.clone().respond(request.map(Body::new), peer.clone());
        async {
            let response = response.await;
            stage.send_replace(Stage::Idle);
            Ok::<_, Infallible>(response)
        }
    });
    // hyper's own timer for a head would also close idle connections, which balancers expect to stay.
    let mut settings = http1::Builder::new();
    settings.header_read_timeout(None).max_buf_size(HTTP1_BUFFER_BYTES);
    let connection = settings.serve_connection(TokioIo::new(stream), service);
    tokio::select! {
        () = until_retired(connection, |connection| connection.graceful_shutdown(), &peer, limits) => {}
        () = until_a_head_is_slow(stage.subscribe()) => peer.cut(),
    }
}

async fn until_a_head_is_slow(mut stage: watch::Receiver<Stage>) {
    while stage.wait_for(|&stage| stage == Stage::Head).await.is_ok() {
        if timeout(greeting::TIMEOUT, stage.changed()).await.is_err() {
            return;
        }
    }
}

/// Drives a connection until it ends, and calls `retire` once it is old or is asked to leave.
async fn until_retired<C: Future>(
    connection: C,
    retire: impl FnOnce(Pin<&mut C>),
    peer: &Peer,
    limits: &Limits,
) {
    let mut connection = pin!(connection);
    let age = if peer.is_over_limit { AGE_OVER_LIMIT } else { jittered(limits.connection_age) };
    let end_of_grace = sleep(age.saturating_add(limits.connection_grace));

    tokio::select! {
        _ = &mut connection => return,
        () = sleep(age) => {}
        () = peer.until_asked_to_leave() => {}
    }
    retire(connection.as_mut());
    tokio::select! {
        _ = connection => {}
        () = end_of_grace => {}
        () = until_not_worth_waiting_for(peer) => {}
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
