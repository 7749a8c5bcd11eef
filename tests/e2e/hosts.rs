//! Plans with a host's options in words, and tournaments that a host's program plays.

use std::process::Output;

use serde_json::{Value, json};

use crate::harness::{EXAMPLE, Folder, assert_has, succeeded};

/// Runs `line` with the shell command `host`.
fn with_host(folder: &Folder, line: &str, host: &str) -> Output {
    folder.command(line).args(["--host", host]).output().unwrap()
}

#[test]
fn a_plan_shows_each_option_and_why_it_was_or_was_not_chosen() {
    let mut request: Value = serde_json::from_str(EXAMPLE).unwrap();
    request["host"] = json!({"options": [
        {"id": 4, "label": "levy \u{1b}[2J", "outcomes": [{"gain": {"gold": 9}}]},
        {"id": 5, "label": "feast", "outcomes": [{"cost": {"gold": 9}, "worth": 1}]},
        {"id": 6, "label": "crusade", "outcomes": [{"worth": 99}], "blocked": {}},
    ]});
    let folder = Folder::new();
    folder.write("request.json", request.to_string());
    let words = folder.words("plan request.json");
    assert_has(
        &words,
        &[
            "(option 4)",
            "+9 gold",
            "yes, as command",
            "no: it is worth no more than it costs",
            "no: the host says",
        ],
    );
    assert!(!words.contains('\u{1b}'));
}

#[test]
fn a_host_is_told_of_each_seat_and_its_results_are_summed() {
    // It gives every match to the seat that Rakip plays.
    let host = r#"while read -r line; do echo "$line" >> asked; case $line in *'[{"bot"'*) w=2;; *) w=1;; esac;
        echo "{\"winner\": $w, \"turns\": 10, \"seats\": [{\"score\": 5, \"calls\": 30}, {\"calls\": 30}]}"; done"#;
    let folder = Folder::new();
    let line = "arena defensive:hard,kill_worth=7,horizon=1 rusher --matches 4 --seed 8 --threads 1 --json";
    let report: Value = serde_json::from_str(&succeeded(with_host(&folder, line, host))).unwrap();
    assert_eq!(report["results"]["duels"][0]["sides"][0]["wins"], 4);
    assert_eq!(
        (&report["timing"][0]["calls_per_turn"], &report["timing"][0]["wall_ms_per_turn"]),
        (&json!(3.0), &Value::Null)
    );
    let asked = String::from_utf8(folder.read("asked")).unwrap();
    let first: Value = serde_json::from_str(asked.lines().next().unwrap()).unwrap();
    let request = json!({
        "seed": 8, "personality": "defensive", "difficulty": "hard", "explain": "EXPLAIN_NONE",
        "weights": {"kill_worth": 7}, "knobs": {"horizon": 1},
    });
    assert_eq!(
        (&first["seats"][0]["request"], &first["seats"][1]),
        (&request, &json!({"bot": "rusher", "team": 2}))
    );
}

#[test]
fn a_host_may_play_one_match_and_exit_and_may_forfeit() {
    let host = r#"read -r line; echo '{"forfeit": {"seat": 1, "cause": "no such move"}}'"#;
    let words = succeeded(with_host(&Folder::new(), "arena hard easy --matches 4", host));
    assert_has(&words, &["hard forfeited seed 1, no such move", "easy forfeited seed 2"]);
}

#[test]
fn a_host_that_fails_gives_no_verdict() {
    for (host, cause) in [
        ("exit 3", "ended with no result"),
        ("echo Starting up", "\"Starting up\" is not a result"),
        (r#"echo '{"winer": 1}'"#, "unknown field `winer`"),
        (r#"echo '{"winner": 3}'"#, "winner: must be 1 to 2"),
        (r#"echo '{"error": "no such bot"}'"#, "no such bot"),
    ] {
        let output = with_host(&Folder::new(), "arena hard easy --matches 2", host);
        assert_eq!(output.status.code(), Some(1));
        assert_has(&String::from_utf8_lossy(&output.stdout), &["No verdict: the host's program failed."]);
        assert_has(&String::from_utf8_lossy(&output.stderr), &[cause]);
    }
}

#[test]
fn tuning_follows_what_wins_in_the_host() {
    // The seat with the greater `kill_worth` wins.
    let host = r#"python3 -c '
import json, sys
for line in sys.stdin:
    first, second = (seat["request"]["weights"].get("kill_worth", 136) for seat in json.loads(line)["seats"])
    print(json.dumps({"winner": 1 if first >= second else 2}), flush=True)'"#;
    let folder = Folder::new();
    succeeded(with_host(&folder, "tune defensive --only kill_worth --budget 400 --out tuned.toml", host));
    let tuned = String::from_utf8(folder.read("tuned.toml")).unwrap();
    let game = rakip_planner::Game::parse(rakip_engine::rules::STANDARD, Some(&tuned)).unwrap();
    let weights = game.opponents.profile("defensive", "hard").unwrap().weights();
    assert!(weights.iter().any(|weight| weight.name == "kill_worth" && weight.value > 136));
}
