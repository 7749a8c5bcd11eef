//! The rules, tested through the crate's public surface.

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
