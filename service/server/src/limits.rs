use std::num::NonZeroUsize;
use std::time::Duration;

/// How much a server takes on, and how long it waits. docs/operations.md explains each.
#[derive(Debug, Clone)]
pub struct Limits {
    /// Threads for ordinary requests.
    pub workers: NonZeroUsize,
    /// Ordinary requests that may wait for a worker.
    pub queue: NonZeroUsize,
    /// Threads for large requests, which never use the others.
    pub large_workers: NonZeroUsize,
    /// Large requests that may wait.
    pub large_queue: NonZeroUsize,
    /// The longest that a call may take, whatever its own deadline.
    pub call_timeout: Duration,
    /// Open connections. One more takes the place of an idle one, or else may only ask for health. The default
    /// fits the usual limit of 1,024 open files.
    pub connections: NonZeroUsize,
    /// Calls at once on one connection.
    pub streams: u32,
    /// How often a connection is pinged. It is closed if the answer takes as long again.
    pub keepalive: Duration,
    /// The age at which a connection is told to go away, so that its client finds newer replicas. Each
    /// connection's is up to a tenth more or less.
    pub connection_age: Duration,
    /// How long its calls then have to finish.
    pub connection_grace: Duration,
    /// How long the server goes on serving once its health says NOT_SERVING.
    pub drain_delay: Duration,
    /// How long calls in flight have after that.
    pub drain_timeout: Duration,
}

impl Limits {
    /// The largest request, in bytes, both as sent and once inflated.
    pub const MESSAGE_BYTES: usize = 4 << 20;

    /// The defaults for this many workers.
    pub fn for_workers(workers: NonZeroUsize) -> Self {
        let count = |count| NonZeroUsize::new(count).unwrap_or(NonZeroUsize::MIN);
        Self {
            workers,
            queue: workers.saturating_mul(count(32)),
            large_workers: NonZeroUsize::MIN,
            large_queue: count(4),
            call_timeout: Duration::from_secs(30),
            connections: count(900),
            streams: 256,
            keepalive: Duration::from_secs(30),
            connection_age: Duration::from_secs(300),
            connection_grace: Duration::from_secs(35),
            drain_delay: Duration::ZERO,
            drain_timeout: Duration::from_secs(35),
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::for_workers(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }
}

/// How long a caller has to send a request that it has begun, or to close after its last answer.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);

/// How long a quiet peer is waited for when its place is needed or the server is stopping.
pub(crate) const BRIEF_WAIT: Duration = Duration::from_secs(1);
