//! `rakip load`.

mod caller;
mod codec;
mod corpus;
mod latencies;
mod line;
mod pace;
mod page;
mod progress;
mod referee;
mod report;
mod schedule;
mod series;
mod tally;
mod text;
mod thresholds;
mod work;

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, ensure};

use tokio::runtime::Builder;
use tokio::signal::ctrl_c;
use tokio::task::LocalSet;

use crate::destination::Destination;
use crate::input::positive_duration;
use crate::{connection, output};
use caller::Caller;
use corpus::Corpus;
use report::{Report, Settings};
use work::Work;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The service to load
    #[arg(long, value_name = "URL", default_value = "127.0.0.1:50051")]
    remote: String,
    /// Start this many calls a second, whether or not the earlier ones were answered
    #[arg(long, value_name = "N", value_parser = rate, conflicts_with_all = ["concurrency", "whole_matches"])]
    rate: Option<f64>,
    /// Keep this many calls, or whole matches, in flight
    #[arg(long, value_name = "N", default_value = "8")]
    concurrency: NonZeroU16,
    /// With --rate, a call that is due while this many are in flight is not sent, and counts as failed
    #[arg(long, value_name = "N", default_value = "4096", requires = "rate", conflicts_with = "concurrency")]
    max_in_flight: NonZeroU16,
    /// Spread the calls over this many connections
    #[arg(long, value_name = "N", default_value = "4")]
    connections: NonZeroU16,
    /// Each call's deadline, from when it was due
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = positive_duration)]
    deadline: Duration,
    #[command(flatten)]
    schedule: schedule::Args,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the report to this file, as a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    work: Work,
    #[command(flatten)]
    thresholds: thresholds::Args,
    #[command(flatten)]
    connection: connection::Args,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(!args.work.setup.has_person(), "--seats: a load test has no seat for a person");
    let mut inputs = [args.work.setup.rulesets.files(), args.connection.files()].concat();
    if let Some(folder) = &args.work.requests {
        inputs.extend(Corpus::files(folder)?);
    }
    let destination =
        args.html.as_deref().map(|path| Destination::new("--html", path, &inputs)).transpose()?;
    // One thread is enough for calls that are encoded already, and leaves the other cores to the service.
    let runtime = Builder::new_current_thread().enable_all().build()?;
    let report = LocalSet::new().block_on(&runtime, measure(args))?;
    let written =
        destination.map_or(Ok(()), |file| page::page(&report, &args.connection.secrets).save(&file));
    let printed = if args.json {
        output::print(serde_json::to_string_pretty(&report)?)
    } else {
        output::print(&report)
    };
    written?;
    // A closed pipe must not hide a failed check.
    let failed: Vec<_> =
        report.checks.iter().filter(|check| !check.passed).map(ToString::to_string).collect();
    ensure!(failed.is_empty(), "{}", failed.join("; "));
    printed
}

async fn measure(args: &Args) -> Result<Report> {
    let (work, target) = (&args.work, args.connection.target(&args.remote)?);
    let corpus = match &work.requests {
        Some(folder) => Some(Corpus::read(folder, work.path())?),
        None if work.whole_matches => None,
        None => Some(Corpus::play(work)?),
    };
    let settings = Settings {
        remote: args.remote.clone(),
        rate: args.rate,
        concurrency: args.rate.is_none().then_some(args.concurrency.get()),
        connections: args.connections.get(),
        deadline_ms: report::milliseconds(args.deadline),
        warm_up_seconds: args.schedule.warm_up.as_secs_f64(),
        ping: work.ping,
        requests: corpus.as_ref().map(Corpus::summary),
    };
    let (starts, explain) = (referee::starts(work)?, work.explain());
    let mut connections = Vec::new();
    for _ in 0..args.connections.get() {
        connections.push(target.connect().await?);
    }
    let caller = Rc::new(Caller::new(connections, args.deadline, args.schedule.start()));
    let driving = async {
        match (corpus.map(Rc::new), args.rate) {
            (Some(corpus), Some(rate)) => pace::at_rate(&caller, &corpus, rate, args.max_in_flight).await,
            (Some(corpus), None) => {
                pace::side_by_side(args.concurrency, || pace::in_turn(caller.clone(), corpus.clone())).await
            }
            (None, _) => {
                let player =
                    || referee::play_matches(caller.clone(), starts.clone(), explain, work.play_opponents);
                pace::side_by_side(args.concurrency, player).await
            }
        }
    };
    let interrupted = tokio::select! {
        driven = driving => driven.map(|()| false)?,
        Ok(()) = ctrl_c() => true,
        never = progress::follow(&caller) => match never {},
    };
    let mut report = caller.tally.borrow().report(settings, caller.schedule.measured(), interrupted);
    report.checks = args.thresholds.check(&report);
    Ok(report)
}

fn rate(text: &str) -> Result<f64> {
    let rate = text.parse()?;
    ensure!((0.01..=1e6).contains(&rate), "it must be from 0.01 to 1000000 calls a second");
    Ok(rate)
}
