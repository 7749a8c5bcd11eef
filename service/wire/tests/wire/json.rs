use rakip_proto::v1::PlanTurnRequest;
use rakip_wire::{Reason, from_json, to_json};

use crate::matches::requests;
use crate::support::assert_fault;

fn read(text: &str) -> Result<PlanTurnRequest, rakip_wire::Error> {
    from_json(text)
}

#[test]
fn every_spelling_of_the_mapping_is_read() {
    let clean = read(r#"{"work_budget": 1, "explain": "EXPLAIN_FULL"}"#).unwrap();
    assert_eq!(clean.work_budget, Some(1));
    for text in [
        r#"{"workBudget": "1", "explain": 3}"#,
        r#"{"workBudget": 1.0, "explain": 3, "seed": null, "view": null}"#,
        "\u{feff}{\r\n\"workBudget\": 1, \"explain\": 3}\r\n",
    ] {
        assert_eq!(read(text).unwrap(), clean, "{text}");
    }
}

#[test]
fn seeds_keep_all_their_bits() {
    for seed in [0, (1 << 53) + 1, u64::MAX] {
        let request = read(&format!(r#"{{"seed": {seed}}}"#)).unwrap();
        assert_eq!(request.seed, Some(seed));
        assert!(to_json(&request).unwrap().contains(&format!("\"{seed}\"")));
    }
}

#[test]
fn real_requests_survive_and_their_maps_are_written_in_order() {
    for request in requests().step_by(20) {
        assert_eq!(&read(&to_json(request).unwrap()).unwrap(), request);
    }
    let text = r#"{"view":{"holdings":{"research":{"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1}}}}"#;
    assert_eq!(to_json(&read(text).unwrap()).unwrap().replace([' ', '\n'], ""), text);
}

#[test]
fn an_error_names_the_field() {
    let check = |text, field, cause| assert_fault(read(text), Reason::Malformed, field, cause);
    check(r#"{"view": {"units": [{}, {"x": "left"}]}}"#, "view.units[1].x", "line 1");
    check(r#"{"view": {"units": [{"hp": 3}]}}"#, "view.units[0]", "hp");
    check(r#"{"view": {"turn": 4294967296}}"#, "view.turn", "out of range");
    check(r#"{"explain": "LOTS"}"#, "explain", "LOTS");
    check(r#"{"seed": -1}"#, "seed", "out of range");
    check("{\n\"seed\": 1,}", "", "line 2");
    check("{} {}", "", "trailing");
    check(r#"{"seed": 18446744073709551616}"#, "seed", "out of range");
    check(r#"{"view": {"units": [{"id": 9007199254740993.0}]}}"#, "view.units[0].id", "too many digits");
}
