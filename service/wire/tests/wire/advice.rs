use rakip_wire::advise;
use serde_json::{Value, json};

use crate::support::{LIBRARY, assert_invalid, message, with};

/// Something of everything, as a person would write it.
pub fn written_delegation() -> Value {
    json!({
        "seed": 0,
        "view": {
            "ruleset": "classic", "seat": 1, "turn": 3,
            "terrain": ["..gf........", ".h.~........", "....g.......", "............", "............"],
            "units": [{"id": 1, "kind": "workers", "x": 2, "y": 1}, {"id": 2, "kind": "warriors", "x": 5, "y": 3}],
            "cities": [{"x": 2, "y": 2, "capital": true}],
        },
        "workers": [1, 9],
        "patrols": [{"unit": 2, "route": [{"x": 5, "y": 3}, {"x": 7, "y": 3}]}],
        "governors": [{"city": {"x": 2, "y": 2}, "weights": {"production": -100, "gold": 10}}],
        "worklists": {"cities": [{"x": 2, "y": 2}], "overriding": ["Factory"], "normal": ["Workshop"]},
        "weights": {"patrol_high_percent": 70},
    })
}

#[test]
fn each_advisor_answers_with_reasons() {
    let advice = advise(&LIBRARY, &message(&written_delegation())).unwrap();
    let reasons = advice.explanation.unwrap().reasons;
    assert_eq!(reasons.len(), advice.commands.len());
    for code in ["PATROL", "ASSIGN_CITIZENS", "BUILD_NORMAL"] {
        assert!(reasons.iter().any(|reason| reason.code == code), "no {code} in {reasons:?}");
    }
    assert_eq!(advice.notices[0].sentence, "The seat has no unit 9.");
    assert_eq!(advice.patrols[0].next, 1);
}

#[test]
fn a_fault_names_its_field() {
    let (tile, many) = (json!({"x": 2, "y": 2}), |entry: &Value, count| json!(vec![entry; count]));
    let faults = [
        ("/seed", Value::Null, "seed", "missing"),
        ("/workers", json!([2]), "workers[0]", "not a worker"),
        ("/workers", json!([1, 1]), "workers[1]", "twice"),
        ("/workers", many(&json!(1), 4097), "workers", "limit"),
        ("/patrols", many(&json!({}), 1025), "patrols", "limit"),
        ("/patrols/0/unit", Value::Null, "patrols[0].unit", "missing"),
        ("/patrols/0/route", json!([]), "patrols[0].route", "empty"),
        ("/patrols/0/route", many(&tile, 65), "patrols[0].route", "limit"),
        ("/patrols/0/next", json!(2), "patrols[0].next", "outside 0 to 1"),
        ("/governors", many(&json!({}), 1025), "governors", "limit"),
        ("/governors/0/weights/food", json!(-101), "governors[0].weights.food", "outside -100 to 100"),
        ("/worklists/cities", many(&tile, 2), "worklists.cities[1]", "twice"),
        ("/worklists/cities", many(&tile, 1025), "worklists.cities", "limit"),
        ("/worklists/normal/0", json!("workshp"), "worklists.normal[0]", "workshop"),
        ("/worklists/normal", many(&json!("granary"), 257), "worklists.normal", "limit"),
        ("/worklists/overriding", many(&json!("granary"), 257), "worklists.overriding", "limit"),
    ];
    for (at, value, field, cause) in faults {
        assert_invalid(advise(&LIBRARY, &message(&with(written_delegation(), at, value))), field, cause);
    }
}
