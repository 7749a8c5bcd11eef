use rakip_engine::{Command, YieldId};
use rakip_planner::Obstacle;

use crate::scene::Scene;

/// Seat 1 has `percent` of the strength that it sees of seat 2, and no enemy is near its city.
fn facing(personality: &str, percent: i32) -> Scene {
    Scene::new("1C 1s . . . . . . . . . 2s . ?2C . . . ?3C")
        .plays(personality, "hard")
        .unit((1, 0), |unit| unit.attack = percent)
        .unit((11, 0), |unit| unit.attack = 100)
        .turn(20)
}

/// As `facing`, with seat 2 at the gates, and seat 3 there too or far off.
fn pressed(personality: &str, percent: i32, two_fronts: bool) -> Scene {
    let third = if two_fronts { ". . . . . . . . 3s" } else { "3s . . . . . . . ." };
    Scene::new(&format!("{third} . . 1C 1s . 2s"))
        .plays(personality, "hard")
        .unit((12, 0), |unit| unit.attack = percent)
        .unit((14, 0), |unit| unit.attack = 100)
}

fn offered(scene: Scene) -> Scene {
    scene.relation(2, |relation| relation.offer_received = Some(0))
}

fn hidden(personality: &str) -> Scene {
    Scene::new("1C 1s . . . . . ?2s ?2s ?2s ?2s ?2C").plays(personality, "hard")
}

#[test]
fn an_offer_needs_a_deficit() {
    let eager =
        |percent| facing("defensive", percent).weight("truce_reluctance", 0).weight("truce_appetite", 100);
    eager(99).check(&["offer 2 * OFFER_TRUCE", "!offer 3"]);
    eager(100).check(&["!offer"]);
    let on_two_fronts = |percent| pressed("opportunist", percent, true).weight("truce_front_worth", 1000);
    on_two_fronts(99).check(&["offer 2"]);
    on_two_fronts(100).check(&["!offer 2"]);
}

#[test]
fn an_army_under_the_fog_draws_no_offer_met_or_not() {
    hidden("defensive").check(&["!offer"]);
    hidden("defensive").relation(2, |_| {}).check(&["!offer"]);
    Scene::new("1C 1s . . . . . 2s 2s 2s 2s ?2C").plays("defensive", "hard").check(&["offer 2"]);
}

#[test]
fn the_defensive_adds_gold_and_the_opportunist_none() {
    let gold = |personality, purse| {
        let planned =
            facing(personality, 5).holdings(|holdings| holdings.stock[YieldId::GOLD] = purse).plan();
        let Command::OfferTruce { gold, .. } = planned.plan.orders[0].command else {
            panic!("{:?}", planned.lines)
        };
        gold
    };
    assert!((1..=100).contains(&gold("defensive", 100)));
    assert_eq!((gold("defensive", 0), gold("opportunist", 100)), (0, 0));
}

#[test]
fn the_opportunist_offers_to_have_one_war_fewer() {
    pressed("opportunist", 90, true).check(&["offer 2"]);
    pressed("opportunist", 90, false).check(&["!offer 2"]);
}

#[test]
fn no_offer_is_made_while_one_stands_or_a_truce_holds() {
    facing("defensive", 30).relation(2, |relation| relation.offer_made = Some(0)).check(&["!offer"]);
    facing("defensive", 30).relation(2, |relation| relation.truce_turns = 3).check(&["!offer"]);
}

#[test]
fn a_declined_offer_waits_out_the_cooldown_at_every_tier() {
    for tier in ["easy", "normal", "hard"] {
        let declined = |ago: u16| {
            facing("defensive", 30).plays("defensive", tier).relation(2, |it| it.declined_on = Some(20 - ago))
        };
        let planned = declined(1).check(&["!offer"]);
        assert_eq!(planned.detail().decisions[0].candidates[0].excluded, Some(Obstacle::Cooldown));
        declined(4).weight("truce_cooldown", 4).check(&["!offer"]);
        declined(5).weight("truce_cooldown", 4).check(&["offer 2"]);
    }
}

#[test]
fn an_offer_that_is_left_to_lapse_is_not_repeated_next_turn() {
    let mut scene = Scene::new("1C . . . . . . . 2s 2s 2s 2s 2C").plays("defensive", "hard");
    let offers: Vec<usize> = scene.play_rounds(3).iter().map(|planned| planned.count("offer")).collect();
    assert_eq!(offers, [1, 0, 0]);
}

#[test]
fn the_weaker_accepts_and_an_equal_declines() {
    for personality in ["defensive", "opportunist"] {
        offered(facing(personality, 99)).check(&["accept 2 ACCEPT_WEAKER"]);
        offered(facing(personality, 100)).check(&["decline 2 DECLINE_TRUCE", "!accept"]);
        offered(hidden(personality)).check(&["decline 2"]);
    }
}

#[test]
fn two_fronts_make_even_the_stronger_accept() {
    for personality in ["defensive", "opportunist"] {
        offered(pressed(personality, 300, true)).check(&["accept 2 ACCEPT_FRONTS"]);
        offered(pressed(personality, 300, false)).check(&["decline 2"]);
        offered(pressed(personality, 300, true)).relation(3, |it| it.truce_turns = 5).check(&["decline 2"]);
    }
}

#[test]
fn a_truce_holds_from_the_moment_it_is_accepted() {
    let scene = Scene::new("1C . . 1r 2e . . . . . . 2s 2s 2s 2s 2C").unit((4, 0), |scout| scout.health = 1);
    scene.check(&["attack"]);
    offered(scene).check(&["accept 2", "!attack"]);
}
