//! Turns the names by which entries refer to each other into ids.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::{ClassBonuses, Rules};
use crate::Invalid;

type Finder<Id> = fn(&Rules, &str) -> Result<Id, Invalid>;

pub(super) fn resolve_names(rules: &mut Rules) -> Result<(), Invalid> {
    rules.start.units = list(rules, &rules.start.unit_names, Rules::find_unit, "start.units")?;
    let idle = &rules.economy.idle_research_name;
    rules.economy.idle_research = optional(rules, idle, Rules::find_research, "economy.idle_research")?;
    let paid_in = &rules.economy.research_yield_name;
    rules.economy.research_yield = optional(rules, paid_in, Rules::find_yield, "economy.research_yield")?;
    rules.map.sea = optional(rules, &rules.map.sea_name, Rules::find_terrain, "map.sea")?;
    rules.map.deep_sea = optional(rules, &rules.map.deep_sea_name, Rules::find_terrain, "map.deep_sea")?;
    resolve_classes(rules)?;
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
        let building = &rules.buildings[index];
        let against = keyed(rules, &building.written_defence, Rules::find_class, field("defence_against"))?;
        rules.buildings[index].needs_building =
            optional(rules, &building.building_name, Rules::find_building, field("needs_building"))?;
        rules.buildings[index].defence_against = ClassBonuses(against);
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

/// A table whose keys are names.
fn keyed<Id, T: Clone>(
    rules: &Rules,
    table: &BTreeMap<String, T>,
    find: Finder<Id>,
    field: impl Display,
) -> Result<Vec<(Id, T)>, Invalid> {
    let entry = |(name, value): (&String, &T)| {
        Ok((find(rules, name).map_err(|fault| fault.under(&field))?, value.clone()))
    };
    table.iter().map(entry).collect()
}

fn resolve_classes(rules: &mut Rules) -> Result<(), Invalid> {
    for index in 0..rules.classes.len() {
        let class = &rules.classes[index];
        let field = |key| format!("classes[{index}].{key}");
        let costs = keyed(rules, &class.written_costs, Rules::find_terrain, field("move_costs"))?;
        let attack = keyed(rules, &class.written_attack, Rules::find_class, field("attack_percent"))?;
        let defence = keyed(rules, &class.written_defence, Rules::find_class, field("defence_percent"))?;
        let mut gates = Vec::new();
        for (terrain, name) in
            keyed(rules, &class.research_names, Rules::find_terrain, field("needs_research"))?
        {
            gates.push((
                terrain,
                rules.find_research(&name).map_err(|fault| fault.under(field("needs_research")))?,
            ));
        }
        let class = &mut rules.classes[index];
        class.costs = costs;
        class.needs_research = gates;
        class.attack_percent = ClassBonuses(attack);
        class.defence_percent = ClassBonuses(defence);
    }
    for index in 0..rules.units.len() {
        let field = format!("units[{index}].class");
        let class = optional(rules, &rules.units[index].class_name, Rules::find_class, field)?;
        let kind = &mut rules.units[index];
        kind.class = class;
        kind.ship = class.is_some_and(|id| rules.classes[id.index()].ships);
        if kind.ship {
            kind.abilities = kind.abilities.at_sea();
        }
    }
    Ok(())
}
