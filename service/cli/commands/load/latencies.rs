//! A distribution of times, kept to three significant digits.

use std::time::Duration;

use hdrhistogram::Histogram;

use super::report::{Bucket, Latency};

/// In microseconds.
#[derive(Clone)]
pub struct Latencies(Histogram<u64>);

impl Default for Latencies {
    fn default() -> Self {
        Self::to_digits(3)
    }
}

impl Latencies {
    /// Kept to two digits, in an eighth of the memory.
    pub fn coarse() -> Self {
        Self::to_digits(2)
    }

    #[expect(clippy::expect_used, reason = "it fails only for more than five digits")]
    fn to_digits(digits: u8) -> Self {
        Self(Histogram::new(digits).expect("so few digits are allowed"))
    }

    pub fn record(&mut self, time: Duration) {
        // The histogram grows to fit, up to thousands of years.
        let _ = self.0.record(time.as_micros() as u64);
    }

    pub fn add(&mut self, other: &Self) {
        // It grows to fit here too.
        let _ = self.0.add(&other.0);
    }

    /// In milliseconds.
    pub fn at(&self, quantile: f64) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.0.value_at_quantile(quantile) as f64 / 1e3)
    }

    /// None if nothing was recorded.
    pub fn summary(&self) -> Option<Latency> {
        let times = &self.0;
        let at = |quantile| times.value_at_quantile(quantile) as f64 / 1e3;
        (!times.is_empty()).then(|| Latency {
            count: times.len(),
            min_ms: times.min() as f64 / 1e3,
            mean_ms: times.mean().round() / 1e3,
            p50_ms: at(0.5),
            p90_ms: at(0.9),
            p95_ms: at(0.95),
            p99_ms: at(0.99),
            p999_ms: at(0.999),
            max_ms: at(1.0),
            histogram: self.buckets(),
            curve: self.quantiles().map(|quantile| (quantile, at(quantile))).collect(),
        })
    }

    /// Round ones, evenly spread over each nine, that leave more than one call above them.
    fn quantiles(&self) -> impl Iterator<Item = f64> {
        let tails = (2..14)
            .flat_map(|power| [100, 80, 60, 50, 40, 30, 25, 20, 15].map(|part| (part, 10_u64.pow(power))));
        tails
            .take_while(|(part, whole)| self.0.len().saturating_mul(*part) > *whole)
            .map(|(part, whole)| (whole - part) as f64 / whole as f64)
    }

    /// Their bounds are 1, 2 and 5 times the powers of ten, so that runs can be compared.
    fn buckets(&self) -> Vec<Bucket> {
        let mut times = self.0.iter_recorded().peekable();
        let mut buckets = Vec::new();
        for bound in (1..16).flat_map(|power| [1, 2, 5].map(|step| step * 10_u64.pow(power))) {
            let within = std::iter::from_fn(|| times.next_if(|time| time.value_iterated_to() <= bound));
            let count = within.map(|time| time.count_at_value()).sum();
            if count > 0 || (!buckets.is_empty() && times.peek().is_some()) {
                buckets.push(Bucket { up_to_ms: bound as f64 / 1e3, count });
            }
        }
        buckets
    }
}
