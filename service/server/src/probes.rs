//! Health and reflection. They are tonic's own services, which speak only gRPC, so other protocols are translated.

use std::error::Error;

use bytes::Bytes;
use http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use http::{HeaderMap, Request, Response};
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::Frame;
use prost::Message;
use serde_json::{Value, json};
use tokio::time::timeout;
use tonic::body::Body;
use tonic::codegen::Service;
use tonic::service::Routes;
use tonic::{Code, Status};
use tonic_health::pb::health_server::{Health, HealthServer};
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse};

use crate::failure::Failure;
use crate::limits::PATIENCE;
use crate::protocol::response::{self, Reply};
use crate::protocol::{Dialect, PREFIX_BYTES, Protocol, frame, inflate};

pub(crate) const HEALTH_PREFIX: &str = "/grpc.health.v1.Health/";
pub(crate) const REFLECTION_PREFIX: &str = "/grpc.reflection.";
const HEALTH_CHECK: &str = "/grpc.health.v1.Health/Check";
/// They pass no admission, so their requests must be small.
const PROBE_BYTES: usize = 4 << 10;
/// The flags of the frame that ends an answer.
const WEB_TRAILERS: u8 = 0x80;
const CONNECT_END: u8 = 2;

pub(crate) struct Probes(Routes);

impl Probes {
    pub fn new(health: HealthServer<impl Health>) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let reflection = || {
            tonic_reflection::server::Builder::configure()
                .register_encoded_file_descriptor_set(rakip_proto::DESCRIPTORS)
                .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
                // With these, tools can decode the details of an error.
                .register_encoded_file_descriptor_set(tonic_types::pb::FILE_DESCRIPTOR_SET)
        };
        let routes = Routes::new(health.max_decoding_message_size(PROBE_BYTES))
            .add_service(reflection().build_v1()?.max_decoding_message_size(PROBE_BYTES))
            .add_service(reflection().build_v1alpha()?.max_decoding_message_size(PROBE_BYTES));
        Ok(Self(routes.prepare()))
    }

    pub async fn respond(&self, request: Request<Body>, dialect: Dialect) -> Response<Body> {
        let answered = match (dialect.protocol, dialect.is_json) {
            (Protocol::Grpc, false) => Ok(self.in_grpc(request).await),
            (Protocol::GrpcWeb | Protocol::ConnectStream, false) => {
                timeout(PATIENCE, self.in_frames(request, dialect))
                    .await
                    .map_err(|_| Failure::Deadline.status())
            }

            (Protocol::Connect, _) if request.uri().path() == HEALTH_CHECK => {
                self.check(request, dialect).await
            }
            _ => Err(Status::unimplemented("this method is not served with that content type")),
        };
        answered.unwrap_or_else(|status| response::refusal(dialect, status))
    }

    async fn in_grpc(&self, mut request: Request<Body>) -> Response<Body> {
        request.headers_mut().insert(CONTENT_TYPE, tonic::metadata::GRPC_CONTENT_TYPE);
        let Ok(mut response) = self.0.clone().call(request).await;
        // The router states the length of an empty body. `response::answer` says why no gRPC answer may have one.
        response.headers_mut().remove(CONTENT_LENGTH);
        response
    }

    /// The messages are framed as in gRPC, and the status comes in one more frame.
    async fn in_frames(&self, request: Request<Body>, dialect: Dialect) -> Response<Body> {
        let (head, body) = self.in_grpc(request).await.into_parts();
        let body = if head.headers.contains_key(Status::GRPC_STATUS) {
            Body::new(Full::new(last_frame(dialect, &head.headers)))
        } else {
            Body::new(body.map_frame(move |frame| match frame.into_trailers() {
                Ok(trailers) => Frame::data(last_frame(dialect, &trailers)),
                Err(data) => data,
            }))
        };
        response::in_dialect(dialect, Response::new(body))
    }

    /// A health check as a unary call of Connect.
    async fn check(&self, request: Request<Body>, dialect: Dialect) -> Result<Response<Body>, Status> {
        let not_a_check =
            || Status::invalid_argument("the body is not a HealthCheckRequest of at most 4 KiB");
        let (head, body) = request.into_parts();
        let received = timeout(PATIENCE, Limited::new(body, PROBE_BYTES).collect()).await;
        let body = received.map_err(|_| Failure::Deadline.status())?.map_err(|_| not_a_check())?.to_bytes();
        let mut asked =
            inflate(dialect, &body, PROBE_BYTES).ok().flatten().ok_or_else(not_a_check)?.into_owned();
        if dialect.is_json {
            let fields: Value = serde_json::from_slice(&asked).map_err(|_| not_a_check())?;
            asked = HealthCheckRequest { service: fields["service"].as_str().unwrap_or("").into() }
                .encode_to_vec();
        }

        let framed = Body::new(Full::new(Bytes::from(frame(0, &asked))));
        let (head, body) = self.in_grpc(Request::from_parts(head, framed)).await.into_parts();
        if let Some(status) = Status::from_header_map(&head.headers) {
            return Err(Status::new(status.code(), status.message()));
        }
        let framed = body.collect().await?.to_bytes();
        let mut body = framed.get(PREFIX_BYTES..).unwrap_or_default().to_vec();
        if dialect.is_json {
            let health = HealthCheckResponse::decode(body.as_slice()).unwrap_or_default();
            body = json!({ "status": health.status().as_str_name() }).to_string().into_bytes();
        }
        Ok(response::answer(dialect, Reply { body: vec![body.into()], is_compressed: false }))
    }
}

fn last_frame(dialect: Dialect, trailers: &HeaderMap) -> Bytes {
    if dialect.protocol == Protocol::ConnectStream {
        let failure = Status::from_header_map(trailers).filter(|status| status.code() != Code::Ok);
        let end = failure.map_or(json!({}), |status| json!({ "error": response::connect_error(&status) }));
        return frame(CONNECT_END, end.to_string().as_bytes()).into();
    }
    let mut lines = Vec::new();
    for (name, value) in trailers {
        lines.extend([name.as_str().as_bytes(), b": ", value.as_bytes(), b"\r\n"].concat());
    }
    frame(WEB_TRAILERS, &lines).into()
}
