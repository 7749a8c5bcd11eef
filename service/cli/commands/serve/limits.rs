use std::num::{NonZeroU16, NonZeroU32, NonZeroUsize};
use std::time::Duration;

use rakip_server::Limits;

use crate::input::{duration, positive_duration};

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Limits")]
pub struct Args {
    /// Threads for ordinary requests [default: one a core]
    #[arg(long, env = "RAKIP_WORKERS", value_name = "N")]
    workers: Option<NonZeroU16>,
    /// Ordinary requests that may wait; more are refused [default: 32 a worker]
    #[arg(long, env = "RAKIP_QUEUE", value_name = "N")]
    queue: Option<NonZeroU16>,
    /// Threads for large requests [default: 1]
    #[arg(long, env = "RAKIP_LARGE_WORKERS", value_name = "N")]
    large_workers: Option<NonZeroU16>,
    /// Large requests that may wait [default: 4]
    #[arg(long, env = "RAKIP_LARGE_QUEUE", value_name = "N")]
    large_queue: Option<NonZeroU16>,
    /// The longest that a call may take [default: 30s]
    #[arg(long, env = "RAKIP_CALL_TIMEOUT", value_name = "TIME", value_parser = positive_duration)]
    call_timeout: Option<Duration>,
    /// Open connections; one more takes the place of an idle one [default: 900]
    #[arg(long, env = "RAKIP_CONNECTIONS", value_name = "N")]
    connections: Option<NonZeroU16>,
    /// Calls at once on one connection [default: 256]
    #[arg(long, env = "RAKIP_STREAMS", value_name = "N")]
    streams: Option<NonZeroU32>,
    /// How often a connection is pinged, and how long it has to answer [default: 30s]
    #[arg(long, env = "RAKIP_KEEPALIVE", value_name = "TIME", value_parser = positive_duration)]
    keepalive: Option<Duration>,
    /// When a connection is told to go away, give or take a tenth [default: 5m]
    #[arg(long, env = "RAKIP_CONNECTION_AGE", value_name = "TIME", value_parser = positive_duration)]
    connection_age: Option<Duration>,
    /// How long its calls then have [default: 35s]
    #[arg(long, env = "RAKIP_CONNECTION_GRACE", value_name = "TIME", value_parser = duration)]
    connection_grace: Option<Duration>,
    /// After a signal, how long to go on serving while health says NOT_SERVING [default: 0s]
    #[arg(long, env = "RAKIP_DRAIN_DELAY", value_name = "TIME", value_parser = duration)]
    drain_delay: Option<Duration>,
    /// How long calls in flight have after that [default: 35s]
    #[arg(long, env = "RAKIP_DRAIN_TIMEOUT", value_name = "TIME", value_parser = duration)]
    drain_timeout: Option<Duration>,
}

impl Args {
    pub fn limits(&self) -> Limits {
        let mut limits =
            self.workers.map_or_else(Limits::default, |workers| Limits::for_workers(workers.into()));
        let count = |given: Option<NonZeroU16>, default| given.map_or(default, NonZeroUsize::from);
        limits.queue = count(self.queue, limits.queue);
        limits.large_workers = count(self.large_workers, limits.large_workers);
        limits.large_queue = count(self.large_queue, limits.large_queue);
        limits.connections = count(self.connections, limits.connections);
        limits.streams = self.streams.map_or(limits.streams, NonZeroU32::get);
        limits.call_timeout = self.call_timeout.unwrap_or(limits.call_timeout);
        limits.keepalive = self.keepalive.unwrap_or(limits.keepalive);
        limits.connection_age = self.connection_age.unwrap_or(limits.connection_age);
        limits.connection_grace = self.connection_grace.unwrap_or(limits.connection_grace);
        limits.drain_delay = self.drain_delay.unwrap_or(limits.drain_delay);
        limits.drain_timeout = self.drain_timeout.unwrap_or(limits.drain_timeout);
        limits
    }
}
