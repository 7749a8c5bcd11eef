//! A wounded soldier goes where it does heal.

use rakip_engine::CommandKind;
use rakip_planner::Game;

use crate::scene::{At, Scene, standard};

fn check_it_walks_home(scene: Scene, soldier: At, city: At) {
    let mut scene = scene.unit(soldier, |it| it.health = 20);
    // A new soldier would take its place in the city.
    scene.exclusions.kinds.push(CommandKind::SetQueue);
    let id = scene.id(soldier);
    scene.play_rounds(4);
    assert_eq!(scene.distance(id, city), 0);
}

#[test]
fn it_walks_to_a_city_if_it_may_not_dig_in() {
    let board = "
        . . . .   . .  . . . . . .
        . . . .   . .  . . . . . .
        . . . .   . .  . . . . . .
        . . . 1C* . 1s . . . . . .
        . . . .   . .  . . . . . .
        . . . .   . .  . . . . . .
        . . . .   . .  . . . . . .";
    for scene in Scene::variants(&standard(), "defensive", board) {
        check_it_walks_home(scene.excluding(CommandKind::Fortify), (5, 3), (3, 3));
    }
}

#[test]
fn it_walks_to_a_city_if_nothing_else_heals() {
    let board = "
        . . .   . . . . .  . . . .
        . . .   . . . . .  . . . .
        . . .   . . . . .  . . . .
        . . 1C* . . . . 1s . . . .
        . . .   . . . . .  . . . .
        . . .   . . . . .  . . . .
        . . .   . . . . .  . . . .";
    let rules = rakip_engine::rules::STANDARD
        .replace("\nhealing = 5\nterritory_healing = 10", "\nhealing = 0\nterritory_healing = 0")
        .replace("fortify_healing = 10", "fortify_healing = 0");
    for scene in Scene::variants(&Game::parse(&rules, None).unwrap(), "defensive", board) {
        check_it_walks_home(scene, (7, 3), (2, 3));
    }
}
