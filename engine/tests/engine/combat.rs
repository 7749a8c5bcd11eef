use rakip_engine::Command::EndTurn;

use crate::game::{At, Game};

/// Attacks, and gives the damage dealt and taken. The preview must have said the same.
#[track_caller]
fn blows(game: &mut Game, from: At, target: At) -> (i32, i32) {
    let health = |game: &Game, at| {
        let (position, tile) = (game.position(), game.tile(at));
        let unit = position.defender(tile).map_or(0, |unit| unit.health);
        position.city_at(tile).map_or(unit, |city| city.health)
    };
    let before = (health(game, target), health(game, from));
    let preview = game.view(1).forecast_attack(&game.unit(from), game.tile(target)).unwrap().likeliest();
    game.play(1, &[game.attack(from, target)]);
    let lost = (before.0 - health(game, target), before.1 - health(game, from));
    assert_eq!(lost, (preview.damage, preview.counter_damage));
    lost
}

fn duel(attacker: &str, between: &str, defender: &str) -> (i32, i32) {
    let mut game = Game::new(&format!("1C . . {attacker} {between} {defender} . . 2C"));
    blows(&mut game, (3, 0), (4 + between.split_whitespace().count() as i64, 0))
}

#[test]
fn damage_follows_the_ratio_of_strengths() {
    assert_eq!(duel("1s", "", "2s"), (30, 20));
    assert_eq!(duel("1r", "", "2s"), (60, 10));
    assert_eq!(duel("1s", "", "f2s"), (20, 30));
    assert_eq!(duel("f1s", "", "2s"), (30, 20));
}

#[test]
fn only_a_surviving_soldier_in_range_strikes_back() {
    assert_eq!(duel("1a", ".", "2s"), (30, 0));
    assert_eq!(duel("1a", ".", "2a"), (60, 10));
    assert_eq!(duel("1s", "", "f2p"), (40, 0));
    assert_eq!(duel("1r", "", "2a"), (100, 0));
}

#[test]
fn a_garrison_adds_to_a_city_and_siege_units_hit_it_harder() {
    assert_eq!(duel("1s", "", "2C"), (30, 20));
    assert_eq!(duel("1s", "", "2Cs"), (20, 30));
    assert_eq!(duel("1s", "", "2Cp"), (30, 20));
    assert_eq!(duel("1c", ". .", "2C"), (60, 0));
    assert_eq!(duel("1c", ". .", "2s"), (30, 0));
}

#[test]
fn wounds_weaken_and_a_counter_blow_can_kill() {
    let mut game = Game::new("1C . . 1s 2s . . 2C");
    game.edit_unit((3, 0), |unit| unit.health = 20);
    assert_eq!(blows(&mut game, (3, 0), (4, 0)), (18, 20));
    assert!(game.is_empty((3, 0)));
}

#[test]
fn no_blow_does_less_than_the_least_damage() {
    let mut game = Game::new("1C . . 1a . 2s . . 2C");
    game.edit_unit((5, 0), |unit| unit.defence = 9_000);
    assert_eq!(blows(&mut game, (3, 0), (5, 0)), (2, 0));
}

#[test]
fn fortifying_adds_defence_until_the_unit_acts() {
    let mut game = Game::new("1C . . 1s 2s . . 2C");
    game.play(1, &[EndTurn]);
    game.play(2, &[game.fortify((4, 0)), EndTurn]);
    assert_eq!(blows(&mut game, (3, 0), (4, 0)), (20, 30));
    game.play(1, &[EndTurn]);
    game.play(2, &[game.attack((4, 0), (3, 0))]);
    assert!(!game.unit((4, 0)).fortified);
}

#[test]
fn healing_depends_on_place_rest_and_medics() {
    let mut game = Game::new("1Cs 1s 1s 1s 1s . 1s . 1m . . . . 2C");
    for x in [0, 1, 2, 3, 4, 6] {
        game.edit_unit((x, 0), |unit| unit.health = 10);
    }
    let orders = [game.fortify((3, 0)), game.walk((4, 0), &[(5, 0)]), game.walk((6, 0), &[(7, 0)]), EndTurn];
    game.play(1, &orders);
    assert_eq!([0, 1, 2, 3, 5, 7].map(|x| game.unit((x, 0)).health - 10), [20, 10, 5, 8, 0, 15]);
}

#[test]
fn a_city_heals_unless_an_enemy_soldier_stands_beside_it() {
    let mut game = Game::new("1C 2s . . 1C 2p . . 2C");
    for x in [0, 4] {
        game.edit_city((x, 0), |city| city.health = 50);
    }
    game.play(1, &[EndTurn]);
    assert_eq!([0, 4].map(|x| game.city((x, 0)).health), [50, 60]);
}
