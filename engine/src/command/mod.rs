//! Commands: what they are, which are legal, and applying one.

mod apply;
mod effect;
mod kinds;
mod legal;
mod rejection;

pub(crate) use apply::Actor;
pub use effect::Effect;
pub use kinds::{Command, CommandKind};
pub use legal::Trial;
pub(crate) use rejection::require;
pub use rejection::{Rejected, Rejection};
