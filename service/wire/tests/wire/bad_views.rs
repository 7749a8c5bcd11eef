//! Each way in which a request for a plan can be wrong, with the field that the refusal must name.

use rakip_engine::limits;
use rakip_proto::v1;
use rakip_wire::{Code, Reason, plan_turn};
use serde_json::{Value, json};

use crate::support::{LIBRARY, assert_invalid, message, with, written_request};

/// Each case is a JSON pointer, the value put there, the field at fault and some words of the cause.
#[track_caller]
fn refused(cases: Value) {
    for case in cases.as_array().unwrap() {
        let text = |index: usize| case[index].as_str().unwrap();
        let request = message(&with(written_request(), text(0), case[1].clone()));
        assert_invalid(plan_turn(&LIBRARY, &request).map(drop), text(2), text(3));
    }
}

#[test]
fn the_request_that_is_spoiled_here_is_sound() {
    assert!(plan_turn(&LIBRARY, &message(&written_request())).is_ok());
    assert_eq!(Reason::InvalidField.code(), Code::InvalidArgument);
}

#[test]
fn missing_fields() {
    refused(json!([
        ["/seed", null, "seed", "is missing"],
        ["/view", null, "view", "is missing"],
        ["/personality", null, "personality", "known: expansionist"],
        ["/difficulty", null, "difficulty", "known: easy"],
        ["/view/seat", null, "view.seat", "count from 1"],
        ["/view/turn", null, "view.turn", "count from 1"],
        ["/view/terrain", null, "view.terrain", "is missing"],
        ["/view/units/1/id", null, "view.units[1].id", "is missing"],
        ["/view/units/0/x", null, "view.units[0].x", "is missing"],
        ["/view/cities/1/y", null, "view.cities[1].y", "is missing"],
        ["/view/rivals", [{"score": 3}], "view.rivals[0].seat", "count from 1"],
    ]));
}

#[test]
fn states_that_no_match_reaches() {
    refused(json!([
        ["/view/rivals", [{"seat": 3, "out": true}], "view.units[2].owner", "seat 3 is out"],
        ["/view/cities/0/taken_from", 1, "view.cities[0].taken_from", "own owner"],
        ["/view/camps", [{"x": 1, "y": 1}], "view.cities[0]", "a ruin or a camp"],
    ]));
}

#[test]
fn bad_rows() {
    let rows = |row: &str| [row; 4].map(str::to_owned);
    refused(json!([
        ["/view/terrain/2", "....g...?", "view.terrain[2]", "has 9 tiles"],
        ["/view/terrain/3", "........???", "view.terrain[3]", "has 11 tiles"],
        ["/view/terrain/0", "", "view.terrain[0]", "is empty"],
        ["/view/terrain/1", ".X.~....??", "view.terrain[1]", "'X' at x = 1; known: . g"],
        ["/view/terrain/0", "..ğf....??", "view.terrain[0]", "'ğ' at x = 2"],
        ["/view/sight", ["vvvvvvvv??"], "view.sight", "has 1 rows"],
        ["/view/sight", rows("vvvvvvvvv"), "view.sight[0]", "has 9 tiles"],
        ["/view/sight", rows("vvvvvvvvvv"), "view.sight", "(8, 0)"],
        ["/view/owner", rows("1111....z."), "view.owner[0]", "'z'"],
        ["/view/owner", rows("1111.....2"), "view.owner[0]", "x = 9 has an owner"],
    ]));
}

#[test]
fn places_off_the_map() {
    refused(json!([
        ["/view/units/3/x", 10, "view.units[3].x", "columns are 0 to 9"],
        ["/view/units/1/y", -1, "view.units[1].y", "rows are 0 to 3"],
        ["/view/cities/0/y", 4, "view.cities[0].y", "off the map"],
        ["/view/cities/0/assigned", [{"x": 99, "y": 0}], "view.cities[0].assigned[0].x", "off the map"],
        ["/view/nodes", [{"kind": "wheat", "x": 0, "y": 65536}], "view.nodes[0].y", "off the map"],
        ["/view/ruins", [{"x": -5, "y": 0}], "view.ruins[0].x", "off the map"],
        ["/view/holdings/focus", {"x": 10, "y": 0}, "view.holdings.focus.x", "off the map"],
    ]));
}

#[test]
fn contradictions() {
    let (wheat, tile) = (json!({"kind": "wheat", "x": 0, "y": 3}), json!({"x": 4, "y": 3}));
    let sight = ["vvvvvvvv??", "vvvvvvvv??", "vvvvvvvv??", "vvvvvrvv??"];
    refused(json!([
        ["/view/units/1", {"id": 1, "kind": "scout", "x": 0, "y": 0}, "view.units[1]", "two units are at (0, 0)"],
        ["/view/cities/1", {"x": 1, "y": 1}, "view.cities[1]", "two cities"],
        ["/view/units/1/id", 7, "view.units[1].id", "also the id of units[0]"],
        ["/view/units/1", {"id": 1, "kind": "scout", "x": 3, "y": 1}, "view.units[1]", "water"],
        ["/view/units/1/x", 9, "view.units[1]", "unseen"],
        ["/view/units/2/owner", 2, "view.units[2].owner", "another seat"],
        ["/view/sight", sight, "view.units[3]", "not show as visible"],
        ["/view/seat_count", 2, "view.units[2].owner", "3 is outside 0 to 2"],
        ["/view/nodes", [wheat, wheat], "view.nodes[1]", "already has a node"],
        ["/view/camps", [tile, tile], "view.camps[1]", "already has a ruin or a camp"],
        ["/view/ruins", [{"x": 9, "y": 0}], "view.ruins[0]", "terrain is unknown"],
        ["/view/rivals", [{"seat": 1}], "view.rivals[0].seat", "own seat"],
        ["/view/rivals", [{"seat": 2}, {"seat": 2}], "view.rivals[1].seat", "twice"],
        ["/view/cities/0/buildings", ["farm", "Farm"], "view.cities[0].buildings", "twice"],
        ["/view/cities/1/last_seen", 4, "view.cities[1].last_seen", "outside 1 to 3"],
        ["/view/holdings/research", {"DRILL": 1, "drill": 1}, "view.holdings.research", "twice"],
        ["/knobs", {"Horizon": 1, "horizon": 2}, "knobs[\"horizon\"]", "another letter case"],
    ]));
}

