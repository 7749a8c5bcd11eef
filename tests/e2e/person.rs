//! A seat that is played from standard input.

use std::fs::File;
use std::process::Output;

use serde_json::{Value, json};

use crate::harness::{Folder, assert_has, succeeded};

const ALLIED: &str = "match --seed 3 --length short --seats person@1,mixed:easy,expansionist:hard@1";
const END_TURN: &str = "{\"endTurn\": {}}\n";

fn typing(folder: &Folder, line: &str, input: impl AsRef<[u8]>) -> (Output, String) {
    folder.write("typed", input);
    let output = folder.command(line).stdin(File::open(folder.path("typed")).unwrap()).output().unwrap();
    let shown = String::from_utf8(output.stderr.clone()).unwrap();
    (output, shown)
}

#[test]
fn a_person_wins_with_a_computer_ally_and_the_record_verifies() {
    let folder = Folder::new();
    let input = format!("list 1\n{{\"found_city\": {{\"unit\": 1}}}}\r\n\nlook\n{}", END_TURN.repeat(40));
    let (output, shown) = typing(&folder, &format!("{ALLIED} --record mine --json"), input);
    let result: Value = serde_json::from_str(&succeeded(output)).unwrap();
    assert_eq!([&result["winners"], &result["seats"][0]["team"]], [&json!([1, 3]), &json!(1)]);
    assert_has(
        &shown,
        &["Seat 3 is its ally.", r#"{"foundCity":{"unit":"1"}}"#, "1 founds a city.", "Turn 40 of 40"],
    );
    assert!(!shown.contains("Refused"), "{shown}");

    assert_eq!(folder.json("replay mine --json")["state_hash"], result["state_hash"]);
    assert_has(&folder.words("inspect mine -o mine.html"), &["Wrote mine.html"]);
}

#[test]
fn a_bad_line_is_explained_and_changes_nothing() {
    let folder = Folder::new();
    let long = "x".repeat(3 << 20);
    let lines: [(&[u8], &str); 8] = [
        (b"attack", "neither a command in JSON"),
        (br#"{"fortify": {"unit": 99}}"#, "no unit with this id (NO_SUCH_UNIT)"),
        (br#"{"attack": {"unit": 1, "target": {"x": 999, "y": 0}}}"#, "target.x: 999 is off the map"),
        (br#"{"fly\u001b": {}}"#, "fly\\u001b"),
        (b"list 99", "no unit with that id"),
        (b"list 1,-4", "no city on that tile"),
        (b"\xff\xfe", "not text in UTF-8"),
        (long.as_bytes(), "longer than 1048576 bytes"),
    ];
    let resign = b"{\"resign\": {}}";
    let input: Vec<&[u8]> = lines.iter().map(|(line, _)| *line).chain([&resign[..]]).collect();
    let (output, shown) = typing(&folder, ALLIED, input.join(&b'\n'));
    assert_has(&shown, &lines.map(|(_, cause)| cause));
    assert_eq!(shown.matches("Refused: ").count(), lines.len());
    assert_eq!(succeeded(output), succeeded(typing(&folder, ALLIED, resign).0));
}

#[test]
fn the_end_of_the_input_fails_and_keeps_what_was_played() {
    let folder = Folder::new();
    let (output, shown) = typing(&folder, &format!("{ALLIED} --record part"), END_TURN.repeat(2));
    assert_eq!(output.status.code(), Some(1));
    assert_has(&shown, &["error: turn 3, seat 1: standard input ended"]);
    assert_eq!(folder.json("replay part --json")["calls"], 6);

    let (output, _) = typing(&folder, "arena person hard --matches 2", "");
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8(output.stdout).unwrap(), &["No verdict: the input of person ended."]);

    folder.refuses(&format!("{ALLIED} --watch"), &["--watch", "fog"]);
    folder.refuses("load --seats person,mixed:hard", &["--seats", "person"]);
}

#[test]
fn a_person_plays_both_matches_of_a_pair_on_a_team_in_the_arena() {
    let folder = Folder::new();
    folder.write("typed", "{\"resign\": {}}\n".repeat(2));
    let mut command = folder.command("arena --team-size 2 --matches 2 --length short --json");
    command.args(["person + hard", "passive"]).stdin(File::open(folder.path("typed")).unwrap());
    let output = command.output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), &["Seat 3 is its ally.", "Seat 4 is its ally."]);
    let report: Value = serde_json::from_str(&succeeded(output)).unwrap();
    let team = &report["results"]["entrants"][0];
    assert_eq!([&team["name"], &team["wins"]], [&json!("person + hard"), &json!(2)]);
}
