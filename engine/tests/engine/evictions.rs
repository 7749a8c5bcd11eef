//! Seat 2 goes out with units of its ally, seat 1, in its cities and ships.

use rakip_engine::Command::{EndTurn, Resign};
use rakip_engine::{EventKind, Seat};

use crate::game::{Game, STACKS, sea_rules};

fn allied(text: &str) -> Game {
    Game::in_teams(&sea_rules(&[STACKS]), &[1, 1], text)
}

#[test]
fn guests_leave_its_city_and_a_ship_takes_its_cargo_along() {
    let mut game = allied("1C . . . 2C1sat ~ . . . 3C");
    game.play(1, &[game.set_aboard('a', (4, 0), true)]);
    game.play(2, &[Resign]);
    assert_eq!([3, 4, 5].map(|x| game.signs((x, 0))), ["s", "", "at"]);
    assert!(game.one('a', (5, 0)).aboard && game.city((4, 0)).owner == Seat::NEUTRAL);
    let told = game.seen(1, EventKind::Evicted);
    assert!(told.len() == 3 && told.iter().all(|event| event.unit.is_some() && event.at.is_some()));
}

#[test]
fn its_ships_cargo_is_put_on_the_nearest_shore() {
    let mut game = allied("1C . . ~ ~2t1sw ~ ~ ~ 2C . . . 3C");
    game.play(2, &[Resign]);
    assert_eq!([2, 4].map(|x| game.signs((x, 0))), ["sw", ""]);
    assert!(!game.one('s', (2, 0)).aboard);
}

#[test]
fn cargo_stays_if_a_ship_that_is_left_has_room() {
    let mut game = allied("1C . . ~ ~2t1kss ~ ~ ~ 2C . . . 3C");
    game.play(2, &[Resign]);
    assert_eq!([2, 4].map(|x| game.signs((x, 0))), ["s", "ks"]);
}

#[test]
fn its_own_cargo_goes_with_it_from_an_allys_ship() {
    let mut game = allied("1C . . ~1ts2a ~ 2C . . . 3C");
    game.play(2, &[Resign]);
    assert_eq!(game.signs((3, 0)), "st");
}

#[test]
fn a_ship_with_no_water_goes_to_a_city_of_its_side_or_is_lost() {
    let mut game = allied("1C . . 2C1t . . . 3C");
    game.play(2, &[Resign]);
    assert_eq!(game.signs((0, 0)), "t");

    let mut game = allied("1p . . 2C1t . . . 3C");
    game.play(2, &[Resign]);
    assert_eq!((game.position().units().len(), game.seen(1, EventKind::UnitLost).len()), (1, 1));
}

#[test]
fn guests_leave_the_cities_that_a_conqueror_inherits() {
    let mut game = allied("3C . 3z 2C . . 2C1s . . 1C");
    game.set_length("conquest");
    game.play(1, &[EndTurn]);
    game.play(2, &[EndTurn]);
    game.play(3, &[game.attack((2, 0), (3, 0)), EndTurn]);
    assert_eq!((game.city((6, 0)).owner, game.signs((5, 0))), (Seat(3), "s".into()));
    assert_eq!(game.world.status().outcome, None);
}
