use rakip_engine::{Command, Item, Rejection, Seat};
use rakip_planner::Obstacle;

use crate::realm::*;

const ROOTS: [&str; 4] = ["surveying", "palisades", "drill", "homesteads"];
const DOCTRINES: [&str; 3] = ["vakif", "serhat", "gaza"];

#[test]
fn research_waits_for_a_surplus_of_36_beyond_what_the_queues_need() {
    for personality in PERSONALITIES {
        let idle = realm(personality, &[ROOM_FOR_A_CITY]);
        let busy = idle.clone().queue((4, 1), &["farm", "walls"]).city((4, 1), |city| city.progress = 5);
        let cost = |item| idle.view().cost(Seat(1), idle.item(item));
        for (scene, needed) in [(&idle, 0), (&busy, cost("farm") - 5 + cost("walls"))] {
            let short = scene.clone().pool(needed + 35).plan();
            assert!(short.research_ranked().is_empty());
            assert_eq!(short.barred("drill"), Some(Obstacle::ResearchGated));
            assert!(scene.clone().pool(needed + 36).plan().worth("drill") > 0);
        }
    }
}

#[test]
fn a_full_quota_opens_research_just_as_a_surplus_does() {
    for personality in PERSONALITIES {
        let worths = |changes, pool| {
            let planned = realm(personality, changes).pool(pool).plan();
            ROOTS.map(|node| planned.worth(node))
        };
        let by_quota = worths(&[], 0);
        assert!(by_quota.iter().all(|&worth| worth > 0));
        assert_eq!([worths(&[ROOM_FOR_A_CITY], 36), worths(&[], 36)], [by_quota; 2]);
    }
}

#[test]
fn a_mastery_node_needs_its_doctrine() {
    for (personality, path, doctrine, mastery) in [
        ("expansionist", ["surveying", "guilds", "architecture"], "vakif", "kanun"),
        ("defensive", ["palisades", "healing", "masonry"], "serhat", "kapikulu"),
        ("opportunist", ["drill", "cavalry", "siegecraft"], "gaza", "seferberlik"),
    ] {
        let scene = realm(personality, &[]).researched(&path);
        assert_eq!(scene.plan().barred(mastery), Some(Obstacle::Rules(Rejection::NeedsResearch)));
        assert!(scene.researched(&[doctrine]).plan().worth(mastery) > 0);
    }
}

#[test]
fn wisdom_is_weighed_only_with_a_surplus_and_far_below_the_branches() {
    for personality in PERSONALITIES {
        assert_eq!(realm(personality, &[]).pool(35).plan().worth("wisdom"), 0);
        let planned = realm(personality, &[]).pool(36).plan();
        let wisdom = planned.worth("wisdom");
        assert!(wisdom > 0 && ROOTS.iter().all(|node| planned.worth(node) > 5 * wisdom));
    }
}

#[test]
fn the_empty_queue_default_is_turned_back_on() {
    for personality in PERSONALITIES {
        realm(personality, &[]).check(&["!set_idle_default"]);
        let off = realm(personality, &[]).holdings(|holdings| holdings.idle_default_off = true);
        let planned = off.check(&["set_idle_default RESTORE_IDLE_DEFAULT"]);
        assert!(planned.plan.commands().contains(&Command::SetIdleDefault { on: true }));
    }
}

#[test]
fn each_personality_has_one_doctrine_clearly_ahead() {
    for (personality, own) in PERSONALITIES.into_iter().zip(DOCTRINES) {
        let scene = realm(personality, &[]).researched(&ROOTS);
        let planned = scene.plan();
        assert_eq!(DOCTRINES.map(|doctrine| planned.worth(doctrine) > 0), DOCTRINES.map(|it| it == own));
        let mut weights =
            ["imar", "muhafaza", "harp"].map(|it| scene.shipped_weight(&format!("branches.{it}")));
        weights.sort_unstable();
        assert!(2 * weights[2] >= 3 * weights[1], "{personality}: {weights:?}");
    }
}

#[test]
fn a_seat_waits_for_its_own_doctrine_when_another_is_open_sooner() {
    let planned = realm("opportunist", &[]).researched(&["surveying"]).plan();
    assert_eq!(planned.barred("vakif"), Some(Obstacle::OtherDoctrine));
}

#[test]
fn the_opportunist_reaches_all_five_harp_nodes_and_builds_forlorn_hope() {
    let mut scene = realm("opportunist", &[]).length("long").pool(3000).weight("conquest_appetite", 0);
    scene.play_rounds(55);
    for name in ["drill", "cavalry", "gaza", "siegecraft", "seferberlik"] {
        let Item::Research(node) = scene.item(name) else { unreachable!() };
        assert_eq!(scene.parts.layout.seats[0].holdings.level(node), 1, "{name}");
    }
    // Its army is at the cap by now, so make room.
    scene.parts.layout.units.retain(|unit| unit.owner != rakip_engine::Seat(1));
    assert!(scene.play_rounds(12).iter().any(|planned| planned.has("queue * forlorn_hope")));
}

#[test]
fn everyone_weighs_the_iskan_branch_the_same() {
    let worths = PERSONALITIES.map(|personality| realm(personality, &[]).plan().worth("homesteads"));
    assert!(worths[0] > 0);
    assert_eq!(worths, [worths[0]; 3]);
}
