//! The frame around a unary gRPC message. It is read here, and not by tonic's codec, so that a call can be
//! refused by its stated length before its body is held, and be decoded on a worker.

use std::convert::Infallible;
use std::time::Duration;

use bytes::Bytes;
use http::header::CONTENT_TYPE;
use http::{HeaderMap, HeaderValue, Response};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::Frame;
use prost::Message;
use tokio::sync::watch;
use tonic::body::Body;

use crate::Limits;
use crate::failure::Failure;

/// A compression flag, and the message's length.
const PREFIX_BYTES: usize = 5;
/// A request that brings nothing for this long has stalled.
const STALL: Duration = Duration::from_secs(1);
/// The most of a refused request that is read and thrown away.
const DISCARD_BYTES: usize = 16 * Limits::MESSAGE_BYTES;

/// A request whose length is known, and whose rest may still be on its way.
pub(crate) struct Arriving<'a> {
    body: &'a mut Body,
    received: Vec<u8>,
    pub length: usize,
}

/// A whole request.
pub(crate) struct Arrived(Vec<u8>);

impl<'a> Arriving<'a> {
    pub async fn begin(body: &'a mut Body) -> Result<Self, Failure> {
        let mut arriving = Self { body, received: Vec::new(), length: 0 };
        while arriving.received.len() < PREFIX_BYTES && arriving.receive_frame().await? {}
        let Some(&[compressed, ref length @ ..]) = arriving.received.first_chunk::<PREFIX_BYTES>() else {
            return Err(Failure::Framing);
        };
        match (compressed, u32::from_be_bytes(*length) as usize) {
            (0, length @ ..=Limits::MESSAGE_BYTES) => Ok(Self { length, ..arriving }),
            (0, length) => Err(Failure::TooLarge(length)),
            (1, _) => Err(Failure::Compressed),
            _ => Err(Failure::Framing),
        }
    }

    /// While it is stalled it listens to `room_wanted`, and gives up if that is sent.
    pub async fn finish(mut self, room_wanted: &watch::Sender<()>) -> Result<Arrived, Failure> {
        let whole = PREFIX_BYTES + self.length;
        self.received.reserve_exact(whole.saturating_sub(self.received.len()));
        while self.received.len() <= whole {
            let in_the_way = async {
                tokio::time::sleep(STALL).await;
                room_wanted.subscribe().changed().await
            };
            let has_more = tokio::select! {
                biased;
                has_more = self.receive_frame() => has_more?,
                _ = in_the_way => return Err(Failure::Overloaded),
            };
            if !has_more {
                break;
            }
        }
        if self.received.len() == whole { Ok(Arrived(self.received)) } else { Err(Failure::Framing) }
    }

    /// False if the body has ended.
    async fn receive_frame(&mut self) -> Result<bool, Failure> {
        let Some(frame) = self.body.frame().await else { return Ok(false) };
        let frame = frame.map_err(|_| Failure::Cancelled)?;
        self.received.extend_from_slice(frame.data_ref().map_or(&[], |data| data));
        Ok(true)
    }
}

impl Arrived {
    pub fn message(&self) -> &[u8] {
        &self.0[PREFIX_BYTES..]
    }
}

pub(crate) fn frame(message: &impl Message) -> Vec<u8> {
    let length = message.encoded_len();
    let mut framed = Vec::with_capacity(PREFIX_BYTES + length);
    framed.push(0);
    framed.extend((length as u32).to_be_bytes());
    message.encode_raw(&mut framed);
    framed
}

/// Reads the rest of a refused request and throws it away, for `allowed` at most.
///
/// To answer while the caller is still sending resets the stream, and a proxy may then pass on the reset in place
/// of the status.
pub(crate) async fn discard(body: &mut Body, allowed: Duration) {
    let discarding = async {
        let mut bytes = 0;
        while bytes < DISCARD_BYTES
            && let Ok(Some(Ok(frame))) = tokio::time::timeout(STALL, body.frame()).await
        {
            bytes += frame.data_ref().map_or(0, Bytes::len);
        }
    };
    let _ = tokio::time::timeout(allowed.min(crate::limits::PATIENCE), discarding).await;
}

/// The body is a stream, so that hyper sends no `content-length`. A proxy that turns the answer into gRPC-Web
/// appends the trailers to the body, and with a stated length they would be cut off.
pub(crate) fn respond(pieces: Vec<Bytes>) -> Response<Body> {
    let mut trailers = HeaderMap::new();
    trailers.insert(tonic::Status::GRPC_STATUS, HeaderValue::from_static("0"));
    let frames = pieces.into_iter().map(Frame::data).chain([Frame::trailers(trailers)]);
    let body = StreamBody::new(tokio_stream::iter(frames.map(Ok::<_, Infallible>)));
    let mut response = Response::new(Body::new(body));
    response.headers_mut().insert(CONTENT_TYPE, tonic::metadata::GRPC_CONTENT_TYPE);
    response
}

/// The caller's `grpc-timeout`: up to eight digits, and a unit.
pub(crate) fn timeout(headers: &HeaderMap) -> Option<Duration> {
    let text = headers.get("grpc-timeout")?.to_str().ok()?;
    let (digits, unit) = text.split_at_checked(text.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(3_600),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    unit.checked_mul(digits.parse().ok()?)
}
