//! The start of a connection: the TLS handshake, and the first bytes, which tell HTTP/2 from HTTP/1.

use std::io::{self, Cursor};
use std::time::{Duration, Instant};

use http::Version;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};
use tokio::net::TcpStream;
use tokio::time::sleep;
use tokio_rustls::TlsAcceptor;

use super::Peer;
use crate::limits::BRIEF_WAIT;
use crate::telemetry::Throttle;

pub(super) const TIMEOUT: Duration = Duration::from_secs(5);
const HTTP2_PREFACE: &[u8; 24] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";

/// A socket, with or without TLS.
pub(super) trait Stream: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Stream for T {}

type Greeted<'a> = (Version, Box<dyn Stream + 'a>);

/// The version of HTTP, and the stream to speak it on. Nothing if the peer left, stayed silent or failed its handshake.
pub(super) async fn greet<'a>(
    socket: &'a mut TcpStream,
    tls: Option<TlsAcceptor>,
    peer: &Peer,
) -> Option<Greeted<'a>> {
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

async fn handshake(socket: &mut TcpStream, tls: Option<TlsAcceptor>) -> io::Result<Option<Greeted<'_>>> {
    // Balancers check a port by connecting and leaving, which is no failure.
    if socket.peek(&mut [0]).await.unwrap_or(0) == 0 {
        return Ok(None);
    }
    match tls {
        Some(tls) => expect_http(tls.accept(socket).await?).await,
        None => expect_http(socket).await,
    }
}

async fn expect_http<'a>(mut stream: impl Stream + 'a) -> io::Result<Option<Greeted<'a>>> {
    let (mut opening, mut length) = ([0; HTTP2_PREFACE.len()], 0);
    while length < opening.len() && HTTP2_PREFACE.starts_with(&opening[..length]) {
        match stream.read(&mut opening[length..]).await? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            more => length += more,
        }
    }
    // A request of HTTP/1 begins with its method.
    if !opening[0].is_ascii_uppercase() {
        return Err(io::Error::other("the client speaks something other than HTTP, such as TLS"));
    }
    let version = if opening == *HTTP2_PREFACE { Version::HTTP_2 } else { Version::HTTP_11 };
    // hyper expects to read those bytes itself.
    let (reader, writer) = tokio::io::split(stream);
    let reader = Cursor::new(opening[..length].to_vec()).chain(reader);
    Ok(Some((version, Box::new(tokio::io::join(reader, writer)))))
}
