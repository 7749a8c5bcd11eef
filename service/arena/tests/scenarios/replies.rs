//! A move is judged by what the enemies in sight can then do.

use rakip_engine::YieldId;
use rakip_planner::{Delegation, Patrol};

use crate::scene::{Scene, standard};

const CITY: (i64, i64) = (3, 3);

fn check_the_capital_is_held(board: &str, health: i32) {
    for scene in Scene::variants(&standard(), "defensive", board) {
        let scene = scene.population(CITY, 3).queue(CITY, &["walls"]).city(CITY, |city| city.health = health);
        scene.check_saved(CITY, &scene.plan().plan.commands());
    }
}

#[test]
fn a_civilian_gives_its_place_in_a_threatened_city_to_a_soldier() {
    let board = "
        . . .  .    . 2r . . . . . .
        . . .  .    . .  . . . . . .
        . . .  .    . .  . . . . . .
        . . 1s 1C*p . .  . . . . . .
        . . .  .    . .  . . . . . .
        . . .  .    . .  . . . . . .
        . . .  .    . 2r . . . . . .";
    check_the_capital_is_held(board, 50);
}

#[test]
fn a_weak_garrison_gives_its_place_to_a_stronger_one() {
    let board = "
        . . .  .    . 2r . . . . . .
        . . .  .    . .  . . . . . .
        . . .  .    . .  . . . . . .
        . . 1s 1C*c . .  . . . . . .
        . . .  .    . .  . . . . . .
        . . .  .    . .  . . . . . .
        . . .  .    . 2r . . . . . .";
    check_the_capital_is_held(board, 40);
}

#[test]
fn a_soldier_that_could_hold_the_city_passes_up_a_target() {
    let board = "
        .  . .  .   . . .  . . . . .
        .  . .  .   . . 2r . . . . .
        .  . .  .   . . .  . . . . .
        .  . .  1C* . . .  . . . . .
        .  . 1s .   . . .  . . . . .
        .  . .  .   . . 2r . . . . .
        2c . .  .   . . .  . . . . .";
    check_the_capital_is_held(board, 50);
}

#[test]
fn an_archer_does_not_end_where_cavalry_would_destroy_it() {
    let board = "
        . .    . . .  . . . .  . . .
        . .    . . .  . . . .  . . .
        . .    . . .  . . . 2r . . .
        . 1C*s . . 1a . . . 2r . . .
        . .    . . .  . . . 2r . . .
        . .    . . .  . . . .  . . .
        . .    . . .  . . . .  . . .";
    for scene in Scene::variants(&standard(), "defensive", board) {
        scene.check_saved((4, 3), &scene.plan().plan.commands());
    }
}

#[test]
fn a_wounded_soldier_does_not_dig_in_where_it_would_be_destroyed() {
    let board = "
        . . . .   . .  . .  . . . .
        . . . .   . .  . .  . . . .
        . . . .   . .  . .  . . . .
        . . . 1C* . 1a . 2s . . . .
        . . . .   . .  . .  . . . .
        . . . .   . .  . .  . . . .
        . . . .   . .  . .  . . . .";
    for scene in Scene::variants(&standard(), "defensive", board) {
        let scene = scene.unit((5, 3), |archer| archer.health = 20);
        scene.check_saved((5, 3), &scene.plan().plan.commands());
    }
}

#[test]
fn a_patrol_leaves_bait_alone() {
    let board = "
        . .   . .  . .  . .  .  . . .
        . .   . .  . .  . 2a .  . . .
        . .   . .  . .  . .  2r . . .
        . 1C* . 1s . 2e . .  2r . . 1e
        . .   . .  . .  . .  2r . . .
        . .   . .  . .  . .  .  . . .
        . .   . .  . .  . .  .  . . .";
    for scene in Scene::placed(&standard(), board) {
        let patrol = Patrol::new(scene.id((3, 3)), vec![scene.tile((3, 1)), scene.tile((3, 5))]);
        let advice = scene
            .clone()
            .advise(&Delegation { patrols: vec![patrol], ..Delegation::default() }, &["!attack"]);
        assert!(!scene.is_lost((3, 3), &advice.commands()));
    }
}

#[test]
fn an_empty_capital_arms_against_an_army_two_turns_away() {
    let board = "
        . . . .   . . . 1e .  . . .
        . . . .   . . . .  .  . . .
        . . . .   . . . .  .  . . .
        . . . 1C* . . . .  2s . . .
        . . . .   . . . .  2s . . .
        . . . .   . . . .  .  . . .
        . . . .   . . . .  .  . . .";
    for scene in Scene::variants(&standard(), "expansionist", board) {
        let scene = scene
            .population(CITY, 4)
            .queue(CITY, &["monument"])
            .holdings(|it| it.stock[YieldId::PRODUCTION] = 40);
        let head = scene.queue_after_plan(CITY).remove(0);
        assert!(["spearman", "archer", "walls"].contains(&head.as_str()), "{head}");
    }
}

#[test]
fn an_only_city_that_one_soldier_could_soon_take_keeps_a_guard() {
    let task_with = |attack| {
        let scene = Scene::new(". . 1C*s . . . . . . ? ? ?").knob("reserve_percent", 0);
        scene.unit((2, 0), |it| it.attack = attack).plan().task((2, 0))
    };
    assert_eq!([task_with(1), task_with(100)], [rakip_planner::Task::Explore, rakip_planner::Task::Guard]);
}

#[test]
fn a_stronger_army_beyond_the_sea_raises_no_alarm() {
    let is_alarmed = |between: &str| {
        let row = |rest: &str| format!("{rest} . {between} {between} . 2r");
        let scene = Scene::new(&[row("."), row("1C*"), row(".")].join("\n")).queue((0, 1), &["farm"]);
        scene.plan().has("queue * * BUILD_AGAINST_ARMY")
    };
    assert_eq!([is_alarmed("."), is_alarmed("~")], [true, false]);
}
