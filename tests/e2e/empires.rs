//! Teams, landforms, and turns of several calls, through each command.

use serde_json::{Value, json};

use crate::harness::{Folder, Server, assert_has};

const WAR: &str = "--ruleset empires --seed 2 --length short --landform one_mass --size 24x20 \
                   --seats opportunist:hard@1,opportunist:hard@2,mixed:easy@1";

#[test]
fn a_team_match_with_dice_is_the_same_through_a_service_and_each_call_can_be_planned_again() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    let watched = folder.words(&format!("match {WAR} --watch --record here.json"));
    let result = folder.json(&format!("match {WAR} --remote {} --record there.json --json", server.url()));
    assert!(folder.read("here.json") == folder.read("there.json"), "the records differ");
    assert_has(&watched, &["% to win", ") holds ", "Seats 1 and 3 are a team", " science", "is researching"]);
    assert!([json!([1, 3]), json!([2])].contains(&result["winners"]), "{result}");
    assert!(result["seats"][0]["yields"]["science"].is_number() && result["seats"][1]["team"].is_null());

    // Such as "Turn 31, seat 2 (opportunist, hard), call 2".
    let heading = watched.lines().find(|line| line.ends_with(", call 2")).unwrap();
    let numbers: Vec<&str> =
        heading.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let moment = format!("{}:{}", numbers[0], numbers[1]);
    folder.write("first.json", folder.words(&format!("replay here.json --request {moment}")));
    assert_eq!(folder.json("plan first.json --json")["askAgain"], true);
    assert_has(&folder.words("plan first.json"), &["asks to be called again", "It is researching"]);

    let second = folder.json(&format!("replay here.json --request {moment}:2"));
    assert_eq!(second["memory"], folder.json("plan first.json --json")["memory"]);
    folder.refuses(&format!("replay here.json --request {moment}:999"), &["no call 999"]);
    folder.refuses("replay here.json --request 1:1:0", &["31:2:3"]);
}

#[test]
fn a_load_test_sends_every_call_of_a_turn() {
    let folder = Folder::new();
    let server = Server::start(folder.command("serve"));
    folder.words(&format!("match {WAR} --record played"));
    let calls = folder.json("replay played --json")["calls"].as_u64().unwrap();
    assert!(calls > 3 * 50, "no turn took a second call");

    let line = format!("load --remote {} {WAR} --matches 1 --warm-up 0s --deadline 10m --json", server.url());
    assert_eq!(folder.json(&format!("{line} --calls 1"))["settings"]["requests"]["count"], calls);
    let whole = folder.json(&format!("{line} --whole-matches --concurrency 1 --calls {}", 1 + 3 * calls));
    assert_eq!([&whole["matches"]["finished"], &whole["methods"]["PlanTurn"]["count"]], [1, calls]);
}

#[test]
fn the_arena_and_tuning_take_a_landform_and_teams() {
    let folder = Folder::new();
    let line = "arena economist passive --ruleset empires --length short --matches 2 --team-size 2";
    let islands = folder.json(&format!("{line} --landform islands --json"))["results"].take();
    assert_eq!(
        [&islands["venue"]["landform"], &islands["venue"]["team_size"]],
        [&json!("islands"), &json!(2)]
    );
    assert_eq!([&islands["entrants"][0]["wins"], &islands["entrants"][1]["play"]["cities"]], [2.0, 2.0]);
    assert_has(&folder.words(line), &["continents, teams of 2"]);
    let plain = folder.json("arena passive passive --matches 2 --length short --json");
    assert_eq!(plain["results"]["venue"]["landform"], Value::Null);

    folder.refuses("tune --out tuned.toml --landform islands", &["landform", "needs a sea"]);
}

#[test]
fn bad_teams_and_landforms_are_refused_with_their_cause() {
    let folder = Folder::new();
    folder.refuses("match --seats mixed:hard@red,mixed:hard", &["--seats", "mixed:hard@1"]);
    folder.refuses("match --seats mixed:hard@1,mixed:hard@1", &["seats", "all on one team"]);
    folder.refuses("match --landform island", &["--landform", "did you mean \"islands\""]);
    folder.refuses("match --landform islands", &["landform", "needs a sea"]);
    folder.refuses("arena hard easy --team-size 9", &["--team-size"]);
    for (flags, cause) in [("", "needs --team-size"), (" --team-size 3", "2 members, and --team-size is 3")] {
        let output = folder.command(&format!("arena{flags}")).args(["hard", "hard + easy"]).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_has(&String::from_utf8(output.stderr).unwrap(), &[cause]);
    }
}
