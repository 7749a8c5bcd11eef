//! Workers, worklists, garrisons, coinage and upkeep, under `classic`.

use rakip_engine::{Item, YieldId};
use rakip_planner::{Choice, Obstacle, Task, TermName, Topic};

use crate::scene::{At, Planned, Scene, term};
use crate::unlisted::TIERS;

const CITY: At = (2, 2);
const RIVAL: (At, &str) = ((14, 9), "2C");

/// Plains with the capital at [`CITY`], a distant rival, and `cells`.
fn land(cells: &[(At, &str)]) -> Scene {
    let mut rows = vec![vec!["."; 24]; 12];
    for &((x, y), cell) in [(CITY, "1C"), RIVAL].iter().chain(cells) {
        rows[y as usize][x as usize] = cell;
    }
    Scene::classic(&rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"))
}

fn at_every_tier(scene: Scene, check: impl Fn(Scene)) {
    TIERS.iter().for_each(|tier| check(scene.clone().plays("neutral", tier)));
}

/// Only these items, and coinage, have any weight.
fn wanting(scene: Scene, wanted: &[&str]) -> Scene {
    let rules = scene.game.rules.clone();
    let others = rules
        .items()
        .map(|item| rules.item_name(item))
        .filter(|name| !wanted.contains(name) && *name != "coinage");
    others.fold(scene, |scene, name| scene.weight(&format!("items.{name}"), 0))
}

fn built(scene: Scene, at: At, name: &str) -> Scene {
    let Item::Building(id) = scene.item(name) else { panic!("{name} is no building") };
    let mut scene = scene.city(at, |city| city.buildings.push(id));
    if scene.game.rules.buildings[id.index()].wonder {
        scene.parts.layout.wonders.push(id);
    }
    scene
}

fn purse(scene: Scene, gold: i32) -> Scene {
    scene.holdings(|holdings| holdings.stock[YieldId::GOLD] = gold)
}

fn guards(planned: &Planned) -> usize {
    planned.explanation().tasks.iter().filter(|it| it.task == Task::Guard).count()
}

#[test]
fn with_prices_a_small_city_builds_a_worker_for_the_jobs_that_wait() {
    let scene = purse(land(&[((2, 3), "1s")]), 500).city(CITY, |city| city.population = 3);
    let scene = wanting(scene, &["workers"]);
    scene.clone().knob("prices", 1).check(&["queue 2,2 workers"]);
    scene.knob("prices", 0).check(&["!queue 2,2 workers"]);
}

#[test]
fn workers_come_from_size_five_up_to_two_a_city_after_the_army_and_not_from_a_poor_city() {
    let soldier = ((2, 3), "1s");
    let case = |cells: &[(At, &str)], population, wanted| {
        at_every_tier(purse(land(cells), 500).city(CITY, |city| city.population = population), |scene| {
            let planned =
                wanting(scene, &["workers"]).knob("prices", 0).weight("estimate_tiles_per_city", 1000).plan();
            assert_eq!(planned.has("queue 2,2 workers"), wanted, "{cells:?} at size {population}");
        });
    };
    case(&[soldier], 5, true);
    case(&[soldier], 4, false);
    case(&[], 5, false);
    case(&[soldier, ((1, 1), "1w")], 5, true);
    case(&[soldier, ((1, 1), "1w"), ((3, 1), "1w")], 5, false);
    let mut meadow: Vec<(At, &str)> = (0..25).map(|index| ((index % 5, index / 5), "g")).collect();
    meadow.extend([(CITY, "g1C"), ((2, 3), "g1s")]);
    case(&meadow, 5, false);
}

#[test]
fn the_sea_around_a_city_picks_its_worklist_and_a_wonders_gift_is_skipped() {
    let coast = |sea: i64| {
        let cells: Vec<(At, &str)> = (0..sea).map(|y| ((1, (y + 2) % 5), "~")).collect();
        built(land(&cells).researched(&["pottery", "seafaring"]), CITY, "workshop")
    };
    let next = |scene: Scene, expected: &str| {
        at_every_tier(scene, |scene| {
            let planned = scene.plan();
            let ranked = planned.decision(Topic::Build, CITY).candidates.iter();
            let listed: Vec<Choice> = ranked
                .filter(|it| term(&it.score, TermName::Worklist).is_some())
                .map(|it| it.choice)
                .collect();
            assert_eq!(listed, [Choice::Item(scene.item(expected))]);
        });
    };
    next(coast(0), "granary");
    next(coast(4), "granary");
    next(built(coast(1), CITY, "granary"), "harbour");
    next(coast(5), "harbour");
    let supplied = built(coast(4), CITY, "pyramids");
    assert_eq!(supplied.plan().ranking(CITY, "granary").excluded, Some(Obstacle::Supplied));
    next(supplied, "harbour");
}

#[test]
fn a_garrison_doubles_for_each_condition_and_stays_home() {
    let army: Vec<(At, &str)> =
        (0..24).map(|index| ((4 + index % 8, 5 + index / 8), ["1s", "1r"][index as usize % 2])).collect();
    let kept = |scene: Scene, percent| {
        guards(&scene.weight("garrison_percent", percent).knob("reserve_percent", 25).plan())
    };
    at_every_tier(purse(land(&army), 500).turn(30), |scene| {
        assert_eq!(kept(scene.clone(), 0), 6, "the reserve alone");
        assert_eq!(kept(scene.clone(), 50), 6, "the reserve is the larger");
        assert_eq!(kept(scene.clone(), 100), 8, "a capital on its own border");
        assert_eq!(kept(built(scene, CITY, "pyramids"), 100), 16);
    });
}

#[test]
fn a_garrison_of_defenders_gets_an_attacker() {
    let scene = land(&[((2, 3), "1x"), ((3, 3), "1x"), ((1, 3), "1x"), ((1, 1), "1x")])
        .researched(&["bronze_working"]);
    at_every_tier(purse(scene, 500), |scene| {
        let planned = scene.weight("garrison_percent", 100).plan();
        let boosted = |name| term(&planned.ranking(CITY, name).score, TermName::Garrison).is_some();
        assert!(boosted("archers") && !boosted("phalanx"));
    });
}

#[test]
fn a_capital_that_would_need_thirty_two_is_moved() {
    let scene = land(&[((7, 2), "2C"), ((20, 8), "1C")]).researched(&["masonry"]);
    at_every_tier(scene, |scene| {
        scene.check(&["!queue * palace"]);
        let exposed = built(scene, CITY, "pyramids");
        exposed.check(&["queue 20,8 palace"]);
        exposed.weight("garrison_percent", 0).check(&["!queue * palace"]);
    });
}

#[test]
fn coinage_is_the_last_resort_and_is_left_for_anything_better() {
    at_every_tier(land(&[]), |scene| {
        wanting(scene.clone(), &[]).check(&["queue 2,2 coinage"]);
        let coining = scene.queue(CITY, &["coinage"]);
        wanting(coining.clone(), &[]).check(&["!queue"]);
        wanting(coining, &["workshop"]).check(&["queue 2,2 workshop"]);
    });
}

#[test]
fn with_no_gold_three_empty_queues_take_on_only_the_upkeep_that_income_covers() {
    // Three cities bring in 6 gold, and a warrior costs 1.
    for (soldiers, new) in [(6, 0), (5, 1), (4, 2)] {
        let mut cells = vec![((7, 2), "1C"), ((20, 2), "1C")];
        cells.extend((0..soldiers).map(|x| ((x, 4), "1s")));
        at_every_tier(land(&cells), |scene| {
            assert_eq!(wanting(scene.clone(), &["warriors"]).plan().count("queue * warriors"), new);
            assert_eq!(purse(wanting(scene, &["warriors"]), 100).plan().count("queue * warriors"), 3);
        });
    }
}

#[test]
fn a_seat_that_cannot_pay_its_army_coins() {
    let army: Vec<(At, &str)> = (0..4).map(|x| ((x, 4), "1s")).collect();
    at_every_tier(land(&army), |scene| drop(scene.check(&["queue 2,2 coinage"])));
}

#[test]
fn a_threatened_city_leaves_coinage_for_a_defender_whatever_its_upkeep() {
    let foes = [(3, 1), (3, 2), (3, 3), (2, 1)].map(|at| (at, "2r"));
    let scene = land(&[&foes[..], &[((20, 8), "1s"), ((21, 8), "1s")]].concat()).queue(CITY, &["coinage"]);
    at_every_tier(scene, |scene| {
        drop(wanting(scene, &["warriors"]).check(&["queue 2,2 warriors BUILD_DEFENCE"]))
    });
}
