//! The TOML files of a ruleset, and finding all that is wrong in one.

mod faults;
mod fingerprint;
mod lines;
mod ranges;
mod reader;
#[cfg(feature = "schema")]
pub mod schema;

use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::{Invalid, names};
pub use faults::Faults;
pub use fingerprint::Fingerprint;
pub use lines::Lines;
pub use ranges::Ranges;

/// A parsed TOML file of a ruleset.
#[derive(Debug, Clone)]
pub struct Document(Value);

impl Document {
    /// Parses `text`. If it is not TOML, the document is empty, and `faults` has the lines and takes nothing more.
    pub fn parse(text: &str, faults: &Faults) -> Self {
        let table = toml::from_str(text).unwrap_or_else(|error| {
            for fault in lines::syntax_faults(text, error) {
                faults.add(&fault.field, fault.cause);
            }
            faults.give_up_on("");
            Table::new()
        });
        Self(Value::Table(table))
    }

    /// The names in its top-level list `key`. Reading the document finds any fault in them.
    pub(crate) fn names_in(&self, key: &str) -> Vec<String> {
        let entries = self.0.get(key).and_then(Value::as_array).into_iter().flatten();
        entries.filter_map(Value::as_str).map(str::to_owned).collect()
    }

    /// Whether it has the top-level `key`.
    pub(crate) fn has(&self, key: &str) -> bool {
        self.0.get(key).is_some()
    }

    /// Takes from `defaults` each top-level key that it lacks.
    pub(crate) fn fill_from(&mut self, defaults: Self) {
        if let (Value::Table(own), Value::Table(defaults)) = (&mut self.0, defaults.0) {
            for (key, value) in defaults {
                // A table whose name is misspelt was not left out.
                if !own.keys().any(|typed| names::nearest(typed, [key.as_str()].into_iter()).is_some()) {
                    own.insert(key, value);
                }
            }
        }
    }

    /// Reads the document as a `T`, under a ruleset that has `own_yields`.
    ///
    /// What cannot be read is added to `faults`, and a stand-in takes its place in the result.
    pub fn read<T: DeserializeOwned>(
        &self,
        ranges: &Ranges,
        own_yields: &[String],
        faults: &Faults,
    ) -> Result<T, Invalid> {
        reader::read(&self.0, ranges, own_yields, faults)
    }

    /// A digest of the content alone: comments, spacing, line ends, the encoding of accents and the order of keys do not count.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.0)
    }
}
