//! The rules, tested through the crate's public surface.
#![allow(clippy::wildcard_enum_match_arm, reason = "a test picks out the cases that it is about")]

mod bandits;
mod combat;
mod conquest;
mod economy;
mod fog;
mod game;
mod grids;
mod local;
mod maps;
mod movement;
mod rejections;
mod rulesets;
mod stored;
mod truces;
mod wonders;
mod works;
