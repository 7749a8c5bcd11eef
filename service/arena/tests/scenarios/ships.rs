//! Ports, transports, escorts and landings.

use rakip_engine::{CommandKind, Seat, Unit};
use rakip_planner::{Choice, Game, Obstacle, Task, Topic};

use crate::scene::{Planned, Scene, ever};

/// Any city is worth the crossing, every soldier is free to make it, and nothing is built.
fn invasion(board: &str) -> Scene {
    let scene = Scene::empires(board).ungated().unable_to_build().gold(500).knob("home_guard", 0);
    scene.weight("city_worth", 5000).weight("open_city_percent", 0).weight("garrison_percent", 0)
}

/// Seat 1's units of the kind called `name`.
fn own(scene: &Scene, name: &str) -> Vec<Unit> {
    let view = scene.view();
    view.units_of(Seat(1)).iter().filter(|unit| view.kind(unit).name == name).copied().collect()
}

/// Plays `turns`, with the memory or with none.
fn play(scene: &mut Scene, turns: usize, remembers: bool) -> Vec<Planned> {
    let mut plans = Vec::new();
    for _ in 0..turns {
        plans.extend(scene.play_rounds(1));
        if !remembers {
            scene.memory.clear();
        }
    }
    plans
}

fn count(plans: &[Planned], pattern: &str) -> usize {
    plans.iter().map(|planned| planned.count(pattern)).sum()
}

#[test]
fn a_city_on_a_small_lake_builds_no_ship() {
    let scene = Scene::empires(
        "^ . .   . . ^ ^  ^
         ^ . ~   ~ . ^ 2C ^
         ^ . 1Cs . . ^ ^  ^
         ^ . .   . . ^ ^  ^",
    );
    let planned = scene.weight("items.raft", 10_000).weight("items.galley", 10_000).plan();
    for ship in ["raft", "galley"] {
        assert_eq!(planned.ranking((2, 2), ship).excluded, Some(Obstacle::NoSea));
    }
}

#[test]
fn from_a_full_island_a_transport_is_built_loaded_and_sailed_to_the_smallest_of_islands() {
    let mut scene = Scene::empires(
        "o ~ ~    ~  ~ ~ ~ ~  ~ o o  o
         o ~ f    f  ~ ~ ~ ~  ~ o o  o
         o ~ 1Csp f  ~ ~ ~ gW ~ o 2C o
         o ~ ~    ~  ~ ~ ~ ~  ~ o o  o",
    )
    .population((2, 2), 3);
    let plans = scene.play_rounds(9);
    plans[0].check(&["queue 2,2 raft"]);
    for step in ["move * * BOARD", "move * * CARRY", "move * 7,2 GO_ASHORE"] {
        assert!(ever(&plans, step) || step.ends_with("BOARD") && ever(&plans, "SET_ABOARD"), "{step}");
    }
    assert!(scene.holds((7, 2)));
}

#[test]
fn with_no_enemy_to_walk_to_production_goes_to_a_fleet() {
    let board = |strait: &str| {
        let scene = Scene::empires(&format!(
            "o ~ ~      ~    ~ ~ ~ ~   ~ o
             o ~ 1ssss  1sss ~ ~ ~ .   ~ o
             o ~ f      1Cs  {strait} 2Cs ~ o
             o ~ ~      ~    ~ ~ ~ ~   ~ o"
        ));
        scene.population((3, 2), 3).gold(500).excluding(CommandKind::FoundCity)
    };
    board("~ ~ ~").check(&["queue 3,2 raft"]);
    board(". . .").check(&["!queue * raft", "!queue * galley"]);
}

/// A laden raft that is two turns from an empty city, with `near` beside it and `ahead` in the strait.
fn crossing(near: &str, ahead: &str) -> Scene {
    invasion(&format!(
        "o ~  ~       ~ ~ ~ ~ ~ ~ ~       ~ ~  o
         o 1C ~1tzz   ~ ~ ~ ~ ~ ~ ~{ahead} ~ 2C o
         o ~  ~{near} ~ ~ ~ ~ ~ ~ ~       ~ ~  o"
    ))
}

