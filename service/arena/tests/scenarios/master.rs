//! What the top tier adds. Each scene has a control with the one knob turned off.

use rakip_engine::{Sight, YieldId};
use rakip_planner::{Obstacle, TermName, Topic};

use crate::scene::{Scene, term};

fn master(board: &str) -> Scene {
    Scene::new(board).plays("opportunist", "master").knob("reserve_percent", 0).turn(20)
}

#[test]
fn a_soldier_steps_out_of_reach_of_a_reply_that_would_kill_it() {
    let scene = master("1C . . . . . . 1s . . 2r 2r 2r . . . . . 2C").unit((7, 0), |unit| unit.health = 50);
    let scene = scene.unit((10, 0), |unit| unit.attack = 30);
    let planned = scene.check(&["move 7,0 5,0 MANOEUVRE", "!attack"]);
    assert!(term(&planned.decision(Topic::Battle, (7, 0)).candidates[0].score, TermName::Reply) > Some(0));
    scene.knob("search_positions", 0).check(&["!move * * MANOEUVRE"]);
}

#[test]
fn two_blows_that_each_lose_alone_are_made_together_and_the_frail_one_strikes_last() {
    let scene = master("1C ~ 1s 2s 1s ~ ~ ~ 2C").unit((3, 0), |unit| (unit.health, unit.attack) = (45, 40));
    let scene = scene.unit((2, 0), |unit| unit.health = 60).weight("wounded_percent", 0);
    let view = scene.view();
    for x in [2, 4] {
        assert!(
            !view
                .forecast_attack(view.defender(scene.tile((x, 0))).unwrap(), scene.tile((3, 0)))
                .map(|forecast| forecast.likeliest())
                .unwrap()
                .destroys_target
        );
    }
    scene.check(&["attack 4,0 3,0 STRIKE", "attack 2,0 3,0 KILL"]);
}

#[test]
fn a_budget_too_small_for_a_battle_leaves_it_to_plain_tactics() {
    let scene = master("1C . . . . . 1r 2a . . . . 2C");
    let searched = |scene: &Scene| {
        scene.check(&["attack"]).detail().decisions.iter().any(|made| made.topic == Topic::Battle)
    };
    assert!(searched(&scene) && !searched(&scene.knob("search_positions", 2)));
}

/// The army that the capital wants, `age` turns after it saw three raiders that have since gone into the fog.
fn army_need_after_a_sighting(age: u16, recollection_turns: i32) -> Option<i32> {
    let calm = |board| {
        master(board)
            .knob("recollection_turns", recollection_turns)
            .knob("estimate_percent", 0)
            .weight("army_need_percent", 1000)
    };
    let memory = calm("1C . . . . . . . . 2r 2r 2r . 2C").plan().plan.memory;
    let mut later = calm("1C . . . . . . . . : : : : :2C").turn(20 + age);
    later.memory = memory;
    assert_eq!(later.view().sight()[9], Sight::Remembered);
    term(&later.plan().ranking((0, 0), "spearman").score, TermName::ArmyNeed)
}

#[test]
fn it_arms_against_soldiers_that_went_back_into_the_fog_until_it_forgets_them() {
    let unaware = army_need_after_a_sighting(1, 0);
    assert!(army_need_after_a_sighting(2, 2) > unaware);
    assert_eq!(army_need_after_a_sighting(3, 2), unaware);
}

#[test]
fn it_arms_against_a_rival_that_is_estimated_to_outproduce_it() {
    let need = |production, trust| {
        let scene = master("1C . . . . . . . . . . 2C").city((11, 0), |city| city.production = production);
        let planned = scene.knob("estimate_percent", trust).weight("army_need_percent", 1000).plan();
        term(&planned.ranking((0, 0), "spearman").score, TermName::ArmyNeed)
    };
    assert!(need(30, 30) > need(2, 30));
    assert_eq!(need(30, 0), need(2, 0));
}

#[test]
fn at_the_end_it_builds_only_what_will_be_finished_and_will_score() {
    let scene = master("1C 1e 1s 1a . . . . . . . 2C")
        .weight("soldiers_per_city_percent", 100)
        .turn(59)
        .holdings(|holdings| holdings.stock[YieldId::PRODUCTION] = 500);
    let planned = scene.plan();
    assert_eq!(planned.ranking((0, 0), "wisdom").excluded, Some(Obstacle::TooLate));
    let head = planned
        .lines
        .iter()
        .find(|line| line.starts_with("queue"))
        .unwrap()
        .split(' ')
        .nth(2)
        .unwrap()
        .to_owned();
    let is_research = |name: &str| scene.game.rules.find_research(name).is_ok();
    assert!(is_research(&head), "{head}");
    assert_eq!(scene.clone().knob("foresight_percent", 0).plan().ranking((0, 0), "wisdom").excluded, None);
}

#[test]
fn a_building_is_worth_more_the_longer_it_will_yield() {
    let payoff = |turn| {
        let planned = master("1C f . . . . . . . . . 2C").turn(turn).plan();
        term(&planned.ranking((0, 0), "workshop").score, TermName::Payoff)
    };
    assert!(payoff(20) > payoff(50) && payoff(50) > Some(0));
}
