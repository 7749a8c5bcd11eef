use rakip_engine::{Item, Rejection, Seat};
use rakip_planner::{Choice, MemoryStatus, Obstacle, Task, TermName, Topic};

use crate::realm::*;
use crate::scene::{Scene, term};

const IMAR: [&str; 5] = ["bedesten", "almshouse", "hamam", "caravanserai", "medrese"];
const ISKAN: [&str; 4] = ["mill", "foundry", "land_registry", "watchtower"];
const ISKAN_RESEARCH: [&str; 4] = ["homesteads", "milling", "land_title", "smelting"];

/// Only these items have any weight.
fn wanting(scene: Scene, wanted: &[(&str, i32)]) -> Scene {
    let rules = scene.game.rules.clone();
    let weights = rules.items().map(|item| (rules.item_name(item), 0)).chain(wanted.iter().copied());
    weights.fold(scene, |scene, (name, weight)| scene.weight(&format!("items.{name}"), weight))
}

fn cost(scene: &Scene, item: &str) -> i32 {
    scene.view().cost(Seat(1), scene.item(item))
}

fn capped(scene: Scene) -> Scene {
    let cap = scene.game.rules.city.population_cap;
    scene.city(CAPITAL, |city| city.population = cap)
}

#[test]
fn an_empty_queue_takes_the_most_weight_for_its_cost() {
    let scene = realm("neutral", &[]);
    let (cheap, dear) = (cost(&scene, "watchtower"), cost(&scene, "bedesten"));
    let offered = |weight| wanting(scene.clone(), &[("watchtower", 10 * cheap), ("bedesten", weight)]);
    offered(10 * dear - 1).check(&["queue 1,1 watchtower BUILD"]);
    offered(10 * dear + 1).check(&["queue 1,1 bedesten BUILD"]);
}

#[test]
fn a_situation_multiplies_the_weight_and_changes_the_choice() {
    let offered = |changes| {
        let scene = realm("neutral", changes);
        let weights = [("walls", 10 * cost(&scene, "walls")), ("monument", 11 * cost(&scene, "monument"))];
        wanting(scene, &weights)
    };
    offered(&[]).check(&["queue 1,1 monument BUILD"]);
    offered(&[ENEMY_NEAR]).check(&["queue 1,1 walls BUILD"]);
}

#[test]
fn on_a_tie_units_and_buildings_beat_research() {
    // Research keeps four fifths of its score on this turn.
    let scene = realm("neutral", &[NO_SCOUT, RIVAL_KNOWN]).length("short").turn(8);
    let drill = 5 * cost(&scene, "drill");
    for item in ["scout", "monument"] {
        let offered = |drill| wanting(scene.clone(), &[(item, 4 * cost(&scene, item)), ("drill", drill)]);
        let tied = offered(drill).check(&[&format!("queue 1,1 {item}")]);
        assert_eq!(tied.worth(item), tied.worth("drill"));
        offered(drill + 1).check(&["queue 1,1 drill"]);
    }
}

#[test]
fn a_building_is_scaled_by_its_income_here_and_a_poor_site_never_forbids_it() {
    for (item, good, poor) in [("farm", "g", "h"), ("workshop", "f", "g"), ("market", "~", "g")] {
        let [rich, poor] = [good, poor].map(|terrain| {
            let around = [(0, 1), (2, 1), (1, 0), (2, 0), (1, 2), (2, 2), (0, 0), (0, 2)];
            let scene = wanting(realm("opportunist", &around.map(|at| (at, terrain))), &[(item, 100)]);
            let planned = scene.check(&[&format!("queue 1,1 {item} BUILD")]);
            let Item::Building(id) = scene.item(item) else { unreachable!() };
            let income = planned.view.building_income(scene.tile(CAPITAL), id).total();
            let percent = income * 100 * 100 / scene.game.rules.buildings[id.index()].middle_income_centi();
            assert_eq!(term(&planned.ranking(CAPITAL, item).score, TermName::Location), Some(percent as i32));
            planned.worth(item)
        });
        assert!(rich > poor, "{item}: {rich} against {poor}");
    }
}

#[test]
fn a_pioneer_is_worth_less_as_its_cost_rises() {
    let [few, many] =
        [&[ROOM_FOR_A_CITY, ((4, 4), "."), ((1, 4), ".")][..], &[ROOM_FOR_A_CITY]].map(|changes| {
            let scene = realm("expansionist", changes);
            let cities = scene.view().cities_of(Seat(1)).count() as u16;
            let scene = scene.holdings(|holdings| holdings.founded = cities);
            (i64::from(cost(&scene, "pioneer")), scene.plan().worth("pioneer"))
        });
    assert!(many.0 > few.0 && many.1 < few.1);
    assert!((few.0 * few.1 - many.0 * many.1).abs() < many.0, "{few:?} against {many:?}");
}

