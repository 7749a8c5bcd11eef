//! Which records this release reads, and what it says of the others.

use std::fmt::Display;

use crate::{Error, Reason};

/// The `format` of the records that this release writes, and the latest that it reads.
pub const RECORD_FORMAT: u32 = 1;

pub(super) fn check_format(format: u32) -> Result<(), Error> {
    match format {
        0 => Err(damaged("format", "is missing")),
        RECORD_FORMAT => Ok(()),
        later => {
            let cause = format_args!(
                "the record is too new: it is in format {later}, and this release reads {RECORD_FORMAT}"
            );
            Err(Error::new(Reason::RecordTooNew, "format", cause))
        }
    }
}

pub(super) fn damaged(field: impl Display, cause: impl Display) -> Error {
    Error::new(Reason::RecordDamaged, field, format_args!("the record is damaged: {cause}"))
}
