//! A seeded spread of matches over personalities, tiers, lengths, seat counts, landforms and teams.

use rakip_arena::{Board, Landform, MatchSpec};
use rakip_engine::rules::LengthId;
use rakip_engine::{Dice, Seat};
use rakip_planner::{Game, MIXED, SeatChoice};

const REEF: &str = include_str!("../../../../client-examples/rulesets/reef/rules.toml");

/// `standard`, `classic`, `empires` and `reef`.
pub fn shipped_games() -> Vec<Game> {
    let games = [Game::standard(), Game::classic(), Game::empires(), Game::parse(REEF, None)];
    games.into_iter().map(|game| game.expect("a shipped ruleset loads")).collect()
}

/// Mostly small tables, as in real use, with every size up to the limit now and then.
pub fn varied_match(game: &Game, seed: u64) -> MatchSpec {
    let mut dice = Dice::new(seed, Seat::NEUTRAL, 0, "variety", 0);
    let count = if seed % 40 == 15 { 5 + dice.below(12) } else { 2 + dice.below(3) };
    let opponents = &game.opponents;
    let tiers: Vec<_> = opponents.all_tiers().collect();
    let mut seat = || {
        let personality = opponents.personalities.get(dice.below(opponents.personalities.len() + 1));
        let tier = tiers[dice.below(tiers.len())];
        SeatChoice::computer(personality.map_or(MIXED, |personality| &personality.name), &tier.name)
    };
    let mut spec = MatchSpec::new(seed, (0..count).map(|_| seat()).collect());
    // Lengths are listed shortest first. The lesser of two draws keeps the slow ones rare.
    let mut length = || dice.below(game.rules.lengths.len());
    spec.length = Some(LengthId(length().min(length()) as u8));
    spec.start_bonus = dice.chance(50);
    // The digests of the other rulesets' plans rest on their matches as they are.
    if game.rules.features.ships {
        // Its matches are the slowest, so the long ones are rarer still.
        spec.length = spec.length.min(Some(LengthId(dice.below(game.rules.lengths.len()) as u8)));
        spec.board = Board::generated(dice.pick(&Landform::ALL).copied(), None);
        if count > 2 && dice.chance(60) {
            spec.teams = (0..count as u32).map(|seat| 1 + seat % 2).collect();
        }
    }
    spec
}
