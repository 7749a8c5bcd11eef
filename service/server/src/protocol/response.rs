//! The HTTP response that carries an answer or a status.

use std::convert::Infallible;

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use bytes::Bytes;
use http::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use http::{HeaderMap, HeaderValue, Response, StatusCode};
use http_body_util::{Full, StreamBody};
use hyper::body::Frame;
use prost::Message;
use serde_json::{Value, json};
use tonic::body::Body;
use tonic::{Code, Status};
use tonic_types::StatusExt;

use super::dialect::{Dialect, Protocol};

const GZIP: HeaderValue = HeaderValue::from_static("gzip");

/// An answer as it is sent, whole or in pieces.
pub(crate) struct Reply<B> {
    pub body: B,
    pub is_compressed: bool,
}

/// Only Connect states a length. A proxy that turns gRPC into gRPC-Web appends the trailers to the body, and with a
/// stated length they would be cut off. So the body is a stream, to which hyper adds none.
pub(crate) fn answer(dialect: Dialect, reply: Reply<Vec<Bytes>>) -> Response<Body> {
    let length: usize = reply.body.iter().map(Bytes::len).sum();
    let trailers = (dialect.protocol == Protocol::Grpc).then(|| {
        let mut trailers = HeaderMap::new();
        trailers.insert(Status::GRPC_STATUS, HeaderValue::from_static("0"));
        Frame::trailers(trailers)
    });
    let frames = reply.body.into_iter().map(Frame::data).chain(trailers);
    let body = StreamBody::new(tokio_stream::iter(frames.map(Ok::<_, Infallible>)));
    let mut response = in_dialect(dialect, Response::new(Body::new(body)));
    if dialect.protocol == Protocol::Connect {
        response.headers_mut().insert(CONTENT_LENGTH, length.into());
    }
    if reply.is_compressed {
        response.headers_mut().insert(dialect.protocol.encoding_headers().0, GZIP);
    }
    response
}

pub(crate) fn refusal(dialect: Dialect, status: Status) -> Response<Body> {
    let mut response = match dialect.protocol {
        Protocol::Grpc | Protocol::GrpcWeb | Protocol::GrpcWebText => in_dialect(dialect, status.into_http()),
        Protocol::Connect | Protocol::ConnectStream => plain_refusal(http_status(status.code()), &status),
    };
    response.headers_mut().insert(dialect.protocol.encoding_headers().1, GZIP);
    response
}

/// A status as JSON, as Connect sends it. It also serves for a caller whose protocol is unknown.
pub(crate) fn plain_refusal(http_status: StatusCode, status: &Status) -> Response<Body> {
    let mut response = Response::new(Body::new(Full::new(Bytes::from(connect_error(status).to_string()))));
    *response.status_mut() = http_status;
    let headers = response.headers_mut();
    headers.extend(status.metadata().clone().into_headers());
    headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    if status.code() == Code::Unavailable {
        // HTTP counts in whole seconds.
        headers.insert(RETRY_AFTER, HeaderValue::from_static("1"));
    }
    if status.code() == Code::Unauthenticated {
        headers.insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}

pub(crate) fn in_dialect(dialect: Dialect, mut response: Response<Body>) -> Response<Body> {
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(dialect.content_type));
    response
}

/// Each detail is in binary. `debug` repeats the reason and the field, for a caller that has no protobuf.
pub(crate) fn connect_error(status: &Status) -> Value {
    let mut details = Vec::new();
    for detail in tonic_types::pb::Status::decode(status.details()).unwrap_or_default().details {
        let name = detail.type_url.rsplit('/').next().unwrap_or_default();
        let mut written = json!({ "type": name, "value": BASE64_STANDARD_NO_PAD.encode(&detail.value) });
        if let Some(info) = status.get_details_error_info().filter(|_| name == "google.rpc.ErrorInfo") {
            written["debug"] =
                json!({ "reason": info.reason, "domain": info.domain, "metadata": info.metadata });
        }
        details.push(written);
    }
    let code =
        rakip_proto::CODE_NAMES[status.code() as usize].to_lowercase().replace("cancelled", "canceled");
    json!({ "code": code, "message": status.message(), "details": details })
}

/// The numbers are the Connect protocol's.
fn http_status(code: Code) -> StatusCode {
    let number = match code {
        Code::InvalidArgument | Code::FailedPrecondition | Code::OutOfRange => 400,
        Code::Unauthenticated => 401,
        Code::PermissionDenied => 403,
        Code::NotFound => 404,
        Code::Aborted | Code::AlreadyExists => 409,
        Code::ResourceExhausted => 429,
        Code::Cancelled => 499,
        Code::Ok | Code::Unknown | Code::Internal | Code::DataLoss => 500,
        Code::Unimplemented => 501,
        Code::Unavailable => 503,
        Code::DeadlineExceeded => 504,
    };
    StatusCode::from_u16(number).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}
