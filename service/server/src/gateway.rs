//! The one way in: checks the token, sets the deadline, and hands a call to admission or to tonic's own services.

use std::sync::Arc;
use std::time::Duration;

use http::header::CONTENT_LENGTH;
use http::{Request, Response};
use tokio::time::{Instant, timeout};
use tonic::body::Body;
use tonic::codegen::Service;
use tonic::service::Routes;

use crate::admission::Admission;
use crate::failure::Failure;
use crate::methods::{METHODS, Method};
use crate::telemetry::Call;
use crate::transport::Peer;
use crate::{LiveSecurity, Telemetry, framing};

/// Probes carry no token.
const HEALTH_PREFIX: &str = "/grpc.health.v1.Health/";
const REFLECTION_PREFIX: &str = "/grpc.reflection.";

pub(crate) struct Gateway {
    pub admission: Arc<Admission>,
    pub security: LiveSecurity,
    pub telemetry: Telemetry,
    pub call_timeout: Duration,
    /// Health and reflection.
    pub others: Routes,
}

impl Gateway {
    pub async fn respond(self: Arc<Self>, request: Request<Body>, peer: Arc<Peer>) -> Response<Body> {
        match METHODS.iter().find(|method| method.path == request.uri().path()) {
            Some(method) => self.call(method, request, &peer).await,
            None => self.pass_on(request).await,
        }
    }

    async fn call(
        &self,
        method: &'static Method,
        request: Request<Body>,
        peer: &Arc<Peer>,
    ) -> Response<Body> {
        let (head, mut body) = request.into_parts();
        let started = Instant::now();
        let allowed = framing::timeout(&head.headers).unwrap_or(Duration::MAX).min(self.call_timeout);
        let call = Call::begin(&self.telemetry, method, &head.headers);
        let answer = if !self.security.admits(&head.headers) {
            Err(Failure::Unauthenticated)
        } else if peer.is_over_limit {
            Err(Failure::Overloaded)
        } else {
            let _in_flight = peer.begin_call();
            let answering = self.admission.answer(method, &mut body, &call, peer);
            timeout(allowed, answering).await.unwrap_or(Err(Failure::Deadline))
        };
        call.end(answer.as_ref().err());
        match answer {
            Ok(pieces) => framing::respond(pieces),
            Err(failure) => {
                framing::discard(&mut body, allowed.saturating_sub(started.elapsed())).await;
                failure.status().into_http()
            }
        }
    }

    /// Health, reflection, and methods that do not exist.
    async fn pass_on(&self, mut request: Request<Body>) -> Response<Body> {
        let is_health = request.uri().path().starts_with(HEALTH_PREFIX);
        if !is_health && !self.security.admits(request.headers()) {
            framing::discard(request.body_mut(), self.call_timeout).await;
            return Failure::Unauthenticated.status().into_http();
        }
        if !is_health && !request.uri().path().starts_with(REFLECTION_PREFIX) {
            // It is about to be refused as unimplemented.
            framing::discard(request.body_mut(), self.call_timeout).await;
        }
        let Ok(mut response) = self.others.clone().call(request).await;
        // The router states the length of an empty body. `framing::respond` says why no answer may have one.
        response.headers_mut().remove(CONTENT_LENGTH);
        response
    }
}
