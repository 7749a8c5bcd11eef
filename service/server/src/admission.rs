//! Decides which calls are taken on, and gets each to a worker.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use rakip_wire::Library;
use rakip_wire::cancellable::Cancel;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tonic::body::Body;

use crate::Limits;
use crate::failure::Failure;
use crate::methods::{Done, LARGE_BYTES, Method, Work};
use crate::pool::Pool;
use crate::protocol::response::Reply;
use crate::protocol::{Arriving, Dialect};
use crate::telemetry::Call;
use crate::transport::Peer;
use crate::unread::Unread;

/// Each lane holds this many bytes of requests at most, counting those that are still arriving.
const LANE_BYTES: usize = 32 << 20;
/// How long a request waits for stalled ones to give their room up.
const ROOM_WAIT: Duration = Duration::from_millis(100);

/// Large requests have a lane of their own, so that none holds up a small one.
pub(crate) struct Admission {
    library: Arc<Library>,
    ordinary: Lane,
    large: Lane,
}

struct Lane {
    pool: Pool,
    bytes: Arc<Semaphore>,
    /// Tells requests that have stalled on their way in that another needs their room.
    room_wanted: watch::Sender<()>,
    unread: Arc<Unread>,
    takes_large: bool,
}

/// A request, and the room that it takes in its lane.
struct Held {
    body: Vec<u8>,
    _room: OwnedSemaphorePermit,
}

/// Labels a call that is dropped while it still waits for a worker.
struct Unlabelled<'a> {
    library: &'a Library,
    method: &'static Method,
    body: &'a [u8],
    dialect: Dialect,
    call: &'a Call,
    is_waiting: bool,
}

impl Lane {
    async fn room_for(&self, bytes: usize) -> Option<OwnedSemaphorePermit> {
        let bytes = u32::try_from(bytes).ok()?;
        if self.pool.is_full() {
            return None;
        }
        if let Ok(room) = self.bytes.clone().try_acquire_many_owned(bytes) {
            return Some(room);
        }
        // Sending fails if no request has stalled, and then there is nothing to wait for.
        self.room_wanted.send(()).ok()?;
        tokio::time::timeout(ROOM_WAIT, self.bytes.clone().acquire_many_owned(bytes)).await.ok()?.ok()
    }
}

impl Admission {
    pub fn start(library: Library, limits: &Limits) -> io::Result<Self> {
        let lane = |pool, takes_large| Lane {
            pool,
            bytes: Arc::new(Semaphore::new(LANE_BYTES)),
            room_wanted: watch::Sender::new(()),
            unread: Arc::default(),
            takes_large,
        };
        Ok(Self {
            library: Arc::new(library),
            ordinary: lane(Pool::start("ordinary", limits.workers, limits.queue)?, false),
            large: lane(Pool::start("large", limits.large_workers, limits.large_queue)?, true),
        })
    }

    /// Each lane's name, and the calls that wait in it.
    pub fn queue_depths(&self) -> [(&'static str, usize); 2] {
        [("ordinary", self.ordinary.pool.depth()), ("large", self.large.pool.depth())]
    }

    /// The answer, in pieces. Dropping the future stops the work.
    pub async fn answer(
        &self,
        method: &'static Method,
        body: &mut Body,
        dialect: Dialect,
        call: &Call,
        peer: &Arc<Peer>,
    ) -> Result<Reply<Vec<Bytes>>, Failure> {
        let (mut lane, held) = patiently(self.receive(body, dialect)).await?;
        let held = Arc::new(held);
        loop {
            let mut unlabelled = Unlabelled {
                library: &self.library,
                method,
                body: &held.body,
                dialect,
                call,
                is_waiting: true,
            };
            let (library, held, takes_large) = (self.library.clone(), held.clone(), lane.takes_large);
            let (mut phases, labels) = (call.phases(), call.labels.clone());
            let job = move |wanted: &dyn Fn() -> bool| {
                phases.start();
                let (begin, unwanted) = (&mut |phase| phases.begin(phase), || !wanted());
                let cancel = Cancel::when(&unwanted);
                let mut work =
                    Work { library: &library, dialect, takes_large, begin, cancel, labels: &labels };
                method.answer(&held.body, &mut work)
            };
            let done = lane.pool.run(job).await;
            unlabelled.is_waiting = false;
            match done?? {
                Done::Answered(Reply { body, is_compressed }) => {
                    return Ok(Reply { body: lane.unread.hold(body, peer)?, is_compressed });
                }
                Done::Large => lane = &self.large,
            }
        }
    }

    /// Takes room in a lane before the body is held. One of unknown length is ordinary until it proves longer.
    async fn receive(&self, body: &mut Body, dialect: Dialect) -> Result<(&Lane, Held), Failure> {
        let mut arriving = Arriving::begin(body, dialect).await?;
        let mut bytes = arriving.length.unwrap_or(LARGE_BYTES);
        loop {
            let lane = if bytes > LARGE_BYTES { &self.large } else { &self.ordinary };
            let room = lane.room_for(bytes).await.ok_or(Failure::Overloaded)?;
            if arriving.finish(bytes, &lane.room_wanted).await? {
                return Ok((lane, Held { body: arriving.received, _room: room }));
            }
            match arriving.length {
                Some(_) => return Err(Failure::Framing),
                None if lane.takes_large => return Err(Failure::TooLarge(None)),
                None => bytes = Limits::MESSAGE_BYTES,
            }
        }
    }
}

impl Drop for Unlabelled<'_> {
    fn drop(&mut self) {
        let Self { library, method, body, dialect, call, is_waiting } = *self;
        let labels = &call.labels;
        // This decodes on an async thread, which only a small request may hold up.
        if is_waiting && call.is_reported() && labels.get().is_none() && body.len() <= LARGE_BYTES {
            // A call that is cancelled already is only labelled.
            let (begin, cancel) = (&mut |_| {}, Cancel::when(&|| true));
            let _ = method
                .answer(body, &mut Work { library, dialect, takes_large: false, begin, cancel, labels });
        }
    }
}

/// A caller that stalls in mid-request gives its room back.
async fn patiently<T>(receiving: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    tokio::time::timeout(crate::limits::PATIENCE, receiving).await.map_err(|_| Failure::Deadline)?
}
