//! What the server tells of its calls.

mod call;

pub(crate) use call::Call;
