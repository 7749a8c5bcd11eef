//! What units and buildings cost, in any yield. A bare city makes 2 food, 4 production and 1 gold.

use rakip_engine::Command::EndTurn;
use rakip_engine::{EventKind, Seat, YieldId};

use crate::game::{At, Change, Game};

const HOME: At = (0, 0);
const LOCAL: Change = ("[economy]", "[economy]\nlocal = true");

fn with_spears_at(upkeep: &str, changes: &[Change], text: &str) -> Game {
    let costly = format!("name = \"spear\", upkeep = {upkeep},");
    Game::at_sea(&[changes, &[("name = \"spear\",", &costly)]].concat(), text)
}

fn build(game: &mut Game, at: At, names: &[&str]) {
    let buildings = names.iter().map(|name| game.rules().find_building(name).unwrap()).collect();
    game.edit_city(at, |city| city.buildings = buildings);
}

#[test]
fn pooled_food_and_production_pay_upkeep_before_cities_spend_them() {
    let mut game = with_spears_at("{ food = 1, production = 1 }", &[], "1C 1s 1s . . . . 2C");
    // A full city would send all food to the granary.
    game.edit_city(HOME, |city| city.population = 3);
    game.play(1, &[game.queue(HOME, &["library"]), EndTurn]);
    assert_eq!(
        (game.position().units().len(), game.city(HOME).progress, game.holdings(1).granary),
        (2, 2, 0)
    );
}

#[test]
fn the_newest_unit_leaves_when_any_store_falls_short() {
    let mut game = with_spears_at("{ science = 1 }", &[], "1C 1s 1s 1s 1a . . . 2C");
    game.play(1, &[EndTurn]);
    assert_eq!([1, 2, 3, 4].map(|x| game.signs((x, 0))), ["s", "s", "", "a"]);
}

#[test]
fn local_cities_share_their_units_upkeep_by_their_citizens() {
    let mut game = with_spears_at("{ production = 2 }", &[LOCAL], "1C 1s 1s 1C . . . 2C");
    game.edit_city(HOME, |city| city.population = 3);
    let left = |game: &Game, at| game.position().city_income(game.city(at))[YieldId::PRODUCTION];
    assert_eq!([HOME, (3, 0)].map(|at| left(&game, at)), [1, 3]);
    game.edit_holdings(1, |holdings| holdings.stock[YieldId::GOLD] = 99);
    game.play(1, &[game.queue(HOME, &["spear"]), game.rush(HOME), EndTurn]);
    assert_eq!(left(&game, HOME) + left(&game, (3, 0)), 2, "the new spear is paid for too");
}

#[test]
fn units_that_local_production_cannot_cover_leave() {
    let mut game = with_spears_at("{ production = 2 }", &[LOCAL], "1C 1s 1s 1s 1s . . . 2C");
    game.play(1, &[EndTurn]);
    assert_eq!([1, 2, 3, 4].map(|x| game.signs((x, 0))), ["s", "s", "", ""]);
}

#[test]
fn a_ship_that_cargo_needs_is_not_disbanded() {
    let costly = ("name = \"ferry\",", "name = \"ferry\", upkeep = 9,");
    let mut game = Game::at_sea(&[costly], "1C ~1t ~1tw . . . 2C");
    game.play(1, &[EndTurn]);
    assert_eq!([1, 2].map(|x| game.signs((x, 0))), ["", "tw"]);
    assert_eq!(game.holdings(1).stock[YieldId::GOLD], 0);
}

#[test]
fn unpaid_buildings_are_lost_from_the_last_city_but_never_a_wonder() {
    let mut game = Game::at_sea(&[], "1C . . 1C . . . 2C");
    build(&mut game, HOME, &["shrine"]);
    build(&mut game, (3, 0), &["library", "shrine", "great_fence"]);
    let culture = game.rules().find_yield("culture").unwrap();
    game.edit_holdings(1, |holdings| holdings.stock[culture] = 4);
    assert_eq!(game.position().upkeep(Seat(1))[culture], 5);
    game.play(1, &[EndTurn]);
    let lost: Vec<_> =
        game.seen(1, EventKind::Disbanded).iter().map(|event| (event.item, event.at)).collect();
    assert_eq!(lost, [(Some(game.item("shrine")), Some(game.tile((3, 0))))]);
    assert_eq!(game.holdings(1).stock[culture], 1);
    game.finish_round();
    game.finish_round();
    assert_eq!([HOME, (3, 0)].map(|at| game.city(at).buildings.len()), [0, 2]);
}

#[test]
fn a_negative_income_drains_a_store_no_further_than_to_nothing() {
    let mut game = Game::at_sea(&[], "1C . . . 2C");
    build(&mut game, HOME, &["smelter"]);
    game.edit_holdings(1, |holdings| holdings.stock[YieldId::GOLD] = 6);
    game.finish_round();
    assert_eq!([YieldId::GOLD, YieldId::PRODUCTION].map(|id| game.holdings(1).stock[id]), [2, 2]);
    game.finish_round();
    assert_eq!(game.holdings(1).stock[YieldId::GOLD], 0);
}

#[test]
fn a_settler_waits_for_a_citizen_to_take() {
    let mut game = Game::at_sea(&[], "1C . . . 2C");
    game.play(1, &[game.queue(HOME, &["settler"])]);
    game.finish_round();
    assert_eq!((game.signs(HOME), game.city(HOME).progress), ("".into(), 4));
    game.edit_city(HOME, |city| city.population = 2);
    game.finish_round();
    assert_eq!((game.signs(HOME), game.city(HOME).population), ("p".into(), 1));
}

#[test]
fn a_working_radius_may_cut_the_corners() {
    let board = ". . . . . . .\n. 1C . . . 2C .\n. . . . . . .";
    let workable = |changes: &[Change]| {
        let game = Game::at_sea(changes, board);
        game.position().workable_tiles(game.city((1, 1))).len()
    };
    assert_eq!((workable(&[]), workable(&[("[city]", "[city]\nwork_radius_squared = 1")])), (8, 4));
}
