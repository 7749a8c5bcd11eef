//! A report as a page.

use std::iter::once;

use super::report::{Counts, Interval, Latency, Report};
use crate::connection::Secrets;
use crate::report::{
    Axis, BLUE, Body, Card, Cell, Figure, GREEN, Lines, PINK, Page, Point, RED, Series, count,
};

const NO_ANSWER: Body = Body::Empty("No call was answered.");

pub fn page(report: &Report, secrets: &Secrets) -> Page {
    let failed: Vec<_> = report.checks.iter().filter(|check| !check.passed).map(|check| check.name).collect();
    let (calls, checks) = (report.calls, report.checks.len());
    let verdict = match &report.answers {
        None => format!("Failed: none of {} calls was answered.", count(calls.total())),
        Some(_) if !failed.is_empty() => {
            format!("Failed {} of {checks} checks: {}.", failed.len(), failed.join(", "))
        }
        Some(answers) => format!(
            "Passed every check: {} of {} calls were answered, with a p99 of {:.2} ms.",
            count(calls.answered),
            count(calls.total()),
            answers.p99_ms
        ),
    };
    let cut_short = if report.interrupted { ", and then interrupted" } else { "" };
    Page {
        title: "load report",
        verdict,
        colour: if failed.is_empty() { GREEN } else { RED },
        summary: format!(
            "{}, {}, measured for {:.1} s{cut_short}.",
            secrets.hide(&report.settings.remote),
            pace(report),
            report.seconds
        ),
        figures: figures(report),
        cards: vec![
            checked(report, secrets),
            statuses(report, secrets),
            percentiles(report),
            latency_over_time(report),
            throughput_over_time(report),
            errors_over_time(report),
            latencies(report),
            settings(report, secrets),
        ],
    }
}

fn pace(report: &Report) -> String {
    match report.settings.rate {
        Some(rate) => format!("{rate} calls a second"),
        None => format!("{} at once", report.settings.concurrency.unwrap_or_default()),
    }
}

/// Of all calls. One bad call in a million must not read as none.
fn share(part: u64, calls: Counts) -> String {
    match 100.0 * part as f64 / calls.total().max(1) as f64 {
        share if part > 0 && share < 0.01 => "under 0.01%".to_owned(),
        share if part < calls.total() && share > 99.99 => "over 99.99%".to_owned(),
        share => format!("{share:.2}%"),
    }
}

fn figures(report: &Report) -> Vec<Figure> {
    let calls = report.calls;
    let latency = |label, time: fn(&Latency) -> f64| match &report.answers {
        Some(answers) => Figure::new(label, format!("{:.2}", time(answers)), "ms to an answer"),
        None => Figure::new(label, "-", "no answer"),
    };
    let part = |label, part| Figure::new(label, count(part), format!("{} of calls", share(part, calls)));
    vec![
        Figure::new("Throughput", format!("{:.1}", report.throughput), "answers a second"),
        latency("Median latency", |answers| answers.p50_ms),
        latency("p99 latency", |answers| answers.p99_ms),
        part("Answered", calls.answered),
        part("Refused", calls.refused),
        part("Failed", calls.failed),
    ]
}

fn checked(report: &Report, secrets: &Secrets) -> Card {
    let rows = report.checks.iter().map(|check| {
        vec![Cell::verdict(check.passed), Cell::code(check.name), Cell::text(secrets.hide(&check.detail))]
    });
    Card::half(
        "Checks",
        "A failed one makes the exit status 1.",
        Body::table(&["Result", "Check", "Found"], rows),
    )
}

fn statuses(report: &Report, secrets: &Secrets) -> Card {
    let mut statuses: Vec<_> = report.statuses.iter().collect();
    statuses.sort_by_key(|(_, status)| std::cmp::Reverse(status.count));
    let rows = statuses.iter().map(|(code, status)| {
        vec![
            Cell::code(code),
            Cell::number(count(status.count)),
            Cell::number(share(status.count, report.calls)),
            Cell::text(secrets.hide(&status.first_message)),
        ]
    });
    let body = if statuses.is_empty() {
        Body::Empty("No call ended.")
    } else {
        Body::table(&["Status", "Calls", "Share", "First message"], rows)
    };
    Card::half("Outcomes", "The calls that were due in the measured time, by status code.", body)
}

fn percentiles(report: &Report) -> Card {
    // Failures are left to the table: a missed deadline would flatten the other curves.
    let kinds = [("Answers", BLUE, &report.answers), ("Refusals", PINK, &report.refusals)];
    let series = kinds.into_iter().filter_map(|(name, colour, latency)| {
        let Latency { curve, count, max_ms, .. } = latency.as_ref()?;
        let points = curve.iter().map(|&(quantile, y)| {
            let percentile = (quantile * 1e12).round() / 1e10;
            Point { x: -(1.0 - quantile).log10(), y, tip: format!("{name}, p{percentile}: {y:.2} ms") }
        });
        let slowest =
            Point { x: (*count as f64).log10(), y: *max_ms, tip: format!("{name}, slowest: {max_ms:.2} ms") };
        Some(Series { name, colour, points: points.chain([slowest]).map(Some).collect() })
    });
    let series: Vec<_> = series.collect();
    let most =
        series.iter().flat_map(|series| series.points.iter().flatten()).map(|point| point.x).reduce(f64::max);
    let body = most
        .map_or(NO_ANSWER, |most| Lines::new(Axis::nines("Percentile", most), "Latency (ms)", series).draw());
    Card::half(
        "Latency by percentile",
        "The tail is stretched, and the curve ends at the slowest call.",
        body,
    )
}

