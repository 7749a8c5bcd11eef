//! A player whose turns are planned by a running service.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rakip_arena::{Decided, NoAnswer, Player, PlayerError};
use rakip_engine::{Fingerprint, View};
use rakip_planner::{Game, RosterEntry};
use rakip_proto::v1::{self, opponent_service_client::OpponentServiceClient};
use rakip_wire::{read_commands, write_view};
use tokio::runtime::{Builder, Runtime};

use crate::connection::{self, Connection};
use crate::input::positive_duration;
use crate::retry::{self, call_until, retrying};
use crate::words::orders;

/// How long to wait for a service.
#[derive(Debug, Clone, Copy, clap::Args)]
#[group(skip)]
pub struct Patience {
    /// How often a call to a service is made again after UNAVAILABLE or a broken connection
    #[arg(long, value_name = "N", default_value_t = retry::DEFAULT)]
    retries: u32,
    /// How long a call to a service may take. One that takes longer is not made again
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = positive_duration)]
    deadline: Duration,
}

/// One connection, shared by the seats of a match or the matches of a tournament.
#[derive(Clone)]
pub struct Service {
    url: String,
    client: OpponentServiceClient<Connection>,
    patience: Patience,
    /// The first call that failed for good. The other matches of a tournament then need not wait for theirs.
    failure: Arc<OnceLock<NoAnswer>>,
    runtime: Arc<Runtime>,
    opponents: Option<Fingerprint>,
    explain: v1::Explain,
    remarks: Arc<Mutex<Remarks>>,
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
        patience: Patience,
        game: &Game,
        with_reasons: bool,
    ) -> Result<Self> {
        let runtime = Arc::new(Builder::new_current_thread().enable_all().build()?);
        let channel = runtime.block_on(connection.target(url)?.connect())?;
        Ok(Self {
            url: url.to_owned(),
            client: OpponentServiceClient::new(channel)
                .max_decoding_message_size(connection::MOST_ANSWER_BYTES),
            patience,
            failure: Arc::default(),
            runtime,
            opponents: Some(game.opponents.fingerprint),
            explain: if with_reasons { v1::Explain::Summary } else { v1::Explain::None },
            remarks: Arc::default(),
        })
    }

    /// Lets the service play by any `opponents.toml`, or by none.
    pub fn with_any_opponents(self) -> Self {
        Self { opponents: None, ..self }
    }

    /// A player for the seat of `entry`.
    pub fn player(&self, entry: &RosterEntry, seed: u64) -> impl Player + use<> {
        self.player_asking(request_of(entry, seed, Vec::new()))
    }

    /// A player that sends `request` with each turn's view and memory.
    pub fn player_asking(&self, request: v1::PlanTurnRequest) -> impl Player + use<> {
        Remote { service: self.clone(), request }
    }

    /// The remarks on the last turn that was planned.
    pub fn take_remarks(&self) -> Remarks {
        self.remarks.lock().map(|mut remarks| std::mem::take(&mut *remarks)).unwrap_or_default()
    }

    fn plan(&mut self, mut request: v1::PlanTurnRequest) -> Result<v1::PlanTurnResponse> {
        request.set_explain(self.explain);
        let Patience { retries, deadline } = self.patience;
        let send = || {
            let (mut client, mut request) = (self.client.clone(), tonic::Request::new(request.clone()));
            request.set_timeout(deadline);
            async move { client.plan_turn(request).await }
        };
        let answer = self.runtime.block_on(retrying(retries, || call_until(Instant::now() + deadline, send)));
        let response = answer.map_err(|status| connection::failed(&self.url, &status))?.into_inner();
        // A view pins the rules, but not the opponents, and a record must hold those that really played.
        if let Some(ours) = self.opponents {
            let theirs = &response.opponents_fingerprint;
            ensure!(
                *theirs == ours.to_string(),
                "the service has opponents {theirs}, and this match has {ours}; give both the same --rules"
            );
        }
        if let Ok(mut remarks) = self.remarks.lock() {
            *remarks =
                Remarks { planner_revision: response.planner_revision, reasons: orders::reasons(&response) };
        }
        Ok(response)
    }
}

/// The request of one seat, without its view: what a record keeps.
pub fn request_of(entry: &RosterEntry, seed: u64, memory: Vec<u8>) -> v1::PlanTurnRequest {
    let (personality, difficulty) = (entry.personality.clone(), entry.difficulty.clone());
    v1::PlanTurnRequest { seed: Some(seed), personality, difficulty, memory, ..Default::default() }
}

struct Remote {
    service: Service,
    request: v1::PlanTurnRequest,
}

impl Player for Remote {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        let mut request = self.request.clone();
        request.view = Some(write_view(view));
        if let Some(failure) = self.service.failure.get() {
            return Err(failure.clone().into());
        }
        let planned = self.service.plan(request);
        let response = planned
            .map_err(|error| self.service.failure.get_or_init(|| NoAnswer(error.to_string())).clone())?;
        let commands = read_commands(view, &response.commands)?;
        Ok(Decided::new(commands, std::mem::replace(&mut self.request.memory, response.memory)))
    }
}
