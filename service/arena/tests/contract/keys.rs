//! The random rulesets of CI draw every key.

use std::collections::BTreeSet;

use rakip_engine::rules::{CLASSIC, EMPIRES, STANDARD};
use toml::Value;

use crate::generate;
use crate::whole::RULESETS_IN_CI;

/// Keys that no shipped ruleset has, and values of a special kind. A name stands without its number.
const ALSO_WANTED: [&str; 31] = [
    "grid.wrap_y",
    "city.work_radius_squared",
    "city.income.yield",
    "score.yields_per_point.yield",
    "economy.research_yield = gold",
    "economy.research_yield = yield",
    "map.landform = one_mass",
    "map.landform = continents",
    "map.landform = islands",
    "units.role = transport",
    "units.upkeep.food",
    "units.upkeep.production",
    "units.upkeep.yield",
    "buildings.upkeep.food",
    "buildings.upkeep.production",
    "buildings.upkeep.yield",
    "terrain.move_cost is a fraction",
    "roads.move_cost is a fraction",
    "classes.move_costs.terrain is a fraction",
    "classes.move_costs.terrain is off",
    "classes.attack_percent.class is negative",
    "classes.defence_percent.class is negative",
    "buildings.defence_against.class is negative",
    "buildings.effects.income.food is negative",
    "buildings.effects.income_percent.gold is negative",
    "buildings.effects.sight is negative",
    "research.effects.attack_percent is negative",
    "units.city_attack_percent is negative",
    "terrain.defence_percent is negative",
    "terrain.income.production is negative",
    "city.income.gold is negative",
];
/// A random ruleset has one length.
const NOT_DRAWN: [&str; 1] = ["lengths.default"];

/// The path of every key that is switched on, and of every key with a remark on its value.
fn keys_of(text: &str) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    for (key, value) in &text.parse::<toml::Table>().unwrap() {
        collect(key, value, &mut keys);
    }
    keys
}

fn collect(path: &str, value: &Value, keys: &mut BTreeSet<String>) {
    let unnumbered = |name: &str| name.trim_end_matches(|it: char| it.is_ascii_digit()).to_owned();
    match value {
        Value::Integer(0) | Value::Boolean(false) => {
            keys.insert(format!("{path} is off"));
            return;
        }
        Value::Array(entries) if entries.is_empty() => return,
        Value::Array(entries) => entries.iter().for_each(|entry| collect(path, entry, keys)),
        Value::Table(table) => {
            for (key, value) in table {
                collect(&format!("{path}.{}", unnumbered(key)), value, keys);
            }
        }
        Value::Integer(..0) => keys.extend([format!("{path} is negative")]),
        Value::String(text) if text.contains('/') => keys.extend([format!("{path} is a fraction")]),
        Value::String(text) => keys.extend([format!("{path} = {}", unnumbered(text))]),
        _ => {}
    }
    keys.insert(path.to_owned());
}

#[test]
fn every_key_is_drawn() {
    let drawn: BTreeSet<String> =
        (0..RULESETS_IN_CI).flat_map(|seed| keys_of(&generate::game(seed).rules.text)).collect();
    let mut wanted: BTreeSet<String> = [STANDARD, CLASSIC, EMPIRES].into_iter().flat_map(keys_of).collect();
    // Deeper keys and values are a ruleset's own names.
    wanted.retain(|key| key.matches('.').count() < 2 && !key.contains(' ') && !NOT_DRAWN.contains(&&**key));
    wanted.extend(ALSO_WANTED.map(str::to_owned));
    let missing = Vec::from_iter(wanted.difference(&drawn));
    assert!(missing.is_empty(), "never drawn: {missing:?}");
}
