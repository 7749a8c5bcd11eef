use prost::Message;
use rakip_engine::Seat;
use rakip_proto::v1;
use rakip_wire::{
    RECORD_FORMAT, Reason, apply_commands, describe_rules, read_record, rebuild_request, to_json, verify,
};
use serde_json::json;

use crate::matches::MATCHES;
use crate::support::{LIBRARY, assert_fault, assert_invalid, call, message, strip_match};

#[test]
fn a_record_replays_from_binary_and_from_json() {
    let played = &MATCHES[1];
    let saved_on_windows = format!("\u{feff}\r\n{}", to_json(&played.record).unwrap().replace('\n', "\r\n"));
    for bytes in [played.record.encode_to_vec(), saved_on_windows.into_bytes()] {
        let record = read_record(&bytes).unwrap();
        assert_eq!(record, played.record);
        assert_eq!(verify(&record).unwrap().to_parts(), played.worlds.last().unwrap().to_parts());
    }
}

#[test]
fn a_backend_writes_a_record_from_responses_and_appends_to_its_bytes() {
    let (described, start) = (describe_rules(&LIBRARY, &Default::default()).unwrap(), strip_match());
    let head = v1::Record {
        format: RECORD_FORMAT,
        engine_revision: described.engine_revision,
        rules_toml: described.rulesets[0].rules_toml.clone(),
        state: start.state.clone(),
        ..Default::default()
    };
    let (mut file, mut state) = (head.encode_to_vec(), start.state);
    for (seat, step) in [(1, 0), (2, 1)] {
        let request = call(&state, seat, step, json!([{"found_city": {"unit": 1}}, {"end_turn": {}}]));
        let response = apply_commands(&LIBRARY, &request).unwrap();
        let (commands, state_hash) = (request.commands, response.state_hash);
        let calls = vec![v1::Call { step: Some(step), seat, commands, state_hash, ..Default::default() }];
        file.extend(v1::Record { calls, ..Default::default() }.encode_to_vec());
        state = response.state;
    }
    let world = verify(&read_record(&file).unwrap()).unwrap();
    assert_eq!((world.status().turn, world.position().cities().len()), (2, 2));
}

#[test]
fn a_turns_request_is_rebuilt_with_its_options() {
    let played = &MATCHES[1];
    for request in played.requests.iter().step_by(9) {
        let view = request.view.as_ref().unwrap();
        assert_eq!(
            &rebuild_request(&played.record, view.turn as u16, Seat(view.seat as u8)).unwrap(),
            request
        );
    }
    assert_invalid(rebuild_request(&played.record, 3, Seat(2)), "", "no planned call of seat 2 on turn 3");
    assert_invalid(rebuild_request(&played.record, 99, Seat(1)), "", "it ends on turn");
}

#[test]
fn damage_is_named() {
    #[track_caller]
    fn check(spoil: impl Fn(&mut v1::Record), field: &str, cause: &str) {
        let mut record = MATCHES[1].record.clone();
        spoil(&mut record);
        assert_fault(verify(&record).map(drop), Reason::RecordDamaged, field, cause);
    }
    let stray: v1::Command = message(&json!({"fortify": {"unit": 999}}));
    check(|record| *record = v1::Record::default(), "format", "is missing");
    check(|record| record.rules_toml.clear(), "rules_toml", "is missing");
    check(|record| record.rules_toml.push('['), "rules_toml", "line");
    check(
        |record| record.rules_toml = record.rules_toml.replace("quota = 6", "quota = 7"),
        "rules_toml",
        "pinned",
    );

    check(|record| record.state[40] ^= 1, "state", "checksum");
    check(|record| drop(record.calls.remove(4)), "calls[4].step", "at step 4");
    check(|record| record.calls[0].seat = 2, "calls[0].seat", "out of turn");
    check(|record| record.calls[0].commands.clear(), "calls[0].state_hash", "the record says");
    check(|record| record.calls[5].state_hash.clear(), "calls[5].state_hash", "16 hexadecimal digits");
    check(|record| record.calls[3].commands.insert(0, stray.clone()), "calls[3].commands[0]", "no unit");
    let from_another_engine = |record: &mut v1::Record| {
        record.engine_revision = 99;
        record.calls[0].commands.clear();
    };
    check(from_another_engine, "calls[0].state_hash", "engine revision 99");
}

#[test]
fn a_file_that_is_no_record_is_told_from_one_that_is_too_new() {
    let bytes = MATCHES[1].record.encode_to_vec();
    assert_fault(read_record(&bytes[..bytes.len() - 1]), Reason::RecordDamaged, "", "cut short");
    assert_fault(
        read_record(br#"{"calls": [{"seat": "x"}]}"#),
        Reason::RecordDamaged,
        "calls[0].seat",
        "damaged",
    );
    assert_fault(read_record(br#"{"novelty": 1, "format": 2}"#), Reason::RecordTooNew, "format", "format 2");
    assert_fault(
        verify(&v1::Record { format: 2, ..Default::default() }),
        Reason::RecordTooNew,
        "format",
        "format 2",
    );
}

#[test]
fn a_record_whose_list_used_what_its_own_move_revealed_still_verifies() {
    // From 0.1.0: a pioneer walks, and founds a city whose surroundings it saw only on the way.
    let mut record = read_record(include_bytes!("revealing.json")).unwrap();
    record.rules_toml = include_str!("../../released/0.1.0/standard/rules.toml").into();
    assert_eq!(verify(&record).unwrap().position().cities().len(), 1);

    let commands = record.calls.remove(0).commands;
    let request = v1::ApplyCommandsRequest { commands, ..call(&record.state, 1, 0, json!([])) };
    let refused = apply_commands(&LIBRARY, &request).unwrap().rejection.unwrap();
    assert_eq!((refused.index(), refused.reason()), (2, v1::RejectionReason::NotVisible));
}
