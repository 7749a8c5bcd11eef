//! A difficulty that slides, under steering whose sums are easy to follow.

use rakip_engine::rules;
use rakip_planner::{Game, STANDARD, Setting, Stance};

use crate::scene::Scene;

const ENTRY: &str = r#"
[[sliding_tiers]]
name = "elastic"
counts_as = "hard"
floor = { build_chance = 0, expansion_chance = 0, attack_chance = 0, skip_chance = 100 }
steering = { start = 200, score_padding = 100, gap_gain = 10, drift_percent = 50, trend_turns = 2, turns_ahead = 4 }
"#;

fn load(entry: &str) -> Result<Game, String> {
    Game::parse(rules::STANDARD, Some(&format!("{STANDARD}{entry}"))).map_err(|fault| fault.to_string())
}

fn sliding(board: &str) -> Scene {
    Scene::under(load(ENTRY).unwrap(), board).plays_with_dice("opportunist", "Elastic")
}

fn duel(scores: [i32; 2]) -> Scene {
    sliding("1C . . . . . 2C").turn(20).scores(&scores)
}

fn stance(scene: &Scene) -> Stance {
    scene.plan().explanation().stance.clone().unwrap()
}

fn knob(knobs: &[Setting], name: &str) -> i32 {
    knobs.iter().find(|knob| knob.name == name).unwrap().value
}

#[test]
fn it_rises_when_behind_and_sinks_when_ahead_as_far_as_the_ladder_goes() {
    let scores = [[900, 0], [100, 80], [100, 100], [80, 100], [0, 900]];
    assert_eq!(scores.map(|scores| stance(&duel(scores)).place), [0, 95, 200, 305, 400]);
    assert_eq!(
        stance(&duel([80, 100])).to_string(),
        "Plays 5% of the way from hard to master, with 80 points to its rivals' 100: place 305 is 200 to start, \
         +100 for the gap, +0 for its trend and +5 for its history."
    );
    let floored = stance(&duel([900, 0])).to_string();
    assert!(floored.starts_with("Plays at its floor") && floored.ends_with("held at the end of the ladder."));
    assert_eq!(Scene::new("1C . 2C").plan().explanation().stance, None);
}

#[test]
fn every_knob_is_a_tiers_own_on_its_rung_and_in_proportion_between_two() {
    let knobs = |tier| Game::standard().unwrap().opponents.tier(tier).unwrap().knobs();
    assert_eq!(stance(&duel([100, 100])).knobs, knobs("normal"));
    assert_eq!(stance(&duel([0, 900])).knobs, knobs("master"));
    let between = stance(&duel([72, 100]));
    assert_eq!(between.place, 347);
    for ((slid, hard), master) in between.knobs.iter().zip(knobs("hard")).zip(knobs("master")) {
        let exact = f64::from(hard.value) + 0.47 * f64::from(master.value - hard.value);
        assert!((f64::from(slid.value) - exact).abs() <= 0.5, "{slid:?}");
    }
    let floor = stance(&duel([900, 0])).knobs;
    assert_eq!((knob(&floor, "build_chance"), knob(&floor, "reserve_percent")), (0, 50));
}

#[test]
fn an_override_wins_at_every_place() {
    for scores in [[900, 0], [100, 80], [0, 900]] {
        let (free, pinned) = (stance(&duel(scores)), stance(&duel(scores).knob("Build_Chance", 37)));
        for (free, pinned) in free.knobs.iter().zip(&pinned.knobs) {
            assert_eq!(pinned.value, if free.name == "build_chance" { 37 } else { free.value });
        }
    }
    let far_ahead = sliding("1C 1e . . . . 2C").scores(&[900, 0]);
    far_ahead.check(&["!queue"]);
    far_ahead.knob("build_chance", 100).check(&["queue"]);
}

#[test]
fn memory_adds_the_trend_and_the_history_once_a_turn() {
    let shifts = |scene: &Scene| {
        let stance = stance(scene);
        (stance.for_gap, stance.for_trend, stance.for_history)
    };
    let mut scene = duel([90, 100]).turn(21);
    assert_eq!(shifts(&scene), (50, 0, 2));
    scene.memory = duel([100, 100]).plan().plan.memory;
    for _ in 0..3 {
        assert_eq!(shifts(&scene), (50, 100, 2));
        scene.memory = scene.plan().plan.memory;
    }
    assert_eq!(shifts(&scene.turn(22)), (50, 50, 5));
}