#[test]
fn a_laden_transport_waits_outside_the_reach_of_warships_unless_it_has_an_escort() {
    let distance_after_a_turn = |mut scene: Scene| {
        scene.play_round();
        scene.distance(own(&scene, "raft")[0].id, (9, 1))
    };
    assert_eq!(distance_after_a_turn(crossing("", "")), 3);
    // A galley strikes five tiles away.
    assert!(distance_after_a_turn(crossing("", "2n")) > 5);

    let mut escorted = crossing("1n", "2n").unit((9, 1), |galley| galley.health = 40);
    escorted.play_round().check(&["move 2,1 * CARRY", "move 2,2 * CONVOY"]);
    let raft = own(&escorted, "raft")[0];
    assert!(escorted.distance(raft.id, (9, 1)) <= 5);
    assert_eq!(own(&escorted, "galley")[0].tile, raft.tile);
}

#[test]
fn a_laden_transport_whose_escort_is_sunk_withdraws() {
    let mut scene = crossing("1n", "2n").unit((9, 1), |galley| galley.health = 40);
    scene.play_round().check(&["move 2,2 * CONVOY"]);
    let (raft, escort) = (own(&scene, "raft")[0], own(&scene, "galley")[0]);
    scene.parts.layout.units.retain(|unit| unit.key() != escort.key());
    let mut scene = scene.unit((9, 1), |galley| galley.health = 100);
    let planned = scene.play_round();
    assert!(planned.has("move * * WITHDRAW"), "{:?}", planned.lines);
    assert!(scene.distance(raft.id, (9, 1)) > 5);
}

#[test]
fn a_party_passes_a_cramped_beach_for_one_with_room() {
    let beach = |party: &str| {
        let scene = invasion(&format!(
            "o ~  ~          ~ ^ ^ ^ ^  o
             o ~  ~          ~ . . . 2C o
             o 1C ~1t{party} ~ ^ . . .  o
             o ~  ~          ~ . . . ^  o
             o ~  ~          ~ . . . ^  o"
        ));
        let planned = scene.plan();
        assert_eq!(planned.count("move * * GO_ASHORE"), party.len(), "{:?}", planned.lines);
        let Choice::Tile(beach) = planned.decision(Topic::Beach, (2, 2)).candidates[0].choice else {
            panic!()
        };
        planned.view.grid().xy(beach).1
    };
    assert!(beach("z") <= 2 && beach("zzz") > 2);
}

#[test]
fn nobody_undoes_a_boarding_or_a_landing_with_or_without_memory() {
    for remembers in [true, false] {
        let mut scene = invasion(
            "o ~  ~   ~   ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~  o
             o 1C 1zz ~1t ~ ~ ~ ~ ~ . . . . . 2C o
             o ~  ~   ~   ~ ~ ~ ~ ~ ^ ^ ^ ^ ^ ^  o",
        );
        let plans = play(&mut scene, 8, remembers);
        assert_eq!((count(&plans, "move * * BOARD"), count(&plans, "move * * GO_ASHORE")), (2, 2));
        assert!(scene.holds((14, 1)));
    }
}

#[test]
fn soldiers_with_a_target_on_their_land_do_not_walk_to_a_transport() {
    let mut scene = invasion(
        "o ~  ~ ~   ~ ~ ~ ~ ~ ~  ~   ~ ~ ~ ~   o
         o 2C ~ ~1t . . . . . 1C 1zz . . . 2*C o
         o ~  ~ ~   ~ ~ ~ ~ ~ ~  ~   ~ ~ ~ ~   o",
    );
    let plans = scene.play_rounds(2);
    assert!(!ever(&plans, "move * * AWAIT_SHIP") && !ever(&plans, "move * * BOARD"));
    assert!(scene.holds((14, 1)));
}

