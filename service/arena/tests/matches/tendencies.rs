//! A player can tell the personalities apart by watching. The `balance` example prints the same table for more matches.

use std::sync::LazyLock;

use rakip_planner::{Game, STANDARD};

use crate::habits::{self, Row};

const EXPANSIONIST: usize = 0;
const DEFENSIVE: usize = 1;
const OPPORTUNIST: usize = 2;

static TABLE: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let game = Game::standard().unwrap();
    habits::table(&game, &habits::play(&game, "hard", 0..72).unwrap())
});

#[track_caller]
fn row(title: &str) -> [f64; 3] {
    TABLE.iter().find(|row| row.0.starts_with(title)).unwrap().1
}

#[track_caller]
fn assert_most(who: usize, titles: &[&str]) {
    for (title, row) in titles.iter().map(|title| (title, row(title))) {
        assert!((0..3).all(|other| other == who || row[other] < row[who]), "{title}: {row:?}");
    }
}

#[track_caller]
fn assert_least(who: usize, titles: &[&str]) {
    for (title, row) in titles.iter().map(|title| (title, row(title))) {
        assert!((0..3).all(|other| other == who || row[other] > row[who]), "{title}: {row:?}");
    }
}

#[test]
fn the_expansionist_settles_first_arms_last_and_then_turns_to_siege() {
    assert_most(
        EXPANSIONIST,
        &["Cities on turn 20", "Resource nodes", "Siege among", "`monument`", "`vakif`"],
    );
    assert_least(EXPANSIONIST, &["Soldiers a city"]);
}

#[test]
fn the_defensive_builds_up_and_stays_home() {
    assert_most(
        DEFENSIVE,
        &["`walls`", "`spearman`", "Soldiers inside", "`fortify`", "`offer_truce`", "`serhat`"],
    );
    assert_least(DEFENSIVE, &["Cities on turn 20"]);
}

#[test]
fn the_opportunist_raids_and_takes_cities() {
    assert_most(
        OPPORTUNIST,
        &["`raider`", "`forlorn_hope`", "`market`", "`gaza`", "All five harp", "Rivals' cities"],
    );
}

#[test]
fn they_fight_different_wars() {
    let abroad = row("Attacks outside its land");
    assert!(2.0 * abroad[DEFENSIVE] <= abroad[OPPORTUNIST], "{abroad:?}");
    let cities = row("Cities on turn 20");
    assert!(cities[EXPANSIONIST] > cities[OPPORTUNIST] + 0.25, "{cities:?}");
    assert!(row("`spearman` queued")[DEFENSIVE] > row("`archer` queued")[DEFENSIVE]);
    assert!(row("With horses, `raider`")[OPPORTUNIST] > row("With horses, `archer`")[OPPORTUNIST]);
}

#[test]
fn opponents_fight_and_bargain_with_each_other() {
    assert!(row("Cities lost").iter().all(|&lost| lost > 0.0));
    assert!(row("`accept_truce`")[DEFENSIVE] > 0.0 && row("`accept_truce`")[OPPORTUNIST] > 0.0);
}

#[test]
fn nobody_does_what_it_never_does() {
    assert_eq!(row("Exceptions"), [0.0; 3]);
}

#[test]
fn exceptions_are_found_once_the_lists_are_lifted() {
    let lifted: Vec<&str> = STANDARD.lines().filter(|line| !line.starts_with("never = ")).collect();
    let game = Game::parse(rakip_engine::rules::STANDARD, Some(&lifted.join("\n"))).unwrap();
    let played = habits::play(&game, "hard", 0..6).unwrap();
    let found: Vec<&str> = played.iter().flatten().flat_map(|part| part.exceptions.clone()).collect();
    assert!(found.contains(&"fortified") && found.contains(&"queued a market"), "{found:?}");
}
