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
    /// The largest share of calls that are refused, such as 0.5% [default: any by Rakip, and none by a balancer]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    max_refused: Option<f64>,
    /// The largest share of calls that are neither answered nor refused
    #[arg(long, value_name = "PERCENT", default_value = "0%", value_parser = percent)]
    max_failed: f64,
}

impl Args {
    /// The checks of every run, and then those that were asked for.
    pub fn check(&self, report: &Report) -> Vec<Check> {
        let mut checks = always(report);
        let failed = self.check_failed(report);
        let mut service_failed = !failed.passed;
        checks.push(failed);
        if let Some(limit) = self.max_refused {
            checks.push(check_share("max-refused", report.calls.refused, report.calls.total(), limit));
        } else if report.refused_by_others > 0 {
            // Behind a balancer, a dead server shows only as refusals.
            service_failed = true;
            let detail = format!(
                "{} of {} calls were refused, and not by Rakip. A balancer may have had no live server; --max-refused allows for that",
                report.refused_by_others,
                report.calls.total()
            );
            checks.push(Check { name: "reached", passed: false, detail });
        }
        for mut check in self.check_speed(report) {
            // The calls that were answered say little about the speed of a service that lost the others.
            if service_failed && check.passed {
                check.passed = false;
                check.detail = "no verdict, because the service failed".to_owned();
            }
            checks.push(check);
        }
        checks
    }

    fn check_failed(&self, report: &Report) -> Check {
        let (calls, early) = (report.calls, report.failed_from_warm_up);
        let mut check =
            check_share("max-failed", calls.failed + early, calls.total() + early, self.max_failed);
        if early > 0 {
            check.detail += &format!("; {early} of them began in the warm-up");
        }
        check
    }

    fn check_speed(&self, report: &Report) -> Vec<Check> {
        let answers = report.answers.as_ref();
        let refusal_p99 = report.refusals.as_ref().map_or(0.0, |refusals| refusals.p99_ms);
        let mut checks = Vec::new();
        for (name, found, limit) in [
            ("max-p50", answers.map(|answers| answers.p50_ms), self.max_p50),
            ("max-p99", answers.map(|answers| answers.p99_ms), self.max_p99),
            ("max-p999", answers.map(|answers| answers.p999_ms), self.max_p999),
            ("max-refusal-p99", Some(refusal_p99), self.max_refusal_p99),
        ] {
            let Some(limit) = limit.map(milliseconds) else { continue };
            let said = found.map_or("no answer".to_owned(), |found| format!("{found:.3} ms"));
            let detail = format!("{said}, and the limit is {limit} ms");
            checks.push(Check { name, passed: found.is_some_and(|found| found <= limit), detail });
        }
        if let Some(least) = self.min_throughput {
            let detail = format!("{:.1} answers a second, and the limit is {least}", report.throughput);
            checks.push(Check { name: "min-throughput", passed: report.throughput >= least, detail });
        }
        checks
    }
}

/// `limit` is in percent.
fn check_share(name: &'static str, count: u64, total: u64, limit: f64) -> Check {
    let share = 100.0 * count as f64 / total.max(1) as f64;
    let detail = format!("{count} of {total} calls ({share:.3}%), and the limit is {limit}%");
    Check { name, passed: share <= limit, detail }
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
