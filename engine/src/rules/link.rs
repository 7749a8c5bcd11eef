//! Turns the names by which entries refer to each other into ids. An unknown name is a fault, and is left out.

use std::collections::BTreeMap;

use super::check::has_all_names;
use super::{BuildingId, ClassBonuses, ClassId, NodeId, ResearchId, Rules, TerrainId, UnitKindId};
use crate::{Faults, YieldId, names};

/// The names of one kind of content.
struct Names<Id> {
    what: &'static str,
    known: Vec<String>,
    /// If some could not be read, an unknown name may be one of those, and is no further fault.
    is_whole: bool,
    id: fn(u8) -> Id,
}

/// All that can be referred to.
struct Content {
    yields: Names<YieldId>,
    terrain: Names<TerrainId>,
    nodes: Names<NodeId>,
    classes: Names<ClassId>,
    units: Names<UnitKindId>,
    buildings: Names<BuildingId>,
    research: Names<ResearchId>,
}

pub(super) fn resolve_names(rules: &mut Rules, faults: &Faults) {
    let content = Content::of(rules, faults);
    settings(rules, &content, faults);
    classes(rules, &content, faults);
    units(rules, &content, faults);
    buildings(rules, &content, faults);
    for (index, node) in rules.nodes.iter_mut().enumerate() {
        node.terrain = content.terrain.list(&node.terrain_names, "terrain", &faults.entry("nodes", index));
    }
    for (index, entry) in rules.improvements.iter_mut().enumerate() {
        let faults = &faults.entry("improvements", index);
        entry.terrain = content.terrain.list(&entry.terrain_names, "terrain", faults);
        entry.needs_research = content.research.optional(&entry.research_name, "needs_research", faults);
    }
    for (index, node) in rules.research.iter_mut().enumerate() {
        node.requires =
            content.research.list(&node.required_names, "requires", &faults.entry("research", index));
    }
}

fn settings(rules: &mut Rules, content: &Content, faults: &Faults) {
    let Rules { start, economy, map, bandits, .. } = rules;
    start.units = content.units.list(&start.unit_names, "start.units", faults);
    economy.idle_research =
        content.research.optional(&economy.idle_research_name, "economy.idle_research", faults);
    economy.research_yield =
        content.yields.optional(&economy.research_yield_name, "economy.research_yield", faults);
    map.sea = content.terrain.optional(&map.sea_name, "map.sea", faults);
    map.deep_sea = content.terrain.optional(&map.deep_sea_name, "map.deep_sea", faults);
    if let Some(bandits) = bandits {
        bandits.unit = content.units.find(&bandits.unit_name, "bandits.unit", faults).unwrap_or_default();
    }
}

fn classes(rules: &mut Rules, content: &Content, faults: &Faults) {
    for (index, class) in rules.classes.iter_mut().enumerate() {
        let faults = &faults.entry("classes", index);
        class.costs = content.terrain.keys(&class.written_costs, "move_costs", faults);
        class.attack_percent =
            ClassBonuses(content.classes.keys(&class.written_attack, "attack_percent", faults));
        class.defence_percent =
            ClassBonuses(content.classes.keys(&class.written_defence, "defence_percent", faults));
        let mut gates = BTreeMap::new();
        for (terrain, name) in &class.research_names {
            if let Some(node) = content.research.find(name, terrain, &faults.under("needs_research")) {
                gates.insert(terrain.clone(), node);
            }
        }
        class.needs_research = content.terrain.keys(&gates, "needs_research", faults);
    }
}

fn units(rules: &mut Rules, content: &Content, faults: &Faults) {
    for (index, kind) in rules.units.iter_mut().enumerate() {
        let faults = &faults.entry("units", index);
        kind.needs_node = content.nodes.optional(&kind.node_name, "needs_node", faults);
        kind.needs_research = content.research.optional(&kind.research_name, "needs_research", faults);
        kind.obsolete_with = content.research.optional(&kind.obsolete_name, "obsolete_with", faults);
        kind.class = content.classes.optional(&kind.class_name, "class", faults);
        kind.ship = kind.class.is_some_and(|id| rules.classes[id.index()].ships);
        kind.abilities = if kind.ship { kind.role.abilities().at_sea() } else { kind.role.abilities() };
    }
}

