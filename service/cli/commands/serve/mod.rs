//! `rakip serve`.

mod limits;
mod security;
mod telemetry;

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
    #[command(flatten)]
    telemetry: telemetry::Args,
}

pub fn run(args: &Args) -> Result<()> {
    args.telemetry.start_logs()?;
    let (library, security) = (args.rulesets.load()?, args.security.security()?);
    for game in library.games() {
        let (rules, opponents) = (&game.rules, &game.opponents);
        tracing::info!(name = rules.name.as_str(), fingerprint = %rules.fingerprint, opponents = %opponents.fingerprint, "loaded ruleset");
    }
    let runtime = tokio::runtime::Runtime::new()?;
    let served = runtime.block_on(async {
        let bound = TcpListener::bind(&args.listen).await;
        let listener = bound.with_context(|| format!("cannot listen on {} (HOST:PORT)", args.listen))?;
        let telemetry = args.telemetry.start().await?;
        // Whoever waits for the next line may send a signal at once, so the handlers come first.
        let stop = stop_signal()?;
        let address = listener.local_addr()?;
        if security.is_open() && !address.ip().to_canonical().is_loopback() {
            tracing::warn!("anyone who can reach {address} may call: it has neither TLS nor a token");
        }
        tracing::info!("listening on {address}");
        let server = Server::new(library).with_limits(args.limits.limits()).with_security(security);
        let served = server.with_telemetry(telemetry.clone()).serve(listener, stop).await;
        telemetry.finish().await;
        Ok(served?)
    });
    // Dropping it would wait for a flush or a name lookup that has been given up on.
    runtime.shutdown_background();
    served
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
