use std::collections::BTreeMap;

use rakip_planner::Task;

use crate::scene::{Planned, Scene};

/// An enemy who could deal exactly `percent` of the city's health, and soldiers 4 and 12 tiles from it.
fn threatened_by(percent: i32, personality: &str) -> Scene {
    let scene = Scene::new("2s . . 1C . . . 1s . . . . . . . 1s").plays(personality, "hard").ungated();
    let view = scene.view();
    let (enemy, city) =
        (view.defender(scene.tile((0, 0))).unwrap(), view.city_at(scene.tile((3, 0))).unwrap());
    let damage = view.mean_damage(enemy, rakip_engine::Target::City(city));
    let health = (1..=city.max_health).find(|health| damage * 100 / health == percent).unwrap();
    scene.city((3, 0), |city| city.health = health).queue((3, 0), &["farm"]).weight("recall_distance", 7)
}

#[test]
fn a_threat_of_45_percent_recalls_nearby_soldiers_and_starts_a_defensive_build() {
    for personality in ["expansionist", "defensive", "opportunist"] {
        let planned =
            threatened_by(45, personality).check(&["move 7,0 5,0 DEFEND", "queue 3,0 * BUILD_DEFENCE"]);
        assert!(["spearman", "archer", "walls"].iter().any(|item| planned.has(&format!("queue 3,0 {item}"))));
        assert_ne!(planned.task((15, 0)), Task::Defend);
    }
}

#[test]
fn a_threat_of_44_percent_does_neither() {
    for personality in ["expansionist", "defensive", "opportunist"] {
        assert_eq!(threatened_by(44, personality).check(&["!queue"]).units_with(Task::Defend), 0);
    }
}

/// The enemy could deal 38% of the city's health with the garrison in it, and 57% without.
const GARRISONED: &str = "
    .  . . .   . . . . . . . . .
    #  . . 1Cs . . . . . . . . 2C
    .  . . .   . . . . . . . . .";

fn tempted(scene: Scene) -> Scene {
    scene.ungated().city((3, 1), |city| city.health = 47).city((12, 1), |city| city.health = 5)
}

#[test]
fn a_garrison_stays_if_its_city_would_be_threatened_once_it_left() {
    for scene in Scene::at_every_tier(&GARRISONED.replace('#', ".")) {
        assert_eq!(tempted(scene).plan().task((3, 1)), Task::Gather);
    }
    for scene in Scene::at_every_tier(&GARRISONED.replace('#', "2s")) {
        let scene = tempted(scene);
        assert_eq!(scene.check(&["!move"]).task((3, 1)), Task::Defend);
    }
}

/// How often a unit went back to the tile that it had left the turn before.
fn shuttles(rounds: &[Planned]) -> usize {
    let mut trails: BTreeMap<u64, Vec<_>> = BTreeMap::new();
    for task in rounds.iter().flat_map(|planned| &planned.explanation().tasks) {
        trails.entry(task.unit.0).or_default().push(task.tile);
    }
    trails.values().flat_map(|trail| trail.windows(3)).filter(|at| at[0] == at[2] && at[0] != at[1]).count()
}

#[test]
fn nobody_shuttles_between_a_threatened_home_and_a_weak_far_city() {
    // The archer cannot be reached and the city is kept from healing, so the threat never ends.
    let board = "
        ~  ~ ~   . . . . . . . . . .
        2a ~ 1Cs # . . . . . . . . 2C
        ~  ~ ~   . . . . . . . . . .";
    for second in [".", "1s"] {
        for scene in Scene::at_every_tier(&board.replace('#', second)) {
            for mut scene in [scene.clone(), scene.ungated()] {
                let round = |_| {
                    scene = scene.clone().city((2, 1), |city| city.health = 45);
                    scene = scene.clone().city((12, 1), |city| city.health = 5);
                    scene.parts.outcome.is_none().then(|| scene.play_round())
                };
                let rounds: Vec<Planned> = (0..10).map_while(round).collect();
                assert_eq!(shuttles(&rounds), 0, "{} {second}", scene.profile.difficulty);
            }
        }
    }
}

#[test]
fn a_unit_does_not_step_straight_back_for_a_small_gain() {
    let mut scene =
        Scene::campaign("1C . . . . 1s . . . . . . . . . 2C").city((15, 0), |city| city.health = 5);
    scene.play_round().check(&["move 5,0 7,0 GATHER"]);
    let scene = scene.knob("reserve_percent", 100);
    scene.check(&["!move 7,0 5,0"]);
    scene.weight("backtrack_cost", 0).check(&["move 7,0 5,0 GUARD"]);
}

#[test]
fn defenders_are_kept_while_the_threat_only_dips_and_let_go_once_it_is_gone() {
    let mut scene = threatened_by(44, "defensive");
    scene.memory = threatened_by(45, "defensive").plan().plan.memory;
    assert_eq!(scene.plan().task((7, 0)), Task::Defend);
    scene.parts.layout.units.retain(|unit| unit.owner.0 == 1);
    assert_eq!(scene.plan().units_with(Task::Defend), 0);
}
