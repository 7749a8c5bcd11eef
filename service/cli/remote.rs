//! A player whose turns are planned by a running service.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use rakip_arena::{Decided, Player, PlayerError};
use rakip_engine::{Fingerprint, View};
use rakip_planner::{Entry, Game};
use rakip_proto::v1::{self, opponent_service_client::OpponentServiceClient};
use rakip_wire::{read_commands, write_view};
use tokio::runtime::{Builder, Runtime};

use crate::connection::{self, Connection, describe};
use crate::retry::retrying;
use crate::words::orders;

const CALL_TIMEOUT: Duration = Duration::from_secs(30);

/// One connection, shared by the seats of a match.
#[derive(Clone)]
pub struct Service {
    url: String,
    client: OpponentServiceClient<Connection>,
    retries: u32,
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
    /// Connects to the service at `url`, for a match of `game`.
    pub fn connect(
        url: &str,
        connection: &connection::Args,
        retries: u32,
        game: &Game,
        with_reasons: bool,
    ) -> Result<Self> {
        let runtime = Rc::new(Builder::new_current_thread().enable_all().build()?);
        let channel = runtime.block_on(connection.target(url)?.connect())?;
        Ok(Self {
            url: url.to_owned(),
            client: OpponentServiceClient::new(channel)
                .max_decoding_message_size(connection::MOST_ANSWER_BYTES),
            retries,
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
        let answer = self.runtime.block_on(retrying(self.retries, || {
            let (mut client, mut request) = (self.client.clone(), tonic::Request::new(request.clone()));
            request.set_timeout(CALL_TIMEOUT);
            async move { client.plan_turn(request).await }
        }));
        let refused = |status: tonic::Status| {
            anyhow!("the call to {} failed ({:?}): {}", self.url, status.code(), describe(&status))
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