#[test]
fn a_captor_comes_for_the_city_on_a_one_tile_island_that_ships_have_emptied() {
    let scene = invasion(
        "o ~  ~  ~   ~ ~ ~ ~    ~  ~ o o   o
         o 1C 1z ~1t ~ ~ ~ ~1nn 2C ~ o 2*C o
         o ~  ~  ~   ~ ~ ~ ~    ~  ~ o o   o",
    );
    assert!(scene.takes_within(4, (8, 1)));
}

#[test]
fn while_transports_lie_idle_no_more_are_built() {
    let obstacle = |idle: &str| {
        let scene = Scene::empires(&format!(
            "o ~ ~   ~       ~ o o  o
             o ~ 1Cs ~{idle} ~ o 2C o
             o ~ ~   ~       ~ o o  o"
        ));
        scene.gold(500).plan().ranking((2, 1), "raft").excluded
    };
    assert_eq!((obstacle(""), obstacle("1t")), (None, Some(Obstacle::EnoughShips)));
}

#[test]
fn a_party_that_has_finished_on_an_island_is_fetched() {
    let mut scene = invasion(
        "o ~  ~   ~ ~ ~  ~    ~ ~ ~ ~ ~  ~ o
         o 1C ~1t ~ ~ 1C 1zzz ~ ~ ~ . 2C ~ o
         o ~  ~   ~ ~ ~  ~    ~ ~ ~ ~ ~  ~ o",
    );
    let plans = scene.play_rounds(7);
    assert!(ever(&plans, "move * * FETCH") && ever(&plans, "move * * BOARD"));
    assert!(scene.holds((11, 1)));
}

/// The engine's tests show that ships in a port that is taken are sunk.
#[test]
fn a_ship_in_a_threatened_port_is_no_garrison() {
    let scene = Scene::empires(
        "o ~ ~  ~ ~   ~ ~  ~ ~ ~  o
         o . 1x . 1Cn . 2z . . 2C o
         o ~ ~  ~ ~   ~ ~  ~ ~ ~  o",
    );
    let planned = scene.check(&["move 2,1 4,1 HOLD_CITY", "queue 4,1 * BUILD_DEFENCE", "!queue * galley"]);
    assert_ne!(planned.task((4, 1)), Task::Defend);
}

#[test]
fn a_ferry_with_no_room_for_cargo_is_a_fault_of_the_ruleset() {
    let rules = include_str!("../../../../engine/rulesets/empires/rules.toml").replace("capacity = 3\n", "");
    let fault = Game::parse(&rules, None).err().unwrap().to_string();
    assert!(fault.contains("capacity") && fault.contains("needs room for at least one unit"), "{fault}");
}

#[test]
fn one_shipload_waits_off_a_guarded_coast_until_the_wave_has_come() {
    let landings = |second: &str, third: &str| {
        let scene = invasion(&format!(
            "o ~  ~ ~ ~ ~{second} ~ ~ . .   .  o
             o 1C ~ ~ ~ ~1tzzz    ~ ~ . 2xx 2Cs o
             o ~  ~ ~ ~ ~{third}  ~ ~ . .   .  o"
        ));
        scene
            .weight("winnable_percent", 0)
            .weight("landing_advantage_percent", 200)
            .play_round()
            .count("move * * GO_ASHORE")
    };
    assert_eq!(landings("", ""), 0);
    assert!(landings("1tzzz", "1tzzz") >= 6);
}

#[test]
fn ground_that_only_its_soldiers_class_can_cross_is_no_sea() {
    let rules = Game::empires()
        .unwrap()
        .rules
        .text
        .replace("name = \"foot\"\n", "name = \"foot\"\nmove_costs = { mountain = 2 }\n");
    let scene = Scene::under(Game::parse(&rules, None).unwrap(), "o 1C 1zzz . ^ . . 2C o");
    assert_eq!(scene.turn(20).ungated().plan().target(), Some((7, 0)));
}
