//! Weights that a release had and this one has not. Stored files and requests may still name them.

use std::collections::BTreeMap;

use rakip_engine::{Invalid, names};

/// Never take a name off this list, or give it to a new weight.
pub(super) const RETIRED: &[&str] = &["city_damage_worth", "food_worth", "gold_worth"];

pub(super) fn is_retired(name: &str) -> bool {
    RETIRED.iter().any(|retired| names::same(retired, name))
}

/// Takes the retired names out of `weights`, which is the table at `path`, with a warning for each.
pub(super) fn drop_retired(weights: &mut BTreeMap<String, i32>, path: &str, warnings: &mut Vec<Invalid>) {
    for (name, _) in weights.extract_if(.., |name, _| is_retired(name)) {
        warnings.push(Invalid::new(
            format_args!("opponents.toml: {path}.{name}"),
            "is retired, and has no effect",
        ));
    }
}
