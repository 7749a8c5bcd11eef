//! Format 2: a world in protobuf.
//!
//! To store more, add a field with a new tag to `messages.rs`. Its blank value must mean what earlier matches did:
//! those then open and hash as before. The conversions name every field, so one that is forgotten does not compile.

mod messages;
mod read;
mod write;

pub(super) use read::decode;
pub(super) use write::store;
