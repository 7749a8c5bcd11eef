//! Bandits, camps and ruins.

use rakip_engine::Command::EndTurn;
use rakip_engine::{EventKind, Seat, Site, YieldId};

use crate::game::Game;

#[test]
fn a_bandit_chases_as_far_as_its_leash_and_then_goes_home() {
    let mut game = Game::new("Xb . . . 1s . . 1C . . . 2C");
    (0..2).for_each(|_| game.finish_round());
    assert_eq!((game.unit((2, 0)).owner, game.unit((4, 0)).health), (Seat::NEUTRAL, 100));
    game.play(1, &[game.walk((4, 0), &[(5, 0)])]);
    game.finish_round();
    assert_eq!(game.unit((0, 0)).owner, Seat::NEUTRAL);
}

#[test]
fn a_bandit_strikes_its_weakest_neighbour() {
    let mut game = Game::new("1s Xb 2a . . 1C . . . 2C");
    game.finish_round();
    assert_eq!([0, 2].map(|x| game.unit((x, 0)).health), [100, 40]);
    assert_eq!(game.seen(2, EventKind::Attacked)[0].seat, Some(Seat::NEUTRAL));
}

#[test]
fn bandits_ignore_cities_and_those_inside() {
    let mut game = Game::new("Xb 1Cp . . . 2C");
    game.edit_city((1, 0), |city| city.health = 50);
    game.finish_round();
    assert_eq!((game.city((1, 0)).health, game.unit((1, 0)).health), (60, 50));
}

#[test]
fn an_empty_camp_is_manned_again_but_never_beyond_its_number() {
    let mut game = Game::new("X . . . . . . 1C . . . 2C");
    let mut bandits = Vec::new();
    for _ in 0..8 {
        game.finish_round();
        bandits.push(game.position().units_of(Seat::NEUTRAL).len());
    }
    assert_eq!(bandits, [0, 0, 0, 1, 1, 1, 1, 1]);
}

#[test]
fn a_camp_is_cleared_at_upkeep_and_only_its_finder_learns_the_reward() {
    let mut game = Game::new("1C . 1s X . 2C");
    game.play(1, &[game.walk((2, 0), &[(3, 0)])]);
    assert_eq!((game.land((3, 0)).site, game.holdings(1).stock[YieldId::GOLD]), (Some(Site::Camp), 0));
    game.play(1, &[EndTurn]);
    assert_eq!((game.land((3, 0)).site, game.holdings(1).stock[YieldId::GOLD]), (None, 31));
    assert_eq!([1, 2].map(|seat| game.seen(seat, EventKind::CampCleared)[0].reward[YieldId::GOLD]), [30, 0]);
}

#[test]
fn the_seed_decides_what_a_ruin_holds() {
    let reward = |seed| {
        let mut game = Game::new("1C . R1s . . 2C");
        game.edit(|parts| parts.seed = seed);
        game.play(1, &[EndTurn]);
        assert_eq!(game.land((2, 0)).site, None);
        game.holdings(1).stock[YieldId::GOLD] - 1
    };
    let mut rewards: Vec<i32> = (0..12).map(reward).collect();
    assert_eq!(rewards, (0..12).map(reward).collect::<Vec<_>>());
    rewards.sort_unstable();
    rewards.dedup();
    assert_eq!(rewards, [20, 40]);
}

#[test]
fn a_bandit_that_is_aboard_or_carries_others_leaves_no_cargo_without_a_ship() {
    let bandits = ("# stacks", "bandits = { unit = \"spear\", leash = 2, per_camp = 0, respawn_turns = 9 }");
    for (band, moved) in [("~ks ~ ~1t", "ks"), ("~sk . 1s", "s")] {
        let mut game = Game::at_sea(&[bandits], &format!("1C . . {band} . . 2C"));
        game.finish_round();
        assert_eq!(game.signs((4, 0)), moved);
    }
}
