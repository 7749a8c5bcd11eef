//! Seats 1 and 2 are a team, against seat 3.

use rakip_engine::{Command, Seat, World};
use rakip_planner::{Obstacle, Task};

use crate::scene::{Scene, ever};

const TEAMS: [u8; 3] = [1, 1, 2];

#[test]
fn an_allys_army_and_cities_are_neither_a_threat_nor_a_target() {
    let scene = Scene::campaign("2C 2s 2s 2a 1C 1s 1s 1s . . . . . . . 3C").knob("reserve_percent", 0);
    let alone = scene.plan();
    assert!(alone.units_with(Task::Defend) > 0);
    let allied = scene.teams(&TEAMS).check(&["!attack"]);
    assert_eq!((allied.units_with(Task::Defend), allied.target()), (0, Some((15, 0))));
    assert!(allied.detail().danger.is_empty());
}

#[test]
fn no_guard_is_posted_on_an_allys_border() {
    let scene = Scene::campaign("2C . . 1C . . 1s . . 1C . . . . . . . 3C");
    let scene = scene.knob("reserve_percent", 100).weight("team_reserve_percent", 100);
    assert_eq!(scene.plan().goal_of((6, 0)), (3, 0));
    assert_eq!(scene.teams(&TEAMS).plan().goal_of((6, 0)), (9, 0));
}

#[test]
fn once_an_ally_has_taken_the_target_the_army_picks_another() {
    let mut scene = Scene::campaign("3C . . . . . . . . 1C 1s 1s 1s . . . . 3C . . . 2C").teams(&TEAMS);
    let before = scene.plan();
    assert_eq!(before.target(), Some((17, 0)));
    scene.memory = before.plan.memory;
    let mut scene = scene.city((17, 0), |city| city.owner = Seat(2));
    let grid = scene.view().grid().clone();
    scene.parts.layout.derive_territory(&scene.game.rules, &grid);
    assert_eq!(scene.plan().target(), Some((0, 0)));
}

#[test]
fn a_village_that_an_ally_is_about_to_take_is_left_to_it() {
    let raiders = |ally: &str| {
        let scene = Scene::campaign(&format!("1C 1s 1s 1s . . V {ally} . 2C . . . . . . . . . . . . ?3C"));
        scene.teams(&TEAMS).city((6, 0), |village| village.health = 1).plan().units_with(Task::Raid)
    };
    assert!(raiders(".") > 0);
    assert_eq!(raiders("2s"), 0);
}

#[test]
fn a_rivals_city_that_an_ally_is_about_to_take_is_left_to_it() {
    let scene = Scene::campaign("3C . . . . . . . . 1C 1s 1s 1s . . . . 3C 2s . . 2C").teams(&TEAMS);
    let planned = scene.city((17, 0), |city| city.health = 0).plan();
    assert_eq!(planned.as_target((17, 0)).excluded, Some(Obstacle::AllyFirst));
    assert_eq!(planned.target(), Some((0, 0)));
}

#[test]
fn the_army_gets_past_an_ally_that_stands_in_its_way() {
    let scene = Scene::campaign(
        "^  ^  ^  ^  ^ .  .  .  . ^ ^ ^  ^ 2C
         1C 1s 1s 1s . 2s 2s 2s . . . 3C ^ ^",
    );
    assert!(scene.teams(&TEAMS).city((11, 1), |city| city.health = 10).takes_within(12, (11, 1)));
}

#[test]
fn a_soldier_that_cannot_take_a_city_steps_aside_for_an_allys_captor() {
    let scene = Scene::campaign(
        "^  ^ ^ ^  .  ^  ^  ^ 2C
         1C . . 2s . 1a 3C ^ ^",
    );
    scene.teams(&TEAMS).city((6, 1), |city| city.health = 0).check(&["move 5,1 * MAKE_WAY"]);
}

#[test]
fn help_comes_to_an_allys_city_that_is_attacked_within_reach() {
    let scene = |gap: usize| {
        let board = format!("1C 1s 1s {} 2C 3s 3a . . . . . ?3C", ". ".repeat(gap));
        Scene::campaign(&board).teams(&TEAMS).city((3 + gap as i64, 0), |city| city.health = 20)
    };
    assert_eq!(scene(4).plan().count("move * * HELP_ALLY"), 2);
    assert!(!ever(&[scene(12).plan()], "move * * HELP_ALLY"));
}

#[test]
fn the_match_ends_when_only_allies_are_left() {
    let mut scene = Scene::campaign("2C . . . 1C 1s 3C").teams(&TEAMS).city((6, 0), |city| city.health = 0);
    scene.play_round().check(&["attack 5,0 6,0 CAPTURE"]);
    assert_eq!(scene.world().winners(), [Seat(1), Seat(2)]);
}

#[test]
fn when_a_seat_goes_out_its_allys_units_are_moved_out_of_its_ship_and_its_city_with_their_cargo() {
    let scene = Scene::empires(
        "o ~  ~     ~ ~      ~ ~ ~  o
         o 1C .     . 2C1sxt . . 3C o
         o ~  ~2t1a ~ ~      ~ ~ ~  o",
    );
    let mut parts = scene.clone().teams(&TEAMS).parts;
    parts.to_move = Seat(2);
    let spearmen =
        parts.layout.units.iter_mut().find(|unit| scene.game.rules.unit(unit.kind).name == "spearmen");
    spearmen.unwrap().aboard = true;
    let mut world = World::from_parts(scene.game.rules.clone(), parts).unwrap();
    world.apply(Seat(2), &[Command::Resign]).unwrap();
    let position = world.position();
    assert_eq!(position.units_of(Seat(1)).len(), 4);
    for unit in position.units_of(Seat(1)) {
        let is_at_sea = position.rules().is_water(position.land(unit.tile).terrain);
        let name = position.kind(unit).name.as_str();
        assert_ne!(unit.tile, scene.tile((4, 1)));
        assert_eq!(
            (is_at_sea, unit.aboard),
            (["raft", "spearmen"].contains(&name), name == "spearmen"),
            "{name}"
        );
    }
}

#[test]
fn units_that_an_allys_ship_has_taken_along_step_ashore() {
    let scene = Scene::empires(
        "o ~  ~ ~      ~ ~ ~ o o  o o  o
         o 1C . .      . . ~ o 2C o 3C o
         o ~  ~ ~2t1pz ~ ~ ~ o o  o o  o",
    );
    assert_eq!(scene.teams(&TEAMS).plan().count("move 3,2 * GO_ASHORE"), 2);
}

#[test]
fn with_every_seat_on_its_own_team_it_plans_as_with_no_teams() {
    let scene = Scene::new("2C 2s . . 1C 1s 1a 1p . . 3s 3C").turn(20);
    let (alone, apart) = (scene.plan(), scene.teams(&[1, 2, 3]).plan());
    assert!(alone.lines.len() > 2);
    assert_eq!(alone.plan.commands(), apart.plan.commands());
}
