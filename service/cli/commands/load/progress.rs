//! A progress bar on standard error, which is drawn only on a terminal.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use super::caller::Caller;
use crate::output::bar;

const STEPS: u64 = 1_000;
const REFRESH: Duration = Duration::from_millis(250);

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
