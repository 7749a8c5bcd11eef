//! A truce is judged by what the rival could do, and when.

use rakip_engine::Seat;
use rakip_planner::{Obstacle, Subject, TermName, Topic};

use crate::scene::{Scene, standard, term};

#[test]
fn a_doomed_capital_accepts_though_its_seat_leads() {
    let board = "
        . . .   .  . . . . . . . . . . . . .  .
        . . .   .  . . . . . . . . . . . . 1s .
        . . 2s  .  . . . . . . . . . . . . .  .
        . . 1C* 2r . . . . . . . . . . . . 1s .
        . . .   .  . . . . . . . . . . . . .  .
        . . .   .  . . . . . . . . . . . . .  .
        . . .   .  . . . . . . . . . . . . .  .";
    for scene in Scene::variants(&standard(), "defensive", board) {
        let scene = scene.length("conquest").scores(&[70, 55]).relation(2, |it| it.offer_received = Some(0));
        let scene = scene.city((2, 3), |city| city.health = 10);
        scene.check_saved((2, 3), &scene.check(&["accept 2 ACCEPT_FOR_CAPITAL"]).plan.commands());
    }
}

#[test]
fn nothing_is_paid_to_a_rival_that_cannot_come() {
    let board = "
        . .    . . . ~ ~ ~ ~ ~ . . . .    .
        . .    . . . ~ ~ ~ ~ ~ . . . .    .
        . .    . . . ~ ~ ~ ~ ~ . . . .    .
        . 1C*s . . . ~ ~ ~ ~ ~ . . . 2C*s 2s
        . .    . . . ~ ~ ~ ~ ~ . . . .    .
        . .    . . . ~ ~ ~ ~ ~ . . . .    .
        . .    . . . ~ ~ ~ ~ ~ . . . .    .";
    for scene in Scene::variants(&standard(), "defensive", board) {
        scene.gold(1000).check(&["!offer"]);
    }
    for scene in Scene::variants(&standard(), "defensive", &board.replace('~', ".")) {
        scene.gold(1000).check(&["offer 2"]);
    }
}

#[test]
fn the_guard_faces_the_enemy_and_not_a_truce_that_outlasts_the_match() {
    let board = "
        .   . . . .  . . . .    . . . .  . . . . . .    . .
        .   . . . .  . . . .    . . . .  . . . . . .    . .
        2C* . . . 1C . . . 1C*s . . . 1C . . . . . 3C*s . .
        .   . . . .  . . . .    . . . .  . . . . . .    . .
        .   . . . .  . . . .    . . . .  . . . . . .    . .";
    for scene in Scene::variants(&standard(), "defensive", board) {
        let mut scene = scene.relation(2, |it| it.truce_turns = 200);
        let guard = scene.id((8, 2));
        scene.play_rounds(3);
        assert!(scene.distance(guard, (12, 2)) <= 1);
    }
}

#[test]
fn a_truce_that_ends_before_the_next_turn_is_no_shelter() {
    let board = "
        . . .   . . . . .  .  . . .
        . . .   . . . . .  1r . . .
        . . 2C* . . . . 2p 1r . . .
        . . .   . . . . .  1r . . .
        . . .   . . . . .  .  . . .";
    for scene in Scene::variants(&standard(), "defensive", board) {
        let plan_with =
            |truce_turns| scene.clone().relation(2, |it| it.truce_turns = truce_turns).plan_for(Seat(2));
        assert!(!plan_with(1).check(&["!found"]).detail().danger.is_empty());
        assert!(plan_with(2).detail().danger.is_empty());
    }
}

#[test]
fn remembered_soldiers_of_a_long_truces_partner_raise_no_army() {
    let board = "
        . 1s .   . . . . . . . .  .
        . .  .   . . . . . . . 2s 2s
        . .  1C* . . . . . . . 2s 2s
        . .  .   . . . . . . . 2s 2s
        . 1e .   . . . . . . . .  2C";
    for (index, scene) in Scene::placed(&standard(), board).into_iter().enumerate() {
        let need_with = |truce_turns| {
            let mut scene = scene
                .clone()
                .plays("opportunist", "master")
                .weight("soldiers_per_city_percent", 100)
                .turn(10)
                .relation(2, |it| it.truce_turns = truce_turns);
            scene.memory = scene.plan().plan.memory;
            let mut later =
                Scene::placed(&standard(), &board.replace("2s", ": ").replace("2C", ":2C")).remove(index);
            (later.profile, later.memory) = (scene.profile, scene.memory);
            let planned = later.turn(11).relation(2, |it| it.truce_turns = truce_turns).plan();
            let builds = planned.detail().decisions.iter().filter(|made| made.topic == Topic::Build);
            builds
                .flat_map(|made| &made.candidates)
                .find_map(|it| term(&it.score, TermName::ArmyNeed))
                .unwrap_or(100)
        };
        assert!(need_with(500) <= 200 && need_with(0) > need_with(500));
    }
}

#[test]
fn a_truce_is_declined_for_the_reason_that_decided() {
    let board = "
        . .  .   . . . . . . . . . 2s .
        . 1s .   . . . . . . . . . 2s .
        . 1s .   . . . . . . . . . 2s .
        . .  1C* . . . . . . . . . .  .
        . .  .   . . . . . . . . . .  .
        . .  .   . . . . . . . . . .  .
        . .  .   . . . . . . . . . .  .";
    for scene in Scene::variants(&standard(), "expansionist", board) {
        scene.relation(2, |it| it.offer_received = Some(0)).check(&["decline 2 DECLINE_NOT_CRUSHED"]);
    }
}

#[test]
fn the_leader_of_a_conquest_says_so_when_it_offers_no_truce() {
    let board = "
        . .  .   . . . . . . . . . 2s .
        . 1s .   . . . . . . . . . 2s .
        . .  .   . . . . . . . . . 2s .
        . .  1C* . . . . . . . . . 2s .
        . .  .   . . . . . . . . . .  .
        . .  .   . . . . . . . . . .  .
        . .  .   . . . . . . . . . .  .";
    for scene in Scene::variants(&standard(), "defensive", board) {
        let planned = scene.length("conquest").scores(&[100, 50]).check(&["!offer"]);
        let truce =
            planned.detail().decisions.iter().find(|made| made.subject == Subject::Rival(Seat(2))).unwrap();
        assert_eq!(truce.candidates[0].excluded, Some(Obstacle::LeadsConquest));
    }
}
