use rakip_engine::Command::*;
use rakip_engine::rules::BuildingId;
use rakip_engine::{Ending, EventKind, Seat, YieldId};

use crate::game::Game;

const WALLS: BuildingId = BuildingId(1);
const CAPITAL: (i64, i64) = (5, 0);

/// Seat 1 is one blow from taking the capital of seat 2.
fn siege(others: &str) -> Game {
    let mut game = Game::new(&format!("1C . . 1a 1s 2Cs . . 2C . . {others}"));
    let (statue, capital) = (game.item("statue"), game.tile(CAPITAL));
    game.edit_city(CAPITAL, |city| {
        (city.health, city.population, city.buildings) = (5, 2, vec![WALLS]);
        (city.queue, city.progress) = (vec![statue], 9);
    });
    game.edit_holdings(2, |holdings| (holdings.stock[YieldId::GOLD], holdings.focus) = (25, Some(capital)));
    game
}

fn outcome(game: &Game) -> Option<(Option<Seat>, Ending)> {
    game.world.status().outcome.map(|outcome| (outcome.winner, outcome.ending))
}

#[test]
fn only_a_melee_unit_takes_a_fallen_city() {
    let mut game = siege(".");
    game.play(1, &[game.attack((3, 0), CAPITAL)]);
    assert_eq!((game.city(CAPITAL).owner, game.city(CAPITAL).health), (Seat(2), 0));
    game.play(1, &[game.attack((4, 0), CAPITAL)]);
    assert_eq!((game.city(CAPITAL).owner, game.unit(CAPITAL).owner), (Seat(1), Seat(1)));
    assert_eq!(game.seen(2, EventKind::UnitLost).len(), 1);
}

#[test]
fn land_buildings_and_plunder_wait_for_upkeep() {
    let mut game = siege(".");
    game.play(1, &[game.attack((4, 0), CAPITAL)]);
    assert_eq!(game.view(1).city_at(game.tile(CAPITAL)).unwrap().buildings, []);
    assert_eq!((game.land((6, 0)).owner, game.holdings(1).stock[YieldId::GOLD]), (Seat(2), 0));
    assert_eq!(game.holdings(2).focus, None);

    game.play(1, &[EndTurn]);
    let view = game.view(1);
    let city = view.city_at(game.tile(CAPITAL)).unwrap();
    assert_eq!((&city.buildings[..], city.queue.len(), city.progress), (&[WALLS][..], 0, 0));
    assert_eq!((city.capital, city.taken_from, city.health, city.max_health), (false, None, 75 + 10, 150));
    assert_eq!([5, 6, 7].map(|x| game.land((x, 0)).owner.0), [1, 1, 2]);
    assert_eq!([1, 2].map(|seat| game.holdings(seat).stock[YieldId::GOLD]), [20 + 2, 5]);
    assert!(game.position().lives(Seat(2)));
}

#[test]
fn in_conquest_the_captor_of_a_capital_inherits_its_seat() {
    let mut game = siege("3C");
    game.set_length("conquest");
    game.play(1, &[game.attack((4, 0), CAPITAL), EndTurn]);
    assert!(!game.position().lives(Seat(2)));
    assert_eq!((game.city((8, 0)).owner, game.land((9, 0)).owner), (Seat(1), Seat(1)));
    assert_eq!((game.world.status().seat, outcome(&game)), (Seat(3), None));
    (0..3).for_each(|_| game.finish_round());
    assert_eq!(outcome(&game), Some((None, Ending::Unresolved)));
}

#[test]
fn a_seat_with_no_city_and_no_settler_is_out() {
    let mut game = Game::new("1C . . 1s 2p . 2s");
    game.play(1, &[game.attack((3, 0), (4, 0)), EndTurn]);
    assert_eq!(outcome(&game), Some((Some(Seat(1)), Ending::LastStanding)));
    assert!(game.is_empty((6, 0)));
}

#[test]
fn the_last_seat_left_wins_even_if_it_falls_in_the_same_breath() {
    let mut game = siege(".");
    game.set_length("conquest");
    game.play(1, &[game.attack((4, 0), CAPITAL), Resign]);
    assert_eq!(outcome(&game), Some((Some(Seat(2)), Ending::LastStanding)));

    let mut game = Game::new("1p b . . . . b 2p");
    game.finish_round();
    assert_eq!(outcome(&game), Some((Some(Seat(2)), Ending::LastStanding)));
}

#[test]
fn resigning_leaves_villages_and_passes_the_turn_only_if_it_was_the_seats() {
    let mut game = Game::new("1Cs . . 2C . . 3C . . 4C");
    game.play(2, &[Resign]);
    assert_eq!(game.world.status().seat, Seat(1));
    game.play(1, &[Resign]);
    assert_eq!((game.world.status().seat, outcome(&game)), (Seat(3), None));
    assert_eq!((game.city((0, 0)).owner, game.land((1, 0)).owner), (Seat::NEUTRAL, Seat::NEUTRAL));
    assert!(game.is_empty((0, 0)));
}

#[test]
fn the_loser_may_resign_before_a_capture_is_settled() {
    let mut game = siege("3C");
    game.play(1, &[game.attack((4, 0), CAPITAL)]);
    game.play(2, &[Resign]);
    game.play(1, &[EndTurn]);
    assert_eq!([5, 6, 7].map(|x| game.land((x, 0)).owner.0), [1, 1, 0]);
    assert_eq!((game.city(CAPITAL).taken_from, game.city((8, 0)).owner), (None, Seat::NEUTRAL));
}

#[test]
fn a_village_is_bought_or_stormed() {
    let mut game = Game::new("1C . 1p V . . 1r V . . . 2C");
    game.edit_holdings(1, |holdings| holdings.stock[YieldId::GOLD] = 50);
    game.play(1, &[Annex { village: game.tile((3, 0)) }, game.attack((6, 0), (7, 0))]);
    assert_eq!(game.holdings(1).stock[YieldId::GOLD], 0);
    game.play(1, &[EndTurn]);
    for x in [3, 7] {
        let city = game.city((x, 0));
        assert_eq!((city.owner, city.population, game.land((x + 1, 0)).owner), (Seat(1), 2, Seat(1)));
    }
}

#[test]
fn the_highest_score_wins_after_the_last_turn() {
    let mut game = Game::new("1C . . . . 2C\n. . . . . .");
    game.set_length("brief");
    game.edit_city((0, 0), |city| (city.population, city.buildings) = (3, vec![BuildingId(2)]));
    game.edit_holdings(1, |holdings| {
        (holdings.stock[YieldId::GOLD], holdings.research) = (38, vec![1, 0, 0, 0, 2])
    });
    game.finish_round();
    assert_eq!(outcome(&game), None);
    game.finish_round();
    let (city, citizens, statue, land, research, gold) = (10, 3 * 2, 7, 4 / 3, 3 * 5, 40 / 10);
    assert_eq!(game.view(2).seat_state(Seat(1)).score, city + citizens + statue + land + research + gold);
    assert_eq!((outcome(&game), game.position().turn()), (Some((Some(Seat(1)), Ending::Score)), 2));
}

#[test]
fn a_tie_goes_to_the_seat_that_moves_later() {
    let mut game = Game::new("1C . . . . 2C");
    game.set_length("brief");
    (0..2).for_each(|_| game.finish_round());
    assert_eq!(outcome(&game), Some((Some(Seat(2)), Ending::Score)));
}
