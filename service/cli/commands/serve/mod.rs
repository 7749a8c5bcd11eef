//! `rakip serve`.

mod limits;
mod security;
mod signals;
mod telemetry;

use anyhow::{Context, Result};
use rakip_server::{LiveSecurity, Server};
use tokio::net::TcpListener;

use crate::rulesets::Rulesets;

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
    let _logs = args.telemetry.start_logs()?;
    let (library, security) = (args.rulesets.load()?, args.security.security()?);
    let admits_anyone = security.admits_anyone();
    let security = LiveSecurity::new(security)?;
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
        let stop = signals::stop()?;
        let mut reloads = signals::Reloads::listen()?;
        let address = listener.local_addr()?;
        if admits_anyone && !address.ip().to_canonical().is_loopback() {
            tracing::warn!("anyone who can reach {address} may call: it asks for neither a token nor a client certificate");
        }
        tracing::info!("listening on {address}");
        let server = Server::new(library)
            .with_limits(args.limits.limits())
            .with_live_security(security.clone())
            .with_origins(args.security.origins.clone())
            .with_telemetry(telemetry.clone());
        // It runs on other threads, so that reading the files here holds up no call.
        let mut serving = tokio::spawn(server.serve(listener, stop));
        let served = loop {
            tokio::select! {
                served = &mut serving => break served,
                () = reloads.next() => args.security.reload(&security),
            }
        };
        telemetry.finish().await;
        Ok(served??)
    });
    // Dropping it would wait for a flush or a name lookup that has been given up on.
    runtime.shutdown_background();
    served
}