/// A line's name, its colour and its value in an interval.
type Measure = (&'static str, &'static str, fn(&Interval) -> Option<f64>);

fn over_time(report: &Report, y: &'static str, unit: &str, measures: &[Measure]) -> Body {
    let (title, seconds) = match report.seconds {
        ..=300.0 => ("Measured time (s)", 1.0),
        ..=18_000.0 => ("Measured time (min)", 60.0),
        _ => ("Measured time (h)", 3_600.0),
    };
    let series = measures.iter().map(|&(name, colour, measure)| {
        let points = report.intervals.iter().map(|interval| {
            let (from, to, y) = (interval.from_seconds, interval.to_seconds, measure(interval)?);
            let tip = format!("{name}, {from:.2} to {to:.2} s: {y:.2} {unit}");
            Some(Point { x: from.midpoint(to) / seconds, y, tip })
        });
        Series { name, colour, points: points.collect() }
    });
    Lines::new(Axis::up_to(title, report.seconds / seconds), y, series.collect()).draw()
}

fn a_second(calls: u64, interval: &Interval) -> Option<f64> {
    Some(calls as f64 / (interval.to_seconds - interval.from_seconds))
}

fn intervals(report: &Report, what: &str) -> String {
    let width = report.intervals.first().map_or(0.0, |first| (first.to_seconds * 1e3).round() / 1e3);
    format!("{what} that ended in each {width} s.")
}

fn latency_over_time(report: &Report) -> Card {
    let measures: [Measure; 3] = [
        ("Median", BLUE, |one| one.p50_ms),
        ("p99", RED, |one| one.p99_ms),
        ("Slowest", GREEN, |one| one.max_ms),
    ];
    // Among fewer than a hundred answers the p99 is the slowest, and would hide its line.
    let shown = if report.intervals.iter().all(|one| one.max_ms == one.p99_ms) { 2 } else { 3 };
    let body = if report.intervals.iter().any(|one| one.max_ms.is_some()) {
        over_time(report, "Latency (ms)", "ms", &measures[..shown])
    } else {
        Body::Empty("No answer came in the measured time.")
    };
    Card::half("Latency over time", intervals(report, "Of the answered calls"), body)
}

fn throughput_over_time(report: &Report) -> Card {
    let measures: [Measure; 1] = [("Answered", BLUE, |one| a_second(one.calls.answered, one))];
    let body = over_time(report, "Answers a second", "a second", &measures);
    Card::half("Throughput over time", intervals(report, "The answered calls"), body)
}

fn errors_over_time(report: &Report) -> Card {
    let measures: [Measure; 2] = [
        ("Refused", PINK, |one| a_second(one.calls.refused, one)),
        ("Failed", RED, |one| a_second(one.calls.failed, one)),
    ];
    let body = if report.intervals.iter().any(|one| one.calls.total() > one.calls.answered) {
        over_time(report, "Calls a second", "a second", &measures)
    } else if report.calls.total() > report.calls.answered {
        Body::Empty("Every refusal and failure came after the measured time.")
    } else {
        Body::Empty("No call was refused, and none failed.")
    };
    Card::half("Errors over time", intervals(report, "The refused and failed calls"), body)
}

fn latencies(report: &Report) -> Card {
    let rows: Vec<_> = report
        .latency_rows()
        .map(|(name, row)| {
            let times =
                [row.mean_ms, row.p50_ms, row.p90_ms, row.p95_ms, row.p99_ms, row.p999_ms, row.max_ms];
            let figures = once(count(row.count)).chain(times.map(|time| format!("{time:.2}")));
            once(Cell::code(name)).chain(figures.map(Cell::number)).collect()
        })
        .collect();
    let header = ["Of", "Count", "Mean", "p50", "p90", "p95", "p99", "p99.9", "Slowest"];
    let body = if rows.is_empty() { NO_ANSWER } else { Body::table(&header, rows) };
    let lag = if report.send_lag.is_some() { " The send lag is the generator's own part." } else { "" };
    Card::wide("Latency in milliseconds", format!("From when a call was due.{lag}"), body)
}

fn settings(report: &Report, secrets: &Secrets) -> Card {
    let settings = &report.settings;
    let mut rows = vec![
        ("Service", secrets.hide(&settings.remote)),
        ("Load", pace(report)),
        ("Connections", settings.connections.to_string()),
        ("Deadline", format!("{} ms", settings.deadline_ms)),
        ("Warm-up", format!("{} s", settings.warm_up_seconds)),
    ];
    match &settings.requests {
        Some(requests) => rows.extend([
            (if settings.ping { "Requests to Ping" } else { "Requests" }, count(requests.count)),
            ("Mean request", format!("{} bytes", count(requests.mean_bytes))),
            ("Largest request", format!("{} bytes", count(requests.largest_bytes))),
        ]),
        None => rows.push(("Requests", "whole matches".to_owned())),
    }
    Card::settings("The command that was run.", rows, secrets)
}
