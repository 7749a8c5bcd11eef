//! Names of content are matched in any letter case, and however their accents are encoded.

use unicode_normalization::UnicodeNormalization;

use crate::{Invalid, limits};

/// Whether two names are the same but for letter case.
pub fn same(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    a.nfd().flat_map(char::to_lowercase).eq(b.nfd().flat_map(char::to_lowercase))
}

/// The index of `name` among `known`. The error has no field, and lists the known names.
pub fn find<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Invalid> {
    position(name, known.clone()).ok_or_else(|| unknown(what, name, known))
}

/// The index of `name` among `known`, if it is there.
pub fn position<'a>(name: &str, mut known: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let exact = known.clone().position(|candidate| candidate == name);
    exact.or_else(|| known.position(|candidate| same(candidate, name)))
}

/// Refuses a name that is empty, too long, unprintable or among `earlier`.
pub fn check_new<'a>(name: &str, mut earlier: impl Iterator<Item = &'a str>) -> Result<(), Invalid> {
    Invalid::check(!name.is_empty(), "name", "is empty")?;
    let most = limits::NAME_BYTES;
    Invalid::check(name.len() <= most, "name", format_args!("is longer than {most} bytes"))?;
    Invalid::check(!name.contains(char::is_control), "name", "holds a control character")?;
    Invalid::check(!earlier.any(|other| same(other, name)), "name", format_args!("{name:?} is used twice"))
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Invalid {
    let shown: String = name.chars().take(limits::NAME_BYTES).collect();
    let hint = hint(&shown, known.clone());
    let known = known.collect::<Vec<_>>().join(", ");
    if name.is_empty() {
        return Invalid::new("", format_args!("the {what} is missing; known: {known}"));
    }
    Invalid::new("", format_args!("unknown {what} {shown:?}{hint}; known: {known}"))
}

/// " (did you mean ...?)" with the nearest of `known`, or nothing if none is near.
pub(crate) fn hint<'a>(shown: &str, known: impl Iterator<Item = &'a str>) -> String {
    nearest(shown, known).map_or_else(String::new, |candidate| format!(" (did you mean {candidate:?}?)"))
}

/// The one of `known` that `typed` is a slip for, if any is near.
pub(crate) fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.chars().take(limits::NAME_BYTES).collect::<String>().to_lowercase();
    known
        .filter(|candidate| candidate.len() <= limits::NAME_BYTES)
        .map(|candidate| (strsim::damerau_levenshtein(&typed, &candidate.to_lowercase()), candidate))
        .filter(|&(edits, candidate)| edits * 3 <= candidate.len())
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}
