//! The one way in: checks the token, sets the deadline, and hands a call to admission or to tonic's own services.

use std::convert::Infallible;
use std::future::ready;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use http::{Request, Response};
use tokio::time::{Instant, timeout_at};
use tonic::body::Body;
use tonic::codegen::{BoxFuture, Service};
use tonic::service::Routes;

use crate::admission::Admission;
use crate::failure::Failure;
use crate::methods::METHODS;
use crate::telemetry::Call;
use crate::{Security, Telemetry, framing};

/// Probes carry no token.
const HEALTH_PREFIX: &str = "/grpc.health.v1.Health/";

#[derive(Clone)]
pub(crate) struct Gateway {
    pub admission: Arc<Admission>,
    pub security: Arc<Security>,
    pub telemetry: Telemetry,
    pub call_timeout: Duration,
    /// Health and reflection.
    pub others: Routes,
}

impl Service<Request<Body>> for Gateway {
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<Response<Body>, Infallible>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<Body>) -> Self::Future {
        let (path, headers) = (request.uri().path(), request.headers());
        let admitted = path.starts_with(HEALTH_PREFIX) || self.security.admits(headers);
        let Some(method) = METHODS.iter().find(|method| method.path == path) else {
            return match admitted {
                true => Box::pin(self.others.call(request)),
                false => Box::pin(ready(Ok(Failure::Unauthenticated.status().into_http()))),
            };
        };
        // tonic starts a timer of its own once this returns, and would report that one as CANCELLED.
        let deadline =
            Instant::now() + framing::timeout(headers).unwrap_or(Duration::MAX).min(self.call_timeout);
        let (admission, mut call) = (self.admission.clone(), Call::begin(&self.telemetry, method, headers));
        Box::pin(async move {
            let answer = match admitted {
                true => timeout_at(deadline, admission.answer(method, request.into_body(), &mut call)).await,
                false => Ok(Err(Failure::Unauthenticated)),
            };
            let answer = answer.unwrap_or(Err(Failure::Deadline));
            call.end(answer.as_ref().err());
            Ok(answer.map_or_else(|failure| failure.status().into_http(), framing::respond))
        })
    }
}
