//! What is there for the taking is taken.

use crate::scene::{Scene, standard};

#[test]
fn a_garrison_leaves_its_post_to_take_the_last_capital() {
    let board = "
        . .   . . .  .   . . .   . . .
        . 1C* . . .  .   . . .   . . .
        . .   . . .  .   . . .   . . .
        . .   . . .  1Cs . . 2C* . . .
        . .   . . .  .   . . .   . . .
        . .   . . .  .   . . .   . . .
        . .   . . 2r 2r  . . .   . . .";
    for scene in Scene::variants(&standard(), "opportunist", board) {
        assert!(scene.length("conquest").city((8, 3), |city| city.health = 0).takes_within(1, (8, 3)));
    }
}

#[test]
fn two_attacks_that_take_a_city_together_are_made() {
    let board = "
        . . .  .   . 1r . . . . . 1C*
        . . .  .   . .  . . . . . .
        . . .  .   . .  . . . . . .
        . . 2s 2C* . .  . . . . . .
        . . .  .   . .  . . . . . .
        . . .  .   . .  . . . . . .
        . . .  .   . 1r . . . . . .";
    for scene in Scene::variants(&standard(), "opportunist", board) {
        let scene = scene
            .population((3, 3), 3)
            .city((3, 3), |city| city.health = 50)
            .unit((2, 3), |it| it.fortified = true);
        let lines = scene.plan().lines;
        assert!(scene.takes_within(1, (3, 3)), "{lines:#?}");
    }
}

#[test]
fn a_fallen_city_is_taken_before_its_owners_truce_is_answered() {
    let board = "
        . .   . . . . . .  .   . . .
        . .   . . . . . .  .   . . 2s
        . .   . . . . . .  .   . . .
        . 1C* . . . . . 1s 2C* . . .
        . .   . . . . . .  .   . . .
        . .   . . . . . .  .   . . 2s
        . .   . . . . . .  .   . . .";
    for scene in Scene::variants(&standard(), "opportunist", board) {
        let scene = scene.length("conquest").scores(&[50, 80]).relation(2, |it| it.offer_received = Some(0));
        assert!(scene.city((8, 3), |city| city.health = 0).takes_within(1, (8, 3)));
    }
}

#[test]
fn a_party_beside_an_empty_city_does_not_wait_for_the_army() {
    let board = "
        . .    . . . . . .  .  . . .
        . .    . . . . . .  .  . . .
        . .    . . . . . .  1r . . .
        . 1C*s . . . . . 1r 2C . . .
        . .    . . . . . .  .  . . .
        . .    . . . . . .  .  . . .
        . .    . . . . . .  .  . . .";
    for scene in Scene::variants(&standard(), "opportunist", board) {
        assert!(scene.takes_within(2, (8, 3)));
    }
}

#[test]
fn even_the_defensive_walks_to_a_fallen_city() {
    let board = "
        . .    . . .  . . . .  . . .
        . .    . . .  . . . .  . . .
        . .    . . 1s . . . .  . . .
        . 1C*s . . 1s . . . 2C . . .
        . .    . . .  . . . .  . . .
        . .    . . .  . . . .  . . .
        . .    . . .  . . . .  . . .";
    for scene in Scene::variants(&standard(), "defensive", board) {
        assert!(scene.city((8, 3), |city| city.health = 0).takes_within(3, (8, 3)));
    }
}

#[test]
fn a_soldier_far_from_home_takes_the_ruin_beside_it() {
    let board = "
        . .    . . . . . . . . .  . . . . . . .
        . .    . . . . . . . R 1s . . . . . . .
        . .    . . . . . . . . .  . . . . . . .
        . 1C*s . . . . . . . . .  . . . . . . .
        . .    . . . . . . . . .  . . . . . . .
        . .    . . . . . . . . .  . . . . . . .
        . .    . . . . . . . . .  . . . . . . 2C*";
    for scene in Scene::variants(&standard(), "defensive", board) {
        let mut scene = scene.turn(12);
        scene.play_round();
        assert_eq!(scene.view().land(scene.tile((9, 1))).site, None);
    }
}
