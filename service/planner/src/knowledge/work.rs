//! The count of a call's work, in tiles and candidates looked at. Plans must not depend on a clock.

use std::cell::Cell;

use rakip_engine::{Cancel, City, View};

/// The work between two looks at whether the caller has gone: about a tenth of a millisecond.
const WORK_BETWEEN_LOOKS: u64 = 10_000;

/// The work that a call may do, handed out step by step so that no step starves those after it.
pub(crate) struct WorkBudget<'a> {
    whole: u64,
    /// What the present step may still use. It includes all that earlier steps left over.
    left: Cell<u64>,
    /// Work that was done with none left. Each loop that searches must ask first, to keep this small.
    overdraft: Cell<u64>,
    cut_short: Cell<bool>,
    cancel: Cancel<'a>,
    cancelled: Cell<bool>,
    since_last_look: Cell<u64>,
}

impl<'a> WorkBudget<'a> {
    pub fn new(whole: u64, cancel: Cancel<'a>) -> Self {
        Self {
            whole,
            left: Cell::new(0),
            overdraft: Cell::new(0),
            cut_short: Cell::new(false),
            cancel,
            cancelled: Cell::new(false),
            since_last_look: Cell::new(0),
        }
    }

    /// Begins a step that is sure of `percent` of the whole. The steps of a call add up to 100.
    pub fn begin_step(&self, percent: u64) {
        self.look();
        if !self.cancelled.get() {
            self.left.set(self.left.get() + (u128::from(self.whole) * u128::from(percent) / 100) as u64);
        }
    }

    /// Counts work that was done.
    #[inline]
    pub fn spend(&self, work: usize) {
        let uncovered = (work as u64).saturating_sub(self.left.get());
        self.overdraft.set(self.overdraft.get().saturating_add(uncovered));
        self.count(work as u64);
    }

    /// Whether to start on something that takes about `work`. A no marks the plan as cut short.
    #[inline]
    pub fn affords(&self, work: usize) -> bool {
        if self.left.get() > 0 {
            self.count(work as u64);
        }
        if self.left.get() == 0 {
            self.cut_short.set(true);
        }
        self.left.get() > 0
    }

    /// Does `work` that only an explanation needs, and leaves the count as it was.
    pub fn uncounted<T>(&self, work: impl FnOnce() -> T) -> T {
        let (left, overdraft) = (self.left.get(), self.overdraft.get());
        let done = work();
        self.left.set(if self.cancelled.get() { 0 } else { left });
        self.overdraft.set(overdraft);
        done
    }

    /// What the present step may still use.
    pub fn left(&self) -> u64 {
        self.left.get()
    }

    /// Notes that something was weighed less fully than it would be with more work to spare.
    pub fn mark_cut_short(&self) {
        self.cut_short.set(true);
    }

    /// Allows no more work, in this step or any other.
    pub fn cancel(&self) {
        self.cancelled.set(true);
        self.left.set(0);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.get()
    }

    pub fn overdraft(&self) -> u64 {
        self.overdraft.get()
    }

    pub fn was_cut_short(&self) -> bool {
        self.cut_short.get()
    }

    #[inline]
    fn count(&self, work: u64) {
        self.left.set(self.left.get().saturating_sub(work));
        self.since_last_look.set(self.since_last_look.get().saturating_add(work));
        if self.since_last_look.get() >= WORK_BETWEEN_LOOKS {
            self.look();
        }
    }

    fn look(&self) {
        self.since_last_look.set(0);
        if self.cancel.is_set() {
            self.cancel();
        }
    }
}

/// The work of finding the income of `city`.
pub(crate) fn work_of_income(view: &View, city: &City) -> usize {
    let tiles = (2 * view.rules().city.territory as usize + 1).pow(2);
    tiles + 4 * (city.buildings.len() + view.supplied(city.owner).len())
}
