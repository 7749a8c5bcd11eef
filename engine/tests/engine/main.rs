//! The rules, tested through the crate's public surface.
#![allow(clippy::wildcard_enum_match_arm, reason = "a test picks out the cases that it is about")]

mod bandits;
mod classes;
mod combat;
mod conquest;
mod dice;
mod doubts;
mod economy;
mod evictions;
mod fog;
mod game;
mod grids;
mod landforms;
mod limits;
mod local;
mod maps;
mod movement;
mod open_cities;
mod rejections;
mod rulesets;
mod science;
mod ships;
mod stacks;
mod stored;
mod teams;
mod truces;
mod upkeep;
mod wonders;
mod works;
mod zones;
