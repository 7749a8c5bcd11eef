//! Names decide nothing.

use std::collections::{BTreeMap, BTreeSet};

use rakip_arena::{Match, MatchSpec};
use rakip_planner::{Explain, Game, SeatChoice};
use toml::{Table, Value};

use crate::games::named;
use crate::generate;

/// The lists whose entries are renamed.
const LISTS: [&str; 5] = ["units", "buildings", "research", "nodes", "personalities"];
/// The keys whose values are such names, or names of branches.
const REFERENCES: [&str; 11] = [
    "units",
    "unit",
    "idle_research",
    "needs_building",
    "needs_node",
    "needs_research",
    "obsolete_with",
    "supplies",
    "requires",
    "branch",
    "never",
];
/// The tables whose keys are.
const KEYED: [&str; 2] = ["items", "branches"];

/// `game` under names whose alphabetical order is the reverse.
fn renamed(game: &Game) -> Game {
    let rules = &game.rules;
    let branches = rules
        .research
        .iter()
        .map(|node| &node.branch)
        .chain(rules.buildings.iter().map(|building| &building.branch));
    let old: BTreeSet<&str> = (rules.items().map(|item| rules.item_name(item)))
        .chain(rules.nodes.iter().map(|node| &*node.name))
        .chain(branches.filter_map(Option::as_deref))
        .chain(game.opponents.personalities.iter().map(|personality| &*personality.name))
        .collect();
    let names =
        old.into_iter().rev().enumerate().map(|(place, name)| (name, format!("x{place:03}"))).collect();
    let rewrite = |text: &str| {
        let mut document = Value::Table(text.parse().unwrap());
        rename(&mut document, "", "", &names);
        toml::to_string(&document).unwrap()
    };
    let opponents = Some(&game.opponents.text).filter(|text| !text.is_empty()).map(|text| rewrite(text));
    let other = Game::parse(&rewrite(&rules.text), opponents.as_deref()).unwrap();
    assert!(rules.items().all(|item| other.rules.item_name(item) == names[rules.item_name(item)]));
    assert!(opponents.is_none() || other.opponents.personalities.iter().all(|who| who.name.starts_with('x')));
    other
}

fn rename(value: &mut Value, parent: &str, key: &str, names: &BTreeMap<&str, String>) {
    let new = |name: &str| names.get(name).map_or(name, String::as_str).to_owned();
    match value {
        Value::String(name)
            if REFERENCES.contains(&key)
                || ["worklists", "needs_research"].contains(&parent)
                || key == "name" && LISTS.contains(&parent) =>
        {
            *name = new(name)
        }
        Value::Array(entries) => entries.iter_mut().for_each(|entry| rename(entry, parent, key, names)),
        Value::Table(table) => {
            let entry = |(inner, mut value): (String, Value)| {
                rename(&mut value, key, &inner, names);
                (if KEYED.contains(&key) { new(&inner) } else { inner }, value)
            };
            *table = std::mem::take(table).into_iter().map(entry).collect::<Table>();
        }
        _ => {}
    }
}

/// Commands name things by their place in the ruleset, so they can be compared as they are.
fn decides_the_same(game: &Game, seed: u64) {
    let seats = game.opponents.all_tiers().map(|tier| SeatChoice::computer("", &tier.name));
    let spec = MatchSpec::new(seed, seats.collect());
    let [mut one, mut other] =
        [game, &renamed(game)].map(|game| Match::of_planners(game, &spec, Explain::None).unwrap());
    while let Some(turn) = one.step().unwrap() {
        let commands = other.step().unwrap().unwrap().decided.commands;
        assert_eq!(turn.decided.commands, commands, "{} {seed}: {:?}", game.rules.name, turn.before);
    }
    // The token is a digest of the roster's names.
    let [mut one, mut other] = [one, other].map(|played| played.world().to_parts());
    (one.layout.match_token, other.layout.match_token) = Default::default();
    assert!(one == other);
}

#[test]
fn renaming_changes_no_decision() {
    for game in named() {
        decides_the_same(&game, 0);
    }
}

#[test]
fn renaming_changes_no_decision_under_random_rulesets() {
    for seed in [0, 1, 7, 8, 14, 15] {
        decides_the_same(&generate::game(seed), seed);
    }
}

/// `standard` without its `opponents.toml` is where the defaults could go by familiar names.
#[test]
fn the_default_opponents_go_by_no_names() {
    decides_the_same(&Game::parse(rakip_engine::rules::STANDARD, None).unwrap(), 0);
}
