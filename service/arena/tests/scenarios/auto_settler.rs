use std::collections::BTreeSet;

use rakip_engine::Yields;
use rakip_engine::rules::Role;
use rakip_planner::{AdviceRequest, Delegation, Game, Governor, advise};

use crate::scene::Scene;

/// One row of land among mountains, with a rival far off.
fn strip(row: &str) -> Scene {
    let rock = vec!["^"; row.split_whitespace().count()].join(" ");
    let rival = rock.replacen('^', "2C", 1);
    Scene::classic(
        &[&rock, row, &rock, &rock, &rock, &rock, &rival].map(|row| format!("{row} ^ ^ ^ ^ ^ ^")).join("\n"),
    )
}

fn workers(scene: &Scene) -> Delegation {
    let (view, mut delegation) = (scene.view(), Delegation::default());
    let workers = view.units_of(view.seat()).iter().filter(|unit| view.kind(unit).role == Role::Worker);
    delegation.workers = workers.map(|unit| unit.id).collect();
    delegation
}

#[track_caller]
fn check(mut scene: Scene, expected: &[&str]) {
    scene.advise(&workers(&scene), expected);
}

#[test]
fn pollution_comes_before_roads() {
    check(strip("^ ^ 1C 1w % . 1C"), &["move 3,1 4,1 SEEK_WORK", "improve 4,1 clean CLEAN_POLLUTION"]);
}

#[test]
fn a_job_beyond_its_reach_is_left_for_a_nearer_one() {
    let heads_for_pollution_at = |moves: i64| {
        let scene = strip(&format!("g 1C 1w {}% 1C", "= ".repeat(moves as usize - 1)));
        let delegation = workers(&scene);
        let (view, profile) = (scene.view(), Game::classic().unwrap().opponents.advisor_profile().unwrap());
        let advice = advise(&AdviceRequest::new(&view, &profile, 1, &delegation)).unwrap();
        advice.explanation.tasks[0].goal == Some(scene.tile((moves + 2, 1)))
    };
    assert_eq!([32, 33].map(heads_for_pollution_at), [true, false]);
}

#[test]
fn roads_between_cities_come_before_worked_tiles() {
    check(strip("^ g1w 1C . . . 1C"), &["move 1,1 3,1", "improve 3,1 road CONNECT_CITIES"]);
}

#[test]
fn worked_tiles_come_before_the_others() {
    check(strip("^ 1w g 1C ^"), &["move 1,1 2,1", "improve 2,1 irrigation IMPROVE_WORKED"]);
}

#[test]
fn the_nearest_city_comes_before_the_others() {
    check(strip("1w gi= 1C = = = 1C gi= ."), &["improve 0,1 * IMPROVE_NEARBY"]);
}

#[test]
fn last_it_turns_to_a_city_that_the_seed_picks() {
    let scene = strip(". gi= 1C f= f= f= 1C f=1w f= f= 1C gi= .");
    let goal = |seed| {
        let mut scene = scene.clone().seed(seed);
        scene.advise(&workers(&scene), &["move 7,1 * SEEK_WORK"]).explanation.tasks[0].goal.unwrap()
    };
    let goals: BTreeSet<_> = (0..8).map(goal).collect();
    assert_eq!(goals, [scene.tile((0, 1)), scene.tile((12, 1))].into());
}

#[test]
fn special_resources_are_left_alone_but_cleaned() {
    check(strip("^ gW1w 1C hI"), &["!improve", "NO_WORK"]);
    check(strip("^ ^ 1C W1w f= 1C"), &["!improve"]);
    check(strip("^ gW%1w 1C hI"), &["improve 1,1 clean"]);
}

#[test]
fn a_job_once_begun_is_finished() {
    let mut scene = strip("^ g1w 1C .");
    scene.advise(&workers(&scene), &["improve 1,1 irrigation"]);
    scene.pass_round();
    check(scene, &["!move", "!improve"]);
}

#[test]
fn of_two_improvements_that_score_alike_neither_replaces_the_other() {
    for row in ["^ i=1w 1C ^", "^ m=1w 1C ^"] {
        let mut scene = strip(row);
        for _ in 0..12 {
            scene.advise(&workers(&scene), &["!improve"]);
            scene.pass_round();
        }
    }
}

#[test]
fn a_clear_gain_replaces_an_improvement_once_no_tile_is_bare() {
    let ask = |row, expected: &[&str]| {
        let scene = strip(row);
        let (worked, weights) = (scene.tile((1, 1)), Some(Yields::new(100, 1, 0)));
        let mut scene = scene.city((2, 1), |city| city.assigned = vec![worked]);
        let mut delegation = workers(&scene);
        delegation.governors.push(Governor::new(scene.tile((2, 1)), weights, false));
        scene.advise(&delegation, expected);
    };
    ask("^ m=1w 1C ^", &["improve 1,1 irrigation REPLACE_IMPROVEMENT"]);
    ask("= m=1w 1C ^", &["move 1,1 0,1", "improve 0,1 irrigation IMPROVE_NEARBY"]);
}

#[test]
fn a_worker_takes_no_job_in_an_enemys_reach() {
    check(strip("^ ^ 1C f=1w % f= f= f= ^"), &["improve 4,1 clean"]);
    check(strip("^ ^ 1C f1w % f f2s f ^"), &["!improve 4,1", "!move * 4,1"]);
}

#[test]
fn a_worker_drops_its_job_when_an_enemy_comes_near() {
    let mut scene = strip("^ ^ 1C . %1w . . . . . 2s");
    scene.advise(&workers(&scene), &["improve 4,1 clean"]);
    scene.pass_round();
    let near = scene.tile((7, 1));
    check(scene.unit((10, 1), |enemy| enemy.tile = near), &["move 4,1 3,1"]);
}

#[test]
fn two_workers_take_two_tiles_and_the_nearer_takes_the_pressing_one() {
    let mut scene = strip("g1w . 1C 1w %");
    let advice = scene.advise(&workers(&scene), &["move 3,1 4,1", "improve 4,1 clean", "improve 0,1"]);
    assert_ne!(advice.explanation.tasks[0].goal, advice.explanation.tasks[1].goal);
}

#[test]
fn the_opponent_employs_its_own_workers() {
    strip("^ ^ 1C 1w % . 1C").check(&["move 3,1 4,1 SEEK_WORK", "improve 4,1 clean CLEAN_POLLUTION", "end"]);
}
