//! The rulesets that have names.

use rakip_engine::rules::STANDARD;
use rakip_engine::{Dice, Seat};
use rakip_planner::Game;

const REEF: &str = include_str!("../../../../client-examples/rulesets/reef/rules.toml");

/// `standard`, the same on a square cylinder, `classic`, `reef` and `empires`.
pub fn named() -> [Game; 5] {
    let squares = STANDARD.replace("\"hex\"", "\"square\"").replace("wrap = false", "wrap = true");
    let cylinder = Game::parse(&squares, Some(rakip_planner::STANDARD));
    let games = [Game::standard(), cylinder, Game::classic(), Game::parse(REEF, None), Game::empires()]
        .map(Result::unwrap);
    assert!(games[1].rules.grid.wrap && games[1].rules.grid.shape != games[0].rules.grid.shape);
    games
}

pub fn dice(seed: u64, purpose: &str) -> Dice {
    Dice::new(seed, Seat::NEUTRAL, 0, purpose, 0)
}
