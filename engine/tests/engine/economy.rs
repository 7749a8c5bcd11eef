use rakip_engine::Command::*;
use rakip_engine::rules::BuildingId;
use rakip_engine::{EventKind, Item, Rejection, Seat, YieldId, Yields};

use crate::game::Game;

const HOME: (i64, i64) = (0, 0);
const TOWN: (i64, i64) = (3, 0);

/// Seat 1 has `stock`, and its idle cities leave the pool alone.
fn realm(text: &str, food: i32, production: i32, gold: i32) -> Game {
    let mut game = Game::new(text);
    game.edit_holdings(1, |holdings| holdings.stock = Yields::new(food, production, gold));
    game.play(1, &[SetIdleDefault { on: false }]);
    game
}

#[test]
fn citizens_work_assigned_tiles_and_then_the_best() {
    let mut game = Game::new("g1C f . . . 2C\ng g . . . .");
    let income = |game: &Game| game.view(1).income(Seat(1));
    assert_eq!(income(&game), Yields::new(2 + 3, 4 + 2, 1));
    game.play(1, &[AssignTiles { city: game.tile(HOME), tiles: game.tiles(&[(1, 1)]) }]);
    assert_eq!(income(&game), Yields::new(2 + 3 + 3, 4, 1));
    game.edit_city(HOME, |city| (city.population, city.buildings) = (2, vec![BuildingId(0)]));
    game.edit_holdings(1, |holdings| holdings.research = vec![0, 0, 1]);
    let expected = Yields::new(2 + 3 + 3 + 2, (4 + 2) * 3 / 2, 1);
    assert_eq!(income(&game), expected);
    game.play(1, &[SetIdleDefault { on: false }, EndTurn]);
    assert_eq!(game.holdings(1).stock, expected);
}

#[test]
fn food_feeds_the_focus_or_else_the_smallest_city() {
    for (focus, populations, left) in [(None, [2, 2], 5), (Some(HOME), [3, 1], 0)] {
        let mut game = realm("1C . . 1C . . . 2C", 16, 0, 0);
        game.edit_city(HOME, |city| city.population = 2);
        game.play(1, &[SetFocus { city: focus.map(|at| game.tile(at)) }, EndTurn]);
        assert_eq!([HOME, TOWN].map(|at| game.city(at).population), populations);
        assert_eq!(game.holdings(1).stock[YieldId::FOOD], left);
    }
}

#[test]
fn the_granary_keeps_food_until_a_city_has_room() {
    let mut game = realm("1C . . . 2C", 20, 6, 0);
    game.edit_city(HOME, |city| city.population = 3);
    game.play(1, &[game.queue(HOME, &["farm"])]);
    game.finish_round();
    assert_eq!((game.holdings(1).stock[YieldId::FOOD], game.holdings(1).granary), (0, 22));
    game.finish_round();
    assert_eq!((game.holdings(1).stock[YieldId::FOOD], game.holdings(1).granary), (2 + 6, 16));
}

#[test]
fn a_city_draws_a_limited_amount_and_its_unit_appears_at_upkeep() {
    let mut game = realm("1Cs . . . 2C", 0, 50, 0);
    game.play(1, &[game.queue(HOME, &["archer", "walls"])]);
    game.finish_round();
    assert_eq!((game.city(HOME).progress, game.holdings(1).stock[YieldId::PRODUCTION]), (6, 48));
    game.finish_round();
    assert_eq!(Item::Unit(game.unit((1, 0)).kind), game.item("archer"));
    game.finish_round();
    assert_eq!((game.city(HOME).defence, game.city(HOME).max_health), (20, 150));
    assert_eq!(game.city(HOME).queue, []);
}

#[test]
fn a_small_pool_is_shared_in_proportion() {
    let mut game = realm("1C . . 1C . . . 2C", 0, 0, 0);
    game.edit_city(HOME, |city| city.population = 7);
    game.play(1, &[game.queue(HOME, &["statue"]), game.queue(TOWN, &["statue"])]);
    assert_eq!([9, 10, 99].map(|pool| game.position().draws(Seat(1), pool)), [[6, 3], [7, 3], [12, 6]]);
}

