//! Collects the faults of one file, so that its author can mend them all at once.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::Invalid;

/// The faults of one file, as seen from one of its tables. Keys are given from that table, and clones share the list.
///
/// One mistake should make one fault. So a key has at most one, and none is taken for a key that could not be read.
#[derive(Debug, Clone, Default)]
pub struct Faults {
    table: String,
    list: Rc<RefCell<List>>,
}

#[derive(Debug, Default)]
struct List {
    found: Vec<Invalid>,
    faulty: BTreeSet<String>,
    /// The paths at and under which the values are stand-ins.
    unread: BTreeSet<String>,
}

impl Faults {
    /// The list stops here, so that a huge and hopeless file is still refused quickly.
    pub const MOST: usize = 500;

    /// The same list, as seen from `key`.
    #[must_use]
    pub fn under(&self, key: impl Display) -> Self {
        Self { table: join(&self.table, &key.to_string()), list: self.list.clone() }
    }

    /// The same list, as seen from one entry of the array `key`.
    #[must_use]
    pub fn entry(&self, key: &str, index: usize) -> Self {
        self.under(format_args!("{key}[{index}]"))
    }

    /// The same list, as seen from the top of the file.
    pub(super) fn of_file(&self) -> Self {
        Self { table: String::new(), list: self.list.clone() }
    }

    /// Adds a fault in `key`, or in the table itself if that is empty.
    pub fn add(&self, key: &str, cause: impl Display) {
        if self.is_full() || !self.was_read(key) {
            return;
        }
        let path = join(&self.table, key);
        let mut list = self.list.borrow_mut();
        if list.faulty.insert(path.clone()) {
            list.found.push(Invalid::new(path, cause));
        }
    }

    /// Adds a fault unless `holds`.
    pub fn check(&self, holds: bool, key: &str, cause: impl Display) {
        if !holds {
            self.add(key, cause);
        }
    }

    /// Adds a fault unless `value` lies in `range`.
    pub fn check_range<T: PartialOrd + Display>(&self, key: &str, value: T, range: RangeInclusive<T>) {
        self.attempt(key, || Invalid::check_range("", value, range));
    }

    /// What `work` gives. Its error becomes a fault under `key`.
    pub fn attempt<T>(&self, key: &str, work: impl FnOnce() -> Result<T, Invalid>) -> Option<T> {
        // Looking for the name that was meant is slow, and a full list has no use for it.
        if self.is_full() {
            return None;
        }
        work().inspect_err(|fault| self.under(key).add(&fault.field, &fault.cause)).ok()
    }

    /// Notes that the value of `key` is a stand-in, which no check should judge or rely on.
    pub fn give_up_on(&self, key: &str) {
        self.list.borrow_mut().unread.insert(join(&self.table, key));
    }

    /// Whether the value of `key` is the file's own.
    pub fn was_read(&self, key: &str) -> bool {
        let list = self.list.borrow();
        list.unread.is_empty() || !ancestors(&join(&self.table, key)).any(|path| list.unread.contains(path))
    }

    /// Whether a check may rely on all of `keys`: nothing is wrong with them, or inside them.
    pub fn are_sound(&self, keys: &[&str]) -> bool {
        let list = self.list.borrow();
        let is_sound = |key: &&str| {
            let path = join(&self.table, key);
            let is_inside = |fault: &Invalid| ancestors(&fault.field).any(|outer| outer == path);
            self.was_read(key) && !list.found.iter().any(is_inside)
        };
        !self.is_full() && keys.iter().all(is_sound)
    }

    /// Whether it takes no more.
    pub fn is_full(&self) -> bool {
        self.list.borrow().found.len() >= Self::MOST
    }

    /// Every fault of the file, in the order in which they were found.
    pub fn all(&self) -> Vec<Invalid> {
        self.list.borrow().found.clone()
    }

    /// Fails with the first fault, if there is one.
    pub fn first(&self) -> Result<(), Invalid> {
        self.list.borrow().found.first().cloned().map_or(Ok(()), Err)
    }
}

/// The path of `key`, which may be an index in brackets, in `table`.
pub(super) fn join(table: &str, key: &str) -> String {
    let dot = if table.is_empty() || key.is_empty() || key.starts_with('[') { "" } else { "." };
    format!("{table}{dot}{key}")
}

/// `path`, and then each table or array around it, out to the empty path of the file.
pub(super) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    let outer = path.rmatch_indices(['.', '[']).map(|(end, _)| &path[..end]);
    std::iter::once(path).chain(outer).chain([""])
}