#[test]
fn unknown_names() {
    refused(json!([
        ["/personality", "defensiv", "personality", "did you mean \"defensive\""],
        ["/difficulty", "brutal", "difficulty", "known: easy, normal, hard"],
        ["/view/ruleset", "chess", "view.ruleset", "known: standard"],
        ["/view/fingerprint", "latest", "view.fingerprint", "16 hexadecimal digits"],
        ["/view/length", "epic", "view.length", "known: short"],
        ["/view/units/2/kind", "tank", "view.units[2].kind", "spearman"],
        ["/view/nodes", [{"kind": "oil", "x": 0, "y": 0}], "view.nodes[0].kind", "iron_deposit"],
        ["/view/cities/0/buildings", ["farm", "castle"], "view.cities[0].buildings[1]", "walls"],
        ["/view/cities/0/queue", ["tank"], "view.cities[0].queue[0]", "unknown item"],
        ["/view/holdings/research", {"flight": 1}, "view.holdings.research", "\"flight\""],
        ["/weights", {"luck": 1}, "weights[\"luck\"]", "unknown weight"],
        ["/knobs", {"luck": 1}, "knobs[\"luck\"]", "unknown knob"],
        ["/explain", 9, "explain", "EXPLAIN_FULL"],
        ["/exclusions/kinds", [2, 99], "exclusions.kinds[1]", "COMMAND_KIND_ATTACK"],
        ["/exclusions/kinds", [0], "exclusions.kinds[0]", "unknown value 0"],
        ["/exclusions/commands", [{}], "exclusions.commands[0]", "known: move"],
    ]));
}

#[test]
fn huge_numbers() {
    let (huge, least, wraps_to_one) = (i32::MAX, i32::MIN, 65_537);
    refused(json!([
        ["/view/seat", 257, "view.seat", "outside 1 to 16"],
        ["/view/turn", wraps_to_one, "view.turn", "outside 1 to 65"],
        ["/view/seat_count", 17, "view.seat_count", "outside 2 to 16"],
        ["/view/score", least, "view.score", "outside"],
        ["/view/start_bonus/gold", huge, "view.start_bonus.gold", "outside"],
        ["/view/units/0/health", huge, "view.units[0].health", "outside"],
        ["/view/units/0/attack", huge, "view.units[0].attack", "outside"],
        ["/view/units/0/defence", 0, "view.units[0].defence", "outside"],
        ["/view/units/0/moves_left", 257, "view.units[0].moves_left", "257 is outside"],
        ["/view/units/0/owner", 257, "view.units[0].owner", "outside"],
        ["/view/cities/0/population", huge, "view.cities[0].population", "outside"],
        ["/view/cities/0/population", least, "view.cities[0].population", "outside"],
        ["/view/cities/1/garrison", huge, "view.cities[1].garrison", "outside"],
        ["/view/cities/0/taken_from", 256, "view.cities[0].taken_from", "outside"],
        ["/view/holdings/gold", huge, "view.holdings.gold", "outside"],
        ["/view/holdings/granary", -1, "view.holdings.granary", "outside"],
        ["/view/holdings/founded", wraps_to_one, "view.holdings.founded", "outside"],
        ["/view/holdings/research", {"drill": wraps_to_one}, "view.holdings.research[\"drill\"]", "outside 0 to 1"],
        ["/view/rivals", [{"seat": 3}, {"seat": 2, "score": huge}], "view.rivals[1].score", "outside"],
        ["/view/rivals", [{"seat": 3, "start_bonus": {"food": -1}}], "view.rivals[0].start_bonus.food", "outside"],
        ["/view/rivals", [{"seat": 3, "truce_turns": wraps_to_one}], "view.rivals[0].truce_turns", "outside"],
        ["/view/rivals", [{"seat": 3, "offer_received": -1}], "view.rivals[0].offer_received", "outside"],
        ["/traits/brutal", 0, "traits.brutal", "outside 1 to 5"],
        ["/knobs", {"horizon": huge}, "knobs[\"horizon\"]", "outside"],
        ["/work_budget", u32::MAX, "work_budget", "outside"],
    ]));
}

#[test]
fn a_list_past_its_limit_is_refused_before_anything_else() {
    let refusal = |view| plan_turn(&LIBRARY, &v1::PlanTurnRequest { view: Some(view), ..Default::default() });
    let blank = v1::View { ruleset: "chess".into(), ..Default::default() };
    let units = vec![v1::Unit::default(); limits::UNITS + 1];
    assert_invalid(refusal(v1::View { units, ..blank.clone() }), "view.units", "limit is 4096");
    let cities = vec![v1::City::default(); limits::CITIES + 1];
    assert_invalid(refusal(v1::View { cities, ..blank.clone() }), "view.cities", "limit is 1024");
    let rivals = vec![v1::Rival::default(); limits::SEATS];
    assert_invalid(refusal(v1::View { rivals, ..blank.clone() }), "view.rivals", "limit is 15");
    let terrain = vec![".".repeat(256); 257];
    assert_invalid(refusal(v1::View { terrain, ..blank }), "view.terrain", "limit of 65536");
}