#[test]
fn a_new_head_refunds_progress_and_the_same_head_keeps_it() {
    let mut game = realm("1C . . . 2C", 0, 0, 0);
    game.play(1, &[game.queue(HOME, &["statue"])]);
    game.finish_round();
    game.play(1, &[game.queue(HOME, &["statue", "farm"])]);
    assert_eq!((game.city(HOME).progress, game.holdings(1).stock[YieldId::PRODUCTION]), (4, 0));
    game.play(1, &[game.queue(HOME, &["farm"])]);
    assert_eq!((game.city(HOME).progress, game.holdings(1).stock[YieldId::PRODUCTION]), (0, 4));
}

#[test]
fn a_rushed_settler_comes_at_upkeep_though_a_new_city_raised_its_cost() {
    let mut game = realm("1C . . 1p . . . . 2C", 0, 0, 31);
    game.play(1, &[game.queue(HOME, &["settler"]), game.rush(HOME), game.found(TOWN)]);
    assert_eq!((game.holdings(1).stock[YieldId::GOLD], game.is_empty(HOME)), (1, true));
    assert_eq!(game.position().cost(Seat(1), game.item("settler")), 20);
    game.play(1, &[EndTurn]);
    assert_eq!(Item::Unit(game.unit(HOME).kind), game.item("settler"));
    assert_eq!(game.holdings(1).stock[YieldId::PRODUCTION], 8);
}

#[test]
fn a_unit_with_nowhere_to_stand_waits_fully_paid() {
    let mut game = realm("1Cs 1s . . . . 2C", 0, 0, 24);
    game.play(1, &[game.queue(HOME, &["archer"]), game.rush(HOME)]);
    game.finish_round();
    assert_eq!((game.position().units().len(), game.city(HOME).progress), (2, 12));
    game.play(1, &[game.walk((1, 0), &[(2, 0)]), EndTurn]);
    assert_eq!(Item::Unit(game.unit((1, 0)).kind), game.item("archer"));
}

#[test]
fn a_head_whose_node_was_lost_is_dropped_and_refunded() {
    let mut game = realm("1C H . . . 2C", 0, 0, 0);
    game.play(1, &[game.queue(HOME, &["rider"])]);
    game.finish_round();
    game.edit(|parts| parts.layout.land[1].owner = Seat::NEUTRAL);
    game.play(1, &[EndTurn]);
    assert_eq!(game.seen(1, EventKind::Dropped)[0].item, Some(game.item("rider")));
    assert_eq!((game.city(HOME).queue.len(), game.holdings(1).stock[YieldId::PRODUCTION]), (0, 8));
}

#[test]
fn research_strengthens_the_units_already_on_the_board() {
    let mut game = realm("1C . . 1s . 2C", 0, 6, 0);
    game.play(1, &[game.queue(HOME, &["drill"]), EndTurn]);
    let seen = *game.view(2).defender(game.tile(TOWN)).unwrap();
    assert_eq!((seen.attack, seen.defence), (15, 12));
}

#[test]
fn a_doctrine_opens_its_own_line_and_closes_the_others() {
    let mut game = realm("1C . . . 2C", 0, 6, 0);
    game.play(1, &[game.queue(HOME, &["zeal"])]);
    game.finish_round();
    let verdict = |name| game.view(1).apply(&game.queue(HOME, &[name])).err();
    let expected = [None, None, Some(Rejection::DoctrineClosed), Some(Rejection::AlreadyHave)];
    assert_eq!(["zealot", "crusade", "thrift", "zeal"].map(verdict), expected);
}

#[test]
fn idle_cities_feed_the_repeating_research_at_a_rising_cost() {
    let mut game = Game::new("1C . . . 2C");
    let mut levels = Vec::new();
    for _ in 0..5 {
        game.finish_round();
        levels.push(game.level(1, "wisdom"));
    }
    assert_eq!(levels, [0, 1, 1, 1, 2]);
    assert_eq!((game.city(HOME).queue.len(), game.holdings(1).stock[YieldId::PRODUCTION]), (0, 0));
}
