use serde_json::{Value, json};

use crate::harness::{EXAMPLE, Folder, assert_has};

/// A folder whose `request.json` is the example after `change`.
fn example(change: impl FnOnce(&mut Value)) -> Folder {
    let (folder, mut request) = (Folder::new(), serde_json::from_str(EXAMPLE).unwrap());
    change(&mut request);
    folder.write("request.json", request.to_string());
    folder
}

#[test]
fn the_words_say_where_a_sliding_difficulty_stands() {
    let words = example(|request| request["difficulty"] = json!("adaptive")).words("plan request.json");
    assert_has(&words, &["(opportunist, adaptive)", "Stance:  Plays ", "for the gap"]);
}

#[test]
fn the_words_give_the_situation_every_reason_and_the_rankings() {
    let folder = example(|request| request["explain"] = json!("EXPLAIN_NONE"));
    let words = folder.words("plan request.json");
    assert_has(
        &words,
        &["Seat 1 (opportunist, hard), turn 24 of 65", "to 1 against seat 2, seat 3 under fog"],
    );
    assert_has(&words, &["Wake-up: off", "Target:  the city of seat 2 at (10, 2)", "No memory was sent."]);
    assert_has(
        &words,
        &["pioneer 5", "settles", "For city (3, 2): what a city builds", "/ cost", "Excluded because"],
    );

    let response = example(|_| {}).json("plan request.json --json");
    let commands = response["commands"].as_array().unwrap();
    assert!(commands.iter().any(|command| command["attack"].is_object()), "{commands:?}");
    assert!(commands.last().unwrap()["endTurn"].is_object());
    let reasons = response["explanation"]["reasons"].as_array().unwrap();
    assert_eq!(reasons.len(), commands.len());
    let unwrapped = words.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_has(
        &unwrapped,
        &reasons.iter().map(|reason| reason["sentence"].as_str().unwrap()).collect::<Vec<_>>(),
    );
}

#[test]
fn a_classic_plan_shows_the_works_the_upkeep_and_the_wonders() {
    let folder = example(|request| {
        request["view"] = json!({
            "ruleset": "classic", "seat": 1, "turn": 5,
            "terrain": ["........", "..hg....", "........"],
            "sight":   ["vvvvrrrr", "vvvvrrrr", "vvvvrrrr"],
            "roads":   ["........", ".====...", "........"],
            "improvements": [{"kind": "mine", "x": 2, "y": 1}, {"kind": "irrigation", "x": 4, "y": 1}],
            "pollution": [{"x": 3, "y": 1}], "wonders": ["colossus"], "holdings": {"gold": 9},
            "units": [{"id": 1, "kind": "warriors", "x": 0, "y": 0}], "cities": [{"x": 0, "y": 1}],
        });
    });
    let words = folder.words("plan request.json");
    assert_has(
        &words,
        &["#1  .=  hm= g%=(.i)(.)", "It has 9 gold. Its units cost ", "Wonders built: colossus."],
    );
}

#[test]
fn the_map_shows_the_offset_the_fog_and_the_pieces() {
    let folder = example(|request| {
        request["view"] = json!({
            "seat": 1, "turn": 5,
            "terrain": [".gf.???", "~.h.???", "....???"],
            "sight":   ["vvvr???", "vvvr???", "vvvr???"],
            "nodes": [{"kind": "wheat", "x": 1, "y": 0}],
            "ruins": [{"x": 0, "y": 2}],
            "cities": [{"x": 0, "y": 0, "capital": true}, {"x": 3, "y": 2, "owner": 2}],
            "units": [
                {"id": 1, "kind": "spearman", "x": 0, "y": 0},
                {"id": 2, "kind": "scout", "x": 1, "y": 1},
                {"kind": "archer", "x": 2, "y": 2, "owner": 2},
            ],
        });
    });
    let map = [
        "     0   1   2   3   4",
        "  0  @1+ g$  f  (.)  ?",
        "  1    ~   Sc1 h  (.)  ?",
        "  2  .*  .   Ar2(#2) ?",
    ];
    assert_has(&folder.words("plan request.json"), &[&map.join("\n"), "Sc scout, Pi pioneer, Sp spearman"]);
}

#[test]
fn damaged_memory_is_reported() {
    let folder = example(|request| request["memory"] = json!("AAECAwQFBgcICQoLDA0ODw=="));
    assert_has(&folder.words("plan request.json"), &["Memory:  The memory's bytes are damaged."]);
}

#[test]
fn a_file_saved_on_windows_gives_the_same_plan() {
    let folder = example(|_| {});
    folder.write("saved.json", format!("\u{feff}{}", EXAMPLE.replace('\n', "\r\n")));
    assert_eq!(folder.words("plan saved.json"), folder.words("plan request.json"));
    let wide = format!("\u{feff}{EXAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    folder.write("wide.json", wide);
    folder.refuses("plan wide.json", &["wide.json", "not text in UTF-8"]);
}

#[test]
fn a_bad_request_is_refused_with_its_file_and_field() {
    let refuses =
        |change: fn(&mut Value), causes: &[&str]| example(change).refuses("plan request.json", causes);
    refuses(|request| request["seed"] = Value::Null, &["request.json: seed", "missing"]);
    refuses(|request| request["view"]["units"][1]["x"] = json!(99), &["view.units[1]"]);
    refuses(|request| request["view"]["terrain"][2] = json!(".."), &["view.terrain[2]"]);
    refuses(|request| request["view"]["ruleset"] = json!("chess"), &["view.ruleset", "standard"]);
    refuses(|request| request["explain"] = json!(9), &["explain", "EXPLAIN_FULL"]);
    refuses(|request| request["a\u{1b}[2J\nb"] = json!(1), &[r"a\u001b[2J\u000ab"]);

    let folder = Folder::new();
    folder.write("cut.json", &EXAMPLE[..200]);
    folder.refuses("plan cut.json", &["cut.json", "line "]);
    folder.refuses("plan missing.json", &["missing.json"]);
    folder.refuses("plan -", &["standard input: it is empty"]);
    folder.refuses("plan", &["<FILE>"]);
}
