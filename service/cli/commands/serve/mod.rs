//! `rakip serve`.

mod limits;
mod security;

use std::io;

use anyhow::{Context, Result};
use rakip_server::Server;
use tokio::net::TcpListener;

use crate::input::Rulesets;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where to listen. With port 0 the system picks one, and the log names it
    #[arg(long, env = "RAKIP_LISTEN", value_name = "HOST:PORT", default_value = "127.0.0.1:50051")]
    listen: String,
    #[command(flatten)]
    rulesets: Rulesets,
    #[command(flatten)]
    limits: limits::Args,
    #[command(flatten)]
    security: security::Args,
}

pub fn run(args: &Args) -> Result<()> {
    tracing_subscriber::fmt().with_writer(io::stderr).with_target(false).log_internal_errors(false).init();
    let (library, security) = (args.rulesets.load()?, args.security.security()?);
    for game in library.games() {
        let (rules, opponents) = (&game.rules, &game.opponents);
        tracing::info!(name = ?rules.name, fingerprint = %rules.fingerprint, opponents = %opponents.fingerprint, "loaded ruleset");
    }
    tokio::runtime::Runtime::new()?.block_on(async {
        let bound = TcpListener::bind(&args.listen).await;
        let listener = bound.with_context(|| format!("cannot listen on {}", args.listen))?;
        // Whoever waits for the next line may send a signal at once, so the handlers come first.
        let stop = stop_signal()?;
        let address = listener.local_addr()?;
        if security.is_open() && !address.ip().to_canonical().is_loopback() {
            tracing::warn!("anyone who can reach {address} may call: it has neither TLS nor a token");
        }
        tracing::info!("listening on {address}");
        let server = Server::new(library).with_limits(args.limits.limits()).with_security(security);
        Ok(server.serve(listener, stop).await?)
    })
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
