//! A progress bar on standard error, which is drawn only on a terminal.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::caller::Caller;

const STEPS: u64 = 1_000;
const REFRESH: Duration = Duration::from_millis(250);

/// A bar that clears itself when it is dropped.
pub fn bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:20} {elapsed:>3} {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Shows the run's counts until it is dropped.
pub async fn follow(caller: &Caller) -> Infallible {
    let bar = bar(STEPS);
    loop {
        let warming = Instant::now() < caller.schedule.measured_from;
        bar.set_position((caller.schedule.share_done() * STEPS as f64) as u64);
        bar.set_message(if warming {
            "warming up".to_owned()
        } else {
            caller.tally.borrow().counts().to_string()
        });
        tokio::time::sleep(REFRESH).await;
    }
}
