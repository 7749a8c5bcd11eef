use std::fmt::Display;
use std::ops::RangeInclusive;

/// Input that cannot be used: where it is wrong, and why.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct Invalid {
    /// The path of the field, such as `units[3].health`.
    pub field: String,
    /// What is wrong with it.
    pub cause: String,
}

impl Invalid {
    /// A fault in `field`.
    #[cold]
    pub fn new(field: impl Display, cause: impl Display) -> Self {
        Self { field: field.to_string(), cause: cause.to_string() }
    }

    /// The same fault, as seen from the message that holds the field.
    #[must_use]
    pub fn under(self, parent: impl Display) -> Self {
        let dot = if self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        Self { field: format!("{parent}{dot}{}", self.field), cause: self.cause }
    }

    /// Passes `value` through if it lies in `range`.
    #[inline]
    pub fn check_range<T: PartialOrd + Display>(
        field: impl Display,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<T, Self> {
        if range.contains(&value) {
            return Ok(value);
        }
        Err(Self::new(field, format_args!("{value} is outside {} to {}", range.start(), range.end())))
    }

    /// Fails with `cause` unless `holds`.
    #[inline]
    pub fn check(holds: bool, field: impl Display, cause: impl Display) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(field, cause)) }
    }
}
