//! Deadlines and retries. Rakip keeps nothing between calls, so every call is safe to repeat.

use std::time::Duration;

use tonic::metadata::AsciiMetadataValue;
use tonic::{Code, Request, Response, Status};

const DEADLINE: Duration = Duration::from_secs(10);
const ATTEMPTS: u32 = 6;
const FIRST_PAUSE: Duration = Duration::from_millis(100);
/// tonic reports its own timeout as `Cancelled`, and a connection that broke in mid-call as `Unknown`.
const TRANSIENT: [Code; 4] = [Code::Unavailable, Code::DeadlineExceeded, Code::Cancelled, Code::Unknown];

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
            match method(request).await {
                Err(status) if attempt < ATTEMPTS && TRANSIENT.contains(&status.code()) => {}
                answer => return answer.map(Response::into_inner),
            }
            // The jitter keeps callers that were refused together from coming back together.
            let pause = FIRST_PAUSE * 2u32.pow(attempt - 1);
            tokio::time::sleep(pause.mul_f64(0.5 + fastrand::f64())).await;
            attempt += 1;
        }
    }
}
