//! Messages in the proto JSON mapping.

mod exact;
mod pieces;
mod read;
mod write;

pub(crate) use read::without_mark;
pub use read::{decode_json, from_json};
pub use write::{encode_json, to_json};
