//! One connection of a run, which takes no more calls while its peer is silent.
//!
//! HTTP/2 keeps each abandoned call until it can tell the peer, so a frozen peer would cost memory without end.

use tokio::sync::watch;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_client::HealthClient;

use crate::connection::Connection;

const MOST_LATE_IN_A_ROW: u32 = 1_024;

pub struct Line {
    connection: Connection,
    late_in_a_row: watch::Sender<u32>,
}

impl Line {
    pub fn new(connection: Connection) -> Self {
        Self { connection, late_in_a_row: watch::Sender::new(0) }
    }

    /// The connection, once it may be used.
    pub async fn open(&self) -> Connection {
        // It fails only without a sender, and this holds one.
        let _ = self.late_in_a_row.subscribe().wait_for(|late| *late < MOST_LATE_IN_A_ROW).await;
        self.connection.clone()
    }

    /// Notes how a call ended. After too many late ones, calls wait until a health check ends, in any way.
    pub fn ended(&self, late: bool) {
        let count = if late { self.late_in_a_row.borrow().saturating_add(1) } else { 0 };
        // Waiting calls are woken only when they can go on.
        self.late_in_a_row.send_if_modified(|old| std::mem::replace(old, count) > count);
        if count == MOST_LATE_IN_A_ROW {
            let (mut health, late) = (HealthClient::new(self.connection.clone()), self.late_in_a_row.clone());
            tokio::spawn(async move {
                let _ = health.check(HealthCheckRequest::default()).await;
                late.send_replace(0);
            });
        }
    }
}
