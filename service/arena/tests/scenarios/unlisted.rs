//! Items that `opponents.toml` does not mention, and rulesets that have no such file.

use rakip_engine::rules;
use rakip_planner::{Game, Obstacle, STANDARD, TermName};

use crate::realm::PERSONALITIES;
use crate::scene::{At, Scene, term};

pub const TIERS: [&str; 5] = ["easy", "normal", "hard", "master", "adaptive"];
const CITY: At = (1, 1);

/// One city under threat, so that it must build a defender.
const BESIEGED: &str = "
    . .  .  2s . . . . .
    . 1C 2s 2s . . . 2C .
    . .  2s .  . . . . .";
const CALM: &str = "
    . .  . . . . . . .  .
    . 1C . . . . . . 2C .
    . .  . . . . . . .  .";

/// Standard's spearman has attack 10 and defence 12.
fn with_pikeman(attack: i32, defence: i32, opponents: Option<&str>) -> Game {
    let pikeman = format!(
        "[[units]]\nname = 'pikeman'\nrole = 'melee'\ncost = 22\nhealth = 100\nattack = {attack}\ndefence = {defence}\nmoves = 2\nsight = 2"
    );
    Game::parse(&format!("{}\n{pikeman}", rules::STANDARD), opponents).unwrap()
}

fn for_everybody(game: &Game, board: &str, check: impl Fn(Scene)) {
    for personality in PERSONALITIES {
        TIERS.iter().for_each(|tier| check(Scene::under(game.clone(), board).plays(personality, tier)));
    }
}

#[test]
fn a_strictly_better_soldier_is_built_and_a_strictly_worse_one_is_not() {
    for opponents in [Some(STANDARD), None] {
        for_everybody(&with_pikeman(11, 13, opponents), BESIEGED, |scene| {
            let planned =
                scene.weight("items.archer", 0).weight("items.walls", 0).check(&["queue 1,1 pikeman"]);
            assert_eq!(planned.ranking(CITY, "spearman").excluded, Some(Obstacle::Outclassed));
        });
        for_everybody(&with_pikeman(10, 11, opponents), BESIEGED, |scene| {
            assert_eq!(scene.plan().ranking(CITY, "pikeman").excluded, Some(Obstacle::Outclassed));
        });
    }
}

#[test]
fn an_unlisted_soldier_is_valued_in_line_with_the_listed_one_that_it_beats() {
    let scene = Scene::under(with_pikeman(11, 13, Some(STANDARD)), CALM).weight("items.spearman", 777);
    let planned = scene.plan();
    let score = &planned.ranking(CITY, "pikeman").score;
    assert_eq!(term(score, TermName::RoleWeight), Some(777));
    assert!(term(score, TermName::Merit) > Some(100));
}

#[test]
fn without_a_file_a_familiar_name_changes_no_score() {
    let scores = |rules: &str| {
        let planned = Scene::under(Game::parse(rules, None).unwrap(), CALM).plan();
        let ranked = planned.decision(rakip_planner::Topic::Build, CITY).candidates.iter();
        ranked.map(|it| (it.choice, it.score.total(), it.excluded)).collect::<Vec<_>>()
    };
    let renamed = ["pioneer", "monument", "workshop", "archer", "harp"]
        .iter()
        .fold(rules::STANDARD.to_owned(), |text, name| {
            text.replace(&format!("\"{name}\""), &format!("\"x{name}\""))
        });
    assert_eq!(scores(rules::STANDARD), scores(&renamed));
}

#[test]
fn research_waits_for_no_quota_that_the_rules_lack_and_is_valued_by_what_it_unlocks() {
    let worth = |rules: &str| {
        let planned = Scene::under(Game::parse(rules, None).unwrap(), CALM).plan();
        let pottery = planned.ranking(CITY, "pottery");
        assert_eq!(pottery.excluded, None);
        pottery.score.total()
    };
    assert!(worth(rules::CLASSIC) > worth(&rules::CLASSIC.replace("needs_research = \"pottery\"", "")));
}
