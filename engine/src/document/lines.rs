//! On which line of its file a fault lies.

use std::collections::BTreeMap;

use toml::de::{DeTable, DeValue, Error};

use super::faults::{ancestors, join};
use crate::Invalid;

/// A fault in the syntax has this and the line for its field.
const LINE: &str = "line ";

/// The line of each key and each array's entry in a TOML file.
#[derive(Debug)]
pub struct Lines {
    /// The offset of each line end.
    ends: Vec<usize>,
    by_path: BTreeMap<String, usize>,
}

impl Lines {
    /// The lines of `text`.
    pub fn of(text: &str) -> Self {
        let mut lines = Self::without_keys(text);
        if let Ok(table) = DeTable::parse(text) {
            lines.note_inside("", &DeValue::Table(table.into_inner()));
        }
        lines
    }

    /// The line of a fault's `field`, from 1. For a key that is missing, that of the table which lacks it.
    pub fn find(&self, field: &str) -> usize {
        if let Some(line) = Self::named_by(field) {
            return line;
        }
        ancestors(field).find_map(|path| self.by_path.get(path).copied()).unwrap_or(1)
    }

    /// The line that `field` names in place of a key, if the fault is in the syntax.
    pub fn named_by(field: &str) -> Option<usize> {
        field.strip_prefix(LINE)?.parse().ok()
    }

    fn without_keys(text: &str) -> Self {
        Self { ends: text.match_indices('\n').map(|(offset, _)| offset).collect(), by_path: BTreeMap::new() }
    }

    fn at(&self, offset: usize) -> usize {
        self.ends.partition_point(|&end| end < offset) + 1
    }

    fn note_inside(&mut self, path: &str, value: &DeValue<'_>) {
        if let DeValue::Table(table) = value {
            for (key, item) in table {
                self.note(join(path, key.get_ref()), key.span().start, item.get_ref());
            }
        } else if let DeValue::Array(items) = value {
            for (index, item) in items.iter().enumerate() {
                self.note(format!("{path}[{index}]"), item.span().start, item.get_ref());
            }
        }
    }

    fn note(&mut self, path: String, offset: usize, value: &DeValue<'_>) {
        self.note_inside(&path, value);
        self.by_path.insert(path, self.at(offset));
    }
}

/// One fault for each place at which `text` is not TOML. The parser found `first` when it stopped at one.
pub(super) fn syntax_faults(text: &str, first: Error) -> Vec<Invalid> {
    let lines = Lines::without_keys(text);
    let mut causes = BTreeMap::new();
    for error in std::iter::once(first).chain(DeTable::parse_recoverable(text).1) {
        let line = lines.at(error.span().map_or(0, |span| span.start));
        causes.entry(line).or_insert(error);
    }
    // A bracket or a quote that is left open breaks every line after it, so only a line that is no TOML by itself
    // counts as a further fault.
    let rows: Vec<&str> = text.lines().collect();
    let mut faults = Vec::new();
    for (line, error) in causes {
        let is_wrong_alone = || rows.get(line - 1).is_some_and(|row| DeTable::parse(row).is_err());
        if faults.is_empty() || is_wrong_alone() {
            faults.push(Invalid::new(format_args!("{LINE}{line}"), error.message()));
        }
    }
    faults
}
