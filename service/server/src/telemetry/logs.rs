//! The log on standard error.

use std::str::FromStr;
use std::time::{Duration, Instant};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::TelemetryError;
use super::backlog::BACKLOG;
use super::throttle::Throttle;

/// The start of every module path of ours. The HTTP/2 libraries log headers and frames, so they are never heard.
const OURS: &str = "rakip";
/// The longest that a reader of the log can hold up the exit.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

/// How a line of the log is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LogFormat {
    /// For people.
    Text,
    /// One object a line.
    Json,
}

/// What is logged: a level, and levels for modules, as in `warn,rakip_server::telemetry=debug`.
#[derive(Debug, Clone)]
pub struct LogFilter(Targets);

/// The running log. Dropping it gives the last lines a moment to be written.
#[derive(Debug)]
#[must_use]
pub struct Logs;

impl Drop for Logs {
    fn drop(&mut self) {
        BACKLOG.wait_until_written(FLUSH_TIMEOUT);
    }
}

impl FromStr for LogFormat {
    type Err = TelemetryError;

    fn from_str(text: &str) -> Result<Self, TelemetryError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "text" => Ok(Self::Text),
            "json" => Ok(Self::Json),
            _ => Err(TelemetryError("the formats are text and json".into())),
        }
    }
}

impl FromStr for LogFilter {
    type Err = TelemetryError;

    fn from_str(text: &str) -> Result<Self, TelemetryError> {
        let mut targets = Targets::new().with_target(OURS, LevelFilter::INFO);
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let (module, level) = part.split_once('=').unwrap_or((OURS, part));
            let level: LevelFilter = level.trim().parse().map_err(|_| {
                TelemetryError(format!("{level:?} is not off, error, warn, info, debug or trace"))
            })?;
            if !module.starts_with(OURS) {
                return Err(TelemetryError(format!(
                    "{module:?} is not a module of {OURS}; libraries are never logged, as they may print tokens"
                )));
            }
            targets = targets.with_target(module.trim(), level);
        }
        Ok(Self(targets))
    }
}

/// Sets the log of the whole process, and has panics reported there.
pub fn start_logs(format: LogFormat, filter: LogFilter) -> Result<Logs, TelemetryError> {
    let lines = tracing_subscriber::fmt::layer().with_writer(|| &BACKLOG).log_internal_errors(false);
    let lines = match format {
        LogFormat::Text => lines.with_target(false).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    let started = tracing_subscriber::registry().with(lines).with(filter.0).try_init();
    started.map_err(|error| TelemetryError(format!("the log cannot start: {error}")))?;
    let writer = std::thread::Builder::new().name("rakip-log".into()).spawn(|| BACKLOG.write_for_ever());
    writer.map_err(|error| TelemetryError(format!("the log cannot start: {error}")))?;
    // A panic's message may quote a request, so only its place is logged.
    let panics = Throttle::new();
    std::panic::set_hook(Box::new(move |panic| {
        if let Some(count) = panics.due(Instant::now()) {
            tracing::error!(count, at = panic.location().map(tracing::field::display), "panicked");
        }
    }));
    Ok(Logs)
}
