//! The names that `opponents.toml` takes from `rules.toml`.

use std::sync::Arc;

use rakip_engine::rules::TerrainId;
use rakip_engine::{Faults, Invalid, Item, Rules, names};

/// The rules for which the file is read. An unknown name is a fault in the `faults` that a method is given.
pub(super) struct Content {
    pub rules: Arc<Rules>,
    /// If some could not be read from `rules.toml`, an unknown name may be one of those, and is no further fault.
    pub has_all_names: bool,
}

impl Content {
    pub fn item(&self, name: &str, faults: &Faults) -> Option<Item> {
        self.find(faults, || self.rules.find_item(name))
    }

    pub fn terrain(&self, name: &str, faults: &Faults) -> Option<TerrainId> {
        self.find(faults, || self.rules.find_terrain(name))
    }

    pub fn check_branch(&self, name: &str, faults: &Faults) {
        let mut known: Vec<&str> =
            self.rules.research.iter().filter_map(|node| node.branch.as_deref()).collect();
        known.sort_unstable();
        known.dedup();
        self.find(faults, || names::find("branch", name, known.iter().copied()));
    }

    fn find<T>(&self, faults: &Faults, look_up: impl FnOnce() -> Result<T, Invalid>) -> Option<T> {
        if self.has_all_names { faults.attempt("", look_up) } else { None }
    }
}
