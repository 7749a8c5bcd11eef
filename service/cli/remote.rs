//! A player whose turns are planned by a running service.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use rakip_arena::{Decided, Player, PlayerError};
use rakip_engine::{Fingerprint, View};
use rakip_planner::{Entry, Game};
use rakip_proto::v1::{self, opponent_service_client::OpponentServiceClient};
use rakip_wire::{read_commands, write_view};
use tokio::runtime::{Builder, Runtime};
use tonic::transport::{Channel, Endpoint};

use crate::words::orders;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const CALL_TIMEOUT: Duration = Duration::from_secs(30);

/// One connection, shared by the seats of a match.
#[derive(Clone)]
pub struct Service {
    url: String,
    client: OpponentServiceClient<Channel>,
    runtime: Rc<Runtime>,
    opponents: Fingerprint,
    explain: v1::Explain,
    remarks: Rc<Cell<Remarks>>,
}

/// What came with a turn's commands.
#[derive(Debug, Default)]
pub struct Remarks {
    /// The revision of the planner that gave them.
    pub planner_revision: u32,
    /// A sentence for each, if they were asked for.
    pub reasons: Vec<String>,
}

impl Service {
    /// Connects to the service at `url`, for a match of `game`. A bare `HOST:PORT` will do.
    pub fn connect(url: &str, game: &Game, with_reasons: bool) -> Result<Self> {
        let runtime = Rc::new(Builder::new_current_thread().enable_all().build()?);
        let channel =
            runtime.block_on(open(url)).with_context(|| format!("cannot reach the service at {url}"))?;
        Ok(Self {
            url: url.to_owned(),
            client: OpponentServiceClient::new(channel),
            runtime,
            opponents: game.opponents.fingerprint,
            explain: if with_reasons { v1::Explain::Summary } else { v1::Explain::None },
            remarks: Rc::default(),
        })
    }

    /// A player for the seat of `entry`.
    pub fn player(&self, entry: &Entry, seed: u64) -> impl Player + use<> {
        Remote { service: self.clone(), entry: entry.clone(), seed, memory: Vec::new() }
    }

    /// The remarks on the last turn that was planned.
    pub fn take_remarks(&self) -> Remarks {
        self.remarks.take()
    }

    fn plan(&mut self, mut request: v1::PlanTurnRequest) -> Result<v1::PlanTurnResponse> {
        request.set_explain(self.explain);
        let answer = self.runtime.block_on(self.client.plan_turn(request));
        let refused = |status: tonic::Status| {
            anyhow!("the call to {} failed ({:?}): {}", self.url, status.code(), status.message())
        };
        let response = answer.map_err(refused)?.into_inner();
        // A view pins the rules, but not the opponents, and a record must hold those that really played.
        let (theirs, ours) = (&response.opponents_fingerprint, self.opponents.to_string());
        ensure!(
            *theirs == ours,
            "the service has opponents {theirs}, and this match has {ours}; give both the same --rules"
        );
        self.remarks.set(Remarks {
            planner_revision: response.planner_revision,
            reasons: orders::reasons(&response),
        });
        Ok(response)
    }
}

/// The request of one seat, without its view: what a record keeps.
pub fn request_of(entry: &Entry, seed: u64, memory: Vec<u8>) -> v1::PlanTurnRequest {
    let (personality, difficulty) = (entry.personality.clone(), entry.difficulty.clone());
    v1::PlanTurnRequest { seed: Some(seed), personality, difficulty, memory, ..Default::default() }
}

async fn open(url: &str) -> Result<Channel> {
    let (scheme, address) = url.split_once("://").unwrap_or(("http", url));
    ensure!(scheme.eq_ignore_ascii_case("http"), "only http:// is supported");
    let endpoint = Endpoint::from_shared(format!("http://{address}"))?;
    Ok(endpoint.connect_timeout(CONNECT_TIMEOUT).timeout(CALL_TIMEOUT).connect().await?)
}

struct Remote {
    service: Service,
    entry: Entry,
    seed: u64,
    memory: Vec<u8>,
}

impl Player for Remote {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        let mut request = request_of(&self.entry, self.seed, self.memory.clone());
        request.view = Some(write_view(view));
        let response = self.service.plan(request)?;
        let commands = read_commands(view, &response.commands)?;
        Ok(Decided::new(commands, std::mem::replace(&mut self.memory, response.memory)))
    }
}
