use rakip_engine::Seat;
use rakip_planner::{Obstacle, TermName, Topic};

use crate::realm::*;
use crate::scene::{Scene, term};

/// The capital has just begun a workshop, and neither gold nor production is short.
fn rich(personality: &str) -> Scene {
    realm(personality, &[]).queue(CAPITAL, &["workshop"]).pool(500).purse(5000)
}

#[test]
fn the_defensive_and_the_opportunist_rush_and_the_expansionist_never_does() {
    rich("defensive").check(&["rush 1,1 RUSH"]);
    rich("opportunist").check(&["rush 1,1 RUSH"]);
    rich("expansionist").weight("turn_worth", 1000).check(&["!rush"]);
}

#[test]
fn a_rush_needs_the_saved_turns_to_be_worth_more_than_the_gold() {
    let with = |worth| rich("opportunist").weight("turn_worth", worth).plan();
    let score = with(1).decision(Topic::Rush, CAPITAL).candidates[0].score.clone();
    let even = -term(&score, TermName::GoldForgone).unwrap() / term(&score, TermName::TurnsSaved).unwrap();
    with(even).check(&["!rush 1,1"]);
    with(even + 1).check(&["rush 1,1"]);
}

#[test]
fn everyone_prices_gold_at_the_same_rate() {
    let rates = PERSONALITIES.map(|personality| rich(personality).shipped_weight("gold_rate"));
    assert_eq!(rates, [rates[0]; 3]);
    let planned = rich("defensive").plan();
    let price = planned.view.rush_price(planned.view.city_at(planned.tile(CAPITAL)).unwrap());
    let score = &planned.decision(Topic::Rush, CAPITAL).candidates[0].score;
    assert_eq!(term(score, TermName::GoldForgone), Some(-rates[0] * price as i32));
}

#[test]
fn nobody_rushes_what_would_finish_next_turn() {
    for personality in ["defensive", "opportunist"] {
        let scene = rich(personality).weight("turn_worth", 1000);
        let view = scene.view();
        let due = view.cost(Seat(1), scene.item("workshop")) - view.draws(Seat(1), 500)[0];
        let planned = scene.clone().city(CAPITAL, |city| city.progress = due).check(&["!rush 1,1"]);
        assert_eq!(planned.decision(Topic::Rush, CAPITAL).candidates[0].excluded, Some(Obstacle::DueAnyway));
        scene.city(CAPITAL, |city| city.progress = due - 1).check(&["rush 1,1"]);
    }
}

#[test]
fn nobody_sets_a_growth_focus_or_buys_a_village() {
    for personality in PERSONALITIES {
        let scene = realm(personality, &[ROOM_FOR_A_CITY, ((10, 1), "V"), ((9, 1), "1s")]).purse(5000);
        scene.check(&["!set_focus", "!annex"]);
    }
    for personality in &rich("neutral").game.opponents.personalities {
        assert!(["set_focus", "annex"].iter().all(|kind| personality.never().contains(kind)));
    }
}
