//! A report in words, for a terminal.

use std::fmt::{Display, Formatter, Result};

use super::report::{Check, Counts, Latency, Report, Settings};
use crate::output::escaped;

const BAR_WIDTH: u64 = 40;

impl Display for Report {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        writeln!(out, "{}\n", self.settings)?;
        writeln!(out, "{} calls in {:.1} s: {}", self.calls.total(), self.seconds, self.calls)?;
        writeln!(out, "{:.1} answers a second\n", self.throughput)?;
        self.latencies(out)?;
        writeln!(out, "\n{:<20}{:>9}", "Status", "count")?;
        for (code, statuses) in &self.statuses {
            let line = format!("{code:<20}{:>9}  {}", statuses.count, escaped(&statuses.first_message));
            writeln!(out, "{}", line.trim_end())?;
        }
        for (name, latency) in [("Answers", &self.answers), ("Refusals", &self.refusals)] {
            latency.iter().try_for_each(|latency| histogram(out, name, latency))?;
        }
        let verdict = |check: &Check| if check.passed { "ok" } else { "FAILED" };
        self.checks.iter().try_for_each(|check| write!(out, "\n{:<8}{}", verdict(check), escaped(check)))
    }
}

impl Report {
    /// Each kind of latency that the run had, with its name.
    pub fn latency_rows(&self) -> impl Iterator<Item = (String, &Latency)> {
        let methods = self.methods.iter().filter(|_| self.methods.len() > 1);
        let mut rows = vec![("answers".to_owned(), self.answers.as_ref())];
        rows.extend(methods.map(|(method, latency)| (format!("  {method}"), Some(latency))));
        let others =
            [("refusals", &self.refusals), ("failures", &self.failures), ("send lag", &self.send_lag)];
        rows.extend(others.map(|(name, latency)| (name.to_owned(), latency.as_ref())));
        rows.extend(self.matches.iter().map(|matches| ("whole matches".to_owned(), matches.time.as_ref())));
        rows.into_iter().filter_map(|(name, row)| Some((name, row?)))
    }

    fn latencies(&self, out: &mut Formatter<'_>) -> Result {
        let headings = ["count", "mean", "p50", "p90", "p95", "p99", "p99.9", "max"];
        writeln!(out, "{:<20}{}", "Latency in ms", headings.map(|heading| format!("{heading:>9}")).concat())?;
        for (name, row) in self.latency_rows() {
            let times =
                [row.mean_ms, row.p50_ms, row.p90_ms, row.p95_ms, row.p99_ms, row.p999_ms, row.max_ms];
            writeln!(
                out,
                "{name:<20}{:>9}{}",
                row.count,
                times.map(|time| format!(" {time:>8.2}")).concat()
            )?;
        }
        Ok(())
    }
}

fn histogram(out: &mut Formatter<'_>, name: &str, latency: &Latency) -> Result {
    writeln!(out, "\n{name}, up to")?;
    let fullest = latency.histogram.iter().map(|bucket| bucket.count).fold(1, u64::max);
    for bucket in &latency.histogram {
        let bar = "#".repeat((bucket.count * BAR_WIDTH).div_ceil(fullest) as usize);
        writeln!(out, "{}", format!("{:>17} ms{:>9}  {bar}", bucket.up_to_ms, bucket.count).trim_end())?;
    }
    Ok(())
}

impl Display for Settings {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        write!(out, "{}: ", self.remote)?;
        self.rate.iter().try_for_each(|rate| write!(out, "{rate} calls a second"))?;
        self.concurrency.iter().try_for_each(|count| write!(out, "{count} at once"))?;
        writeln!(out, ", connections {}, deadline {} ms", self.connections, self.deadline_ms)?;
        let Some(requests) = &self.requests else { return write!(out, "Whole matches through the referee") };
        let (count, mean, largest) = (requests.count, requests.mean_bytes, requests.largest_bytes);
        let to = if self.ping { " to Ping" } else { "" };
        write!(out, "Requests{to}: {count}, of {mean} bytes on average and {largest} at most")
    }
}

impl Display for Counts {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        write!(out, "{} answered, {} refused, {} failed", self.answered, self.refused, self.failed)
    }
}

impl Display for Check {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        write!(out, "{}: {}", self.name, self.detail)
    }
}
