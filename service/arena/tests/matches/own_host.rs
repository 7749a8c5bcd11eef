//! The planner through host options, with the engine as the host.

use std::sync::Arc;

use rakip_arena::{Calls, Conditions, Entrant, ThroughOptions, Tournament};
use rakip_planner::{Game, MIXED};

/// The wins of `tier` through options, against Normal planning natively. A refused option would be a forfeit.
fn wins(game: &Game, tier: &'static str, independent: bool, matches: usize) -> usize {
    let (opponents, calls) = (game.opponents.clone(), Arc::<Calls>::default());
    let hosted = Entrant::foreign("through options", &game.opponents, MIXED, move |personality, seed| {
        Box::new(ThroughOptions::new(
            opponents.profile(personality, tier).unwrap(),
            seed,
            independent,
            calls.clone(),
        ))
    });
    let mut conditions = Conditions::new(game.clone());
    conditions.length = game.rules.find_length("short").ok();
    let native = Entrant::profile("natively", &game.opponents, MIXED, "normal").unwrap();
    let duel = Tournament::new(conditions, matches, 1)
        .run(&[hosted, native], &|_| {})
        .unwrap()
        .results
        .duels
        .remove(0);
    assert_eq!(duel.forfeits, []);
    duel.sides[0].record.wins
}

#[test]
fn the_upper_tiers_still_beat_normal_and_no_choice_is_refused() {
    let games = [Game::standard(), Game::classic(), Game::empires()].map(Result::unwrap);
    let won = games.map(|game| wins(&game, "hard", true, 4) + wins(&game, "master", true, 2));
    // Six short matches leave room for luck, so the rulesets are also counted together.
    assert!(won.iter().all(|&won| won >= 4) && won.iter().sum::<usize>() >= 15, "{won:?} of 6 each");
}

#[test]
fn so_it_is_one_choice_at_a_time() {
    assert!(wins(&Game::standard().unwrap(), "hard", false, 4) >= 3);
}
