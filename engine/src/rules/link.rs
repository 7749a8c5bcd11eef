//! Turns the names by which entries refer to each other into ids.

use std::fmt::Display;

use super::{MovementClass, Rules};
use crate::Invalid;

type Finder<Id> = fn(&Rules, &str) -> Result<Id, Invalid>;

pub(super) fn resolve_names(rules: &mut Rules) -> Result<(), Invalid> {
    rules.start.units = list(rules, &rules.start.unit_names, Rules::find_unit, "start.units")?;
    let idle = &rules.economy.idle_research_name;
    rules.economy.idle_research = optional(rules, idle, Rules::find_research, "economy.idle_research")?;
    if let Some(mut bandits) = rules.bandits.take() {
        bandits.unit = rules.find_unit(&bandits.unit_name).map_err(|fault| fault.under("bandits.unit"))?;
        rules.bandits = Some(bandits);
    }
    for index in 0..rules.nodes.len() {
        let field = format!("nodes[{index}].terrain");
        rules.nodes[index].terrain =
            list(rules, &rules.nodes[index].terrain_names, Rules::find_terrain, field)?;
    }
    for index in 0..rules.units.len() {
        let unit = &rules.units[index];
        let node = optional(rules, &unit.node_name, Rules::find_node, format!("units[{index}].needs_node"))?;
        let field = format!("units[{index}].needs_research");
        rules.units[index].needs_research =
            optional(rules, &unit.research_name, Rules::find_research, field)?;
        rules.units[index].needs_node = node;
        let field = format!("units[{index}].obsolete_with");
        rules.units[index].obsolete_with =
            optional(rules, &rules.units[index].obsolete_name, Rules::find_research, field)?;
    }
    for index in 0..rules.buildings.len() {
        let (name, field) =
            (&rules.buildings[index].research_name, format!("buildings[{index}].needs_research"));
        rules.buildings[index].needs_research = optional(rules, name, Rules::find_research, field)?;
        let field = |key| format!("buildings[{index}].{key}");
        rules.buildings[index].supplies =
            optional(rules, &rules.buildings[index].supplied_name, Rules::find_building, field("supplies"))?;
        rules.buildings[index].needs_terrain =
            list(rules, &rules.buildings[index].terrain_names, Rules::find_terrain, field("needs_terrain"))?;
        if let Some(mut nearby) = rules.buildings[index].nearby.take() {
            let field = format!("buildings[{index}].nearby.terrain");
            nearby.terrain = list(rules, &nearby.terrain_names, Rules::find_terrain, field)?;
            nearby.terrain_set = nearby.terrain.iter().map(|id| id.0).collect();
            rules.buildings[index].nearby = Some(nearby);
        }
    }
    for index in 0..rules.improvements.len() {
        let field = |key| format!("improvements[{index}].{key}");
        rules.improvements[index].terrain =
            list(rules, &rules.improvements[index].terrain_names, Rules::find_terrain, field("terrain"))?;
        rules.improvements[index].needs_research = optional(
            rules,
            &rules.improvements[index].research_name,
            Rules::find_research,
            field("needs_research"),
        )?;
    }
    for index in 0..rules.research.len() {
        let (names, field) = (&rules.research[index].required_names, format!("research[{index}].requires"));
        rules.research[index].requires = list(rules, names, Rules::find_research, field)?;
    }
    Ok(())
}

fn list<Id>(
    rules: &Rules,
    names: &[String],
    find: Finder<Id>,
    field: impl Display,
) -> Result<Vec<Id>, Invalid> {
    names.iter().map(|name| find(rules, name).map_err(|fault| fault.under(&field))).collect()
}

fn optional<Id>(
    rules: &Rules,
    name: &Option<String>,
    find: Finder<Id>,
    field: impl Display,
) -> Result<Option<Id>, Invalid> {
    Ok(list(rules, name.as_slice(), find, field)?.pop())
}

/// Gives each kind of unit the class that holds its cost for every terrain.
pub(super) fn sort_into_movement_classes(rules: &mut Rules) {
    for kind in &mut rules.units {
        let mut costs = [0; 256];
        for (cost, terrain) in costs.iter_mut().zip(&rules.terrain) {
            *cost = terrain.move_cost.unwrap_or(0);
        }
        let known = rules.terrain_costs.iter().position(|other| *other == costs);
        kind.movement_class = MovementClass(known.unwrap_or(rules.terrain_costs.len()) as u8);
        if known.is_none() {
            rules.terrain_costs.push(costs);
        }
    }
}
