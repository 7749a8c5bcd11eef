//! A queue or an assignment that no longer pays is dropped.

use rakip_engine::Seat;

use crate::scene::{Scene, classic, standard};

#[test]
fn a_building_that_a_wonder_supplies_leaves_the_queue() {
    let board = "
        ~ ~ ~ ~    ~ ~ ~   ~ ~ ~    ~ ~ ~
        ~ . g .    f . g1e . . f    . g ~
        ~ . g .    f . g   . . f    . g ~
        ~ . g 1C*x f . g   . . f1Cx . g ~
        ~ . g .    f . g   . . f    . g ~
        ~ . g .    f . g   . . f    . g ~
        ~ ~ ~ ~    ~ ~ ~   ~ ~ ~    ~ ~ ~";
    for scene in Scene::variants(&classic(), "defensive", board) {
        let scene = scene.gold(20).researched(&["pottery", "masonry", "bronze_working"]);
        let scene = scene.buildings((3, 3), &["pyramids"]).queue((9, 3), &["granary"]);
        assert!(!scene.queue_after_plan((9, 3)).contains(&"granary".into()));
    }
}

#[test]
fn a_wonder_that_a_rival_finished_leaves_the_queue() {
    let board = "
        ~ ~   ~ ~     ~ ~ ~
        ~ g1e g g     g g ~
        ~ g   . f     . g ~
        ~ g   g g1C*s g g ~
        ~ g   . f     . g ~
        ~ g   g g     g g ~
        ~ ~   ~ ~     ~ ~ ~";
    for scene in Scene::variants(&classic(), "expansionist", board) {
        let mut scene = scene
            .gold(20)
            .researched(&["masonry"])
            .queue((3, 3), &["pyramids"])
            .city((3, 3), |city| city.progress = 90);
        scene.parts.layout.wonders.push(scene.game.rules.find_building("pyramids").unwrap());
        assert_ne!(scene.queue_after_plan((3, 3))[0], "pyramids");
    }
}

#[test]
fn a_settler_leaves_the_queue_once_the_quota_is_full() {
    let board = "
        . .    . . .  . . .  . . .  . . .  . . .  . .
        . .    . . .  . . .  . . .  . . .  . . .  . .
        . 1C*s . . 1C . . 1C . . 1C . . 1C . . 1C . .
        . .    . . .  . . .  . . .  . . .  . . .  . .
        . .    . . .  . . .  . . .  . . .  . . .  . .";
    for scene in Scene::variants(&standard(), "opportunist", board) {
        let scene = scene.gold(150).queue((7, 2), &["pioneer"]);
        assert!(!scene.queue_after_plan((7, 2)).contains(&"pioneer".into()));
    }
}

#[test]
fn citizens_that_somebody_pinned_to_mountains_leave_them() {
    let board = "
        ^ ^ . .    . g g f f
        ^ ^ . .    . g g f f
        ^ ^ . 1C*s . g g f f
        ^ ^ . .    . g g f f
        ^ ^ . .    . g g f f";
    for scene in Scene::variants(&standard(), "expansionist", board) {
        let mut mountains = [(1, 1), (1, 2), (1, 3)].map(|at| scene.tile(at));
        mountains.sort_unstable();
        let mut scene = scene.population((3, 2), 3).city((3, 2), |city| city.assigned = mountains.to_vec());
        scene.play_round();
        let view = scene.view();
        let economy = view.city_economy(view.city_at(scene.tile((3, 2))).unwrap());
        assert!(economy.tiles().iter().all(|it| !it.worked || !mountains.contains(&it.tile)));
    }
}

#[test]
fn a_city_coins_before_soldiers_are_disbanded() {
    let board = "
        . . .  .    .  . . . . .  .  . . . . . . .
        . . .  .    .  . . . . .  .  . . . . . . .
        . . 1x .    .  . . . . .  .  . . . . . . .
        . . 1x 1C*x .  . . . . 2x 2a . . . . . . .
        . . 1x .    1x . . . . 2x 2a . . . . . . .
        . . .  .    .  . . . . .  .  . . . . . . .
        . . .  .    .  . . . . .  .  . . . . . . .";
    for scene in Scene::variants(&classic(), "defensive", board) {
        let mut scene = scene
            .researched(&["masonry", "bronze_working"])
            .population((3, 3), 4)
            .queue((3, 3), &["pyramids"]);
        scene.play_rounds(2);
        assert!(scene.view().units_of(Seat(1)).len() >= 5);
    }
}
