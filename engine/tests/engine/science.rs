//! A ruleset's own yields, and research that one of them pays for. A bare city makes 2 science.

use rakip_engine::Command::EndTurn;
use rakip_engine::Rejection::*;
use rakip_engine::{EventKind, Seat, YieldId};

use crate::game::{At, Game};

const HOME: At = (0, 0);

fn own_yield(game: &Game, name: &str) -> YieldId {
    game.rules().find_yield(name).unwrap()
}

fn science(game: &Game) -> i32 {
    game.holdings(1).stock[own_yield(game, "science")]
}

#[test]
fn science_is_stored_until_the_chosen_node_is_paid_for() {
    let mut game = Game::at_sea(&[], "1C . . . 2C");
    for _ in 0..2 {
        game.finish_round();
    }
    assert_eq!((science(&game), game.level(1, "swimming")), (4, 0));
    game.play(1, &[game.research("swimming"), EndTurn]);
    assert_eq!((science(&game), game.level(1, "swimming"), game.holdings(1).researching), (2, 1, None));
    assert_eq!(game.seen(1, EventKind::Completed)[0].item, Some(game.item("swimming")));
}

#[test]
fn only_an_open_node_is_chosen_and_no_city_builds_one() {
    let mut game = Game::at_sea(&[], "1C . . . 2C");
    assert_eq!(game.last_refusal(&[game.research("stars")]), NeedsResearch);
    assert_eq!(game.last_refusal(&[game.queue(HOME, &["swimming"])]), NotBuildable);
    game.learn(1, "swimming");
    assert_eq!(game.last_refusal(&[game.research("swimming")]), AlreadyHave);
}

#[test]
fn a_rival_sees_neither_the_store_nor_the_choice() {
    let mut game = Game::at_sea(&[], "1C . 2C");
    game.play(1, &[game.research("swimming"), EndTurn]);
    assert!(science(&game) > 0 && game.holdings(1).researching.is_some());
    assert_eq!(game.view(2).holdings(Seat(1)), &Default::default());
}

#[test]
fn research_costs_more_for_each_city_beyond_the_first() {
    let game = Game::at_sea(&[], "1C . . 1C . . 1C . . 2C");
    assert_eq!([1, 2].map(|seat| game.position().cost(Seat(seat), game.item("stars"))), [20, 10]);
}

#[test]
fn a_building_may_need_another_and_raise_an_own_yield() {
    let mut game = Game::at_sea(&[], "1C . . . 2C");
    assert_eq!(game.last_refusal(&[game.queue(HOME, &["library", "college"])]), NeedsBuilding);
    for building in ["library", "college"] {
        game.play(1, &[game.queue(HOME, &[building])]);
        game.finish_round();
    }
    assert_eq!(game.position().income(Seat(1))[own_yield(&game, "science")], 10);
}

#[test]
fn a_store_of_an_own_yield_scores() {
    let mut game = Game::at_sea(&[], "1C . . . 2C");
    let culture = own_yield(&game, "culture");
    game.edit_holdings(1, |holdings| holdings.stock[culture] = 17);
    game.play(1, &[EndTurn]);
    assert_eq!([1, 2].map(|seat| game.position().seat_state(Seat(seat)).score), [13, 10]);
}
