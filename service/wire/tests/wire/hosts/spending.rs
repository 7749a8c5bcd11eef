//! Purchases, blocked options and forced choices.

use serde_json::json;

use super::*;

fn priced(id: u64, cost: i32, worth: i32) -> Value {
    of_seat(id, json!({"cost": {"gold": cost}, "worth": worth}))
}

#[test]
fn it_buys_what_gives_most_for_its_cost_and_nothing_that_gives_less_than_it_costs() {
    assert_chooses(&request(&[], &[priced(1, 8, 20), priced(2, 4, 16), priced(3, 1, 0)]), &[2]);
    assert_chooses(&request(&[], &[priced(1, 8, 5)]), &[]);
}

#[test]
fn income_counts_for_the_turns_that_are_left() {
    let mill =
        request(&[], &[of_city(1, json!({"cost": {"gold": 8}, "income": {"gold": 1}, "creates": "mill"}))]);
    assert_chooses(&mill, &[1]);
    assert_chooses(&with(mill, "/view/turn", json!(62)), &[]);
}

#[test]
fn independent_purchases_stay_within_the_purse() {
    let cities = json!([{"x": 1, "y": 1}, {"x": 5, "y": 1}, {"x": 9, "y": 1}]);
    let options: Vec<_> =
        (0..3).map(|id| with(priced(id, 4, 30 - id as i32), "/city", cities[id as usize].clone())).collect();
    assert_chooses(&with(independent(request(&[], &options)), "/view/cities", cities), &[0, 1]);
}

#[test]
fn it_saves_up_for_a_much_better_option_and_not_for_a_slightly_better_one() {
    let dear = |worth| with(priced(2, 12, worth), "/blocked", json!({"short_by": {"gold": 2}}));
    let saving = request(&[], &[priced(1, 9, 18), dear(400)]);
    assert_chooses(&saving, &[]);
    assert_eq!(verdicts(&saving), ["KEPT_FOR_BETTER", "SAVING_UP"]);
    assert_chooses(&request(&[], &[priced(1, 9, 18), dear(26)]), &[1]);
}

#[test]
fn a_guard_steps_off_its_city_for_a_spawn_and_else_stays() {
    let spawn = of_city(1, json!({"cost": {"gold": 3}, "creates": "spear", "ends_at": at(1, 1)}));
    let blocked = with(spawn.clone(), "/blocked", json!({"occupied": at(1, 1)}));
    let units = [own(1, "spear", 1, 1), enemy("spear", 3, 1)];
    let plan = ask(&independent(request(&units, &[blocked.clone(), step(2, 1, 0, 1)]))).unwrap();
    assert_eq!((choices(&plan.commands), plan.ask_again), (vec![2], true));
    assert_eq!(plan.explanation.unwrap().reasons[0].code, "CLEAR_TILE");
    assert_chooses(&request(&units, &[step(2, 1, 0, 1)]), &[]);

    // Where moves are the ruleset's, it is a command of its own that clears the tile.
    let covers = json!(["COMMAND_KIND_SET_QUEUE"]);
    let plan = ask(&with(request(&units[..1], &[blocked]), "/host/covers", covers)).unwrap();
    assert!(
        matches!(plan.commands[..], [v1::Command { kind: Some(Kind::Move(_)), .. }]) && plan.ask_again,
        "{plan:?}"
    );
    assert_chooses(&request(&[], &[spawn]), &[1]);
}

#[test]
fn a_blocked_option_is_never_chosen() {
    for blocked in [json!({}), json!({"occupied": at(9, 3)}), json!({"short_by": {"gold": 1}})] {
        for preview in [json!({"worth": 500}), json!({"cost": {"gold": 1}, "worth": 500})] {
            let plan =
                ask(&independent(request(&[], &[with(of_seat(1, preview), "/blocked", blocked.clone())])))
                    .unwrap();
            assert_eq!((choices(&plan.commands), plan.ask_again), (vec![], false));
        }
    }
}

#[test]
fn a_required_group_gets_its_best_option_even_if_all_are_bad() {
    let forced = |id, worth: i32| json!({"id": id, "group": "level", "required": true, "outcomes": [{"worth": worth}]});
    assert_chooses(&independent(request(&[], &[forced(1, 2), forced(2, 9), forced(3, 5)])), &[2]);
    assert_chooses(&request(&[], &[forced(1, -9), forced(2, -2)]), &[2]);
    assert_chooses(&request(&[], &[with(forced(1, 9), "/blocked", json!({})), forced(2, 1)]), &[2]);
    assert_chooses(&with(request(&[], &[forced(1, 0)]), "/work_budget", json!(1)), &[1]);
}

#[test]
fn a_city_starts_on_one_order_and_leaves_a_queue_that_it_has() {
    let orders = [
        of_city(1, json!({"creates": "spear", "turns": 3})),
        of_city(2, json!({"creates": "statue", "turns": 30})),
    ];
    assert_chooses(&independent(request(&[], &orders)), &[1]);
    assert_chooses(&with(request(&[], &orders), "/view/cities/0/queue", json!(["spear"])), &[]);
}

#[test]
fn a_settler_founds_where_the_host_lets_it_though_the_ruleset_would_not() {
    let request =
        request(&[own(1, "settler", 3, 1)], &[of_unit(1, 1, json!({"founds": at(3, 1), "worth": 100}))]);
    assert_chooses(&request, &[1]);
}

#[test]
fn an_excluded_option_or_item_is_passed_over() {
    let recruit = |id, kind: &str| of_city(id, json!({"cost": {"gold": 3}, "creates": kind}));
    let request = request(&[], &[recruit(1, "spear"), recruit(2, "bow")]);
    let (favourite, name) = if chosen(&request) == [1] { (1, "spear") } else { (2, "bow") };
    for excluded in [json!({"choose": {"option": favourite}}), json!({"set_queue": {"items": [name]}})] {
        assert_chooses(
            &with(request.clone(), "/exclusions", json!({"commands": [excluded]})),
            &[3 - favourite],
        );
    }
}
