use rakip_proto::v1::{self, PlanTurnResponse};
use serde_json::Value;

use crate::harness::{Folder, Server, assert_has};
use crate::mock::Mock;

fn results(folder: &Folder, line: &str) -> Value {
    folder.json(&format!("arena {line} --length short --json"))["results"].take()
}

fn duel(folder: &Folder, line: &str) -> Value {
    results(folder, line)["duels"][0].take()
}

#[test]
fn a_round_robin_is_the_same_on_any_number_of_threads() {
    let (folder, line) = (Folder::new(), "hard easy passive --matches 5");
    let found = results(&folder, &format!("{line} --threads 1"));
    assert_eq!(found, results(&folder, &format!("{line} --threads 5")));
    assert_ne!(found["duels"], results(&folder, &format!("{line} --seed 9"))["duels"]);

    assert_eq!(found["duels"].as_array().unwrap().len(), 3);
    let [hard, easy, passive] = [0, 1, 2].map(|place| &found["entrants"][place]);
    assert!(hard["elo"].as_f64() > easy["elo"].as_f64() && easy["elo"].as_f64() > passive["elo"].as_f64());
    assert_eq!([&passive["matches"], &passive["wins"], &passive["forfeits"]], [12, 0, 0]);
    assert!(passive["play"]["cities"].as_f64() <= Some(1.0) && hard["play"]["cities"].as_f64() > Some(1.0));
    assert!(found["duels"][1]["mean_score_gap"].as_f64() > Some(0.0));
    for side in found["duels"][0]["sides"].as_array().unwrap() {
        let played: Vec<_> =
            side["personalities"].as_array().unwrap().iter().map(|one| &one["matches"]).collect();
        assert_eq!(played, [2, 2, 2]);
    }
}

#[test]
fn equal_entrants_split_every_pair_and_passive_ones_resolve_nothing() {
    let folder = Folder::new();
    let found = duel(&folder, "hard HARD --same-personality --matches 12");
    assert_eq!([&found["sides"][0]["win_rate"]["mean"], &found["mean_score_gap"]], [0.5, 0.0]);
    assert!(found["mean_absolute_score_gap"].as_f64() > Some(0.0));

    let report = folder.json("arena passive passive --matches 2 --length conquest --json");
    let found = &report["results"]["duels"][0];
    assert_eq!([&found["unresolved"], &found["sides"][0]["points"]["mean"]], [1.0, 0.5]);
    assert_eq!([&found["sides"][0]["wins"], &found["sides"][1]["wins"]], [0, 0]);
    assert!(report["timing"][1]["cpu_ms_per_turn"].is_number());
}

#[test]
fn a_sequential_test_stops_at_a_batch_with_its_verdict() {
    let (folder, spoiled) = (Folder::new(), "hard,name=idle,skip_chance=100,items.pioneer=0");
    let line = format!("hard {spoiled} --sprt --elo1 60");
    let found = duel(&folder, &format!("{line} --threads 3"));
    assert_eq!(found, duel(&folder, &format!("{line} --threads 1")));
    assert_eq!(found["sprt"]["verdict"], "helps");
    assert_eq!(found["sides"][0]["matches"], 36);
    let words = folder.words(&format!("arena {spoiled} hard --sprt --elo1 60 --length short"));
    assert_has(&words, &["== idle against hard", "idle does not help", "as defensive", "start bonus off"]);
}

#[test]
fn a_change_plays_the_same_from_a_file_an_option_or_a_service() {
    let folder = Folder::new();
    folder.write("other.toml", rakip_planner::STANDARD.replace("damage_worth = 100", "damage_worth = 5"));
    folder.write_ruleset("standard");
    folder.write("standard/opponents.toml", folder.read("other.toml"));
    let server = Server::start(folder.command("serve --rules standard"));
    let of = |entrant: &str| duel(&folder, &format!("{entrant},name=it normal --matches 6"));

    let changed = of("hard,damage_worth=5");
    assert_ne!(changed, of("hard"));
    assert_eq!(changed, of("hard,opponents=other.toml"));
    assert_eq!(changed, of(&server.url()));
    let undone = format!("defensive:easy@{},damage_worth=100,horizon=2", server.address);
    assert_eq!(of(&undone), of("defensive:easy,horizon=2"));
    assert_ne!(changed, duel(&folder, "hard,damage_worth=5,name=it normal --matches 6 --start-bonus"));
}

#[test]
fn a_rejected_command_forfeits_the_match() {
    let mock = Mock::start(|_| {
        let kind = v1::command::Kind::Fortify(v1::Fortify { unit: Some(999) });
        let commands = vec![v1::Command { kind: Some(kind), ..Default::default() }];
        Some(Ok(PlanTurnResponse { commands, ..Default::default() }))
    });
    let found = duel(&Folder::new(), &format!("passive http://{},name=bot --matches 12", mock.address));
    assert_eq!([&found["sides"][0]["wins"], &found["sides"][1]["forfeits"]], [12, 12]);
    assert_eq!(found["forfeits"][0]["entrant"], "bot");
    assert_has(found["forfeits"][0]["cause"].as_str().unwrap(), &["turn 1, seat", "command"]);
    assert!(found["mean_turns"].is_null());
}

#[test]
fn bad_entrants_and_flags_are_named() {
    let folder = Folder::new();
    for (line, cause) in [
        ("hard", "2 values"),
        ("hard rusherr", "did you mean \"rusher\""),
        ("hard timid:easy", "unknown personality"),
        ("hard easy,horizon=3", "horizon: 3 is outside 1 to 2"),
        ("hard easy,kill_wort=3", "did you mean \"kill_worth\""),
        ("hard easy,kill_worth=much", "not a whole number"),
        ("hard random,horizon=2", "only a profile"),
        ("hard easy,opponents=none.toml", "none.toml"),
        ("hard easy --matches 0", "matches: 0 is outside"),
        ("hard easy --size 1x1", "width"),
        ("hard easy --sprt --elo1 -5", "greater than elo0"),
        ("defensive:hard opportunist:hard --same-personality", "share no personality"),
    ] {
        folder.refuses(&format!("arena {line}"), &[cause]);
    }
}
