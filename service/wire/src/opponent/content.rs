//! A ruleset's terrain, jobs, resources, units, buildings and research, as DescribeRules gives them.

use std::collections::BTreeMap;

use rakip_engine::rules::{
    Building, Class, ClassBonuses, Effects, Node, Research, Role, Terrain, TerrainId, UnitKind, Work,
};
use rakip_engine::{Item, Rules, YieldId};
use rakip_proto::v1;

use crate::board::write_yields;

pub(super) fn terrain(rules: &Rules, terrain: &Terrain) -> v1::Terrain {
    v1::Terrain {
        symbol: terrain.symbol.to_string(),
        name: terrain.name.clone(),
        move_cost: terrain.move_cost.map(u32::from),
        defence_percent: terrain.defence_percent,
        income: write_yields(rules, terrain.income),
        water: terrain.water,
    }
}

pub(super) fn work(rules: &Rules, work: Work) -> v1::Work {
    let mut message = v1::Work {
        name: rules.work_name(work).to_owned(),
        turns: rules.work_turns(work).unwrap_or_default().into(),
        ..Default::default()
    };
    match work {
        Work::Road => {
            message.income = rules.roads.as_ref().and_then(|roads| write_yields(rules, roads.income))
        }
        Work::Improve(id) => {
            let improvement = &rules.improvements[id.index()];
            message.income = write_yields(rules, improvement.income);
            message.terrain = terrain_names(rules, &improvement.terrain);
            message.needs_research = name(rules, improvement.needs_research.map(Item::Research));
        }
        Work::Clean => {}
    }
    message
}

pub(super) fn node(rules: &Rules, node: &Node) -> v1::NodeKind {
    v1::NodeKind {
        name: node.name.clone(),
        income: write_yields(rules, node.income),
        strategic: node.strategic,
        terrain: terrain_names(rules, &node.terrain),
    }
}

pub(super) fn unit(rules: &Rules, unit: &UnitKind) -> v1::UnitKind {
    let role = match unit.role {
        Role::Scout => v1::Role::Scout,
        Role::Settler => v1::Role::Settler,
        Role::Melee => v1::Role::Melee,
        Role::Ranged => v1::Role::Ranged,
        Role::Siege => v1::Role::Siege,
        Role::Support => v1::Role::Support,
        Role::Worker => v1::Role::Worker,
        Role::Transport => v1::Role::Transport,
    };
    v1::UnitKind {
        name: unit.name.clone(),
        role: role.into(),
        cost: unit.cost,
        cost_per_city: unit.cost_per_city,
        upkeep: unit.upkeep[YieldId::GOLD],
        health: unit.health,
        attack: unit.attack,
        defence: unit.defence,
        range: unit.range,
        city_attack_percent: unit.city_attack_percent,
        heals: unit.heals,
        moves: unit.moves.into(),
        sight: unit.sight,
        needs_research: name(rules, unit.needs_research.map(Item::Research)),
        needs_node: unit.needs_node.map(|id| rules.nodes[id.index()].name.clone()).unwrap_or_default(),
        obsolete_with: name(rules, unit.obsolete_with.map(Item::Research)),
        unit_class: unit.class.map(|id| rules.classes[id.index()].name.clone()).unwrap_or_default(),
        capacity: unit.capacity as u32,
        citizen_cost: unit.citizen_cost,
        ignores_zones: unit.ignores_zones,
        moves_after_attack: unit.moves_after_attack,
        moves_or_attacks: unit.moves_or_attacks,
        upkeep_yields: write_yields(rules, unit.upkeep),
    }
}

pub(super) fn class(rules: &Rules, class: &Class) -> v1::UnitClass {
    let terrain = rules.terrain.iter().zip(0..);
    let costs = terrain
        .filter_map(|(terrain, id)| Some((terrain.name.clone(), class.cost(rules, TerrainId(id))?.into())));
    let gate = |&(terrain, node): &(TerrainId, _)| {
        (rules.terrain[terrain.index()].name.clone(), name(rules, Some(Item::Research(node))))
    };
    v1::UnitClass {
        name: class.name.clone(),
        ships: class.ships,
        zones: class.zones,
        move_costs: costs.collect(),
        needs_research: class.needs_research.iter().map(gate).collect(),
        attack_percent: by_class(rules, &class.attack_percent),
        defence_percent: by_class(rules, &class.defence_percent),
    }
}

fn by_class(rules: &Rules, bonuses: &ClassBonuses) -> BTreeMap<String, i32> {
    bonuses.0.iter().map(|&(id, percent)| (rules.classes[id.index()].name.clone(), percent)).collect()
}

pub(super) fn building(rules: &Rules, building: &Building) -> v1::BuildingKind {
    v1::BuildingKind {
        name: building.name.clone(),
        branch: building.branch.clone().unwrap_or_default(),
        cost: building.cost,
        effects: bonuses(rules, building.effects),
        nearby: building.nearby.as_ref().map(|nearby| v1::NearbyIncome {
            income: write_yields(rules, nearby.income),
            most: nearby.most,
            terrain: terrain_names(rules, &nearby.terrain),
        }),
        wonder: building.wonder,
        palace: building.palace,
        coinage_percent: building.coinage_percent,
        supplies: name(rules, building.supplies.map(Item::Building)),
        needs_research: name(rules, building.needs_research.map(Item::Research)),
        needs_terrain: terrain_names(rules, &building.needs_terrain),
        upkeep: write_yields(rules, building.upkeep),
        needs_building: name(rules, building.needs_building.map(Item::Building)),
        defence_against: by_class(rules, &building.defence_against),
    }
}

pub(super) fn research(rules: &Rules, research: &Research) -> v1::ResearchKind {
    v1::ResearchKind {
        name: research.name.clone(),
        branch: research.branch.clone().unwrap_or_default(),
        cost: research.cost,
        cost_per_level: research.cost_per_level,
        effects: bonuses(rules, research.effects),
        doctrine: research.doctrine,
        repeats: research.repeats,
        needs_research: research.requires.iter().map(|&id| name(rules, Some(Item::Research(id)))).collect(),
    }
}

fn bonuses(rules: &Rules, effects: Effects) -> Option<v1::Bonuses> {
    (effects != Effects::default()).then(|| v1::Bonuses {
        income: write_yields(rules, effects.income),
        income_percent: write_yields(rules, effects.income_percent),
        population_cap: effects.population_cap,
        draw: effects.draw,
        slots: effects.slots,
        sight: effects.sight,
        city_health: effects.city_health,
        city_defence_percent: effects.city_defence_percent,
        healing: effects.healing,
        attack_percent: effects.attack_percent,
        defence_percent: effects.defence_percent,
        clean_percent: effects.clean_percent,
        score: effects.score,
    })
}

/// Empty for no item.
fn name(rules: &Rules, item: Option<Item>) -> String {
    item.map_or("", |item| rules.item_name(item)).to_owned()
}

fn terrain_names(rules: &Rules, terrain: &[TerrainId]) -> Vec<String> {
    terrain.iter().map(|id| rules.terrain[id.index()].name.clone()).collect()
}
