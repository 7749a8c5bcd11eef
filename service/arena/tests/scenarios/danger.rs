use rakip_planner::{Choice, Obstacle, TermName, Topic};

use crate::scene::{Planned, Scene, term};

#[test]
fn the_danger_map_marks_what_visible_enemies_and_bandits_could_strike() {
    let marked = |cell: &str, truce_turns: u16| -> Vec<u16> {
        let board = format!("1C . . . . . . . {cell} . . . . . . 2C");
        let planned = Scene::new(&board).relation(2, |relation| relation.truce_turns = truce_turns).plan();
        planned.detail().danger.iter().map(|(tile, _)| tile.0).collect()
    };
    assert_eq!(marked("2s", 0), Vec::from_iter(5..=11));
    assert_eq!(marked("2a", 0), Vec::from_iter(4..=12));
    assert!(marked("Xb", 0).contains(&6));
    for (harmless, truce_turns) in [("2s:", 0), ("2e", 0), ("2s", 5)] {
        assert!(marked(harmless, truce_turns).is_empty(), "{harmless}");
    }
}

/// An archer on an islet covers tiles 3 to 5 of the only road, and every errand lies past them.
fn road(walker: &str) -> String {
    let (near, far) = if walker == "1s" { (".", "1C") } else { ("1C", "1Cs") };
    format!(
        "~      ~ ~        ~ 2a ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~     ~
         ~      ~ ~        ~ ~  ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~     ~
         {near} . {walker} . .  . . . . . . . . {far} . . ?"
    )
}

/// What the walker would pay for danger to step on tile 3 of the road.
fn toll(planned: &Planned) -> i32 {
    let mut steps = planned.decision(Topic::Move, (2, 2)).candidates.iter();
    let step = steps.find(|step| step.choice == Choice::Tile(planned.tile((3, 2)))).unwrap();
    -term(&step.score, TermName::Danger).unwrap_or(0)
}

#[test]
fn scouts_settlers_and_support_keep_off_a_tile_whose_damage_outweighs_the_step() {
    for walker in ["1e", "1p", "1m"] {
        let scene = Scene::campaign(&road(walker)).weight("step_worth", 100);
        scene.clone().weight("caution_percent", 0).check(&["move 2,2"]);
        scene.weight("caution_percent", 1000).check(&["!move 2,2"]);
    }
}

#[test]
fn the_defensive_pays_most_for_danger_and_the_opportunist_least() {
    for walker in ["1e", "1p", "1m"] {
        let tolls = ["opportunist", "expansionist", "defensive"]
            .map(|personality| toll(&Scene::new(&road(walker)).plays(personality, "hard").plan()));
        assert!(0 < tolls[0] && tolls[0] < tolls[1] && tolls[1] < tolls[2], "{walker}: {tolls:?}");
    }
}

#[test]
fn a_soldier_on_the_march_ignores_danger() {
    let scene = Scene::campaign(&road("1s")).knob("reserve_percent", 100).weight("caution_percent", 1000);
    assert_eq!(toll(&scene.check(&["move 2,2 4,2 GUARD"])), 0);
}

#[test]
fn no_city_is_founded_where_an_enemy_could_strike() {
    Scene::new(". . . 1p . . . 2s .").check(&["found 3,0"]);
    for board in [". . . 1p . . 2s . .", ". . . 1p . Xb . . ."] {
        let planned = Scene::new(board).check(&["!found 3,0"]);
        assert_eq!(planned.excluded(Topic::Site, (3, 0), (3, 0)), Some(Obstacle::Dangerous));
    }
}

#[test]
fn a_settler_gives_up_its_site_when_an_enemy_comes_near_it() {
    let mut scene = Scene::campaign("1C . 1p . ~ ~ ~ 2C");
    scene.exclusions.kinds.push(rakip_engine::CommandKind::FoundCity);
    let memory = scene.check(&["move 2,0 3,0 SEEK_SITE"]).plan.memory;
    for (islet, founds) in [("~", true), ("2a", false)] {
        let mut scene = Scene::campaign(&format!("1C . . 1p ~ {islet} ~ 2C")).turn(22);
        scene.memory = memory.clone();
        assert_eq!(scene.plan().has("found 3,0"), founds);
    }
}

#[test]
fn a_settler_takes_a_slightly_worse_site_to_keep_clear_of_a_camp() {
    // The sites on the left are the better by one node.
    let board = "
        . . . . W W . . . . . 1C . . . . . W . . . ~ 2C
        . . . . # . . . . . . 1p . . . . . . . . . ~ ~
        . . . . . . . . . . . .  . . . . . . . . . ~ ~";
    let drawn_by_nodes = |scene: Scene| scene.weight("node_worth", 200).weight("site_distance_cost", 10);
    for scene in Scene::at_every_tier(&board.replace('#', ".")) {
        assert!((3..=6).contains(&drawn_by_nodes(scene).plan().goal_of((11, 1)).0));
    }
    for scene in Scene::at_every_tier(&board.replace('#', "X")) {
        let mut scene = drawn_by_nodes(scene);
        assert!(scene.plan().goal_of((11, 1)).0 > 11);
        assert!(scene.play_rounds(10).iter().any(|planned| planned.has("found")));
    }
}

#[test]
fn a_healer_takes_the_longer_road_around_danger_that_is_still_turns_away() {
    let board = "
        ~  ~ ~ ~ ~ ~ # ~ ~ ~ ~
        ~  ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        1m . . . . . . . . . 1Cs
        .  ~ ~ ~ ~ ~ ~ ~ ~ ~ .
        .  . . . . . . . . . .";
    Scene::campaign(&board.replace('#', "~")).check(&["move 0,2 2,2 TEND"]);
    Scene::campaign(&board.replace('#', "2a")).check(&["move 0,2 1,4 TEND"]);
}
