//! Which failed calls are made again, and when. Every method is a pure function, so a repeat does no harm.

use std::time::Duration;

use tokio::time::sleep;
use tonic::{Code, Status};

/// Their pauses add up to 6 to 13 seconds, which is time for a balancer to notice a dead replica.
pub const DEFAULT: u32 = 10;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// Makes `call`, and up to `retries` more while it fails in a way that may pass.
pub async fn retrying<T, Call>(retries: u32, mut call: impl FnMut() -> Call) -> Result<T, Status>
where
    Call: Future<Output = Result<T, Status>>,
{
    let mut pause = FIRST_PAUSE;
    for _ in 0..retries {
        match call().await {
            // The jitter keeps callers that failed together from coming back together.
            Err(status) if may_pass(&status) => sleep(pause.mul_f64(0.5 + fastrand::f64() / 2.0)).await,
            done => return done,
        }
        pause = LONGEST_PAUSE.min(pause * 2);
    }
    call().await
}

fn may_pass(status: &Status) -> bool {
    match status.code() {
        Code::Unavailable => true,
        // A reset stream or a cut answer shows as one of these. The service's own errors all have details.
        Code::Unknown | Code::Internal | Code::Cancelled => status.details().is_empty(),
        _ => false,
    }
}
