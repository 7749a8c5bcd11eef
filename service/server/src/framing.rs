//! The frame around a unary gRPC message. It is read here, and not by tonic's codec, so that a call can be
//! refused by its stated length before its body is held, and be decoded on a worker.

use std::future::ready;
use std::time::Duration;

use bytes::Bytes;
use http::header::CONTENT_TYPE;
use http::{HeaderMap, HeaderValue, Response};
use http_body_util::{BodyExt, Full};
use prost::Message;
use tonic::body::Body;

use crate::Limits;
use crate::failure::Failure;

/// A compression flag, and the message's length.
const PREFIX_BYTES: usize = 5;

/// A request whose length is known, and whose rest may still be on its way.
pub(crate) struct Arriving {
    body: Body,
    received: Vec<u8>,
    pub length: usize,
}

/// A whole request.
pub(crate) struct Arrived(Vec<u8>);

impl Arriving {
    pub async fn begin(body: Body) -> Result<Self, Failure> {
        let mut arriving = Self { body, received: Vec::new(), length: 0 };
        arriving.receive(PREFIX_BYTES).await?;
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

    pub async fn finish(mut self) -> Result<Arrived, Failure> {
        let whole = PREFIX_BYTES + self.length;
        self.received.reserve_exact(whole.saturating_sub(self.received.len()));
        self.receive(whole + 1).await?;
        if self.received.len() == whole { Ok(Arrived(self.received)) } else { Err(Failure::Framing) }
    }

    /// Reads until it has `wanted` bytes or the body ends.
    async fn receive(&mut self, wanted: usize) -> Result<(), Failure> {
        while self.received.len() < wanted
            && let Some(frame) = self.body.frame().await
        {
            let frame = frame.map_err(|_| Failure::Cancelled)?;
            self.received.extend_from_slice(frame.data_ref().map_or(&[], |data| data));
        }
        Ok(())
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

pub(crate) fn respond(framed: Bytes) -> Response<Body> {
    let mut trailers = HeaderMap::new();
    trailers.insert(tonic::Status::GRPC_STATUS, HeaderValue::from_static("0"));
    let body = Full::new(framed).with_trailers(ready(Some(Ok(trailers))));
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
