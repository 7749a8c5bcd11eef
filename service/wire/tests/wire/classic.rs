//! What ruleset `classic` adds to views, commands and the description of rules.

use prost::Message;
use rakip_engine::rules::Work;
use rakip_engine::{Command, Job, Seat, UnitId, View};
use rakip_proto::v1;
use rakip_wire::{
    Error, apply_commands, describe_rules, new_match, read_commands, read_view, write_command, write_view,
};
use serde_json::{Value, json};

use crate::support::{LIBRARY, assert_invalid, call, message, strip, with, written_request};

fn written() -> Value {
    json!({
        "ruleset": "classic", "seat": 1, "turn": 9,
        "terrain": ["..gf....??", ".h.~....??", "....g...??", "........??"],
        "roads":   ["..==....??", "..=.....??", "........??", ".........."],
        "improvements": [{"kind": "Mine", "x": 1, "y": 1}],
        "pollution": [{"x": 2, "y": 0}],
        "wonders": ["colossus"],
        "units": [
            {"id": 1, "kind": "workers", "x": 1, "y": 2, "job": {"work": "irrigation"}},
            {"id": 2, "kind": "warriors", "x": 0, "y": 0},
        ],
        "cities": [{"x": 2, "y": 2, "food": 5, "buildings": ["pyramids"]}],
    })
}

fn read(view: &Value) -> Result<View, Error> {
    read_view(&LIBRARY, Some(&message(view))).map(|(_, view)| view)
}

#[test]
fn a_written_view_is_read_and_survives_the_wire() {
    let view = read(&written()).unwrap();
    let sent = v1::View::decode(write_view(&view).encode_to_vec().as_slice()).unwrap();
    assert_eq!(sent.roads, ["..==......", "..=.......", "..........", ".........."]);
    assert_eq!(sent.improvements, [message(&json!({"kind": "mine", "x": 1, "y": 1}))]);
    assert_eq!(sent.pollution, [v1::Tile { x: Some(2), y: Some(0) }]);
    assert_eq!(sent.wonders, ["pyramids", "colossus"]);
    assert_eq!(sent.cities[0].food, 5);
    let work = view.rules().find_work("irrigation").unwrap();
    let turns_left = view.rules().work_turns(work).unwrap();
    assert_eq!(view.unit(Seat(1), UnitId(1)).unwrap().job, Some(Job::new(work, turns_left)));
    assert_eq!(read_view(&LIBRARY, Some(&sent)).unwrap().1.layout(), view.layout());
}

#[test]
fn derived_strengths_count_the_buildings_that_a_wonder_supplies() {
    let strength = |buildings: Value| {
        let view = read(&with(written(), "/cities/0/buildings", buildings)).unwrap();
        (view.cities()[0].health, view.cities()[0].defence)
    };
    assert!(strength(json!(["great_wall"])) > strength(json!([])));
    assert_eq!(strength(json!(["great_wall"])), strength(json!(["city_walls"])));
    assert_eq!(strength(json!(["great_wall", "city_walls"])), strength(json!(["city_walls"])));
}

#[test]
fn a_standard_view_carries_none_of_it() {
    let standard = &written_request()["view"];
    let sent = write_view(&read(standard).unwrap());
    assert_eq!([sent.roads.len(), sent.improvements.len(), sent.pollution.len(), sent.wonders.len()], [0; 4]);
    for (key, field) in [
        ("roads", "view.roads"),
        ("pollution", "view.pollution"),
        ("improvements", "view.improvements[0].kind"),
    ] {
        let view = with(standard.clone(), &format!("/{key}"), written()[key].clone());
        assert_invalid(read(&view), field, "the ruleset has no");
    }
    let view = with(standard.clone(), "/units/0/job", json!({"work": "road"}));
    assert_invalid(read(&view), "view.units[0].job.work", "no jobs");
}

#[test]
fn bad_values_name_their_field() {
    let (mine, tile) = (&written()["improvements"][0], &written()["pollution"][0]);
    let cases = json!([
        ["/roads", ["="], "view.roads", "has 1 rows"],
        ["/roads/1", "..r.......", "view.roads[1]", "'r' at x = 2; known: . = ?"],
        ["/roads/2", ".........=", "view.roads[2]", "x = 9 has a road"],
        ["/improvements/0/kind", "road", "view.improvements[0].kind", "known: irrigation, mine"],
        ["/improvements/0/x", null, "view.improvements[0].x", "is missing"],
        ["/improvements/0/x", 9, "view.improvements[0]", "terrain is unknown"],
        ["/improvements", [mine, mine], "view.improvements[1]", "already has"],
        ["/pollution/0/y", 4, "view.pollution[0].y", "off the map"],
        ["/pollution", [tile, tile], "view.pollution[1]", "twice"],
        ["/wonders/0", "granary", "view.wonders[0]", "not a wonder"],
        ["/wonders/0", "sphinx", "view.wonders[0]", "known:"],
        ["/wonders", ["colossus", "Colossus"], "view.wonders[1]", "twice"],
        ["/units/0/job/work", "", "view.units[0].job.work", "known: clean, road"],
        ["/units/0/job/turns_left", 0, "view.units[0].job.turns_left", "outside 1 to"],
        ["/units/0/job/turns_left", 257, "view.units[0].job.turns_left", "outside 1 to"],
        ["/units/1/job", {"work": "road"}, "view.units[1].job", "only a worker"],
        ["/cities/0/food", -1, "view.cities[0].food", "outside 0 to"],
    ]);
    for case in cases.as_array().unwrap() {
        let text = |index: usize| case[index].as_str().unwrap();
        assert_invalid(read(&with(written(), text(0), case[1].clone())), text(2), text(3));
    }
}

