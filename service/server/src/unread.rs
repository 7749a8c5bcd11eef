//! Bounds the memory of answers that their callers have yet to read.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use bytes::Bytes;

use crate::failure::Failure;
use crate::telemetry::Throttle;
use crate::transport::Peer;

/// It holds the largest answer that there is.
const ROOM_BYTES: usize = 64 << 20;
/// An answer is sent in pieces, so that a slow reader can be told from one that has stopped.
const PIECE_BYTES: usize = 64 << 10;

/// The unread answers of one lane.
#[derive(Default)]
pub(crate) struct Unread(Mutex<Ledger>);

#[derive(Default)]
struct Ledger {
    bytes: usize,
    /// By the id of the connection.
    shares: BTreeMap<u64, Share>,
}

struct Share {
    peer: Arc<Peer>,
    bytes: usize,
}

/// A response's body. It takes room until its last piece is dropped.
struct Answer {
    body: Vec<u8>,
    peer: Arc<Peer>,
    unread: Arc<Unread>,
}

/// The transport drops a piece once it has sent it.
struct Piece {
    answer: Arc<Answer>,
    range: Range<usize>,
}

impl Unread {
    /// Takes room for an answer to `peer`, and gives the pieces to send.
    pub fn hold(self: &Arc<Self>, body: Vec<u8>, peer: &Arc<Peer>) -> Result<Vec<Bytes>, Failure> {
        let length = body.len();
        self.ledger().add(length, peer)?;
        peer.begin_answer();
        let answer = Arc::new(Answer { body, peer: peer.clone(), unread: self.clone() });
        let mut pieces = Vec::new();
        for start in (0..length).step_by(PIECE_BYTES) {
            let range = start..length.min(start + PIECE_BYTES);
            pieces.push(Bytes::from_owner(Piece { answer: answer.clone(), range }));
        }
        Ok(pieces)
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ledger {
    fn add(&mut self, bytes: usize, peer: &Arc<Peer>) -> Result<(), Failure> {
        if self.bytes + bytes > ROOM_BYTES {
            self.make_room(bytes.min(ROOM_BYTES), peer)?;
        }
        self.bytes += bytes;
        self.shares.entry(peer.id).or_insert_with(|| Share { peer: peer.clone(), bytes: 0 }).bytes += bytes;
        Ok(())
    }

    /// Cuts connections that have stopped reading or that hold far more than `peer` would, the largest first.
    /// If there are none, it is `peer` that asks too much.
    fn make_room(&self, bytes: usize, peer: &Peer) -> Result<(), Failure> {
        static CUTS: Throttle = Throttle::new();
        let own = bytes + self.shares.get(&peer.id).map_or(0, |share| share.bytes);
        let is_to_blame = |share: &&Share| {
            share.peer.id != peer.id && (share.peer.has_stopped_reading() || share.bytes > 2 * own)
        };
        // A connection that has been cut is about to drop its answers.
        let open = || self.shares.values().filter(|share| !share.peer.is_cut());
        while open().map(|share| share.bytes).sum::<usize>() + bytes > ROOM_BYTES {
            let largest = open().filter(is_to_blame).max_by_key(|share| share.bytes);
            let blamed = &largest.ok_or(Failure::Overloaded)?.peer;
            blamed.cut();
            if let Some(count) = CUTS.due(Instant::now()) {
                tracing::warn!(count, peer = %blamed.address, "a connection left its answers unread, so it is cut");
            }
        }
        Ok(())
    }

    fn remove(&mut self, bytes: usize, peer: &Peer) {
        self.bytes -= bytes;
        if let Some(share) = self.shares.get_mut(&peer.id) {
            share.bytes -= bytes;
            if share.bytes == 0 {
                self.shares.remove(&peer.id);
            }
        }
    }
}

impl Drop for Answer {
    fn drop(&mut self) {
        self.unread.ledger().remove(self.body.len(), &self.peer);
        self.peer.end_answer();
    }
}

impl AsRef<[u8]> for Piece {
    fn as_ref(&self) -> &[u8] {
        &self.answer.body[self.range.clone()]
    }
}

impl Drop for Piece {
    fn drop(&mut self) {
        self.answer.peer.note_reading();
    }
}
