//! Each scene is played at a scored length and in conquest, where it must go differently.

use rakip_engine::{Seat, YieldId};
use rakip_planner::Task;

use crate::scene::Scene;

fn at_both_lengths<T>(scene: &Scene, ask: impl Fn(Scene) -> T) -> [T; 2] {
    ["long", "conquest"].map(|length| ask(scene.clone().length(length)))
}

#[test]
fn a_small_appetite_grows_until_a_far_city_is_worth_it() {
    let scene = Scene::campaign("1C 1s 1s 1s . . . . . . . . . . . . 2C").turn(80);
    let sets_out = |appetite| {
        at_both_lengths(&scene, |scene| scene.weight("conquest_appetite", appetite).plan().target().is_some())
    };
    assert_eq!((sets_out(15), sets_out(0)), ([false, true], [false, false]));
}

#[test]
fn the_committed_share_is_of_the_whole_army() {
    let scene = Scene::campaign("1C 1s 1s . . . . . 1C 1s 1s 1s . . 2C").knob("commit_percent", 60);
    assert_eq!(at_both_lengths(&scene, |scene| scene.plan().units_with(Task::Attack)), [0, 3]);
}

#[test]
fn the_leader_of_a_duel_wants_no_truce() {
    let scene = Scene::new("1C 1s . . . . . . . . 2s 2s . ?2C").plays("defensive", "hard").turn(20);
    let offered = scene.clone().relation(2, |relation| relation.offer_received = Some(0));
    for (scene, truce) in [(scene, "offer"), (offered, "accept")] {
        let wants = |scores| at_both_lengths(&scene, |scene| scene.scores(scores).plan().has(truce));
        assert_eq!((wants(&[90, 50]), wants(&[50, 90])), ([true, false], [true, true]), "{truce}");
    }
}

#[test]
fn gold_that_scores_nothing_is_spent() {
    let scene = Scene::new("1C . . . . . . . . ?2C").queue((0, 0), &["spearman"]).weight("turn_worth", 1);
    let scene = scene.holdings(|holdings| holdings.stock[YieldId::GOLD] = 500);
    assert_eq!(at_both_lengths(&scene, |scene| scene.plan().has("rush")), [false, true]);
}

#[test]
fn repeated_research_compounds() {
    let scene = Scene::new("1C . . . . . 2C").researched(&["wisdom"]);
    let scene = scene.holdings(|holdings| holdings.research.iter_mut().for_each(|level| *level *= 2));
    let effects = at_both_lengths(&scene, |scene| scene.view().research_effects(Seat(1)));
    assert_eq!(effects.map(|sum| (sum.attack_percent, sum.defence_percent)), [(8, 0), (82, 69)]);
}
