use anyhow::{Context, Result};
use rakip_server::{LogFilter, LogFormat, Logs, Telemetry};
use tokio::net::TcpListener;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Telemetry (OTLP is set by the OTEL_* variables)")]
pub struct Args {
    /// How the log is written
    #[arg(long, env = "RAKIP_LOG_FORMAT", value_name = "text|json", default_value = "text")]
    log_format: LogFormat,
    /// A level, and any MODULE=LEVEL, split by commas. debug adds a line for each call
    #[arg(long, env = "RAKIP_LOG", value_name = "FILTER", default_value = "info")]
    log: LogFilter,
    /// Serve /metrics for Prometheus here, with neither TLS nor a token
    #[arg(long, env = "RAKIP_METRICS_LISTEN", value_name = "HOST:PORT")]
    metrics_listen: Option<String>,
}

impl Args {
    pub fn start_logs(&self) -> Result<Logs> {
        Ok(rakip_server::start_logs(self.log_format, self.log.clone())?)
    }

    pub async fn start(&self) -> Result<Telemetry> {
        let mut prometheus = None;
        if let Some(address) = self.metrics_listen.as_deref().filter(|address| !address.is_empty()) {
            let bound = TcpListener::bind(address).await;
            let listener = bound.with_context(|| format!("cannot serve metrics on {address} (HOST:PORT)"))?;
            tracing::info!("metrics on {}", listener.local_addr()?);
            prometheus = Some(listener);
        }
        Ok(Telemetry::start(prometheus).await?)
    }
}
