//! Content by name, in any letter case. An error has no field, and lists the known names.

use super::{
    BuildingId, ImprovementId, Item, LengthId, NodeId, ResearchId, Rules, TerrainId, UnitKindId, Work,
};
use crate::{Invalid, YieldId, names};

impl Rules {
    /// The terrain called `name`.
    pub fn find_terrain(&self, name: &str) -> Result<TerrainId, Invalid> {
        find("terrain", name, self.terrain.iter().map(|entry| entry.name.as_str())).map(TerrainId)
    }

    /// The resource node called `name`.
    pub fn find_node(&self, name: &str) -> Result<NodeId, Invalid> {
        find("resource node", name, self.nodes.iter().map(|entry| entry.name.as_str())).map(NodeId)
    }

    /// The yield called `name`.
    pub fn find_yield(&self, name: &str) -> Result<YieldId, Invalid> {
        names::find("yield", name, self.yields().map(|(_, name)| name)).map(|index| YieldId::ALL[index])
    }

    /// The unit called `name`.
    pub fn find_unit(&self, name: &str) -> Result<UnitKindId, Invalid> {
        find("unit", name, self.units.iter().map(|entry| entry.name.as_str())).map(UnitKindId)
    }

    /// The building called `name`.
    pub fn find_building(&self, name: &str) -> Result<BuildingId, Invalid> {
        find("building", name, self.buildings.iter().map(|entry| entry.name.as_str())).map(BuildingId)
    }

    /// The research node called `name`.
    pub fn find_research(&self, name: &str) -> Result<ResearchId, Invalid> {
        find("research node", name, self.research.iter().map(|entry| entry.name.as_str())).map(ResearchId)
    }

    /// The improvement called `name`.
    pub fn find_improvement(&self, name: &str) -> Result<ImprovementId, Invalid> {
        find("improvement", name, self.improvements.iter().map(|entry| entry.name.as_str()))
            .map(ImprovementId)
    }

    /// The length called `name`.
    pub fn find_length(&self, name: &str) -> Result<LengthId, Invalid> {
        find("length", name, self.lengths.iter().map(|entry| entry.name.as_str())).map(LengthId)
    }

    /// The unit, building or research node called `name`, in any letter case.
    pub fn find_item(&self, name: &str) -> Result<Item, Invalid> {
        let index = names::find("item", name, self.items().map(|item| self.item_name(item)))?;
        self.items().nth(index).ok_or_else(|| Invalid::new("", "unknown item"))
    }

    /// The job called `name`, in any letter case.
    pub fn find_work(&self, name: &str) -> Result<Work, Invalid> {
        let works: Vec<Work> = self.works().collect();
        names::find("work", name, works.iter().map(|&work| self.work_name(work))).map(|index| works[index])
    }
}

fn find<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Result<u8, Invalid> {
    names::find(what, name, known).map(|index| index as u8)
}
