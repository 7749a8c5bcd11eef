//! `rakip health`.

use std::env;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::runtime::Builder;
use tokio::time::timeout;
use tonic_health::pb::HealthCheckRequest;
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::health_client::HealthClient;

use crate::connection;
use crate::input::positive_duration;
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The service to ask [default: the one that `rakip serve` would start in this environment]. Under TLS, give
    /// --tls-ca and --tls-domain too, since a certificate rarely names the loopback address
    #[arg(long, value_name = "URL")]
    remote: Option<String>,
    /// How long connecting and the answer may take together
    #[arg(long, value_name = "TIME", default_value = "3s", value_parser = positive_duration)]
    timeout: Duration,
    #[command(flatten)]
    connection: connection::Args,
}

pub fn run(args: &Args) -> Result<()> {
    let url = args.remote.clone().unwrap_or_else(own_server);
    let target = args.connection.target(&url)?;
    let check = async {
        let answer = HealthClient::new(target.connect().await?).check(HealthCheckRequest::default()).await;
        answer.map_err(|status| connection::failed(&url, &status))
    };
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let answer = runtime.block_on(async { timeout(args.timeout, check).await.ok() });
    // A name lookup cannot be cancelled, and must not hold the exit up.
    runtime.shutdown_background();
    let late = || format!("{url} gave no answer in {}", humantime::format_duration(args.timeout));
    let status = answer.with_context(late)??.into_inner().status();
    ensure!(status == ServingStatus::Serving, "{url} is {}", status.as_str_name());
    output::print(status.as_str_name())
}

fn own_server() -> String {
    let listen = env::var("RAKIP_LISTEN").unwrap_or_else(|_| "127.0.0.1:50051".to_owned());
    let address = match listen.parse() {
        Ok(SocketAddr::V4(any)) if any.ip().is_unspecified() => {
            format!("{}:{}", Ipv4Addr::LOCALHOST, any.port())
        }
        Ok(SocketAddr::V6(any)) if any.ip().is_unspecified() => {
            format!("[{}]:{}", Ipv6Addr::LOCALHOST, any.port())
        }
        _ => listen,
    };
    if env::var_os("RAKIP_TLS_CERT").is_some() { format!("https://{address}") } else { address }
}
