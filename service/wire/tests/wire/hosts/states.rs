//! Views that only a host's rules could bring about.

use rakip_wire::assess_threats;
use serde_json::json;

use super::*;

#[test]
fn they_are_planned_with_a_host_and_refused_without() {
    let units = [own(1, "spear", 6, 2), own(2, "spear", 3, 3), enemy("spear", 7, 2)];
    let usual = request(&units, &[of_unit(1, 1, json!({"harms": [harm(7, 2, 10)]}))]);
    let states = [
        ("/view/units/1", own(2, "spear", 11, 4)),
        ("/view/cities", json!([{"x": 1, "y": 1}, {"x": 3, "y": 3, "owner": 2}])),
        ("/view/cities", json!([{"x": 1, "y": 1}, {"x": 11, "y": 4}])),
        ("/view/units/1", own(2, "spear", 6, 2)),
        ("/view/units/1/health", json!(15)),
        ("/view/units/1/moves_left", json!(3)),
        ("/view/cities/0/production", json!(-2)),
        ("/view/holdings/gold", json!(-7)),
        ("/view/score", json!(-1)),
        ("/view/turn", json!(400)),
    ];
    for (field, value) in states {
        let odd = with(usual.clone(), field, value);
        assert_chooses(&odd, &[1]);
        assert!(ask(&with(odd.clone(), "/host", Value::Null)).is_err(), "{field}");
        ask(&with(odd.clone(), "/host", json!({}))).unwrap();
        assess_threats(&BARE, &message(&json!({"view": odd["view"], "from_host": true}))).unwrap();
    }
}

#[test]
fn past_the_last_turn_it_still_invests() {
    let mill = request(&[], &[of_city(1, json!({"cost": {"gold": 8}, "income": {"gold": 1}}))]);
    assert_chooses(&with(mill, "/view/turn", json!(400)), &[1]);
}

#[test]
fn an_enemy_with_more_health_than_its_kind_does_not_spoil_the_memory() {
    let strong = with(
        request(&[own(1, "spear", 5, 2), with(enemy("spear", 7, 2), "/health", json!(25))], &[]),
        "/difficulty",
        json!("master"),
    );
    let memory = ask(&strong).unwrap().memory;
    let again = plan_turn(&BARE, &v1::PlanTurnRequest { memory, ..message(&strong) }).unwrap();
    assert_eq!(again.memory_status(), v1::MemoryStatus::Used);
}
