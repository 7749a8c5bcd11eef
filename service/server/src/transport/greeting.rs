//! The start of a connection: the TLS handshake, and the bytes with which every HTTP/2 client opens.

use std::io;
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::sleep;
use tokio_rustls::TlsAcceptor;

use super::Peer;
use crate::limits::BRIEF_WAIT;
use crate::telemetry::Throttle;

const TIMEOUT: Duration = Duration::from_secs(5);
const HTTP2_PREFACE: &[u8; 24] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";

/// A socket, with or without TLS.
pub(super) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

/// The stream to speak HTTP/2 on. Nothing if the peer left, stayed silent or failed its handshake.
pub(super) async fn greet<'a>(
    socket: &'a mut TcpStream,
    tls: Option<TlsAcceptor>,
    peer: &Peer,
) -> Option<Box<dyn Stream + 'a>> {
    static FAILURES: Throttle = Throttle::new();
    static TIMEOUTS: Throttle = Throttle::new();
    let hurried = async {
        peer.until_asked_to_leave().await;
        sleep(BRIEF_WAIT).await;
    };
    tokio::select! {
        // A server that was itself held up must not blame the peer, so what has arrived comes first.
        biased;
        greeted = handshake(socket, tls) => match greeted {
            Ok(stream) => return stream,
            Err(error) => {
                if let Some(count) = FAILURES.due(Instant::now()) {
                    tracing::warn!(count, peer = %peer.address, %error, "a handshake failed");
                }
            }
        },
        () = sleep(TIMEOUT) => {
            if let Some(count) = TIMEOUTS.due(Instant::now()) {
                tracing::warn!(count, peer = %peer.address, "a handshake timed out");
            }
        }
        () = hurried => {}
    }
    None
}

async fn handshake(
    socket: &mut TcpStream,
    tls: Option<TlsAcceptor>,
) -> io::Result<Option<Box<dyn Stream + '_>>> {
    // Balancers check a port by connecting and leaving, which is no failure.
    if socket.peek(&mut [0]).await.unwrap_or(0) == 0 {
        return Ok(None);
    }
    match tls {
        Some(tls) => expect_http2(tls.accept(socket).await?).await,
        None => expect_http2(socket).await,
    }
}

async fn expect_http2<'a>(mut stream: impl Stream + 'a) -> io::Result<Option<Box<dyn Stream + 'a>>> {
    let mut opening = [0; HTTP2_PREFACE.len()];
    stream.read_exact(&mut opening).await?;
    if opening != *HTTP2_PREFACE {
        return Err(io::Error::other("the client speaks something other than HTTP/2, such as HTTP/1 or TLS"));
    }
    // hyper expects to read those bytes itself.
    let (reader, writer) = tokio::io::split(stream);
    Ok(Some(Box::new(tokio::io::join(HTTP2_PREFACE.chain(reader), writer))))
}
