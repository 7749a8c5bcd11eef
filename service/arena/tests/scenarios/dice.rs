//! Odds, stacks, zones of control, classes, science and cities that are taken by walking in.

use rakip_engine::Seat;
use rakip_planner::TermName;

use crate::scene::{Scene, term};

fn at_both_top_tiers(board: &str) -> [Scene; 2] {
    ["hard", "master"]
        .map(|tier| Scene::empires(board).plays("opportunist", tier).unable_to_build().ungated())
}

#[test]
fn it_attacks_on_good_odds_and_not_on_bad_ones() {
    for scene in at_both_top_tiers("^ 1Cs . . . 1z 2s . . . . . ?2C") {
        let planned = scene.check(&["attack 5,0 6,0 STRIKE"]);
        assert!(planned.plan.orders.iter().any(|order| order.effect.win_percent > Some(80)));
    }
    for scene in at_both_top_tiers("^ 1Cs . . . 1s h2z . . . . . ?2C") {
        scene.check(&["!attack"]);
    }
}

#[test]
fn it_asks_again_when_a_second_attack_hangs_on_the_first_and_ends_the_turn_when_none_does() {
    for scene in at_both_top_tiers("^ 1Cs . . . 1z 2z 1z . . . . ?2C") {
        let planned = scene.check(&["!end"]);
        assert_eq!((planned.count("attack"), planned.plan.ask_again), (1, true));
    }
    let apart = Scene::empires("^ 1Cs . . . . . . . . 1z 2s . . . . . . . 1z 2s . . . ?2C").unable_to_build();
    let planned = apart.check(&["attack", "attack", "end"]);
    assert!(!planned.plan.ask_again);
}

#[test]
fn of_two_like_defenders_it_strikes_the_one_that_a_stack_dies_with() {
    for scene in at_both_top_tiers("^ 1Cs . . . . . . 2x 1z 2xwww . . . . ?2C") {
        scene.check(&["attack 9,0 10,0"]);
    }
}

#[test]
fn its_soldiers_spread_out_within_an_enemys_reach() {
    let board = "^ .   . . . .    . . .  . . . . .
                 ^ 1Cs . . . 1sss . . 2zz . . . . ?2C
                 ^ .   . . . .    . . .  . . . . .";
    let mut scene = Scene::empires(board).unable_to_build().weight("attack_appetite", 0);
    scene.play_round();
    let view = scene.view();
    let in_the_open = view.units_of(Seat(1)).iter().filter(|unit| view.city_at(unit.tile).is_none());
    for unit in in_the_open.filter(|unit| view.grid().distance(unit.tile, scene.tile((8, 1))) <= 3) {
        assert_eq!(view.units_at(unit.tile).count(), 1);
    }
}

#[test]
fn it_fears_no_enemy_that_its_zone_of_control_would_halt() {
    let is_city_in_danger = |heeds_zones| {
        let scene = Scene::empires(
            "^ ^  ^ ^ ^  1x ^ ^ ^ ^ ^
             ^ 1C . . .  .  2r . . . ?2C",
        );
        let planned = scene.weight("heeds_zones", heeds_zones).plan();
        planned.detail().danger.iter().any(|&(tile, _)| tile == planned.tile((2, 1)))
    };
    assert_eq!((is_city_in_danger(1), is_city_in_danger(0)), (false, true));
}

#[test]
fn it_builds_the_class_that_beats_what_it_sees() {
    let favour = |enemies: &str| {
        let scene = Scene::empires(&format!("^ 1Cs . . . . . . . 2{enemies} . . ?2C"))
            .researched(&["bronze_working"]);
        term(&scene.plan().ranking((1, 0), "spearmen").score, TermName::Counter).unwrap()
    };
    assert!(favour("rrr") > 100 && favour("zzz") < 100);
}

#[test]
fn the_last_soldier_stays_in_a_city_that_could_be_walked_into() {
    for scene in at_both_top_tiers("^ . . . 1Cs . 2zzz . . . . ?2C") {
        scene.check(&["!move", "!attack"]);
    }
}

#[test]
fn it_walks_into_an_empty_city() {
    for scene in at_both_top_tiers("^ 1Cs . . . . 1s . 2C . . . . ?2*C") {
        scene.check(&["attack 7,0 8,0 CAPTURE"]);
    }
}

#[test]
fn it_chooses_research_once_and_keeps_to_it() {
    let mut scene = Scene::empires("^ . 1Cs . . . . . . . ?2C");
    let plans = scene.play_rounds(2);
    assert_eq!([plans[0].count("research * RESEARCH"), plans[1].count("research")], [1, 0]);
}