#[test]
fn pioneers_and_research_fade_with_the_turns_left_and_buildings_do_not() {
    for (length, last) in [("short", 40), ("standard", 65), ("long", 80)] {
        let on = |turn| realm("expansionist", &[ROOM_FOR_A_CITY]).pool(500).length(length).turn(turn).plan();
        let (early, late, end) = (on(last - 30), on(last - 10), on(last));
        for item in ["pioneer", "surveying"] {
            assert!(late.worth(item) > 0 && (early.worth(item) / 3 - late.worth(item)).abs() <= 1, "{item}");
            assert_eq!(term(&late.ranking(CAPITAL, item).score, TermName::LastTurn), Some(last.into()));
            assert_eq!(end.worth(item), 0);
        }
        assert_eq!(early.worth("farm"), end.worth("farm"));
    }
}

#[test]
fn everyone_opens_with_a_scout_however_inviting_the_land() {
    let board = "
        . . . . .  .  . . .
        . . . f f  f  . . .
        . . . f 1p f  . . W
        . . . f f  1s . . .
        . . . . .  .  . . .";
    for personality in PERSONALITIES {
        for (seed, tier) in (0..12).zip(["easy", "normal", "hard"].into_iter().cycle()) {
            let scene = Scene::new(board).plays_with_dice(personality, tier).seed(seed);
            scene.check(&["found 4,2", "queue 4,2 scout BUILD"]);
        }
    }
}

#[test]
fn a_lost_scout_is_replaced_once_and_none_is_built_while_one_is_out() {
    for personality in PERSONALITIES {
        assert_eq!(realm(personality, &[NO_SCOUT]).turn(20).plan().count("queue * scout"), 1);
        realm(personality, &[]).weight("items.scout", 5000).check(&["!queue * scout"]);
    }
}

#[test]
fn nobody_wants_a_scout_once_a_rival_city_is_known() {
    for personality in PERSONALITIES {
        realm(personality, &[NO_SCOUT, RIVAL_KNOWN]).check(&["queue 1,1", "!queue * scout"]);
    }
}

#[test]
fn the_expansionist_turns_to_siege_with_its_quota_full_and_a_rival_city_known() {
    realm("expansionist", &[RIVAL_KNOWN]).turn(30).check(&["queue * siege BUILD"]);
    realm("expansionist", &[]).turn(30).check(&["!queue * siege"]);
    let growing = realm("expansionist", &[RIVAL_KNOWN, ROOM_FOR_A_CITY]).turn(30).plan();
    assert_ne!(growing.best_of(&["spearman", "archer", "raider", "siege"]), "siege");
}

#[test]
fn only_the_expansionist_raises_a_monument_and_only_when_it_is_ready_for_conquest() {
    let raises = |personality, changes| {
        wanting(realm(personality, changes), &[("monument", 100)]).plan().has("queue * monument")
    };
    assert!(realm("expansionist", &[RIVAL_KNOWN]).plan().worth("monument") > 0);
    assert_eq!(PERSONALITIES.map(|personality| raises(personality, &[RIVAL_KNOWN])), [true, false, false]);
    assert!(!raises("expansionist", &[]));
    assert!(!raises("expansionist", &[RIVAL_KNOWN, ROOM_FOR_A_CITY]));
}

#[test]
fn the_opportunist_ranks_the_monument_below_all_that_it_would_build() {
    let planned = realm("opportunist", &[RIVAL_KNOWN]).plan();
    let monument = planned.ranking(CAPITAL, "monument");
    let others = planned.decision(Topic::Build, CAPITAL).candidates.iter().filter(|it| *it != monument);
    let least = others.filter(|it| it.excluded.is_none()).map(|it| it.score.total()).min().unwrap();
    assert!(monument.score.total() < least);
}

#[test]
fn only_the_opportunist_builds_a_market() {
    assert!(realm("opportunist", &[]).plan().worth("market") > 0);
    let builds =
        |personality| wanting(realm(personality, &[]), &[("market", 100)]).plan().has("queue * market");
    assert_eq!(PERSONALITIES.map(builds), [false, false, true]);
}

#[test]
fn nothing_is_queued_without_its_strategic_resource() {
    for (item, lack) in [("raider", NO_HORSES), ("siege", NO_IRON)] {
        let keen = |changes: &[Change]| realm("opportunist", changes).weight(&format!("items.{item}"), 5000);
        keen(&[RIVAL_KNOWN]).check(&[&format!("queue 1,1 {item}")]);
        let without = keen(&[RIVAL_KNOWN, lack]).check(&["queue 1,1", &format!("!queue * {item}")]);
        assert_eq!(without.barred(item), Some(Obstacle::Rules(Rejection::NeedsNode)));
    }
}

#[test]
fn a_missing_resource_adds_to_the_value_of_its_node() {
    for personality in PERSONALITIES {
        let [lacking, having] = [NO_HORSES, ((0, 0), "H")].map(|horses| {
            let scene = realm(personality, &[ROOM_FOR_A_CITY, horses, ((10, 2), "1p"), ((11, 2), "H")]);
            let planned = scene.plan();
            let mut sites = planned.decision(Topic::Site, (10, 2)).candidates.iter();
            sites.find(|site| site.choice == Choice::Tile(scene.tile((10, 2)))).unwrap().score.clone()
        });
        let weight = realm(personality, &[]).shipped_weight("missing_resource_worth");
        assert!(weight > 0 && term(&lacking, TermName::Nodes).is_some());
        assert_eq!(lacking.total() - having.total(), i64::from(weight));
    }
}

