//! Decides which calls are taken on, and gets each to a worker.

use std::io;
use std::sync::Arc;

use bytes::Bytes;
use rakip_wire::Library;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tonic::body::Body;

use crate::Limits;
use crate::failure::Failure;
use crate::framing::{Arrived, Arriving};
use crate::methods::{Done, Labels, Method, Work};
use crate::pool::Pool;
use crate::telemetry::Call;

/// A request that is longer as sent is large, whatever it holds.
const LARGE_BYTES: usize = 64 << 10;
/// Each lane holds this many bytes of requests at most, counting those that are still arriving.
const LANE_BYTES: usize = 32 << 20;

/// Answers that their callers have yet to read may take this much. It holds the largest that there is.
const ANSWER_BYTES: usize = 64 << 20;

/// Large requests have a lane of their own, so that none holds up a small one.
pub(crate) struct Admission {
    library: Arc<Library>,
    ordinary: Lane,
    large: Lane,
}

struct Lane {
    pool: Pool,
    bytes: Arc<Semaphore>,
    answer_bytes: Arc<Semaphore>,
    takes_large: bool,
}

/// A request, and the room that it takes in its lane.
struct Held {
    request: Arrived,
    _room: OwnedSemaphorePermit,
}

/// A framed response, and the room that it takes until it is sent.
struct Answer {
    framed: Vec<u8>,
    _room: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Answer {
    fn as_ref(&self) -> &[u8] {
        &self.framed
    }
}

impl Lane {
    fn hold(&self, framed: Vec<u8>) -> Result<Bytes, Failure> {
        let room = self.answer_bytes.clone().try_acquire_many_owned(framed.len().min(ANSWER_BYTES) as u32);
        Ok(Bytes::from_owner(Answer { framed, _room: room.map_err(|_| Failure::Overloaded)? }))
    }
}

impl Admission {
    pub fn start(library: Library, limits: &Limits) -> io::Result<Self> {
        let lane = |pool, takes_large| Lane {
            pool,
            bytes: Arc::new(Semaphore::new(LANE_BYTES)),
            answer_bytes: Arc::new(Semaphore::new(ANSWER_BYTES)),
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

    /// The framed response. Dropping the future stops the work.
    pub async fn answer(
        &self,
        method: &'static Method,
        body: Body,
        call: &mut Call,
    ) -> Result<Bytes, Failure> {
        let arriving = patiently(Arriving::begin(body)).await?;
        let mut lane = if arriving.length > LARGE_BYTES { &self.large } else { &self.ordinary };
        let room = lane.bytes.clone().try_acquire_many_owned(arriving.length as u32).ok();
        let room = room.filter(|_| !lane.pool.is_full()).ok_or(Failure::Overloaded)?;
        let held = Arc::new(Held { request: patiently(arriving.finish()).await?, _room: room });
        loop {
            let (library, held, takes_large) = (self.library.clone(), held.clone(), lane.takes_large);
            let mut phases = call.phases();
            let job = move |wanted: &dyn Fn() -> bool| {
                phases.start();
                let begin = &mut |phase| {
                    phases.begin(phase);
                    wanted()
                };
                let mut work = Work { library: &library, takes_large, begin, labels: Labels::default() };
                ((method.run)(held.request.message(), &mut work), work.labels)
            };
            let done;
            (done, call.labels) = lane.pool.run(job).await?;
            match done? {
                Done::Answered(response) => return lane.hold(response),
                Done::Large => lane = &self.large,
            }
        }
    }
}

/// A caller that stalls in mid-request gives its room back.
async fn patiently<T>(receiving: impl Future<Output = Result<T, Failure>>) -> Result<T, Failure> {
    tokio::time::timeout(crate::PATIENCE, receiving).await.map_err(|_| Failure::Deadline)?
}
