//! Receives a request's body, without looking inside its message.

use std::time::Duration;

use bytes::Bytes;
use http_body_util::BodyExt;
use hyper::body::Body as _;
use tokio::sync::watch;
use tonic::body::Body;

use super::dialect::{Compression, Dialect, PREFIX_BYTES, Protocol};
use crate::Limits;
use crate::failure::Failure;

/// A request that brings nothing for this long has stalled.
const STALL: Duration = Duration::from_secs(1);
/// The most of a refused request that is read and thrown away.
const DISCARD_BYTES: usize = 16 * Limits::MESSAGE_BYTES;

/// A request whose rest may still be on its way.
pub(crate) struct Arriving<'a> {
    body: &'a mut Body,
    pub received: Vec<u8>,
    /// Those of its frame's prefix, which no limit counts.
    prefix_bytes: usize,
    /// That of the message, unless it comes in chunks with no stated length.
    pub length: Option<usize>,
}

impl<'a> Arriving<'a> {
    /// Waits only until the length is known.
    pub async fn begin(body: &'a mut Body, dialect: Dialect) -> Result<Self, Failure> {
        let length = body.size_hint().exact().map(|length| usize::try_from(length).unwrap_or(usize::MAX));
        let mut arriving = Self { body, received: Vec::new(), prefix_bytes: 0, length };
        if !matches!(dialect.protocol, Protocol::Connect | Protocol::GrpcWebText) {
            while arriving.received.len() < PREFIX_BYTES && arriving.receive_frame().await? {}
            let Some(&[flags, ref length @ ..]) = arriving.received.first_chunk::<PREFIX_BYTES>() else {
                return Err(Failure::Framing);
            };
            if flags == 1 && dialect.compression != Compression::Gzip {
                return Err(Failure::Compressed);
            }
            (arriving.prefix_bytes, arriving.length) =
                (PREFIX_BYTES, Some(u32::from_be_bytes(*length) as usize));
        }
        if arriving.length > Some(Limits::MESSAGE_BYTES) {
            return Err(Failure::TooLarge(arriving.length));
        }
        Ok(arriving)
    }

    /// Receives the rest. Gives false, and stops, if the message proves longer than `room`.
    ///
    /// While it is stalled it listens to `room_wanted`, and gives up if that is sent.
    pub async fn finish(&mut self, room: usize, room_wanted: &watch::Sender<()>) -> Result<bool, Failure> {
        let most = self.prefix_bytes + room;
        self.received.reserve_exact(most.saturating_sub(self.received.len()));
        while self.received.len() <= most {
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
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// False if the body has ended.
    async fn receive_frame(&mut self) -> Result<bool, Failure> {
        let Some(frame) = self.body.frame().await else { return Ok(false) };
        let frame = frame.map_err(|_| Failure::Cancelled)?;
        self.received.extend_from_slice(frame.data_ref().map_or(&[], |data| data));
        Ok(true)
    }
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
