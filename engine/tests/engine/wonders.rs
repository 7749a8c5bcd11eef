//! Wonders and the palace.

use rakip_engine::Command::EndTurn;
use rakip_engine::{EventKind, Rejection, Seat, YieldId};

use crate::game::{At, Game};

const HOME: At = (0, 0);
const COLONY: At = (3, 0);
const RIVAL: At = (9, 0);

fn board() -> Game {
    Game::local("1C . . 1C g . . . . 2C")
}

#[test]
fn the_loser_of_a_race_is_told_and_keeps_its_progress() {
    let mut game = board();
    game.play(1, &[game.queue(HOME, &["bastion"]), EndTurn]);
    game.play(2, &[game.queue(RIVAL, &["bastion", "statue"]), EndTurn]);
    game.play(1, &[EndTurn]);
    let told = game.seen(2, EventKind::WonderFinished)[0];
    assert_eq!((told.item, told.seat, told.at), (Some(game.item("bastion")), None, None));
    assert_eq!(game.view(2).layout().wonders, game.city(HOME).buildings);
    assert_eq!(game.refusal(2, game.rush(RIVAL)), Rejection::WonderTaken);
    game.play(2, &[EndTurn]);
    assert_eq!(game.seen(2, EventKind::Dropped)[0].item, Some(game.item("bastion")));
    assert_eq!((game.city(RIVAL).buildings.len(), game.city(RIVAL).progress), (0, 8));
}

#[test]
fn a_wonder_supplies_its_own_seat_and_adds_nothing_to_a_building_that_stands() {
    let mut game = board();
    let walls = game.rules().find_building("walls").unwrap();
    game.edit_city(HOME, |city| city.buildings.push(walls));
    game.play(1, &[game.queue(HOME, &["bastion"])]);
    (0..2).for_each(|_| game.finish_round());
    let strengths = [HOME, COLONY, RIVAL].map(|at| (game.city(at).defence, game.city(at).max_health));
    assert_eq!(strengths, [(20, 150), (20, 150), (10, 100)]);
}

#[test]
fn a_supplied_building_earns_from_the_tiles_beside_each_city() {
    let mut game = board();
    let food = |game: &Game| game.position().city_income(game.city(COLONY))[YieldId::FOOD];
    let before = food(&game);
    game.play(1, &[game.queue(HOME, &["gardens"]), EndTurn]);
    assert_eq!((food(&game) - before, game.position().population_cap(game.city(COLONY))), (1, 4));
}

#[test]
fn a_wonder_changes_hands_with_its_city_at_upkeep() {
    let mut game = Game::local("1C 2s . . 1C . . . . 2C");
    game.play(1, &[game.queue(HOME, &["gardens"]), EndTurn]);
    game.edit_city(HOME, |city| city.health = 0);
    let supplied = |game: &Game| [1, 2].map(|seat| game.position().supplied(Seat(seat)).len());
    assert_eq!(supplied(&game), [1, 0]);
    game.play(2, &[game.attack((1, 0), HOME)]);
    assert_eq!(supplied(&game), [0, 0]);
    game.play(2, &[EndTurn]);
    assert_eq!(supplied(&game), [0, 1]);
}

#[test]
fn a_palace_moves_the_capital_and_leaves_no_building() {
    let mut game = board();
    game.play(1, &[game.queue(COLONY, &["palace"]), EndTurn]);
    assert_eq!([HOME, COLONY, RIVAL].map(|at| game.city(at).capital), [false, true, true]);
    assert!(game.city(COLONY).buildings.is_empty());
    assert_eq!(game.seen(1, EventKind::CapitalMoved)[0].at, Some(game.tile(COLONY)));
    assert!(game.seen(2, EventKind::CapitalMoved).is_empty());
}
