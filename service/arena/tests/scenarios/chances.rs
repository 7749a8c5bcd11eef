//! A tier's dice, loaded so that they fail whenever they are rolled.

use rakip_planner::{Obstacle, Subject, Task};

use crate::scene::{Planned, Scene};

fn unlucky(scene: Scene) -> Scene {
    scene
        .knob("build_chance", 0)
        .knob("expansion_chance", 0)
        .knob("attack_chance", 0)
        .knob("skip_chance", 100)
}

fn skips(planned: &Planned) -> Vec<(&str, Subject)> {
    planned.explanation().skipped.iter().map(|skip| (skip.knob, skip.subject)).collect()
}

fn army_before(city: &str) -> Scene {
    let scene = Scene::new(&format!("1C . . . . 1s 1s . {city} . 1s 1s")).turn(30).far_reaching();
    scene.knob("reserve_percent", 0).knob("commit_percent", 100).knob("least_force", 0).knob("openings", 0)
}

#[test]
fn the_capital_and_the_opening_scout_are_never_skipped() {
    let planned = unlucky(Scene::new(". . 1p . .")).check(&["found 2,0 FOUND_CAPITAL", "queue 2,0 scout"]);
    assert!(skips(&planned).iter().all(|&(knob, _)| knob == "expansion_chance"));
    // Nor is the walk to a site, when the settler cannot found where it stands.
    unlucky(Scene::new("V 1p . . . . . .")).check(&["move 1,0 * SEEK_SITE"]);
}

#[test]
fn defending_a_city_is_never_skipped() {
    let scene = Scene::new("1s . . . 1C 2r 1s").unit((5, 0), |raider| raider.attack *= 4);
    let scene = scene.unit((5, 0), |raider| raider.health = 5).weight("recall_percent", 1000);
    let scene = unlucky(scene.city((4, 0), |city| city.health = 20));
    scene.check(&["attack 6,0 5,0", "move 0,0 * DEFEND", "queue 4,0 * BUILD_DEFENCE"]);
}

#[test]
fn taking_a_fallen_city_is_never_skipped() {
    for tier in ["easy", "normal", "hard"] {
        let scene =
            Scene::new("1C . . . 1s 2C . . 2C").plays("opportunist", tier).knob("reserve_percent", 100);
        unlucky(scene.city((5, 0), |city| city.health = 0)).check(&["attack 4,0 5,0 CAPTURE"]);
    }
}

#[test]
fn nor_is_the_step_up_to_a_fallen_city_or_village() {
    for city in ["2C", "V"] {
        let scene =
            army_before(city).knob("horizon", 1).knob("advantage_percent", 0).weight("raid_distance", 10);
        unlucky(scene.city((8, 0), |city| city.health = 0)).check(&["move", "attack * 8,0 CAPTURE"]);
    }
}

#[test]
fn an_assault_may_be_put_off_but_one_under_way_goes_on() {
    let mut scene = army_before("2C");
    let planned = unlucky(scene.clone()).check(&["!attack"]);
    assert_eq!(planned.explanation().army.as_ref().unwrap().waiting, Some(Obstacle::Skipped));
    assert!(skips(&planned).contains(&("attack_chance", Subject::City(planned.tile((0, 0))))));

    scene.memory = scene.plan().plan.memory;
    for horizon in [1, 2] {
        let planned =
            unlucky(scene.clone().turn(31).knob("horizon", horizon)).check(&["move", "attack * 8,0 BOMBARD"]);
        assert_eq!(planned.task((6, 0)), Task::Attack);
    }
}

#[test]
fn a_skipped_build_or_expansion_is_in_the_explanation() {
    let scene = Scene::new("1C 1e . . . . . . .").weight("items.pioneer", 10_000);
    assert_eq!(skips(&scene.check(&["queue 0,0 pioneer"])), []);
    assert_eq!(
        skips(&scene.clone().knob("build_chance", 0).check(&["!queue"])),
        [("build_chance", Subject::Seat)]
    );
    let planned = scene.knob("expansion_chance", 0).check(&["queue 0,0", "!queue 0,0 pioneer"]);
    assert_eq!(skips(&planned), [("expansion_chance", Subject::City(planned.tile((0, 0))))]);
    assert_eq!(planned.ranking((0, 0), "pioneer").excluded, Some(Obstacle::Skipped));
}

#[test]
fn a_skipped_move_blow_or_later_city_is_in_the_explanation() {
    for (board, action) in [
        ("1C . . . 1e . . . ? ?", "move 4,0"),
        ("1C . . . 1r 2p", "attack 4,0"),
        ("1C ~ ~ ~ 1p ~ ~", "found 4,0"),
    ] {
        let scene = Scene::new(board);
        assert_eq!(skips(&scene.check(&[action])), []);
        let planned = scene.knob("skip_chance", 100).check(&[&format!("!{action}")]);
        let unit = planned.view.defender(planned.tile((4, 0))).unwrap().id;
        assert_eq!(skips(&planned), [("skip_chance", Subject::Unit(unit))]);
    }
}

#[test]
fn a_chance_fails_about_as_often_as_its_knob_says() {
    let scene = Scene::new("1C 1e .").knob("build_chance", 78);
    let built = (0..400).filter(|&seed| scene.clone().seed(seed).plan().has("queue")).count();
    assert!((288..=336).contains(&built), "{built} of 400");
}
