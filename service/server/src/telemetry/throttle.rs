//! Keeps a fault that repeats from flooding the log.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const QUIET: Duration = Duration::from_secs(10);

/// When the last line was written, and the events since.
#[derive(Debug)]
pub(crate) struct Throttle(Mutex<(Option<Instant>, u64)>);

impl Throttle {
    pub const fn new() -> Self {
        Self(Mutex::new((None, 0)))
    }

    /// Counts an event. If a line is due, gives the number of events that it stands for.
    pub fn due(&self, now: Instant) -> Option<u64> {
        let (last, events) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *events += 1;
        last.is_none_or(|last| now.duration_since(last) >= QUIET).then(|| {
            *last = Some(now);
            std::mem::take(events)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_stands_for_the_events_since_the_one_before() {
        let (throttle, start) = (Throttle::new(), Instant::now());
        let lines = [0, 1, 9, 10, 19, 60].map(|seconds| throttle.due(start + Duration::from_secs(seconds)));
        assert_eq!(lines, [Some(1), None, None, Some(3), None, Some(2)]);
    }
}