#[test]
fn a_missing_resource_makes_a_pioneer_worth_more_unless_one_is_out_or_the_quota_is_full() {
    let pioneer = |changes: &[Change]| realm("opportunist", changes).turn(30).plan().worth("pioneer");
    assert!(pioneer(&[ROOM_FOR_A_CITY, NO_IRON]) > pioneer(&[ROOM_FOR_A_CITY]));
    assert_eq!(pioneer(&[NO_IRON]), 0);
    let one_out = [ROOM_FOR_A_CITY, ((4, 4), "."), ((0, 2), "1p"), NO_IRON];
    assert!(pioneer(&one_out) > 0);
    assert_eq!(pioneer(&one_out), pioneer(&one_out[..3]));
}

#[test]
fn a_capped_city_wants_a_farm_and_at_full_quota_an_almshouse() {
    for personality in PERSONALITIES {
        let (full, growing) = (realm(personality, &[]), realm(personality, &[ROOM_FOR_A_CITY]));
        let nearly = |scene: &Scene| capped(scene.clone()).city(CAPITAL, |city| city.population -= 1);
        let gain =
            |scene: &Scene, item| capped(scene.clone()).plan().worth(item) - nearly(scene).plan().worth(item);
        assert!(gain(&growing, "farm") > 0 && gain(&full, "farm") > 0 && gain(&full, "almshouse") > 0);
        assert_eq!(gain(&growing, "almshouse"), 0);
    }
}

#[test]
fn research_that_lifts_the_cap_leads_in_a_capped_city_at_full_quota() {
    for personality in PERSONALITIES {
        let leads = |scene: Scene| {
            let planned = scene.pool(500).researched(&["palisades", "drill", "homesteads"]).plan();
            planned.research_ranked()[..3]
                .iter()
                .all(|node| ["healing", "cavalry", "land_title"].contains(node))
        };
        assert!(leads(capped(realm(personality, &[]))), "{personality}");
        assert!(!leads(realm(personality, &[])), "{personality}");
        assert!(!leads(capped(realm(personality, &[ROOM_FOR_A_CITY]))), "{personality}");
    }
}

#[test]
fn imar_and_iskan_buildings_wait_for_a_full_quota_except_the_divan() {
    for personality in PERSONALITIES {
        let plan = |changes| realm(personality, changes).researched(&ISKAN_RESEARCH).plan();
        let (growing, full) = (plan(&[ROOM_FOR_A_CITY]), plan(&[]));
        for item in IMAR.iter().chain(&ISKAN) {
            assert!(growing.worth(item) == 0 && full.worth(item) > 0, "{personality}, {item}");
        }
        assert!(growing.worth("divan") > 0);
        assert!(IMAR[1..].iter().all(|item| full.worth(item) < full.worth("bedesten")), "{personality}");
    }
}

#[test]
fn with_an_enemy_near_the_watchtower_is_the_only_imar_or_iskan_building() {
    for personality in PERSONALITIES {
        let planned = realm(personality, &[ENEMY_NEAR]).researched(&ISKAN_RESEARCH).plan();
        for &item in IMAR.iter().chain(&ISKAN).chain(&["divan"]) {
            assert_eq!(planned.worth(item) > 0, item == "watchtower", "{personality}, {item}");
        }
    }
}

#[test]
fn a_seat_taken_over_from_a_human_finishes_the_queues_and_plays_on() {
    for personality in PERSONALITIES {
        let mut scene = realm(personality, &[RIVAL_KNOWN, ((3, 2), "1s"), ((8, 3), "1a"), ((9, 5), "1r")])
            .turn(50)
            .pool(60)
            .holdings(|holdings| holdings.idle_default_off = true)
            .queue(CAPITAL, &["monument", "market"])
            .city(CAPITAL, |city| city.progress = 40)
            .queue((4, 1), &["drill", "archer"])
            .city((4, 1), |city| city.progress = 20);
        let first = scene.play_round();
        first.check(&["!queue 1,1", "!queue 4,1", "set_idle_default", "end TURN_DONE"]);
        assert_eq!((first.plan.memory_status, first.count("queue")), (MemoryStatus::Absent, 4));
        assert!(first.explanation().tasks.iter().all(|unit| unit.task != Task::Idle));
        let later = scene.play_rounds(4);
        assert!(later.iter().all(|planned| planned.plan.memory_status == MemoryStatus::Used));
        let Item::Building(monument) = scene.item("monument") else { unreachable!() };
        assert!(scene.view().city_at(scene.tile(CAPITAL)).unwrap().buildings.contains(&monument));
    }
}
