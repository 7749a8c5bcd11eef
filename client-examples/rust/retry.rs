//! Deadlines and retries. Rakip keeps nothing between calls, so every call is safe to repeat.

use std::error::Error;
use std::time::Duration;

use tokio::time::timeout;
use tonic::metadata::AsciiMetadataValue;
use tonic::{Code, Request, Response, Status};

const DEADLINE: Duration = Duration::from_secs(10);
const ATTEMPTS: u32 = 6;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
/// A deadline that passes on the server first, or a stream that a proxy resets, arrives as `Cancelled`.
const TRANSIENT: [Code; 3] = [Code::Unavailable, Code::DeadlineExceeded, Code::Cancelled];

pub struct Caller {
    pub authorization: Option<AsciiMetadataValue>,
}

impl Caller {
    pub async fn call<Q: Clone, A>(
        &self,
        message: &Q,
        mut method: impl AsyncFnMut(Request<Q>) -> Result<Response<A>, Status>,
    ) -> Result<A, Status> {
        let mut attempt = 1;
        loop {
            let mut request = Request::new(message.clone());
            request.set_timeout(DEADLINE);
            if let Some(authorization) = &self.authorization {
                request.metadata_mut().insert("authorization", authorization.clone());
            }
            // tonic's own timer stops once the headers have come, so it would wait for ever for the rest.
            let answer = timeout(DEADLINE, method(request)).await;
            match answer.unwrap_or_else(|_| Err(Status::deadline_exceeded("no answer came in time"))) {
                Err(status) if attempt < ATTEMPTS && is_transient(&status) => {}
                answer => return answer.map(Response::into_inner),
            }
            // The jitter keeps callers that were refused together from coming back together.
            let pause = FIRST_PAUSE * 2u32.pow(attempt - 1);
            tokio::time::sleep(pause.mul_f64(0.5 + fastrand::f64())).await;
            attempt += 1;
        }
    }
}

fn is_transient(status: &Status) -> bool {
    // A status with a source was made by tonic, as `Unknown` or `Internal`, of a connection that broke or was retired.
    TRANSIENT.contains(&status.code()) || status.source().is_some()
}
