//! How long a call may take, and which failed calls are made again. Every method is a pure function, so a repeat
//! does no harm.

use std::error::Error;
use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout_at};
use tonic::{Code, Status};

/// Their pauses add up to 6 to 13 seconds, which is time for a balancer to notice a dead replica.
pub const DEFAULT: u32 = 10;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// A peer that turns one call away from this many connections in a row is not serving.
const MOST_RESENDS: u32 = 10;

/// Makes `call`, and up to `retries` more while it fails in a way that may pass. A timeout is not such a way.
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

/// Makes one call, which ends by `deadline`. If its connection was closing and never took it, it is sent again at
/// once. Most gRPC clients do that unasked, but tonic does not.
pub async fn call_until<T, Call>(deadline: Instant, mut send: impl FnMut() -> Call) -> Result<T, Status>
where
    Call: Future<Output = Result<T, Status>>,
{
    let late = || Status::deadline_exceeded("no answer came before the deadline");
    let mut resends = 0;
    loop {
        // tonic's own timer stops once the headers have come, so it would wait for ever for the rest.
        let answer = timeout_at(deadline.into(), send()).await.map_err(|_| late())?;
        // tonic reports its timeout as CANCELLED. Also, a caller that lags finds an answer before it sees the timer.
        if Instant::now() >= deadline {
            return Err(late());
        }
        match answer {
            Err(status) if resends < MOST_RESENDS && was_not_taken(&status) => resends += 1,
            done => return done,
        }
    }
}

/// Whether the service is sure not to have begun the call.
fn was_not_taken(status: &Status) -> bool {
    for cause in std::iter::successors(status.source(), |&cause| cause.source()) {
        // It was still waiting in this process when the connection closed.
        if let Some(error) = cause.downcast_ref::<hyper::Error>()
            && (error.is_canceled() || error.is_closed())
        {
            return true;
        }
        if let Some(error) = cause.downcast_ref::<h2::Error>() {
            let graceful_go_away = error.is_go_away() && error.reason() == Some(h2::Reason::NO_ERROR);
            return graceful_go_away || error.reason() == Some(h2::Reason::REFUSED_STREAM);
        }
    }
    false
}

#[allow(clippy::wildcard_enum_match_arm, reason = "the enum is another crate's")]
fn may_pass(status: &Status) -> bool {
    match status.code() {
        Code::Unavailable => true,
        // A reset stream or a cut answer shows as one of these. The service's own errors all have details.
        Code::Unknown | Code::Internal | Code::Cancelled => status.details().is_empty(),
        _ => false,
    }
}
