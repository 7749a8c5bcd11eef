//! Ready-made orders of building, for cities with more or less sea.

use rakip_engine::rules::TerrainId;
use rakip_engine::{City, Invalid, Item, Rules, View, limits};
use serde::Deserialize;

/// A city with this many sea tiles is maritime.
const MUCH_SEA: usize = 5;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct WorklistsEntry {
    sea: Vec<String>,
    inland: Vec<String>,
    coastal: Vec<String>,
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
    pub fn compile(&self, rules: &Rules) -> Result<Worklists, Invalid> {
        let items = |name: &str| rules.find_item(name);
        Ok(Worklists {
            sea: find_all("sea", &self.sea, |name| rules.find_terrain(name))?,
            inland: find_all("inland", &self.inland, items)?,
            coastal: find_all("coastal", &self.coastal, items)?,
            maritime: find_all("maritime", &self.maritime, items)?,
        })
    }
}

fn find_all<T>(
    key: &str,
    names: &[String],
    find: impl Fn(&str) -> Result<T, Invalid>,
) -> Result<Vec<T>, Invalid> {
    Invalid::check_range(key, names.len(), 0..=limits::CONTENT)?;
    names.iter().map(|name| find(name).map_err(|fault| fault.under(key))).collect()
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
