use std::path::PathBuf;

use anyhow::Result;
use rakip_server::{LiveSecurity, Origin, Security};

use crate::input::{Tokens, read_bytes};
use crate::output;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Security (SIGHUP reads the files again)")]
pub struct Args {
    /// Serve TLS with this certificate chain, in PEM
    #[arg(long, env = "RAKIP_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, in PEM
    #[arg(long, env = "RAKIP_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Require a client certificate signed by this authority, in PEM
    #[arg(long, env = "RAKIP_TLS_CLIENT_CA", value_name = "FILE", requires = "tls_cert")]
    tls_client_ca: Option<PathBuf>,
    #[command(flatten)]
    tokens: Tokens,
    /// Let the web pages of this site call, such as https://game.example, or of any with '*'. It can be repeated
    #[arg(long = "cors-origin", env = "RAKIP_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    #[allow(rustdoc::bare_urls, reason = "it is the flag's help")]
    pub origins: Vec<Origin>,
}

impl Args {
    /// Reads the files again. If any cannot be used, all stays as it was.
    pub fn reload(&self, live: &LiveSecurity) {
        match self.security().and_then(|security| Ok(live.replace(security)?)) {
            Ok(()) => tracing::info!("reloaded the certificates and tokens"),
            Err(error) => tracing::error!(
                error = output::with_causes(&error),
                "cannot reload, so the old certificates and tokens stay"
            ),
        }
    }

    pub fn security(&self) -> Result<Security> {
        let security = self
            .tokens
            .load()?
            .iter()
            .fold(Security::default(), |security, token| security.with_token(token));
        let (Some(certificate), Some(key)) = (&self.tls_cert, &self.tls_key) else { return Ok(security) };
        let client_ca = self.tls_client_ca.as_deref().map(read_bytes).transpose()?;
        Ok(security.with_tls(&read_bytes(certificate)?, &read_bytes(key)?, client_ca.as_deref()))
    }
}
