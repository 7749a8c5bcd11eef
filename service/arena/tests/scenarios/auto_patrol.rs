use rakip_planner::{Delegation, Game, Patrol};

use crate::scene::{At, Scene};

/// `rows` above open land, with the two capitals far below.
fn field(rows: [&str; 2]) -> Scene {
    let open = ". . . . . . . . . . . . . . . .";
    let capitals = ". . 1C . . . . . . . 2C . . . . .";
    Scene::classic(&[rows[0], rows[1], open, open, open, open, capitals].join("\n"))
}

/// Each route starts where its soldier stands.
fn patrols(scene: &Scene, routes: &[&[At]]) -> Delegation {
    let patrol =
        |route: &&[At]| Patrol::new(scene.id(route[0]), route.iter().map(|&at| scene.tile(at)).collect());

    Delegation { patrols: routes.iter().map(patrol).collect(), ..Delegation::default() }
}

const OPEN: &str = ". . . . . . . . . . . . . . . .";

#[test]
fn a_patrol_walks_its_route_round_and_round() {
    let mut scene = field([". 1s . . . . . . . . . . . . . .", OPEN]);
    let mut delegation = patrols(&scene, &[&[(1, 0), (3, 0), (3, 2)]]);
    for stop in ["3,0", "3,2", "1,0", "3,0"] {
        delegation.patrols = scene.advise(&delegation, &[&format!("move * {stop} PATROL")]).patrols;
        scene.pass_round();
    }
}

#[test]
fn a_stop_with_no_way_to_it_is_skipped() {
    let mut scene = field([". 1s . . . ~ . ~ . . . . . . . .", ". . . . . ~ ~ ~ . . . . . . . ."]);
    scene
        .advise(&patrols(&scene, &[&[(1, 0), (6, 0), (3, 0)]]), &["move 1,0 3,0 PATROL", "STOP_UNREACHABLE"]);
}

#[test]
fn with_high_chances_it_attacks_alone() {
    let mut scene = field([". 1r . 2s . . . . 1s . . . . . . .", OPEN]);
    let delegation = patrols(&scene, &[&[(1, 0)], &[(8, 0), (10, 0)]]);
    scene.advise(&delegation, &["attack * 3,0 PATROL_ATTACK", "move 8,0 10,0 PATROL", "!PATROLS_CALLED"]);
}

#[test]
fn with_medium_chances_it_calls_the_others_and_attacks_with_them() {
    let mut scene = field([". . 1s 2s . . . . 1s . . . . . . .", OPEN]);
    let delegation = patrols(&scene, &[&[(2, 0)], &[(8, 0), (10, 0)]]);
    scene.advise(&delegation, &["move 8,0 * INTERCEPT", "PATROLS_CALLED", "!attack", "!move 2,0"]);
    scene.pass_round();
    scene.advise(&delegation, &["attack 2,0 3,0 JOINT_ATTACK", "move", "attack * 3,0 JOINT_ATTACK"]);
}

#[test]
fn with_low_chances_all_patrols_go_back_to_the_player() {
    let mut scene = field([". . 1s 2r . . . . 1s . . . . . . .", ". . . 2r . . . . . . . . . . . ."]);
    let delegation = patrols(&scene, &[&[(2, 0)], &[(8, 0), (10, 0)]]);
    let advice = scene.advise(&delegation, &["PATROL_HANDED_BACK", "PATROL_HANDED_BACK"]);
    assert!(advice.orders.is_empty() && advice.patrols.is_empty());
}

#[test]
fn a_rival_under_truce_is_no_enemy() {
    let scene = field([". 1r . 2s . . . . . . . . . . . .", OPEN]);
    let mut scene = scene.relation(2, |relation| relation.truce_turns = 5);
    scene.advise(&patrols(&scene, &[&[(1, 0), (1, 2)]]), &["move 1,0 1,2 PATROL", "!attack"]);
}

#[test]
fn an_enemy_across_the_water_does_not_stop_a_patrol() {
    let mut scene = field([". . . . 1r ~ 2s ~ . . . . . . . .", ". . . . . ~ ~ ~ . . . . . . . ."]);
    scene.advise(&patrols(&scene, &[&[(4, 0), (2, 0)]]), &["move 4,0 2,0 PATROL"]);
}

#[test]
fn with_dice_the_second_patrol_waits_for_the_first_fight_and_the_next_call_finishes() {
    let mut scene = Scene::empires("^ 1Cs . . . 1s 2s 1s . . . . 2C");
    let mut delegation = patrols(&scene, &[&[(5, 0), (4, 0)], &[(7, 0), (8, 0)]]);
    let first = scene.advise(&delegation, &["attack * 6,0 JOINT_ATTACK"]);
    assert_eq!((first.orders.len(), first.ask_again), (1, true));
    delegation.patrols = first.patrols;
    let second = scene.advise(&delegation, &[]);
    assert!(!second.orders.is_empty() && !second.ask_again);
}

#[test]
fn every_soldier_of_a_stack_counts_unless_it_dies_together() {
    let rules = Game::empires().unwrap().rules.text.clone();
    for (dies_together, expected) in [("true", "attack 5,0 6,0"), ("false", "PATROL_HANDED_BACK")] {
        let rules = rules.replace("dies_together = true", &format!("dies_together = {dies_together}"));
        let mut scene = Scene::under(Game::parse(&rules, None).unwrap(), "^ 1Cs . . . 1z 2xxxx . . . . 2C");
        scene.advise(&patrols(&scene, &[&[(5, 0), (4, 0)]]), &[expected]);
    }
}
