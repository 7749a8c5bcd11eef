//! What stays the same through a match: the board's shape, and the names that the page shows.

use std::collections::BTreeMap;

use anyhow::Result;
use rakip_engine::{Position, Shape, YieldId, rules};
use rakip_planner::{Game, TermName, Topic};
use serde::Serialize;

use crate::rulesets;

#[derive(Serialize)]
pub struct Setting {
    ruleset: String,
    length: String,
    last_turn: u16,
    hex: bool,
    wraps: bool,
    wraps_y: bool,
    cities_have_health: bool,
    zones: bool,
    /// The names of the yields beyond food, production and gold.
    yields: Vec<String>,
    width: usize,
    height: usize,
    seats: usize,
    terrain: Vec<Terrain>,
    nodes: Vec<String>,
    improvements: Vec<String>,
    kinds: Vec<Kind>,
    items: Vec<String>,
    /// The name of each term of a score, and what it stands for.
    terms: Vec<(&'static str, &'static str)>,
    topics: Vec<&'static str>,
    /// The ruleset's files, by name, if `rakip plan` would not know it.
    files: BTreeMap<&'static str, String>,
}

#[derive(Serialize)]
struct Terrain {
    name: String,
    look: &'static str,
}

#[derive(Serialize)]
struct Kind {
    name: String,
    role: &'static str,
    health: i32,
    ship: bool,
    capacity: usize,
}

impl Setting {
    pub fn new(game: &Game, position: &Position) -> Result<Self> {
        let (rules, grid) = (&game.rules, position.grid());
        let files = [("rules.toml", rules.text.clone()), ("opponents.toml", game.opponents.text.clone())];
        let shipped = rulesets::shipped(game)? == rulesets::Shipped::RulesAndOpponents;
        Ok(Self {
            ruleset: rules.name.clone(),
            length: position.length().name.clone(),
            last_turn: position.length().turns,
            hex: grid.shape() == Shape::Hex,
            wraps: grid.wrap().x,
            wraps_y: grid.wrap().y,
            cities_have_health: rules.cities_have_health(),
            zones: rules.features.zones,
            yields: rules.yields().skip(YieldId::BASIC.len()).map(|(_, name)| name.to_owned()).collect(),
            width: grid.width(),
            height: grid.height(),
            seats: position.seats().count(),
            terrain: (rules.terrain.iter())
                .map(|it| Terrain { name: it.name.clone(), look: look(it) })
                .collect(),
            nodes: rules.nodes.iter().map(|node| node.name.clone()).collect(),
            improvements: rules.improvements.iter().map(|it| it.name.clone()).collect(),
            kinds: (rules.units.iter())
                .map(|it| Kind {
                    name: it.name.clone(),
                    role: it.role.name(),
                    health: it.health,
                    ship: it.ship,
                    capacity: it.capacity,
                })
                .collect(),
            items: rules.items().map(|item| rules.item_name(item).to_owned()).collect(),
            terms: TermName::ALL.iter().map(|term| (term.code(), term.text())).collect(),
            topics: Topic::ALL.iter().map(|topic| topic.text()).collect(),
            files: files.into_iter().filter(|(_, text)| !shipped && !text.is_empty()).collect(),
        })
    }
}

/// A ruleset has no pictures, so a terrain's look follows from its rules.
fn look(terrain: &rules::Terrain) -> &'static str {
    let (food, production) = (terrain.income[YieldId::FOOD], terrain.income[YieldId::PRODUCTION]);
    if terrain.water || terrain.move_cost.is_none() {
        if terrain.water || food > 0 { "water" } else { "peak" }
    } else if terrain.defence_percent > 0 {
        if food.max(production) > 1 { "thicket" } else { "hills" }
    } else if food > production {
        "fertile"
    } else {
        "open"
    }
}
