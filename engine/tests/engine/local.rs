//! An economy in each city. A bare city makes 2 food, 4 production and 1 gold, and a citizen eats 2.

use rakip_engine::Command::EndTurn;
use rakip_engine::{EventKind, Rejection, YieldId, Yields};

use crate::game::{At, Game, RULES};

const HOME: At = (0, 0);
const COLONY: At = (3, 0);

fn two_cities() -> Game {
    Game::local(
        "1C g . 1C . . . . 2C
         .  . . .  ~ . . . .",
    )
}

#[test]
fn a_city_grows_on_its_own_surplus() {
    let mut game = two_cities();
    game.edit_city(HOME, |city| city.food = 10);
    game.finish_round();
    assert_eq!((game.city(HOME).population, game.city(HOME).food, game.city(COLONY).food), (1, 13, 0));
    game.play(1, &[EndTurn]);
    assert_eq!((game.city(HOME).population, game.city(HOME).food), (2, 1));
    assert_eq!(game.seen(1, EventKind::CityGrew)[0].amount, 2);
    assert_eq!(game.holdings(1).stock, Yields::new(0, 0, 4));
}

#[test]
fn a_city_at_its_cap_stores_no_more_than_one_citizen_costs() {
    let mut game = two_cities();
    game.edit_city(HOME, |city| (city.population, city.food) = (3, 99));
    game.play(1, &[EndTurn]);
    assert_eq!((game.city(HOME).population, game.city(HOME).food), (3, 25));
}

#[test]
fn a_hungry_city_eats_its_store_and_then_starves() {
    let mut game = two_cities();
    let tiles = game.tiles(&[(2, 0), (4, 0)]);
    game.edit_city(COLONY, |city| (city.population, city.food, city.assigned) = (2, 2, tiles));
    game.finish_round();
    assert_eq!((game.city(COLONY).population, game.city(COLONY).food), (2, 0));
    game.play(1, &[EndTurn]);
    assert_eq!((game.city(COLONY).population, game.city(COLONY).assigned.len()), (1, 1));
    assert_eq!(game.seen(1, EventKind::CityStarved)[0].amount, 1);
    assert!(game.seen(2, EventKind::CityStarved).is_empty());
}

#[test]
fn the_last_citizen_never_starves() {
    let rules = crate::game::local_rules().replace("food_per_citizen = 2", "food_per_citizen = 9");
    let mut game = Game::under(&rules, "1C . . . 2C");
    game.play(1, &[EndTurn]);
    assert_eq!((game.city(HOME).population, game.city(HOME).food), (1, 0));
    assert!(game.seen(1, EventKind::CityStarved).is_empty());
}

#[test]
fn production_stays_in_its_city_and_carries_over() {
    let mut game = two_cities();
    game.play(1, &[game.queue(HOME, &["statue"])]);
    game.finish_round();
    assert_eq!((game.city(HOME).progress, game.city(COLONY).progress), (4, 0));
    game.play(1, &[game.queue(HOME, &["walls", "statue"]), EndTurn]);
    assert_eq!((game.city(HOME).buildings.len(), game.city(HOME).progress), (1, 2));
    assert_eq!(game.holdings(1).stock[YieldId::PRODUCTION], 0);
}

#[test]
fn rewards_go_to_the_first_city_that_can_use_them() {
    let mut game = two_cities();
    game.edit_holdings(1, |holdings| holdings.stock = Yields::new(5, 7, 0));
    game.play(1, &[game.queue(COLONY, &["statue"]), EndTurn]);
    assert_eq!((game.city(HOME).food, game.city(COLONY).food, game.city(COLONY).progress), (8, 0, 11));
    assert_eq!(game.holdings(1).stock, Yields::new(0, 0, 2));
}

#[test]
fn coinage_turns_production_into_gold_and_is_never_finished() {
    let mut game = two_cities();
    game.edit_city(HOME, |city| city.progress = 3);
    game.play(1, &[game.queue(HOME, &["mint", "farm"]), EndTurn]);
    let city = game.city(HOME);
    assert_eq!((city.queue.len(), city.buildings.len(), city.progress), (2, 0, 3));
    assert_eq!(game.holdings(1).stock[YieldId::GOLD], 2 + 2);
}

#[test]
fn coinage_in_a_pooled_economy_draws_from_the_pool() {
    let rules = RULES.replace("effects = { score = 7 }", "coinage_percent = 50");
    let mut game = Game::under(&rules, "1C . . . 2C");
    game.edit_holdings(1, |holdings| holdings.stock[YieldId::PRODUCTION] = 10);
    game.play(1, &[game.queue(HOME, &["statue"]), EndTurn]);
    let stock = game.holdings(1).stock;
    assert_eq!((stock[YieldId::PRODUCTION], stock[YieldId::GOLD]), (10 + 4 - 6, 1 + 3));
}

#[test]
fn upkeep_is_paid_and_the_newest_unpaid_unit_leaves() {
    let mut game = Game::local("1C 1a 1a 1s . . . . 2C");
    game.edit_holdings(1, |holdings| holdings.stock[YieldId::GOLD] = 5);
    game.finish_round();
    assert_eq!((game.holdings(1).stock[YieldId::GOLD], game.is_empty((2, 0))), (2, false));
    let newest = game.unit((2, 0)).id;
    game.play(1, &[EndTurn]);
    assert_eq!([(1, 0), (2, 0), (3, 0)].map(|at| game.is_empty(at)), [false, true, false]);
    assert_eq!(
        (game.holdings(1).stock[YieldId::GOLD], game.seen(1, EventKind::Disbanded)[0].unit),
        (1, Some(newest))
    );
    assert!(game.seen(2, EventKind::Disbanded).is_empty());
}

#[test]
fn an_obsolete_unit_is_dropped_and_its_progress_kept() {
    let mut game = two_cities();
    game.play(1, &[game.queue(HOME, &["guard", "statue"])]);
    game.finish_round();
    game.learn(1, "drill");
    game.play(1, &[EndTurn]);
    assert_eq!(game.seen(1, EventKind::Dropped)[0].item, Some(game.item("guard")));
    assert_eq!((game.city(HOME).queue.clone(), game.city(HOME).progress), (vec![game.item("statue")], 8));
}

#[test]
fn a_coastal_building_needs_its_terrain_beside_the_city() {
    let mut game = two_cities();
    assert_eq!(game.refusal(1, game.queue(HOME, &["harbour"])), Rejection::NeedsTerrain);
    game.play(1, &[game.queue(COLONY, &["harbour"]), EndTurn]);
    assert_eq!(game.city(COLONY).buildings, [game.rules().find_building("harbour").unwrap()]);
}
