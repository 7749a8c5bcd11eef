//! What the rest of the server knows of one connection, and how it tells that connection to end.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::Instant;

/// A peer that has an answer waiting, and takes none of it for this long, has stopped reading.
const STOPPED_READING_AFTER: Duration = Duration::from_secs(2);

/// The other end of a connection.
pub(crate) struct Peer {
    pub id: u64,
    pub address: SocketAddr,
    /// It came when every connection was busy, so it may ask for health and make no calls.
    pub is_over_limit: bool,
    order: watch::Sender<Order>,
    activity: Mutex<Activity>,
}

/// An order only ever moves down this list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    Stay,
    Leave,
    Cut,
}

struct Activity {
    calls: usize,
    unread_answers: usize,
    /// When it connected, or last ended a call or took a piece of an answer.
    last_active: Instant,
    /// When it last took a piece of an answer, or was given one with none waiting.
    last_read: Instant,
}

/// A call in flight, until this is dropped.
pub(crate) struct InFlight(Arc<Peer>);

impl Peer {
    pub fn new(id: u64, address: SocketAddr, is_over_limit: bool) -> Self {
        let now = Instant::now();
        let activity = Mutex::new(Activity { calls: 0, unread_answers: 0, last_active: now, last_read: now });
        Self { id, address, is_over_limit, order: watch::Sender::new(Order::Stay), activity }
    }

    /// The connection is to finish its calls and close.
    pub fn ask_to_leave(&self) {
        self.order.send_modify(|order| *order = Order::Leave.max(*order));
    }

    /// The connection is to close at once.
    pub fn cut(&self) {
        self.order.send_replace(Order::Cut);
    }

    pub fn is_cut(&self) -> bool {
        *self.order.borrow() == Order::Cut
    }

    pub async fn until_asked_to_leave(&self) {
        self.until(Order::Leave).await;
    }

    pub async fn until_cut(&self) {
        self.until(Order::Cut).await;
    }

    pub fn begin_call(self: &Arc<Self>) -> InFlight {
        self.activity().calls += 1;
        InFlight(self.clone())
    }

    pub fn begin_answer(&self) {
        let mut activity = self.activity();
        if activity.unread_answers == 0 {
            activity.last_read = Instant::now();
        }
        activity.unread_answers += 1;
    }

    /// It has taken a piece of an answer.
    pub fn note_reading(&self) {
        let mut activity = self.activity();
        activity.last_read = Instant::now();
        activity.last_active = activity.last_read;
    }

    pub fn end_answer(&self) {
        self.activity().unread_answers -= 1;
    }

    pub fn last_active(&self) -> Instant {
        self.activity().last_active
    }

    /// Whether it has no call in flight and no answer to read. Health and reflection do not count, since their
    /// streams may stay open for ever.
    pub fn is_idle(&self) -> bool {
        let activity = self.activity();
        activity.calls == 0 && activity.unread_answers == 0
    }

    pub fn has_stopped_reading(&self) -> bool {
        let activity = self.activity();
        activity.unread_answers > 0 && activity.last_read.elapsed() >= STOPPED_READING_AFTER
    }

    async fn until(&self, wanted: Order) {
        // This fails only if the sender is gone, and `self` holds it.
        let _ = self.order.subscribe().wait_for(|order| *order >= wanted).await;
    }

    fn activity(&self) -> MutexGuard<'_, Activity> {
        self.activity.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        let mut activity = self.0.activity();
        activity.calls -= 1;
        activity.last_active = Instant::now();
    }
}
