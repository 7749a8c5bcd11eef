//! Ready-made orders of building, for cities with more or less sea.

use rakip_engine::rules::TerrainId;
use rakip_engine::{City, Faults, Item, View, limits};
use serde::Deserialize;

use super::content::Content;

/// A city with this many sea tiles is maritime.
const MUCH_SEA: usize = 5;

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct WorklistsEntry {
    /// The terrain that counts as sea.
    sea: Vec<String>,
    /// Items for a city with no sea in its radius.
    inland: Vec<String>,
    /// Items for a city with 1 to 4 tiles of it.
    coastal: Vec<String>,
    /// Items for a city with 5 or more.
    maritime: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Worklists {
    sea: Vec<TerrainId>,
    inland: Vec<Item>,
    coastal: Vec<Item>,
    maritime: Vec<Item>,
}

impl WorklistsEntry {
    pub fn compile(&self, content: &Content, faults: &Faults) -> Worklists {
        let item = |name: &str, faults: &Faults| content.item(name, faults);
        Worklists {
            sea: find_all("sea", &self.sea, faults, |name, faults| content.terrain(name, faults)),
            inland: find_all("inland", &self.inland, faults, item),
            coastal: find_all("coastal", &self.coastal, faults, item),
            maritime: find_all("maritime", &self.maritime, faults, item),
        }
    }
}

fn find_all<T>(
    key: &str,
    names: &[String],
    faults: &Faults,
    find: impl Fn(&str, &Faults) -> Option<T>,
) -> Vec<T> {
    faults.check_range(key, names.len(), 0..=limits::CONTENT);
    names.iter().enumerate().filter_map(|(index, name)| find(name, &faults.entry(key, index))).collect()
}

impl Worklists {
    /// The list for `city`, by the sea within its radius.
    pub fn of(&self, view: &View, city: &City) -> &[Item] {
        if self.sea.is_empty() {
            return &self.inland;
        }
        let around = view.grid().within(city.tile, view.rules().city.territory);
        match around.filter(|&tile| self.sea.contains(&view.land(tile).terrain)).count() {
            0 => &self.inland,
            1..MUCH_SEA => &self.coastal,
            _ => &self.maritime,
        }
    }
}
