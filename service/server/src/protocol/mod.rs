//! gRPC, gRPC-Web and Connect, which differ only in how they wrap a message and a status.
//!
//! Requests are read here, and not by a crate's codec, so that a call can be refused by its stated length before
//! its body is held, and be inflated and decoded on a worker.

mod arrival;
mod dialect;
mod message;
pub(crate) mod response;

pub(crate) use arrival::{Arriving, discard};
pub(crate) use dialect::{Dialect, PREFIX_BYTES, Protocol};
pub(crate) use message::{frame, inflate, read_message, write_message};
