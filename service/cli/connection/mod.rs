//! How every command reaches a service: its URL, TLS and the bearer token.

mod secrets;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tonic::metadata::AsciiMetadataValue;
use tonic::service::Interceptor;
use tonic::service::interceptor::InterceptedService;
use tonic::transport::{Certificate, Channel, ClientTlsConfig, Endpoint, Identity};
use tonic::{Request, Status};

use crate::input::{Tokens, read_bytes};
pub use secrets::Secrets;

/// The largest answer that is read.
pub const MOST_ANSWER_BYTES: usize = 64 << 20;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// One HTTP/2 connection, which is made again if it breaks.
pub type Connection = InterceptedService<Channel, Bearer>;

// The variables differ from the server's, because `rakip health` runs in the server's environment.
#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Connection")]
pub struct Args {
    /// Trust this authority, in PEM [default: the system's]
    #[arg(long, env = "RAKIP_REMOTE_TLS_CA", value_name = "FILE")]
    tls_ca: Option<PathBuf>,
    /// Show this client certificate, in PEM
    #[arg(long, env = "RAKIP_REMOTE_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The client certificate's private key, in PEM
    #[arg(long, env = "RAKIP_REMOTE_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// The name that the server's certificate must have [default: the URL's host]
    #[arg(long, env = "RAKIP_REMOTE_TLS_DOMAIN", value_name = "NAME")]
    tls_domain: Option<String>,
    #[command(flatten)]
    tokens: Tokens,
    /// Those of the targets so far. The token file may be a pipe, so it cannot be read again to learn them.
    #[arg(skip)]
    pub secrets: Secrets,
}

/// A service, with all that is needed to connect to it.
pub struct Target {
    url: String,
    endpoint: Endpoint,
    bearer: Bearer,
}

/// Puts the token, if there is one, on every call.
#[derive(Clone)]
pub struct Bearer(Option<AsciiMetadataValue>);

impl Args {
    /// The service at `url`. A bare `HOST:PORT` is https if a TLS flag is given, and otherwise http.
    pub fn target(&self, url: &str) -> Result<Target> {
        let endpoint = self.endpoint(url).with_context(|| format!("cannot use {url}"))?;
        let token = self.tokens.load()?.into_iter().next();
        self.secrets.learn(token.as_deref(), endpoint.uri());
        let mut header =
            token.map(|token| format!("Bearer {token}").parse::<AsciiMetadataValue>()).transpose()?;
        header.iter_mut().for_each(|header| header.set_sensitive(true));
        Ok(Target { url: url.to_owned(), endpoint, bearer: Bearer(header) })
    }

    /// The files that connecting reads.
    pub fn files(&self) -> Vec<PathBuf> {
        let files = [self.tls_ca.clone(), self.tls_cert.clone(), self.tls_key.clone(), self.tokens.file()];
        files.into_iter().flatten().collect()
    }

    fn endpoint(&self, url: &str) -> Result<Endpoint> {
        let wants_tls = self.tls_ca.is_some() || self.tls_cert.is_some() || self.tls_domain.is_some();
        let (scheme, address) =
            url.split_once("://").unwrap_or((if wants_tls { "https" } else { "http" }, url));
        let scheme = scheme.to_ascii_lowercase();
        let endpoint = Endpoint::from_shared(format!("{scheme}://{address}"))?;
        match scheme.as_str() {
            "https" => {
                // A URL has brackets around an IPv6 address, and a certificate has none.
                let host = endpoint.uri().host().unwrap_or_default().trim_matches(['[', ']']);
                let tls = self.tls()?.domain_name(self.tls_domain.as_deref().unwrap_or(host));
                Ok(endpoint.tls_config(tls)?)
            }
            "http" => {
                ensure!(!wants_tls, "a TLS flag or variable is given, so the URL must begin with https://");
                Ok(endpoint)
            }
            _ => bail!("only http:// and https:// are supported"),
        }
        .map(|endpoint| endpoint.connect_timeout(CONNECT_TIMEOUT))
    }

    fn tls(&self) -> Result<ClientTlsConfig> {
        let tls = ClientTlsConfig::new().timeout(CONNECT_TIMEOUT);
        let tls = match &self.tls_ca {
            Some(file) => tls.ca_certificate(Certificate::from_pem(read_bytes(file)?)),
            None => tls.with_native_roots(),
        };
        let (Some(certificate), Some(key)) = (&self.tls_cert, &self.tls_key) else { return Ok(tls) };
        Ok(tls.identity(Identity::from_pem(read_bytes(certificate)?, read_bytes(key)?)))
    }
}

impl Target {
    /// Opens a connection of its own.
    pub async fn connect(&self) -> Result<Connection> {
        let connected = self.endpoint.connect().await;
        let channel = connected.with_context(|| format!("cannot reach the service at {}", self.url))?;
        Ok(InterceptedService::new(channel, self.bearer.clone()))
    }
}

impl Interceptor for Bearer {
    fn call(&mut self, mut request: Request<()>) -> Result<Request<()>, Status> {
        if let Some(header) = &self.0 {
            request.metadata_mut().insert("authorization", header.clone());
        }
        Ok(request)
    }
}

/// The error for a call to `url` that failed.
pub fn failed(url: &str, status: &Status) -> anyhow::Error {
    anyhow!("the call to {url} failed ({:?}): {}", status.code(), describe(status))
}

/// A failed call in words, with the transport's causes if it never reached the service.
pub fn describe(status: &Status) -> String {
    let causes = std::iter::successors(std::error::Error::source(status), |cause| cause.source());
    match causes.last().map(ToString::to_string).filter(|root| !status.message().contains(root.as_str())) {
        Some(root) => format!("{}: {root}", status.message()),
        None => status.message().to_owned(),
    }
}
