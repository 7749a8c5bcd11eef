//! When a run warms up, measures and stops.

use std::cell::Cell;
use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use crate::input::{duration, positive_duration};

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Args {
    /// How long to make calls that are not measured, first
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = duration)]
    pub warm_up: Duration,
    /// How long to measure
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = positive_duration)]
    duration: Duration,
    /// Measure this many calls, however long they take
    #[arg(long, value_name = "N", conflicts_with = "duration")]
    calls: Option<NonZeroU64>,
}

pub struct Schedule {
    pub began: Instant,
    /// The end of the warm-up.
    pub measured_from: Instant,
    limit: Limit,
    admitted: Cell<u64>,
}

enum Limit {
    Time(Duration),
    Calls(u64),
}

impl Args {
    pub fn start(&self) -> Schedule {
        let limit = self.calls.map_or(Limit::Time(self.duration), |calls| Limit::Calls(calls.get()));
        let began = Instant::now();
        Schedule { began, measured_from: began + self.warm_up, limit, admitted: Cell::new(0) }
    }
}

impl Schedule {
    /// Counts a call that is due at `due`, unless the run is over by then.
    pub fn admit(&self, due: Instant) -> bool {
        let over = self.is_over(due);
        self.admitted.set(self.admitted.get() + u64::from(!over && due >= self.measured_from));
        !over
    }

    pub fn is_over(&self, when: Instant) -> bool {
        self.end().is_some_and(|end| when >= end)
            || matches!(self.limit, Limit::Calls(calls) if self.admitted.get() >= calls)
    }

    /// The end of the measured time, unless calls are counted instead.
    pub fn end(&self) -> Option<Instant> {
        if let Limit::Time(time) = self.limit { Some(self.measured_from + time) } else { None }
    }

    /// How much time has been measured.
    pub fn measured(&self) -> Duration {
        let now = Instant::now();
        self.end().map_or(now, |end| end.min(now)).saturating_duration_since(self.measured_from)
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f64 {
        match self.limit {
            Limit::Time(time) => self.measured().div_duration_f64(time),
            Limit::Calls(calls) => self.admitted.get() as f64 / calls as f64,
        }
    }
}
