//! Refuses rules under which the engine could divide by zero, stall or reject a fogged plan.
//!
//! `numbers.rs` has each key's own range. Here is what one key asks of another. A check that reads a key
//! other than the one that it blames first asks whether that key is sound, so that one mistake makes one fault.

mod buildings;
mod lists;
mod research;
mod settings;
mod terrain;
mod units;

pub(super) use lists::{has_all_names, lists};

use super::Rules;
use crate::Faults;

/// All that needs names to be resolved first.
pub(super) fn content(rules: &Rules, faults: &Faults) {
    settings::check(rules, faults);
    terrain::check(rules, faults);
    units::check(rules, faults);
    buildings::check(rules, faults);
    research::check(rules, faults);
}
