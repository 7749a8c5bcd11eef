//! Cities with no health of their own, which only their soldiers defend.

use rakip_engine::Command::EndTurn;
use rakip_engine::Rejection::*;
use rakip_engine::{Cancel, EventKind, Seat, Trial};

use crate::game::{ADVANCES, At, Game, OPEN_CITIES, STACKS};

const CITY: At = (3, 0);

fn siege(attacker: &str, city: &str) -> Game {
    Game::at_sea(&[OPEN_CITIES, STACKS, ADVANCES], &format!("1C . {attacker} {city} 1s . . 2C"))
}

#[test]
fn its_soldiers_fight_with_its_cover_and_their_health_is_its_health() {
    let mut game = siege("1s", "2Csa");
    assert_eq!(game.city(CITY).health, 200);
    game.play(1, &[game.attack((2, 0), CITY)]);
    assert_eq!((game.one('s', CITY).health, game.city(CITY).health), (80, 180));
}

#[test]
fn one_with_no_soldier_is_taken_by_walking_in_and_its_civilians_are_lost() {
    let mut game = siege("1s", "2Cw");
    let walk = game.walk((2, 0), &[CITY]);
    assert!(game.preview(&walk).captures);
    game.play(1, &[walk]);
    assert_eq!((game.city(CITY).owner, game.signs(CITY), game.city(CITY).health), (Seat(1), "s".into(), 100));
    assert_eq!([EventKind::CityCaptured, EventKind::UnitLost].map(|kind| game.seen(2, kind).len()), [1, 1]);
    game.play(1, &[EndTurn]);
    assert_eq!(game.land(CITY).owner, Seat(1));
}

#[test]
fn only_a_melee_soldier_that_may_still_attack_walks_in() {
    let walk = |game: Game| game.last_refusal(&[game.walk((2, 0), &[CITY])]);
    assert_eq!([siege("1a", "2C"), siege("1w", "2C"), siege("1s", "2Ca")].map(walk), [Blocked; 3]);
    let mut game = siege("1r", "2Ca");
    game.edit_unit(CITY, |unit| unit.health = 1);
    assert_eq!(game.last_refusal(&[game.attack((2, 0), CITY), game.walk((2, 0), &[CITY])]), AlreadyActed);
}

#[test]
fn killing_the_last_soldier_leaves_the_city_to_another_captor() {
    let mut game = siege("1z", "2Cs");
    game.play(1, &[game.attack((2, 0), CITY)]);
    assert_eq!((game.city(CITY).owner, game.signs(CITY)), (Seat(2), "".into()));
    game.play(1, &[game.walk((4, 0), &[CITY])]);
    assert_eq!(game.city(CITY).owner, Seat(1));
}

#[test]
fn out_of_sight_it_keeps_the_soldiers_that_were_last_seen() {
    let mut game = Game::at_sea(&[OPEN_CITIES], "1C . . 1w 2Cs . . . .");
    game.play(1, &[game.walk((3, 0), &[(2, 0)]), EndTurn]);
    game.play(2, &[game.walk((4, 0), &[(5, 0)])]);
    let remembered = game.view(1).city_at(game.tile((4, 0))).unwrap().clone();
    assert_eq!((remembered.health, remembered.garrison, game.city((4, 0)).health), (100, 10, 0));
}

#[test]
fn walking_in_is_among_the_listed_commands() {
    let game = Game::at_sea(&[OPEN_CITIES], "1C 1s . 2C . . 2C");
    let listed = Trial::new(&game.view(1)).unit_commands(&game.unit((1, 0)), Cancel::NEVER);
    let captures = Vec::from_iter(listed.into_iter().filter(|(_, effect)| effect.captures).map(|it| it.0));
    assert_eq!(captures, [game.walk((1, 0), &[(2, 0), CITY])]);
}
