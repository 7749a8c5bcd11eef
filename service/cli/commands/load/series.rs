//! Calls and latencies over the time of a run, in memory that does not grow with its length.

use std::time::Duration;

use super::latencies::Latencies;
use super::report::{Counts, Interval};

const FIRST_WIDTH: Duration = Duration::from_millis(125);
const MOST_SLOTS: u32 = 128;
/// With fewer calls in a slot, a plot would show mostly chance.
const ENOUGH_CALLS: u64 = 50;
const ENOUGH_SLOTS: usize = 16;

/// Slots of one width, which doubles when they run out.
#[derive(Clone)]
pub struct Series {
    width: Duration,
    slots: Vec<Slot>,
}

#[derive(Clone)]
pub struct Slot {
    pub calls: Counts,
    pub answers: Latencies,
}

impl Default for Series {
    fn default() -> Self {
        Self { width: FIRST_WIDTH, slots: Vec::new() }
    }
}

impl Series {
    /// The slot of this much time into the run.
    pub fn at(&mut self, time: Duration) -> &mut Slot {
        while time >= self.width * MOST_SLOTS {
            self.widen();
        }
        let index = (time.as_nanos() / self.width.as_nanos()) as usize;
        let empty = || Slot { calls: Counts::default(), answers: Latencies::coarse() };
        self.slots.resize_with(self.slots.len().max(index + 1), empty);
        &mut self.slots[index]
    }

    fn widen(&mut self) {
        self.width *= 2;
        let mut slots = std::mem::take(&mut self.slots).into_iter();
        while let Some(mut slot) = slots.next() {
            slots.next().inspect(|next| slot.add(next));
            self.slots.push(slot);
        }
    }

    /// Intervals that cover the `measured` time.
    pub fn intervals(mut self, measured: Duration) -> Vec<Interval> {
        let Some(last) = measured.checked_sub(Duration::from_nanos(1)) else { return Vec::new() };
        self.at(last);
        let calls: u64 = self.slots.iter().map(|slot| slot.calls.total()).sum();
        while self.slots.len() > ENOUGH_SLOTS && calls < ENOUGH_CALLS * self.slots.len() as u64 {
            self.widen();
        }
        // A sliver at the end joins the slot before it, or its rate would be wild.
        let kept = (measured.div_duration_f64(self.width).round() as usize).clamp(1, self.slots.len());
        self.slots.split_off(kept).iter().for_each(|sliver| self.slots[kept - 1].add(sliver));
        let edge = |index| if index == kept { measured } else { self.width * index as u32 }.as_secs_f64();
        let interval = |(index, slot): (usize, &Slot)| Interval {
            from_seconds: edge(index),
            to_seconds: edge(index + 1),
            calls: slot.calls,
            p50_ms: slot.answers.at(0.5),
            p99_ms: slot.answers.at(0.99),
            max_ms: slot.answers.at(1.0),
        };
        self.slots.iter().enumerate().map(interval).collect()
    }
}

impl Slot {
    fn add(&mut self, other: &Self) {
        self.calls.answered += other.calls.answered;
        self.calls.refused += other.calls.refused;
        self.calls.failed += other.calls.failed;
        self.answers.add(&other.answers);
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, MOST_SLOTS, Series};

    #[test]
    fn a_week_keeps_every_call_and_its_one_stall_in_few_intervals() {
        let (mut series, minutes, stall) = (Series::default(), 7 * 24 * 60, 5_000);
        for minute in 0..minutes {
            let slot = series.at(Duration::from_secs(60 * minute));
            slot.calls.answered += 1;
            slot.answers.record(Duration::from_millis(if minute == stall { 900 } else { 2 }));
        }
        let intervals = series.intervals(Duration::from_secs(60 * minutes));
        assert!(intervals.len() <= MOST_SLOTS as usize);
        assert_eq!(intervals.iter().map(|one| one.calls.answered).sum::<u64>(), minutes);
        assert_eq!(intervals.last().unwrap().to_seconds, 60.0 * minutes as f64);
        for one in intervals {
            let holds_stall = (one.from_seconds..one.to_seconds).contains(&(60.0 * stall as f64));
            assert_eq!(one.max_ms.unwrap() >= 900.0, holds_stall);
        }
    }
}
