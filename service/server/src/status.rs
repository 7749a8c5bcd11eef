//! Errors as gRPC statuses.

use rakip_wire::Error;
use tonic::{Code, Status};
use tonic_types::{ErrorDetails, StatusExt};

/// A status travels in headers, twice over with its details, and clients commonly refuse more than 8 KiB of those.
const MOST_TEXT_BYTES: usize = 1_000;

/// The status of `error`, with a `google.rpc.ErrorInfo`, and a `google.rpc.BadRequest` if the request is wrong.
pub(crate) fn of(error: &Error) -> Status {
    let code = Code::from_i32(error.reason.code() as i32);
    let metadata = [("field".to_owned(), error.field.clone())];
    let mut details = ErrorDetails::with_error_info(error.reason.name(), rakip_proto::ERROR_DOMAIN, metadata);
    if code == Code::InvalidArgument {
        details.add_bad_request_violation(&error.field, shortened(error.cause.clone()));
    }
    Status::with_error_details(code, shortened(error.to_string()), details)
}

fn shortened(mut text: String) -> String {
    if text.len() > MOST_TEXT_BYTES {
        text.truncate(text.floor_char_boundary(MOST_TEXT_BYTES));
        text.push_str("...");
    }
    text
}
