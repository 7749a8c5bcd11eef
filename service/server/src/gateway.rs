//! The one way in: checks the origin and the token, sets the deadline, and hands a call to admission or to a probe.

use std::sync::Arc;
use std::time::Duration;

use http::header::{ALLOW, EXPECT, ORIGIN};
use http::{HeaderValue, Request, Response, StatusCode, Version};
use tokio::time::{Instant, timeout};
use tonic::Status;
use tonic::body::Body;

use crate::admission::Admission;
use crate::failure::Failure;
use crate::limits::PATIENCE;
use crate::methods::{METHODS, Method};
use crate::origins::{self, Origin};
use crate::probes::{HEALTH_PREFIX, Probes, REFLECTION_PREFIX};
use crate::protocol::{Dialect, Protocol, discard, response};
use crate::telemetry::Call;
use crate::transport::Peer;
use crate::{LiveSecurity, Telemetry};

pub(crate) struct Gateway {
    pub admission: Arc<Admission>,
    pub security: LiveSecurity,
    pub origins: Vec<Origin>,
    pub telemetry: Telemetry,
    pub call_timeout: Duration,
    pub probes: Probes,
}

impl Gateway {
    pub async fn respond(self: Arc<Self>, request: Request<Body>, peer: Arc<Peer>) -> Response<Body> {
        let dialect = Dialect::of(request.headers());
        // No page can speak gRPC itself. If such a call has an origin, a proxy has translated it and made the check.
        let is_grpc = dialect.is_some_and(|dialect| dialect.protocol == Protocol::Grpc);
        let origin = if is_grpc { None } else { request.headers().get(ORIGIN).cloned() };
        // Refusing it here also stops a page that reaches this port under a name of its own, and so needs no CORS.
        if origin.as_ref().is_some_and(|origin| !self.origins.iter().any(|listed| listed.allows(origin))) {
            let refusal = response::plain_refusal(StatusCode::FORBIDDEN, &Failure::Origin.status());
            return self.after_discarding(request, refusal).await;
        }
        let mut response = if origin.is_some() && request.method() == http::Method::OPTIONS {
            origins::preflight(request.headers())
        } else {
            self.route(request, dialect, &peer).await
        };
        if let Some(origin) = origin {
            origins::share_with(origin, response.headers_mut());
        }
        response
    }

    async fn route(
        &self,
        request: Request<Body>,
        dialect: Option<Dialect>,
        peer: &Arc<Peer>,
    ) -> Response<Body> {
        let path = request.uri().path();
        let method = METHODS.iter().find(|method| method.path == path);
        let dialect = match usable(&request, dialect, method.is_some()) {
            Ok(dialect) => dialect,
            Err((http_status, failure)) => {
                let mut refusal = response::plain_refusal(http_status, &failure.status());
                refusal.headers_mut().insert(ALLOW, HeaderValue::from_static("POST"));
                return self.after_discarding(request, refusal).await;
            }
        };
        if let Some(method) = method {
            return self.call(method, request, dialect, peer).await;
        }
        // Health checks carry no token.
        let refusal = if !path.starts_with(HEALTH_PREFIX) && !self.security.admits(request.headers()) {
            response::refusal(dialect, Failure::Unauthenticated.status())
        } else if path.starts_with(HEALTH_PREFIX) || path.starts_with(REFLECTION_PREFIX) {
            return self.probes.respond(request, dialect).await;
        } else if dialect.protocol.is_connect() {
            response::plain_refusal(StatusCode::NOT_FOUND, &unknown_method())
        } else {
            response::refusal(dialect, unknown_method())
        };
        self.after_discarding(request, refusal).await
    }

    async fn call(
        &self,
        method: &'static Method,
        mut request: Request<Body>,
        dialect: Dialect,
        peer: &Arc<Peer>,
    ) -> Response<Body> {
        let started = Instant::now();
        let allowed = dialect.timeout(request.headers()).unwrap_or(Duration::MAX).min(self.call_timeout);
        let call = Call::begin(&self.telemetry, method, dialect.protocol, request.headers());
        let answer = if !self.security.admits(request.headers()) {
            Err(Failure::Unauthenticated)
        } else if peer.is_over_limit {
            Err(Failure::Overloaded)
        } else {
            let _in_flight = peer.begin_call();
            let answering = self.admission.answer(method, request.body_mut(), dialect, &call, peer);
            timeout(allowed, answering).await.unwrap_or(Err(Failure::Deadline))
        };
        call.end(answer.as_ref().err());
        match answer {
            Ok(reply) => response::answer(dialect, reply),
            Err(failure) => {
                discard_rest(request, allowed.min(PATIENCE).saturating_sub(started.elapsed())).await;
                response::refusal(dialect, failure.status())
            }
        }
    }

    async fn after_discarding(&self, request: Request<Body>, refusal: Response<Body>) -> Response<Body> {
        discard_rest(request, self.call_timeout).await;
        refusal
    }
}

/// The dialect, or why the request is a call in none of the protocols.
fn usable(
    request: &Request<Body>,
    dialect: Option<Dialect>,
    is_unary: bool,
) -> Result<Dialect, (StatusCode, Failure)> {
    if request.method() != http::Method::POST {
        return Err((StatusCode::METHOD_NOT_ALLOWED, Failure::NotPost));
    }
    let dialect = dialect.filter(|dialect| !(is_unary && dialect.protocol == Protocol::ConnectStream));
    let dialect = dialect.ok_or((StatusCode::UNSUPPORTED_MEDIA_TYPE, Failure::ContentType))?;
    if dialect.protocol == Protocol::Grpc && request.version() < Version::HTTP_2 {
        return Err((StatusCode::HTTP_VERSION_NOT_SUPPORTED, Failure::GrpcOverHttp1));
    }
    Ok(dialect)
}

fn unknown_method() -> Status {
    Status::unimplemented("there is no such method; a path is like /rakip.v1.OpponentService/PlanTurn")
}

async fn discard_rest(mut request: Request<Body>, allowed: Duration) {
    // Such a client waits to be asked for its body, and reading would ask.
    if !request.headers().contains_key(EXPECT) {
        discard(request.body_mut(), allowed).await;
    }
}
