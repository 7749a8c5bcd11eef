//! Bounds the open connections, in a way that idle ones cannot keep a new one out.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::Peer;
use crate::telemetry::Throttle;

/// Out of file descriptors, accepting fails again at once, and would spin.
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);

/// The connections of one listener.
pub(crate) struct Places {
    limit: usize,
    /// One permit for each socket, the spare ones included.
    sockets: Arc<Semaphore>,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    next_id: u64,
    /// Those within the limit.
    regular: BTreeMap<u64, Arc<Peer>>,
    /// Those that gave their place up and are closing, and those that came when every other was busy.
    spare: BTreeMap<u64, Arc<Peer>>,
}

/// A connection's place, which is free again once this is dropped.
pub(crate) struct Place {
    pub peer: Arc<Peer>,
    places: Arc<Places>,
    _socket: OwnedSemaphorePermit,
}

impl Places {
    /// At most `limit + spare` sockets are ever open.
    pub fn new(limit: usize, spare: usize) -> Arc<Self> {
        let sockets = Semaphore::new(limit.saturating_add(spare).min(Semaphore::MAX_PERMITS));
        Arc::new(Self { limit, sockets: Arc::new(sockets), table: Mutex::default() })
    }

    /// The next connection that there is a place for.
    pub async fn accept(self: &Arc<Self>, listener: &TcpListener) -> (TcpStream, Place) {
        static FAILURES: Throttle = Throttle::new();
        loop {
            match listener.accept().await {
                Ok((socket, address)) => {
                    if let Some(permit) = self.socket_permit().await {
                        // Without this each call may wait 40 ms. It fails only on a socket that is already dead.
                        let _ = socket.set_nodelay(true);
                        let peer = self.enter(address);
                        return (socket, Place { peer, places: self.clone(), _socket: permit });
                    }
                    warn_of_refusal();
                }
                Err(error) => {
                    if let Some(count) = FAILURES.due(Instant::now()) {
                        tracing::warn!(count, %error, "cannot accept a connection");
                    }
                    tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                }
            }
        }
    }

    pub fn open(&self) -> usize {
        let table = self.table();
        table.regular.len() + table.spare.len()
    }

    pub fn ask_all_to_leave(&self) {
        let table = self.table();
        for peer in table.regular.values().chain(table.spare.values()) {
            peer.ask_to_leave();
        }
    }

    /// With no socket left, a spare connection is cut to free one.
    async fn socket_permit(&self) -> Option<OwnedSemaphorePermit> {
        if let Ok(permit) = self.sockets.clone().try_acquire_owned() {
            return Some(permit);
        }
        least_needed(&self.table().spare)?.cut();
        self.sockets.clone().acquire_owned().await.ok()
    }

    fn enter(&self, address: SocketAddr) -> Arc<Peer> {
        let mut table = self.table();
        if table.regular.len() >= self.limit {
            table.free_a_place();
        }
        let is_over_limit = table.regular.len() >= self.limit;
        let peer = Arc::new(Peer::new(table.next_id, address, is_over_limit));
        table.next_id += 1;
        if is_over_limit {
            warn_of_refusal();
            table.spare.insert(peer.id, peer.clone());
        } else {
            table.regular.insert(peer.id, peer.clone());
        }
        peer
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Table {
    /// Does nothing if every connection is busy.
    fn free_a_place(&mut self) {
        static EVICTIONS: Throttle = Throttle::new();
        let Some(peer) = least_needed(&self.regular) else { return };
        if peer.has_stopped_reading() {
            peer.cut();
        } else {
            peer.ask_to_leave();
        }
        self.regular.remove(&peer.id);
        self.spare.insert(peer.id, peer);
        if let Some(count) = EVICTIONS.due(Instant::now()) {
            tracing::warn!(count, "too many connections, so idle ones are closed");
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut table = self.places.table();
        table.regular.remove(&self.peer.id);
        table.spare.remove(&self.peer.id);
    }
}

/// The one that has been idle longest, or else one that has stopped reading.
fn least_needed(peers: &BTreeMap<u64, Arc<Peer>>) -> Option<Arc<Peer>> {
    let idle = peers.values().filter(|peer| peer.is_idle()).min_by_key(|peer| peer.last_active());
    idle.or_else(|| peers.values().find(|peer| peer.has_stopped_reading())).cloned()
}

fn warn_of_refusal() {
    static REFUSALS: Throttle = Throttle::new();
    if let Some(count) = REFUSALS.due(Instant::now()) {
        tracing::warn!(count, "too many busy connections, so new ones are refused");
    }
}
