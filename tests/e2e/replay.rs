use std::process::Stdio;

use prost::Message;
use rakip_proto::v1;

use crate::harness::{Folder, SHORT_MATCH, assert_has, succeeded};

fn recorded() -> (Folder, v1::Record) {
    let folder = Folder::new();
    folder.words(&format!("{SHORT_MATCH} --record match.rakip"));
    let record = v1::Record::decode(folder.read("match.rakip").as_slice()).unwrap();
    (folder, record)
}

#[test]
fn a_record_in_either_form_replays_to_the_result_of_its_match() {
    let folder = Folder::new();
    folder.write_ruleset("mine");
    for file in ["match.rakip", "match.json"] {
        let played =
            folder.json(&format!("{SHORT_MATCH} --rules mine --ruleset mine --record {file} --json"));
        let replayed = folder.json(&format!("replay {file} --json"));
        assert_eq!((&replayed["verified"], &replayed["calls"]), (&true.into(), &80.into()));
        for (key, value) in played.as_object().unwrap() {
            assert_eq!(&replayed[key], value, "{key}");
        }
    }
    assert!(folder.read("match.json").starts_with(b"{"));
    assert_has(&folder.words("replay match.rakip"), &["Verified: each of the 80 calls", "Ruleset mine"]);
}

#[test]
fn a_rebuilt_request_gives_the_recorded_commands() {
    let (folder, record) = recorded();
    for (turn, seat) in [(1, 1), (17, 2), (31, 1), (40, 2)] {
        let line = format!("replay match.rakip --request {turn}:{seat}");
        let mut replay = folder.command(&line).stdout(Stdio::piped()).spawn().unwrap();
        let planned = folder.command("plan - --json").stdin(replay.stdout.take().unwrap()).output().unwrap();
        assert!(replay.wait().unwrap().success());
        let mut response: v1::PlanTurnResponse = rakip_wire::from_json(&succeeded(planned)).unwrap();
        response.commands.iter_mut().for_each(|command| command.expected = None);
        assert_eq!(response.commands, record.calls[(turn - 1) * 2 + seat - 1].commands, "{line}");
        assert_eq!(response.memory_status() == v1::MemoryStatus::Used, turn > 1, "{line}");
    }
    folder.refuses("replay match.rakip --request 41:1", &["turn 41", "ends on turn 40"]);
    folder.refuses("replay match.rakip --request 3:5", &["seat 5"]);
    folder.refuses("replay match.rakip --request 31", &["--request", "as in 31:2"]);
}

#[test]
fn a_released_record_of_a_shipped_ruleset_needs_no_folder() {
    let folder = Folder::new();
    folder.write("old.rakip", include_bytes!("../fixtures/0.1.0/standard/record.rakip"));
    let notes = String::from_utf8(folder.command("replay old.rakip --request 10:1").output().unwrap().stderr)
        .unwrap();
    assert_has(&notes, &["opponents.toml is not this release's"]);
    assert!(!notes.contains("--rules"), "{notes}");
}

#[test]
fn a_damaged_record_is_refused_with_the_place_of_the_damage() {
    let (folder, record) = recorded();
    let refuses = |damage: fn(&mut v1::Record), causes: &[&str]| {
        let mut damaged = record.clone();
        damage(&mut damaged);
        folder.write("damaged", damaged.encode_to_vec());
        folder.refuses("replay damaged", causes);
    };
    refuses(|record| record.calls[20].state_hash = "0".repeat(16), &["calls[20].state_hash", "turn 11"]);
    refuses(|record| drop(record.calls.remove(20)), &["calls[20]", "is damaged"]);
    refuses(|record| drop(record.calls[0].commands.remove(0)), &["calls[0]", "is damaged"]);
    refuses(|record| record.state[40] ^= 1, &["state", "checksum"]);
    refuses(|record| record.format += 1, &["too new"]);

    let bytes = folder.read("match.rakip");
    folder.write("cut", &bytes[..bytes.len() - 3]);
    folder.refuses("replay cut", &["cut: ", "cut short"]);
    folder.write("empty", "");
    folder.refuses("replay empty", &["empty: it is empty"]);
    folder.refuses("replay missing", &["missing: "]);
}

#[test]
fn a_record_of_an_unfinished_match_says_so() {
    let (folder, mut record) = recorded();
    record.calls.truncate(20);
    folder.write("part", record.encode_to_vec());
    assert_has(&folder.words("replay part"), &["The match is not over: it stands at turn 11."]);
    let replayed = folder.json("replay part --json");
    assert!(replayed["winner"].is_null() && replayed["ending"].is_null(), "{replayed}");
}

#[test]
fn text_in_a_record_cannot_steer_the_terminal() {
    let (folder, mut record) = recorded();
    let name = "a\u{1b}[2J\u{9b}\nb";
    record.roster[0].personality = name.into();
    folder.write("odd", record.encode_to_vec());
    assert_has(&folder.words("replay odd"), &[r"a\u001b[2J\u009b\u000ab"]);
    assert!(!folder.words("replay odd --json").contains(['\u{1b}', '\u{9b}']));
    assert_eq!(folder.json("replay odd --json")["seats"][0]["personality"], name);
}