#[test]
fn it_looks_no_further_ahead_than_the_last_turn() {
    let mut scene = duel([90, 100]).turn(64);
    scene.memory = duel([100, 100]).turn(63).plan().plan.memory;
    assert_eq!(stance(&scene).for_trend, 25);
}

#[test]
fn history_stops_at_the_end_of_the_ladder() {
    let mut scene = duel([900, 0]);
    for turn in 21..40 {
        scene.memory = scene.plan().plan.memory;
        scene = scene.turn(turn);
    }
    assert_eq!(stance(&scene).for_history, -200);
}

#[test]
fn among_several_it_follows_the_mean_of_the_living() {
    let mut scene = sliding("1C . . . 2C . . . 3C . . . 4C").scores(&[100, 40, 160, 10]);
    assert_eq!(stance(&scene).rival_score, 70);
    scene.parts.layout.cities.pop();
    scene.parts.layout.seats[3].out = true;
    assert_eq!((stance(&scene).rival_score, stance(&scene).place), (100, 200));
}

#[test]
fn late_in_a_conquest_it_holds_back_less_and_less() {
    let far_ahead = |turn| stance(&duel([900, 0]).length("conquest").turn(turn));
    assert_eq!([44, 108, 172, 300].map(|turn| far_ahead(turn).place), [0, 100, 200, 400]);
    assert!(far_ahead(108).to_string().ends_with("raised so that the conquest ends."));
    assert_eq!(stance(&duel([900, 0]).turn(65)).place, 0);
}

#[test]
fn at_the_floor_it_still_does_what_is_critical() {
    let floored = |scene: Scene, expected: &[&str]| {
        let planned = scene.scores(&[900, 0]).check(expected);
        assert_eq!(planned.explanation().stance.as_ref().unwrap().place, 0);
    };
    floored(sliding(". . 1p . . . . . . . . . 2p"), &["found 2,0 FOUND_CAPITAL", "queue 2,0 scout"]);
    let fallen = sliding("1C . . . 1s 2C . . 2C").turn(30).city((5, 0), |city| city.health = 0);
    floored(fallen, &["attack 4,0 5,0 CAPTURE"]);
    let raided = sliding("1s . . . 1C 2r 1s").unit((5, 0), |raider| raider.attack *= 4);
    let raided = raided.unit((5, 0), |raider| raider.health = 5).city((4, 0), |city| city.health = 20);
    floored(raided, &["attack 6,0 5,0", "queue 4,0 * BUILD_DEFENCE"]);
}

#[test]
fn a_file_without_one_loads_and_has_none() {
    let entry = STANDARD.split("\n\n").find(|block| block.contains("[[sliding_tiers]]")).unwrap();
    let game = Game::parse(rules::STANDARD, Some(&STANDARD.replace(entry, ""))).unwrap();
    assert!(game.opponents.sliding_tiers.is_empty() && game.opponents.tier("adaptive").is_err());
}

#[test]
fn a_faulty_entry_is_refused_by_its_field() {
    for (good, bad, words) in [
        ("\"elastic\"", "\"Easy\"", "sliding_tiers[1].name"),
        ("\"elastic\"", "\"adaptive\"", "sliding_tiers[1].name"),
        ("\"hard\"", "\"adaptive\"", "sliding_tiers[1].counts_as"),
        ("build_chance = 0", "build_chance = 79", "floor.build_chance: 79 is harder than \"easy\" (78)"),
        ("skip_chance = 100", "skip_chance = 24", "floor.skip_chance: 24 is harder"),
        ("skip_chance = 100", "skip_chance = 101", "floor.skip_chance"),
        ("skip_chance", "luck", "floor.luck"),
        ("start = 200", "start = 401", "steering.start"),
        ("score_padding = 100", "score_padding = 0", "steering.score_padding"),
        ("trend_turns = 2", "trend_turns = 0", "steering.trend_turns"),
        ("counts_as", "start_bonus = { food = 1 }\ncounts_as", "start_bonus"),
    ] {
        let refusal = load(&ENTRY.replace(good, bad)).unwrap_err();
        assert!(refusal.contains(words), "{refusal}");
    }
}
