//! What is built and worked goes by what it would do.

use rakip_engine::{CommandKind, Yields};
use rakip_planner::{Choice, Delegation, Game, Governor, Obstacle, Subject};

use crate::scene::{At, Scene, classic, standard};

const EARLY_RESEARCH: [&str; 9] = [
    "pottery",
    "bronze_working",
    "horseback_riding",
    "masonry",
    "seafaring",
    "currency",
    "mathematics",
    "construction",
    "feudalism",
];

/// Why the city at `at` would not build `item`, if anything.
fn obstacle(scene: &Scene, at: At, item: &str) -> Option<Obstacle> {
    let planned = scene.plan();
    let decisions =
        planned.detail().decisions.iter().filter(|made| made.subject == Subject::City(scene.tile(at)));
    decisions
        .flat_map(|made| &made.candidates)
        .find(|it| it.choice == Choice::Item(scene.item(item)))
        .unwrap()
        .excluded
}

#[test]
fn a_city_on_a_full_island_builds_no_settler() {
    let board = "
        ~ ~ ~   ~ ~ ~ ~ . . .    . . . . .  . . .
        ~ . .   . ~ ~ ~ . . .    . . . . .  . . .
        ~ . 1Cs . ~ ~ ~ . . .    . . . . .  . . .
        ~ . .   . ~ ~ ~ . . 1C*s . . . . 1e . . .
        ~ ~ ~   ~ ~ ~ ~ . . .    . . . . .  . . .
        ~ ~ ~   ~ ~ ~ ~ . . .    . . . . .  . . .
        ~ ~ ~   ~ ~ ~ ~ . . .    . . . . .  . . .";
    for scene in Scene::variants(&standard(), "expansionist", board) {
        assert_eq!(
            obstacle(&scene.turn(12).queue((9, 3), &["workshop"]), (2, 2), "pioneer"),
            Some(Obstacle::NoSite)
        );
    }
}

#[test]
fn no_settler_is_built_while_founding_is_excluded() {
    let board = "
        . . . .    . . . . .  . . .
        . . . .    . . . . .  . . .
        . . . .    . . . . .  . . .
        . . . 1C*s . . . . 1e . . .
        . . . .    . . . . .  . . .
        . . . .    . . . . .  . . .
        . . . .    . . . . .  . . .";
    for scene in Scene::variants(&standard(), "expansionist", board) {
        let scene = scene.turn(8).population((3, 3), 3);
        scene.check(&["queue * pioneer"]);
        scene.excluding(CommandKind::FoundCity).check(&["!queue * pioneer"]);
    }
}

#[test]
fn no_worker_is_built_with_nothing_to_improve() {
    let board = "
        ~ ~ ~ ~     ~     ~     ~ ~ ~
        ~ ~ ~ ~     ~     ~     ~ ~ ~
        ~ ~ ~ f=1e  g=i   f=    ~ ~ ~
        ~ ~ ~ g=i1w g1C*s f=1s  ~ ~ ~
        ~ ~ ~ f=1s  g=i   g=i1s ~ ~ ~
        ~ ~ ~ ~     ~     ~     ~ ~ ~
        ~ ~ ~ ~     ~     ~     ~ ~ ~";
    for scene in Scene::variants(&classic(), "defensive", board) {
        let scene = scene.gold(100).researched(&EARLY_RESEARCH).population((4, 3), 6);
        assert_eq!(obstacle(&scene, (4, 3), "workers"), Some(Obstacle::NoJobs));
    }
}

#[test]
fn a_wonder_goes_to_the_large_city() {
    let board = "
        ^ ^ ^    ^ ^   ^   ^     ^   ^ ^
        ^ g g    g f1e f   f     f   . ^
        ^ g g1Cs g f   .   f1w   f   f ^
        ^ g g    g f   f1s f1C*s f1s f ^
        ^ g g    g f   f   g1w   f   f ^
        ^ ^ ^    ^ ^   ^   ^     ^   ^ ^";
    for scene in Scene::variants(&classic(), "expansionist", board) {
        let scene = scene
            .gold(25)
            .researched(&EARLY_RESEARCH)
            .population((6, 3), 8)
            .buildings((2, 2), &["workshop", "granary"]);
        let scene = scene
            .buildings((6, 3), &["workshop", "granary", "marketplace", "barracks", "city_walls", "aqueduct"]);
        let scene = scene
            .turn(35)
            .weight("items.pyramids", 5000)
            .weight("workers_per_city", 0)
            .weight("military_percent", 0);
        assert_eq!(scene.queue_after_plan((6, 3)), ["pyramids"]);
        assert_eq!(
            obstacle(
                &scene.queue((6, 3), &["archers"]).city((6, 3), |city| city.ordered = true),
                (2, 2),
                "pyramids"
            ),
            Some(Obstacle::SlowerCity)
        );
    }
}

#[test]
fn of_tiles_that_tie_a_governor_takes_the_one_that_yields_more_besides() {
    let board = "
        ^ ^ ^ ^    ^ ^ ^
        ^ ^ ^ ^    ^ ^ ^
        ^ ^ ^ ^    ^ ^ ^
        ^ ^ ^ g1C* . . ^
        ^ ^ ^ .    . . ^
        ^ ^ ^ g    f f ^
        ^ ^ ^ ^    ^ ^ ^";
    for scene in Scene::placed(&classic(), board) {
        let (city, grassland) = (scene.tile((3, 3)), scene.tile((3, 5)));
        let scene = scene.researched(&["pottery"]).population((3, 3), 3).buildings((3, 3), &["granary"]);
        let mut scene = scene.city((3, 3), |city| city.assigned = vec![grassland]);
        let governors = vec![Governor::new(city, Some(Yields::new(0, 100, 0)), false)];
        scene.advise(&Delegation { governors, ..Delegation::default() }, &["assign_tiles"]);
        let view = scene.view();
        assert!(view.city_at(city).unwrap().assigned.iter().all(|&tile| view.tile_income(tile).total() >= 2));
    }
}

#[test]
fn research_that_opens_improvements_comes_before_research_that_opens_nothing() {
    let board = "
        ^ ^  ^  ^    ^  ^  ^
        ^ 1e .  .    .  .  ^
        ^ .  1w .    1s .  ^
        ^ .  .  1C*s 1s 1s ^
        ^ .  1w .    1s .  ^
        ^ .  .  .    .  .  ^
        ^ ^  ^  ^    ^  ^  ^";
    let rules = rakip_engine::rules::CLASSIC
        .replace("[[improvements]]", "[[improvements]]\nneeds_research = \"tools\"")
        + "\n[[research]]\nname = \"heraldry\"\ncost = 30\n[[research]]\nname = \"tools\"\ncost = 30\n";
    let game = Game::parse(&rules, Some(&classic().opponents.text)).unwrap();
    for scene in Scene::variants(&game, "defensive", board) {
        let scene = scene
            .weight("military_percent", 0)
            .length("long")
            .turn(60)
            .gold(100)
            .researched(&EARLY_RESEARCH)
            .population((3, 3), 5);
        assert_eq!(scene.queue_after_plan((3, 3)), ["tools"]);
    }
}
