//! Accepted sockets: bounded in number, and cut when their time is up.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::sleep;
use tokio_stream::{Stream, StreamExt};
use tonic::transport::server::{Connected, TcpIncoming};

use crate::Limits;
use crate::telemetry::Throttle;

/// A socket that fails once `cut` has resolved.
///
/// tonic 0.14 has a grace of its own, but with one set it never tells a client to go away, and cuts its calls instead.
pub(crate) struct Connection {
    socket: TcpStream,
    cut: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
    _place: OwnedSemaphorePermit,
}

/// The connections, and a way to count those that are open. Every one is cut when the sender of `alive` is dropped.
pub(crate) fn accept(
    listener: TcpListener,
    limits: &Limits,
    alive: watch::Receiver<()>,
) -> (impl Stream<Item = io::Result<Connection>> + use<>, impl Fn() -> usize + use<>) {
    let places = Arc::new(Semaphore::new(limits.connections.get().min(Semaphore::MAX_PERMITS)));
    let (most, free) = (places.available_permits(), places.clone());
    let lifetime = limits.connection_age.saturating_add(limits.connection_grace);
    // tonic leaves the sockets of a caller's listener alone, and without this each call may wait 40 ms.
    let incoming = TcpIncoming::from(listener).with_nodelay(Some(true)).then(pause_after_failure).filter_map(
        move |accepted| {
            let place = places.clone().try_acquire_owned().inspect_err(|_| note_refusal()).ok()?;
            let (expiry, mut alive) = (sleep(lifetime), alive.clone());
            let cut = async move {
                tokio::select! {
                    () = expiry => {}
                    _ = alive.changed() => {}
                }
            };
            Some(accepted.map(|socket| Connection { socket, cut: Some(Box::pin(cut)), _place: place }))
        },
    );
    (Box::pin(incoming), move || most - free.available_permits())
}

/// Out of file descriptors, accepting fails again at once, and would spin.
async fn pause_after_failure(accepted: io::Result<TcpStream>) -> io::Result<TcpStream> {
    static FAILURES: Throttle = Throttle::new();
    if let Err(error) = &accepted {
        if let Some(count) = FAILURES.due(std::time::Instant::now()) {
            tracing::warn!(count, %error, "cannot accept a connection");
        }
        sleep(std::time::Duration::from_millis(50)).await;
    }
    accepted
}

fn note_refusal() {
    static REFUSALS: Throttle = Throttle::new();
    if let Some(count) = REFUSALS.due(std::time::Instant::now()) {
        tracing::warn!(count, "too many connections, so new ones are closed");
    }
}

impl Connection {
    /// Only a socket that has to wait looks at the time, which keeps it off the path of every call.
    fn unless_cut<T>(
        &mut self,
        context: &mut Context<'_>,
        io: impl FnOnce(Pin<&mut TcpStream>, &mut Context<'_>) -> Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        if let Some(cut) = &mut self.cut {
            let done = io(Pin::new(&mut self.socket), context);
            if done.is_ready() || cut.as_mut().poll(context).is_pending() {
                return done;
            }
        }
        self.cut = None;
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.unless_cut(context, |socket, context| socket.poll_read(context, buffer))
    }
}

impl AsyncWrite for Connection {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.unless_cut(context, |socket, context| socket.poll_write(context, bytes))
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[io::IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        self.unless_cut(context, |socket, context| socket.poll_write_vectored(context, slices))
    }

    fn is_write_vectored(&self) -> bool {
        self.socket.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}

impl Connected for Connection {
    type ConnectInfo = ();

    fn connect_info(&self) {}
}
