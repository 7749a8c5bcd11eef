//! Makes single calls over a run's connections, and tallies each.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::time::{Duration, Instant};

use prost::bytes::Bytes;
use tonic::client::Grpc;
use tonic::codegen::http::uri::PathAndQuery;
use tonic::{Code, Request, Status};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::codec::Raw;
use super::line::Line;
use super::schedule::Schedule;
use super::tally::Tally;
use crate::connection::{Connection, MOST_ANSWER_BYTES};
use crate::retry::call_until;

pub const PLAN_TURN: &str = "/rakip.v1.OpponentService/PlanTurn";
pub const PING: &str = "/rakip.v1.OpponentService/Ping";

/// A request that is ready to send.
pub struct Encoded {
    path: &'static str,
    pub bytes: Bytes,
    digest: u64,
}

pub struct Caller {
    lines: Vec<Line>,
    next: Cell<usize>,
    deadline: Duration,
    pub schedule: Schedule,
    pub tally: RefCell<Tally>,
}

impl Encoded {
    pub fn new(path: &'static str, message: &impl prost::Message) -> Self {
        let bytes = Bytes::from(message.encode_to_vec());
        Self { path, digest: xxh3_64_with_seed(&bytes, xxh3_64(path.as_bytes())), bytes }
    }

    pub fn method(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

impl Caller {
    pub fn new(connections: Vec<Connection>, deadline: Duration, schedule: Schedule) -> Self {
        let tally = RefCell::new(Tally::new(schedule.measured_from, schedule.end()));
        Self {
            lines: connections.into_iter().map(Line::new).collect(),
            next: Cell::new(0),
            deadline,
            schedule,
            tally,
        }
    }

    /// Latency and the deadline count from `due`. `origin` names the request if its answers differ.
    pub async fn call(&self, request: &Encoded, due: Instant, origin: impl Display) -> Result<Bytes, Status> {
        let (sent, deadline) = (Instant::now(), due + self.deadline);
        let line = &self.lines[self.next.replace((self.next.get() + 1) % self.lines.len())];
        let answer = call_until(deadline, || send(line, request, deadline)).await;
        line.ended(answer.as_ref().is_err_and(|status| status.code() == Code::DeadlineExceeded));
        let mut tally = self.tally.borrow_mut();
        tally.record(request.method(), due, sent, answer.as_ref().err());
        if let Ok(bytes) = &answer {
            tally.compare(request.digest, xxh3_64(bytes), format_args!("{} of {origin}", request.method()));
        }
        answer
    }
}

async fn send(line: &Line, encoded: &Encoded, deadline: Instant) -> Result<Bytes, Status> {
    let mut client = Grpc::new(line.open().await).max_decoding_message_size(MOST_ANSWER_BYTES);
    client.ready().await.map_err(|error| Status::from_error(error.into()))?;
    let mut request = Request::new(encoded.bytes.clone());
    request.set_timeout(deadline.saturating_duration_since(Instant::now()));
    Ok(client.unary(request, PathAndQuery::from_static(encoded.path), Raw).await?.into_inner())
}
