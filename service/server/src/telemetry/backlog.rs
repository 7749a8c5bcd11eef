//! Lines that wait to be written to standard error. A thread of its own writes them, so that a reader who is slow
//! or has stopped costs lines, and never holds up a call.

use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// About a mebibyte. As many again may be in the writer's hands.
const MOST_LINES: usize = 4_096;

/// There is one standard error, and so one backlog.
pub(super) static BACKLOG: Backlog = Backlog {
    waiting: Mutex::new(Waiting { lines: Vec::new(), is_writing: false }),
    changed: Condvar::new(),
    dropped: AtomicU64::new(0),
};

pub(super) struct Backlog {
    waiting: Mutex<Waiting>,
    changed: Condvar,
    dropped: AtomicU64,
}

struct Waiting {
    lines: Vec<Vec<u8>>,
    is_writing: bool,
}

impl Backlog {
    /// The lines that were never written, since the start.
    pub fn dropped(&self) -> u64 {
        self.dropped.load(Ordering::Relaxed)
    }

    /// The writer's thread.
    pub fn write_for_ever(&self) {
        let mut reported = 0;
        let mut is_heard = true;
        loop {
            let lines = self.take();
            // The backlog has just been emptied, so it has room for the warning. But with nobody reading, the
            // warning would itself be dropped, and call for another.
            let dropped = self.dropped();
            if is_heard && dropped > reported {
                tracing::warn!(
                    count = dropped - reported,
                    "the log was not read in time, so lines were dropped"
                );
                reported = dropped;
            }
            for line in lines {
                is_heard = io::stderr().write_all(&line).is_ok();
                if !is_heard {
                    self.dropped.fetch_add(1, Ordering::Relaxed);
                }
            }
        }
    }

    /// Waits until every line is written, or for `patience`.
    pub fn wait_until_written(&self, patience: Duration) {
        let is_busy = |waiting: &mut Waiting| waiting.is_writing || !waiting.lines.is_empty();
        drop(self.changed.wait_timeout_while(self.lock(), patience, is_busy));
    }

    fn take(&self) -> Vec<Vec<u8>> {
        let mut waiting = self.lock();
        waiting.is_writing = false;
        self.changed.notify_all();
        let woken = self.changed.wait_while(waiting, |waiting| waiting.lines.is_empty());
        let mut waiting = woken.unwrap_or_else(PoisonError::into_inner);
        waiting.is_writing = true;
        std::mem::take(&mut waiting.lines)
    }

    fn lock(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The formatter writes each line whole, in one call.
impl Write for &Backlog {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut waiting = self.lock();
        if waiting.lines.len() < MOST_LINES {
            waiting.lines.push(line.to_vec());
            self.changed.notify_all();
        } else {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
