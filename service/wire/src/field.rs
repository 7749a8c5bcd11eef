//! Checks on single fields. A path is put together only on the way out of a fault, so good input pays nothing.

use std::fmt::Display;

use rakip_engine::{Invalid, Seat};

/// Entries in `weights`, in `knobs`, and in each list of `exclusions`.
pub(crate) const ENTRIES: usize = 1_024;

pub(crate) trait Under {
    /// Puts a fault under the field `parent`.
    fn under(self, parent: impl Display) -> Self;
}

impl<T> Under for Result<T, Invalid> {
    #[inline]
    fn under(self, parent: impl Display) -> Self {
        self.map_err(|fault| fault.under(parent))
    }
}

#[inline]
pub(crate) fn required<T>(field: &str, value: Option<T>) -> Result<T, Invalid> {
    value.ok_or_else(|| Invalid::new(field, "is missing"))
}

/// proto3 cannot tell an empty string from one that was left out.
pub(crate) fn given(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

pub(crate) fn at_most(field: &str, found: usize, most: usize) -> Result<(), Invalid> {
    Invalid::check(found <= most, field, format_args!("has {found} entries, and the limit is {most}"))
}

/// Reads each entry of the list `field`, which may hold `most`.
pub(crate) fn each<T, U>(
    field: &str,
    list: &[T],
    most: usize,
    mut read: impl FnMut(&T) -> Result<U, Invalid>,
) -> Result<Vec<U>, Invalid> {
    at_most(field, list.len(), most)?;
    let mut entries = Vec::with_capacity(list.len());
    for (index, entry) in list.iter().enumerate() {
        entries.push(read(entry).under(format_args!("{field}[{index}]"))?);
    }
    Ok(entries)
}

/// One of `seats` seats.
pub(crate) fn seat(field: &str, number: u32, seats: usize) -> Result<Seat, Invalid> {
    Invalid::check(number != 0, field, "is missing or 0; seats count from 1")?;
    Invalid::check_range(field, number, 1..=seats as u32).map(|number| Seat(number as u8))
}

/// One of `seats` seats, or 0 for nobody.
pub(crate) fn owner(field: &str, number: u32, seats: usize) -> Result<Seat, Invalid> {
    Invalid::check_range(field, number, 0..=seats as u32).map(|number| Seat(number as u8))
}

/// A turn from 1 to `last`.
pub(crate) fn turn(field: &str, number: u32, last: u16) -> Result<u16, Invalid> {
    Invalid::check(number != 0, field, "is missing or 0; turns count from 1")?;
    Invalid::check_range(field, number, 1..=last.into()).map(|number| number as u16)
}

/// The fault of an enum field.
pub(crate) fn unknown_value(number: i32, known: impl IntoIterator<Item: Into<String>>) -> Invalid {
    let known: Vec<String> = known.into_iter().map(Into::into).collect();
    Invalid::new("", format_args!("unknown value {number}; known: {}", known.join(", ")))
}
