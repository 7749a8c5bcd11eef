//! What can be wrong with a state.

use std::fmt::Display;

use crate::{Error, Reason};

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::new(Reason::StateDamaged, "state", format_args!("is damaged: {cause}"))
}

pub(super) fn too_new(cause: impl Display) -> Error {
    Error::new(Reason::StateTooNew, "state", format_args!("is too new: {cause}"))
}

pub(super) fn unwritable(cause: impl Display) -> Error {
    Error::new(Reason::Internal, "", format_args!("the state cannot be written: {cause}"))
}

/// A list that is past its limit, or a value that means nothing.
pub(super) fn unreadable() -> Error {
    damaged("it has a list that is too long, or a value of no known kind")
}