#[test]
fn the_improve_command_goes_both_ways() {
    let view = read(&written()).unwrap();
    for work in view.rules().works() {
        let command = Command::Improve { unit: UnitId(1), work };
        assert_eq!(read_commands(&view, &[write_command(&view, &command, None)]).unwrap(), [command]);
    }
    let improve = |fields: Value| read_commands(&view, &[message(&json!({"improve": fields}))]);
    let road = Command::Improve { unit: UnitId(0), work: Work::Road };
    assert_eq!(improve(json!({"unit": 0, "work": "Road"})).unwrap(), [road]);
    assert_invalid(improve(json!({"work": "road"})), "commands[0].improve.unit", "is missing");
    assert_invalid(improve(json!({"unit": 1, "work": "dam"})), "commands[0].improve.work", "known: clean");
}

#[test]
fn the_referee_builds_a_road_and_tells_of_it() {
    let request = message(&with(strip(), "/ruleset", json!("classic")));
    let mut state = new_match(&LIBRARY, &request).unwrap().state;
    let refused = call(&state, 1, 0, json!([{"improve": {"unit": 3, "work": "clean"}}]));
    let rejection = apply_commands(&LIBRARY, &refused).unwrap().rejection.unwrap();
    assert_eq!(rejection.reason(), v1::RejectionReason::CannotImprove);
    let (road, end) = (json!({"improve": {"unit": 3, "work": "road"}}), json!({"end_turn": {}}));
    let mut told = Vec::new();
    for (step, (seat, commands)) in (0..).zip([(1, json!([road, end])), (2, json!([end])), (1, json!([end]))])
    {
        let request = v1::ApplyCommandsRequest { viewers: vec![1], ..call(&state, seat, step, commands) };
        let response = apply_commands(&LIBRARY, &request).unwrap();
        (state, told) = (response.state, response.viewers);
    }
    assert!(told[0].events.iter().any(|event| event.kind() == v1::EventKind::TileImproved));
    assert_eq!(told[0].view.as_ref().unwrap().roads.concat().matches('=').count(), 1);
}

#[test]
fn the_rules_are_described_with_their_works_and_wonders() {
    let described = describe_rules(&LIBRARY, &v1::DescribeRulesRequest::default()).unwrap().rulesets;
    let [standard, classic, _] = described.as_slice() else { panic!("three rulesets are shipped") };
    assert!(
        !standard.local_economy
            && standard.works.is_empty()
            && !standard.buildings.iter().any(|it| it.wonder)
    );
    let names: Vec<_> = classic.works.iter().map(|work| work.name.as_str()).collect();
    assert_eq!(names, ["clean", "road", "irrigation", "mine"]);
    assert_eq!(classic.works[3].terrain, ["hills", "plains"]);
    assert!(classic.works[1].income.as_ref().unwrap().gold > 0 && classic.works[1].turns > 0);
    assert!(classic.local_economy && classic.buildings.iter().any(|it| it.name == "pyramids" && it.wonder));
    assert!(classic.lengths.iter().all(|length| (length.escalation_percent > 0) == length.conquest));
}

#[test]
fn content_is_described_with_its_numbers_and_prerequisites() {
    let asked = v1::DescribeRulesRequest { ruleset: "classic".into(), ..Default::default() };
    let classic = describe_rules(&LIBRARY, &asked).unwrap().rulesets.remove(0);
    let rules = &LIBRARY.find("classic", "").unwrap().rules;

    assert!(classic.units.iter().all(|unit| unit.role() != v1::Role::Unspecified));
    let knights = classic.units.iter().find(|unit| unit.name == "knights").unwrap();
    let kind = rules.unit(rules.find_unit("knights").unwrap());
    assert_eq!((knights.role(), knights.cost, knights.health), (v1::Role::Melee, kind.cost, kind.health));
    assert_eq!((knights.attack, knights.defence), (kind.attack, kind.defence));
    let needs = [&knights.needs_node, &knights.needs_research, &knights.obsolete_with];
    assert_eq!(needs, ["horses", "chivalry", "tactics"]);

    let building = |name| classic.buildings.iter().find(|building| building.name == name).unwrap();
    assert_eq!(building("pyramids").supplies, "granary");
    assert_eq!(building("harbour").needs_terrain, ["sea"]);
    assert_eq!(building("harbour").nearby.as_ref().unwrap().terrain, ["sea"]);
    assert_eq!(building("harbour").effects.clone().unwrap().income.unwrap().food, 1);

    let chivalry = classic.research.iter().find(|node| node.name == "chivalry").unwrap();
    assert!(chivalry.cost > 0 && chivalry.needs_research.contains(&"feudalism".to_owned()));
    assert!(classic.nodes.iter().any(|node| node.name == "horses" && node.strategic));
}
