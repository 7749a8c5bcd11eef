//! The numbers that each key of a file takes, whatever the other keys say.

use std::ops::RangeInclusive;

use super::faults::ancestors;

/// The ranges of a file's numbers. The reader and the schema both take them from here.
#[derive(Debug)]
pub struct Ranges {
    /// For a key that is not listed.
    pub usual: RangeInclusive<i32>,
    /// Keys are written as in `units.moves`, with no index. A table's range holds for all that is in it.
    pub by_key: &'static [(&'static str, RangeInclusive<i32>)],
}

impl Ranges {
    /// The range of the numbers at or in `key`.
    pub fn of(&self, key: &str) -> RangeInclusive<i32> {
        let listed = ancestors(key).find_map(|outer| self.by_key.iter().find(|(key, _)| *key == outer));
        listed.map_or(&self.usual, |(_, range)| range).clone()
    }
}
