use rakip_planner::STANDARD;

use crate::harness::{Folder, assert_has};

const SMALL: &str = include_str!("../../engine/tests/engine/rules.toml");

#[test]
fn a_spoiled_weight_is_mended_within_the_budget_and_the_comments_stay() {
    let (folder, row) =
        (Folder::new(), |weight: &str| format!("pioneer = {{ weight = {weight} }} # spoiled"));
    let spoiled = STANDARD
        .replace(STANDARD.lines().filter(|line| line.starts_with("pioneer = ")).nth(1).unwrap(), &row("120"));
    folder.write_ruleset("mine");
    folder.write("mine/opponents.toml", &spoiled);
    let line = "tune expansionist --rules mine --only items.pioneer --budget 300 --length short";
    let report = folder.json(&format!("{line} --out mine/opponents.toml --json"));
    let fit = &report["personalities"][0];
    assert_eq!(fit["confirmation"]["confirmed"], true, "{report}");
    assert_eq!([&report["matches"], &fit["confirmation"]["first_seed"]], [300, 1_000_120]);

    let last = fit["trials"].as_array().unwrap().iter().rfind(|trial| trial["verdict"] == "helps").unwrap();
    assert!(last["to"].as_i64() > Some(120));
    assert_eq!(
        folder.read("mine/opponents.toml"),
        spoiled.replace(&row("120"), &row(&last["to"].to_string())).as_bytes()
    );
    assert_eq!(folder.read("mine/opponents.toml.old-1"), spoiled.as_bytes());
}

#[test]
fn a_ruleset_without_opponents_gets_a_file_that_loads_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("small/rules.toml", SMALL);
    let line = "tune defensive --rules small --ruleset small --budget 100";
    let words = folder.words(&format!("{line} --out one.toml --threads 1"));
    assert_has(&words, &["== defensive", "of 100 matches at hard"]);
    assert_eq!(words, folder.words(&format!("{line} --out three.toml --threads 3")));
    assert_eq!(folder.read("one.toml"), folder.read("three.toml"));
    assert_has(str::from_utf8(&folder.read("one.toml")).unwrap(), &["# What every personality starts from."]);
    let duel = |entrant: &str| {
        folder.json(&format!("arena {entrant},name=it easy --rules small --ruleset small --matches 4 --json"))
            ["results"]
            .take()
    };
    assert_eq!(duel("opportunist:hard,opponents=one.toml"), duel("opportunist:hard"));
}

#[test]
fn bad_flags_are_named_before_anything_is_written() {
    let folder = Folder::new();
    for (line, cause) in [
        ("timid --out o", "unknown personality"),
        ("--out o --budget 10", "budget: 10 is outside 300"),
        ("--out o --only kill_wort", "did you mean \"kill_worth\""),
        ("expansionist --out o --only items.market", "none is left"),
        ("--out none/o", "--out: cannot write none/o"),
    ] {
        folder.refuses(&format!("tune {line}"), &[cause]);
    }
    assert!(!folder.path("o").exists());
}
