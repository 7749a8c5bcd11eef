//! Options that make no sense.

use rakip_planner::Host;
use serde_json::json;

use super::*;
use crate::support::assert_invalid;

#[track_caller]
fn refuses(options: &[Value], field: &str, cause: &str) {
    assert_invalid(ask(&request(&[own(1, "spear", 3, 1)], options)), &format!("host.{field}"), cause);
}

#[test]
fn each_fault_names_its_field() {
    let sound = || of_seat(1, json!({}));
    refuses(&[sound(), of_seat(2, json!({})), sound()], "options[2].id", "also the id of options[0]");
    refuses(&[json!({"outcomes": [{}]})], "options[0].id", "is missing");
    refuses(&[of_unit(1, 9, json!({}))], "options[0].unit", "no unit 9");
    refuses(&[with(sound(), "/city", at(4, 2))], "options[0].city", "no city at (4, 2)");
    refuses(&[json!({"id": 1})], "options[0].outcomes", "is empty");
    refuses(&[with(sound(), "/label", json!("a".repeat(257)))], "options[0].label", "limit is 256");
    for field in ["cost", "gain", "income"] {
        refuses(
            &[of_seat(1, json!({field: {"glod": 1}}))],
            &format!("options[0].outcomes[0].{field}"),
            "did you mean \"gold\"",
        );
    }
    refuses(
        &[of_seat(1, json!({"cost": {"gold": -1}}))],
        "options[0].outcomes[0].cost[\"gold\"]",
        "is outside",
    );
    refuses(
        &[with(sound(), "/blocked", json!({"short_by": {"mana": 1}}))],
        "options[0].blocked.short_by",
        "mana",
    );
    refuses(&[of_seat(1, json!({"ends_at": at(12, 0)}))], "options[0].outcomes[0].ends_at.x", "off the map");
    refuses(
        &[of_seat(1, json!({"harms": [{"damage": 1}]}))],
        "options[0].outcomes[0].harms[0].tile",
        "is missing",
    );
    refuses(&[of_seat(1, json!({"takes": at(5, 1)}))], "options[0].outcomes[0].takes", "no city at (5, 1)");
    refuses(&[of_seat(1, json!({"truce_with": 1}))], "options[0].outcomes[0].truce_with", "no other seat");
    assert_invalid(
        ask(&with(request(&[], &[]), "/host/covers", json!([0]))),
        "host.covers[0]",
        "unknown value 0",
    );
}

#[test]
fn chances_must_sum_to_100() {
    let chances = |outcomes: Value| [json!({"id": 1, "outcomes": outcomes})];
    refuses(
        &chances(json!([{"chance_percent": 60}, {"chance_percent": 30}])),
        "options[0].outcomes",
        "chance_percent sum to 90",
    );
    refuses(&chances(json!([{"chance_percent": 99}])), "options[0].outcomes", "sum to 99");
    refuses(
        &chances(json!([{"chance_percent": 100}, {}])),
        "options[0].outcomes[1].chance_percent",
        "is missing",
    );
    refuses(
        &chances(json!([{"chance_percent": 356}])),
        "options[0].outcomes[0].chance_percent",
        "is outside",
    );
}

#[test]
fn a_required_group_needs_a_legal_option() {
    let blocked = |id, group: &str| json!({"id": id, "group": group, "required": true, "blocked": {}, "outcomes": [{}]});
    refuses(
        &[of_seat(1, json!({})), blocked(2, "level"), blocked(3, "level")],
        "options[1].required",
        "\"level\" is blocked",
    );
    refuses(&[of_seat(1, json!({})), blocked(2, "")], "options[1].required", "is blocked");
}

#[test]
fn too_many_options_are_refused_before_the_view_is_read() {
    let with_options = |count: usize| {
        let mut asked: v1::PlanTurnRequest = message(&request(&[], &[of_seat(0, json!({}))]));
        let options = &mut asked.host.as_mut().unwrap().options;
        *options =
            (0..count as u64).map(|id| v1::HostOption { id: Some(id), ..options[0].clone() }).collect();
        asked
    };
    plan_turn(&BARE, &with_options(Host::MOST_OPTIONS)).unwrap();
    let too_many = v1::PlanTurnRequest { view: None, ..with_options(Host::MOST_OPTIONS + 1) };
    assert_invalid(plan_turn(&BARE, &too_many), "host.options", "the limit is 16384");
}
