//! A preview counts wherever its option is weighed.

use serde_json::{Value, json};

use super::{ask, assert_chooses, at, enemy, harm, of_city, of_seat, of_unit, own, request, step};
use crate::support::with;

fn gold(amount: i32) -> Value {
    json!({"gain": {"gold": amount}})
}

fn grouped(options: &[Value]) -> Vec<Value> {
    options.iter().map(|option| with(option.clone(), "/group", json!("one"))).collect()
}

fn beside_a_rivals_capital(options: &[Value]) -> Value {
    let cities = json!([{"x": 1, "y": 1, "capital": true}, {"x": 6, "y": 2, "owner": 2, "capital": true}]);
    with(request(&[own(1, "spear", 5, 2)], options), "/view/cities", cities)
}

#[test]
fn a_group_goes_to_its_best_option_whoever_has_that() {
    let units = [own(1, "spear", 5, 2), own(2, "spear", 3, 4), enemy("spear", 6, 2)];
    for better in [
        of_city(2, gold(90)),
        of_unit(2, 2, gold(90)),
        of_unit(2, 1, json!({"harms": [harm(6, 2, 10)]})),
        of_city(2, json!({"cost": {"gold": 2}, "income": {"gold": 20}})),
    ] {
        assert_chooses(&request(&units, &grouped(&[of_seat(1, gold(1)), better])), &[2]);
    }
}

#[test]
fn of_bad_moves_or_attacks_that_are_required_it_takes_the_least_bad() {
    let units = [own(1, "spear", 5, 2), enemy("spear", 6, 2)];
    let stumble = |id, y, damage| of_unit(id, 1, json!({"ends_at": at(4, y), "harms": [harm(5, 2, damage)]}));
    let blunder = |id, damage| of_unit(id, 1, json!({"harms": [harm(6, 2, 1), harm(5, 2, damage)]}));
    for options in [[stumble(1, 1, 10), stumble(2, 3, 4)], [blunder(1, 10), blunder(2, 6)]] {
        let required = grouped(&options.map(|option| with(option, "/required", json!(true))));
        assert_chooses(&request(&units, &required), &[2]);
    }
}

#[test]
fn a_unit_steps_aside_by_the_harmless_move() {
    let blocked = with(of_city(1, gold(2)), "/blocked", json!({"occupied": at(5, 2)}));
    let fatal = of_unit(2, 1, json!({"ends_at": at(4, 1), "harms": [harm(5, 2, 10)]}));
    assert_chooses(&request(&[own(1, "spear", 5, 2)], &[blocked, fatal, step(3, 1, 6, 3)]), &[3]);
}

#[test]
fn a_capture_is_weighed_with_all_that_it_gives_and_costs() {
    let capture = |worth| of_unit(1, 1, json!({"takes": at(6, 2), "worth": worth}));
    assert_chooses(&beside_a_rivals_capital(&[capture(0), of_unit(2, 1, gold(5))]), &[1]);
    assert_chooses(&beside_a_rivals_capital(&[capture(-100_000)]), &[]);
}

#[test]
fn a_move_with_a_reward_takes_the_place_of_the_plain_one() {
    let chest = of_unit(1, 1, json!({"ends_at": at(6, 2), "gain": {"gold": 100}}));
    assert_chooses(&with(request(&[own(1, "spear", 5, 2)], &[chest]), "/host/covers", json!([])), &[1]);
}

#[test]
fn an_item_that_only_the_host_has_can_be_excluded() {
    let buy = |id, name, income| {
        of_city(id, json!({"creates": name, "cost": {"gold": 8}, "income": {"gold": income}}))
    };
    let asked = request(&[], &[buy(1, "farm", 9), buy(2, "mill", 3)]);
    let without =
        |name| with(asked.clone(), "/exclusions", json!({"commands": [{"set_queue": {"items": [name]}}]}));
    assert_chooses(&asked, &[1]);
    assert_chooses(&without("Farm"), &[2]);
    assert!(ask(&without("forge")).unwrap_err().to_string().contains("set_queue.items[0]"));
}
