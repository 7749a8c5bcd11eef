//! What makes a run fail.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::report::{Check, Report, milliseconds};
use crate::input::positive_duration;

#[derive(Debug, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Thresholds, which make the exit status 1")]
pub struct Args {
    /// The highest median latency of answers
    #[arg(long, value_name = "TIME", value_parser = positive_duration)]
    max_p50: Option<Duration>,
    /// The highest p99 of answers
    #[arg(long, value_name = "TIME", value_parser = positive_duration)]
    max_p99: Option<Duration>,
    /// The highest p99.9 of answers
    #[arg(long, value_name = "TIME", value_parser = positive_duration)]
    max_p999: Option<Duration>,
    /// The highest p99 of refusals
    #[arg(long, value_name = "TIME", value_parser = positive_duration)]
    max_refusal_p99: Option<Duration>,
    /// The fewest answers a second
    #[arg(long, value_name = "N", value_parser = throughput)]
    min_throughput: Option<f64>,
    /// The largest share of calls that are refused, such as 0.5%
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    max_refused: Option<f64>,
    /// The largest share of calls that are neither answered nor refused
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    max_failed: Option<f64>,
}

impl Args {
    /// The checks of every run, and then those that were asked for.
    pub fn check(&self, report: &Report) -> Vec<Check> {
        let (calls, answers) = (report.calls, report.answers.as_ref());
        let share = |count: u64| Some(100.0 * count as f64 / calls.total().max(1) as f64);
        let time = |limit: Option<Duration>| limit.map(milliseconds);
        let refusal_p99 = report.refusals.as_ref().map_or(0.0, |refusals| refusals.p99_ms);
        let ceilings = [
            ("max-p50", answers.map(|answers| answers.p50_ms), time(self.max_p50), " ms"),
            ("max-p99", answers.map(|answers| answers.p99_ms), time(self.max_p99), " ms"),
            ("max-p999", answers.map(|answers| answers.p999_ms), time(self.max_p999), " ms"),
            ("max-refusal-p99", Some(refusal_p99), time(self.max_refusal_p99), " ms"),
            ("max-refused", share(calls.refused), self.max_refused, "%"),
            ("max-failed", share(calls.failed), self.max_failed, "%"),
        ];
        let mut checks = always(report);
        checks.extend(ceilings.into_iter().filter_map(|(name, found, limit, unit)| {
            let limit = limit?;
            let said = found.map_or("no answer".to_owned(), |found| format!("{found:.3}{unit}"));
            let detail = format!("{said}, and the limit is {limit}{unit}");
            Some(Check { name, passed: found.is_some_and(|found| found <= limit), detail })
        }));
        checks.extend(self.min_throughput.map(|least| Check {
            name: "min-throughput",
            passed: report.throughput >= least,
            detail: format!("{:.1} answers a second, and the limit is {least}", report.throughput),
        }));
        checks
    }
}

fn always(report: &Report) -> Vec<Check> {
    let (calls, equality) = (report.calls, &report.equality);
    let mut answered = format!("{} of {} calls", calls.answered, calls.total());
    if let Some((code, statuses)) = report.statuses.first_key_value().filter(|_| calls.answered == 0) {
        answered += &format!(" ({code}: {})", statuses.first_message);
    }
    let mut equal =
        format!("{} of {} repeated requests got another answer", equality.differing, equality.compared);
    if !equality.examples.is_empty() {
        equal += &format!(" ({})", equality.examples.join("; "));
    }
    let mut checks = vec![Check { name: "answered", passed: calls.answered > 0, detail: answered }];
    // A run that repeated no request has not checked this, and must not say that it passed.
    checks.extend((equality.compared > 0).then_some(Check {
        name: "equal-answers",
        passed: equality.differing == 0,
        detail: equal,
    }));
    checks.extend(report.matches.as_ref().map(|matches| {
        let cause = matches.first_cause.as_ref().map(|cause| format!(" ({cause})")).unwrap_or_default();
        let detail = format!("{} finished, {} abandoned{cause}", matches.finished, matches.abandoned);
        Check { name: "matches", passed: matches.abandoned == 0 && matches.finished > 0, detail }
    }));
    if report.interrupted {
        checks.push(Check { name: "completed", passed: false, detail: "the run was interrupted".into() });
    }
    checks
}

/// The sign is required, because a bare 0.01 may be meant as a fraction.
fn percent(text: &str) -> Result<f64> {
    let share = text.trim_end_matches('%').trim().parse()?;
    ensure!(text.ends_with('%') || share == 0.0, "write it with a percent sign, as in 0.5%");
    ensure!((0.0..=100.0).contains(&share), "it must be from 0% to 100%");
    Ok(share)
}

fn throughput(text: &str) -> Result<f64> {
    let rate: f64 = text.parse()?;
    ensure!(rate.is_finite() && rate > 0.0, "it must be more than 0");
    Ok(rate)
}