fn buildings(rules: &mut Rules, content: &Content, faults: &Faults) {
    for (index, entry) in rules.buildings.iter_mut().enumerate() {
        let faults = &faults.entry("buildings", index);
        entry.needs_research = content.research.optional(&entry.research_name, "needs_research", faults);
        entry.needs_building = content.buildings.optional(&entry.building_name, "needs_building", faults);
        entry.needs_terrain = content.terrain.list(&entry.terrain_names, "needs_terrain", faults);
        entry.supplies = content.buildings.optional(&entry.supplied_name, "supplies", faults);
        entry.defence_against =
            ClassBonuses(content.classes.keys(&entry.written_defence, "defence_against", faults));
        if let Some(nearby) = &mut entry.nearby {
            nearby.terrain = content.terrain.list(&nearby.terrain_names, "nearby.terrain", faults);
            nearby.terrain_set = nearby.terrain.iter().map(|id| id.0).collect();
        }
    }
}

impl Content {
    fn of(rules: &Rules, faults: &Faults) -> Self {
        let yields = rules.yields().map(|(_, name)| name);
        Self {
            yields: Names::new("yield", "yields", yields, |index| YieldId::ALL[usize::from(index)], faults),
            terrain: Names::new(
                "terrain",
                "terrain",
                rules.terrain.iter().map(|it| &*it.name),
                TerrainId,
                faults,
            ),
            nodes: Names::new(
                "resource node",
                "nodes",
                rules.nodes.iter().map(|it| &*it.name),
                NodeId,
                faults,
            ),
            classes: Names::new(
                "class",
                "classes",
                rules.classes.iter().map(|it| &*it.name),
                ClassId,
                faults,
            ),
            units: Names::new("unit", "units", rules.units.iter().map(|it| &*it.name), UnitKindId, faults),
            buildings: Names::new(
                "building",
                "buildings",
                rules.buildings.iter().map(|it| &*it.name),
                BuildingId,
                faults,
            ),
            research: Names::new(
                "research node",
                "research",
                rules.research.iter().map(|it| &*it.name),
                ResearchId,
                faults,
            ),
        }
    }
}

impl<Id: PartialEq> Names<Id> {
    fn new<'a>(
        what: &'static str,
        list: &str,
        known: impl Iterator<Item = &'a str>,
        id: fn(u8) -> Id,
        faults: &Faults,
    ) -> Self {
        let known: Vec<String> = known.map(str::to_owned).collect();
        Self { what, is_whole: has_all_names(list, known.len(), faults), known, id }
    }

    fn find(&self, name: &str, key: &str, faults: &Faults) -> Option<Id> {
        let known = self.known.iter().map(String::as_str);
        let index = if self.is_whole && faults.was_read(key) {
            faults.attempt(key, || names::find(self.what, name, known))
        } else {
            names::position(name, known).filter(|_| !name.is_empty())
        };
        Some((self.id)(index? as u8))
    }

    fn optional(&self, name: &Option<String>, key: &str, faults: &Faults) -> Option<Id> {
        self.find(name.as_ref()?, key, faults)
    }

    fn list(&self, names: &[String], key: &str, faults: &Faults) -> Vec<Id> {
        let found =
            names.iter().enumerate().map(|(index, name)| self.find(name, "", &faults.entry(key, index)));
        found.flatten().collect()
    }

    /// A table whose keys are names.
    fn keys<T: Copy>(&self, table: &BTreeMap<String, T>, key: &str, faults: &Faults) -> Vec<(Id, T)> {
        let faults = faults.under(key);
        let mut found: Vec<(Id, T)> = Vec::new();
        for (name, &value) in table {
            let Some(id) = self.find(name, name, &faults) else { continue };
            faults.check(found.iter().all(|(other, _)| *other != id), name, "is given twice");
            found.push((id, value));
        }
        found
    }
}
