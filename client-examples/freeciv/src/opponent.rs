//! Reaches Rakip through its gRPC API: a service on loopback that is started for the game, or one that is given.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rakip_proto::v1::{self, opponent_service_client::OpponentServiceClient};
use rakip_server::{Library, Limits, Server, TcpListener};
use tokio::runtime::{Builder, Runtime};
use tonic::transport::{Channel, ClientTlsConfig, Endpoint};

use crate::translate::{OPPONENTS, Ruleset};

/// The others wait for no call longer than this.
const DEADLINE: Duration = Duration::from_secs(10);

/// Who plays, and where.
#[derive(Debug, Clone, clap::Args)]
pub struct Service {
    /// A Rakip service to call, as HOST:PORT or https://HOST:PORT. It must have the game's ruleset, which --save writes
    #[arg(long, value_name = "ADDRESS")]
    pub remote: Option<String>,
    /// A file with the bearer token for --remote
    #[arg(long, env = "RAKIP_TOKEN_FILE", value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// Personalities and difficulties to use in place of those that come with the bridge
    #[arg(long, value_name = "FILE", conflicts_with = "remote")]
    opponents: Option<PathBuf>,
}

pub struct Opponent {
    client: OpponentServiceClient<Channel>,
    authorization: Option<tonic::metadata::AsciiMetadataValue>,
    runtime: Runtime,
}

impl Service {
    /// The text of its `opponents.toml`.
    pub fn opponents(&self) -> Result<String> {
        let Some(file) = &self.opponents else { return Ok(OPPONENTS.into()) };
        std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))
    }

    pub fn connect(&self, ruleset: &Ruleset) -> Result<Opponent> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let address = match &self.remote {
            Some(address) => address.clone(),
            None => self.start(&runtime, ruleset)?,
        };
        let mut endpoint = Endpoint::from_shared(if address.contains("://") {
            address
        } else {
            format!("http://{address}")
        })
        .context("--remote is no address")?
        .timeout(DEADLINE)
        .connect_timeout(DEADLINE);
        if endpoint.uri().scheme_str() == Some("https") {
            endpoint = endpoint.tls_config(ClientTlsConfig::new().with_native_roots())?;
        }
        let mut authorization = None;
        if let Some(file) = self.token_file.as_ref().filter(|_| self.remote.is_some()) {
            let text =
                std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
            let token = text.trim_start_matches('\u{feff}').split_whitespace().next().unwrap_or_default();
            authorization = Some(format!("Bearer {token}").parse().context("--token-file holds no token")?);
        }
        let client = runtime.block_on(async { OpponentServiceClient::new(endpoint.connect_lazy()) });
        Ok(Opponent { client, authorization, runtime })
    }

    fn start(&self, runtime: &Runtime, ruleset: &Ruleset) -> Result<String> {
        let folder = tempfile::tempdir()?;
        ruleset.save(folder.path(), &self.opponents()?)?;
        let mut library = Library::default();
        library.add(rakip_wire::load_ruleset(folder.path()).context("Rakip cannot play this ruleset")?);
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0"))?;
        let address = listener.local_addr()?.to_string();
        let limits = Limits::for_workers(std::num::NonZeroUsize::MIN);
        runtime.spawn(Server::new(library).with_limits(limits).serve(listener, std::future::pending()));
        Ok(address)
    }
}

impl Opponent {
    pub fn plan(&mut self, request: v1::PlanTurnRequest) -> Result<v1::PlanTurnResponse> {
        let mut request = tonic::Request::new(request);
        if let Some(authorization) = &self.authorization {
            request.metadata_mut().insert("authorization", authorization.clone());
        }
        let answer = self.runtime.block_on(self.client.plan_turn(request));
        answer
            .map(tonic::Response::into_inner)
            .map_err(|status| anyhow!("Rakip gave no plan: {}", status.message()))
    }
}
