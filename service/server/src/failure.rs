//! Why a call got no answer, and the gRPC status that says so.

use std::ops::RangeInclusive;
use std::time::Duration;

use tonic::metadata::MetadataMap;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

use crate::Limits;

/// A status travels in headers, twice over with its details, and clients commonly refuse more than 8 KiB of those.
const MOST_TEXT_BYTES: usize = 1_000;
/// gRPC clients wait exactly as long as they are told, so calls that are refused together get different pauses.
const RETRY_AFTER_MILLIS: RangeInclusive<u64> = 50..=100;

#[derive(Debug)]
pub(crate) enum Failure {
    Request(rakip_wire::Error),
    NotPost,
    ContentType,
    GrpcOverHttp1,
    /// A web page called, whose site is not listed.
    Origin,
    /// The body is not one whole gRPC message.
    Framing,
    /// With anything but gzip.
    Compressed,
    /// The gzip is damaged.
    Gzip,
    /// With its length, if it states one.
    TooLarge(Option<usize>),
    TooLargeInflated,
    Overloaded,
    Deadline,
    Cancelled,
    Unauthenticated,
    Internal,
}

impl Failure {
    /// Its status code and its stable reason. Neither holds any of the caller's text.
    pub fn kind(&self) -> (Code, &'static str) {
        match self {
            Self::Request(error) => (Code::from_i32(error.reason.code() as i32), error.reason.name()),
            Self::NotPost | Self::ContentType | Self::GrpcOverHttp1 => {
                (Code::Unimplemented, "UNKNOWN_PROTOCOL")
            }
            Self::Origin => (Code::PermissionDenied, "ORIGIN_NOT_ALLOWED"),
            Self::Framing | Self::Gzip => (Code::InvalidArgument, "MALFORMED"),
            Self::Compressed => (Code::Unimplemented, "COMPRESSED"),
            Self::TooLarge(_) | Self::TooLargeInflated => (Code::InvalidArgument, "TOO_LARGE"),
            Self::Overloaded => (Code::Unavailable, "OVERLOADED"),
            Self::Deadline => (Code::DeadlineExceeded, "DEADLINE_EXCEEDED"),
            Self::Cancelled => (Code::Cancelled, "CANCELLED"),
            Self::Unauthenticated => (Code::Unauthenticated, "UNAUTHENTICATED"),
            Self::Internal => (Code::Internal, "INTERNAL"),
        }
    }

    /// With a `google.rpc.ErrorInfo`, and a `google.rpc.BadRequest` or a `google.rpc.RetryInfo` where one applies.
    pub fn status(&self) -> Status {
        let (code, reason) = self.kind();
        let error = if let Self::Request(error) = self { Some(error) } else { None };
        let metadata: std::collections::HashMap<_, _> =
            error.map(|error| ("field".to_owned(), shortened(error.field.clone()))).into_iter().collect();
        let mut details = ErrorDetails::with_error_info(reason, rakip_proto::ERROR_DOMAIN, metadata);
        if let Some(error) = error.filter(|_| code == Code::InvalidArgument) {
            details.add_bad_request_violation(shortened(error.field.clone()), shortened(error.cause.clone()));
        }
        let mut headers = MetadataMap::new();
        if matches!(self, Self::Overloaded) {
            let pause = fastrand::u64(RETRY_AFTER_MILLIS);
            details.set_retry_info(Some(Duration::from_millis(pause)));
            // A client's built-in retries read this header, and not the details.
            headers.insert("grpc-retry-pushback-ms", pause.into());
        }
        Status::with_error_details_and_metadata(code, shortened(self.message()), details, headers)
    }

    fn message(&self) -> String {
        match self {
            Self::Request(error) => error.to_string(),
            Self::Framing => "the request is not one whole gRPC message".into(),
            Self::NotPost => "a call is a POST, to a path like /rakip.v1.OpponentService/PlanTurn".into(),
            Self::ContentType => {
                "content-type: must be application/json, application/proto, application/grpc or \
                                  application/grpc-web"
                    .into()
            }
            Self::GrpcOverHttp1 => "gRPC needs HTTP/2; over HTTP/1.1 use Connect or gRPC-Web".into(),
            Self::Origin => "origin: pages of this site may not call; see --cors-origin".into(),
            Self::Compressed => "the only compression is gzip, and a header must name it".into(),
            Self::Gzip => "the request is not whole gzip, as its headers say that it is".into(),
            Self::TooLarge(Some(bytes)) => {
                format!("the request has {bytes} bytes, and the limit is {}", Limits::MESSAGE_BYTES)
            }
            Self::TooLarge(None) => {
                format!("the request is past the limit of {} bytes", Limits::MESSAGE_BYTES)
            }
            Self::TooLargeInflated => {
                format!("the request inflates past the limit of {} bytes", Limits::MESSAGE_BYTES)
            }
            Self::Overloaded => "the server is at capacity; retry after a pause".into(),
            Self::Deadline => "the deadline passed, and the work was stopped".into(),
            Self::Cancelled => "the caller went away".into(),
            Self::Unauthenticated => "the bearer token is missing or wrong".into(),
            Self::Internal => "the call failed inside the server".into(),
        }
    }
}

impl From<rakip_wire::Error> for Failure {
    fn from(error: rakip_wire::Error) -> Self {
        Self::Request(error)
    }
}

fn shortened(mut text: String) -> String {
    if text.len() > MOST_TEXT_BYTES {
        text.truncate(text.floor_char_boundary(MOST_TEXT_BYTES));
        text.push_str("...");
    }
    text
}
