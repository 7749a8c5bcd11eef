//! What ruleset `empires` adds to views, commands, states, records and the description of rules.

use prost::Message;
use rakip_engine::rules::{ResearchId, TerrainId};
use rakip_engine::{Command, EventKind, Rejection, Seat, UnitId, View};
use rakip_proto::v1;
use rakip_wire::{
    Error, advise, describe_rules, list_commands, new_match, plan_turn, read_commands, read_record,
    read_state, read_view, rebuild_request, state_hash, to_json, verify, write_command, write_state,
    write_view,
};
use serde_json::{Value, json};

use crate::matches::EMPIRES_MATCH;
use crate::support::{LIBRARY, assert_invalid, message, strip, with, written_request};

/// Something of everything, as a host would write it. Unit 3 is at sea, and unit 5 aboard in port.
pub fn written_view() -> Value {
    json!({
        "ruleset": "empires", "seat": 1, "turn": 20, "team": 1,
        "terrain": ["...~~o~~....", "...~~o~~....", "...~~o~~....", "............", "............"],
        "units": [
            {"id": 1, "kind": "warriors", "x": 2, "y": 1},
            {"id": 2, "kind": "raft", "x": 3, "y": 1},
            {"id": 3, "kind": "settlers", "x": 3, "y": 1},
            {"id": 4, "kind": "raft", "x": 2, "y": 1},
            {"id": 5, "kind": "archers", "x": 2, "y": 1, "aboard": true},
            {"id": 6, "kind": "warriors", "x": 7, "y": 3},
            {"kind": "spearmen", "owner": 3, "x": 7, "y": 3},
            {"kind": "warriors", "owner": 2, "x": 8, "y": 3},
            {"kind": "warriors", "owner": 2, "x": 9, "y": 1},
        ],
        "cities": [
            {"x": 2, "y": 1, "capital": true, "buildings": ["city_walls"]},
            {"x": 9, "y": 1, "owner": 2, "fortifications": ["sea_wall"]},
        ],
        "holdings": {"gold": 20, "others": {"Science": 7}, "research": {"sailing": 1}, "researching": "Pottery"},
        "rivals": [{"seat": 2, "start_bonus": {"others": {"culture": 2}}}, {"seat": 3, "team": 1}],
    })
}

fn read(view: &Value) -> Result<View, Error> {
    read_view(&LIBRARY, Some(&message(view))).map(|(_, view)| view)
}

fn through_the_wire(view: &View) -> View {
    let sent = v1::View::decode(write_view(view).encode_to_vec().as_slice()).unwrap();
    read_view(&LIBRARY, Some(&sent)).unwrap().1
}

fn listed(unit: u64) -> Vec<v1::Command> {
    list_commands(&LIBRARY, &message(&json!({"view": written_view(), "unit": unit}))).unwrap().commands
}

#[test]
fn a_written_view_is_read_and_survives_the_wire() {
    let view = read(&written_view()).unwrap();
    assert_eq!([1, 3, 5].map(|id| view.unit(Seat(1), UnitId(id)).unwrap().aboard), [false, true, true]);
    let sent = write_view(&view);
    assert_eq!(
        Vec::from_iter(sent.cities.iter().map(|city| &city.fortifications)),
        [&["city_walls"], &["sea_wall"]]
    );
    let soldier = view.unit(Seat(1), UnitId(1)).unwrap();
    assert_eq!(sent.cities[0].health, Some(soldier.health), "a city has the health of its garrison");
    let holdings = sent.holdings.unwrap();
    assert_eq!((holdings.others, &*holdings.researching), ([("science".to_owned(), 7)].into(), "pottery"));
    assert_eq!(through_the_wire(&view).layout(), view.layout());
}

#[test]
fn bad_values_name_their_field() {
    let [warriors, settlers] = [0, 2].map(|index| written_view()["units"][index].clone());
    let many = |unit: &Value| json!(Vec::from_iter((0..65).map(|id| with(unit.clone(), "/id", json!(id)))));
    let size = LIBRARY.find("empires", "").unwrap().rules.stacks.size;
    let cases = json!([
        ["/units/2/aboard", false, "view.units[2]", "nothing can stand on the sea"],
        ["/units/1/aboard", true, "view.units[1].aboard", "is set on a ship"],
        ["/units/5/aboard", true, "view.units[5]", "no ship at (7, 3) has room"],
        ["/units", many(&settlers), "view.units[0]", "no ship at (3, 1) has room"],
        ["/units", many(&warriors), format!("view.units[{size}]"), format!("more than {size} units")],
        ["/units/3/y", 0, "view.units[3]", "nothing can stand on the plains"],
        ["/units/6/owner", 2, "view.units[6]", "no allies"],
        ["/units/0/moves_left", 200, "view.units[0].moves_left", "outside 0 to"],
        ["/cities/1/fortifications/0", "moat", "view.cities[1].fortifications[0]", "known:"],
        ["/cities/1/fortifications/0", "granary", "view.cities[1].fortifications", "no defence_against"],
        ["/cities/1/health", -1, "view.cities[1].health", "outside 0 to"],
        ["/holdings/others", {"faith": 1}, "view.holdings.others", "science"],
        ["/holdings/others", {"gold": 1}, "view.holdings.others", "a field of its own"],
        ["/holdings/others/science", 1, "view.holdings.others", "twice"],
        ["/holdings/others/culture", -1, "view.holdings.others[\"culture\"]", "outside 0 to"],
        ["/start_bonus/others/culture", i32::MAX, "view.start_bonus.others[\"culture\"]", "outside 0 to"],
        ["/rivals/0/start_bonus/others/culture", -1, "view.rivals[0].start_bonus.others[\"culture\"]", "outside"],
        ["/holdings/researching", "flight", "view.holdings.researching", "known:"],
        ["/team", 17, "view.team", "outside 0 to 16"],
        ["/rivals/0/team", 257, "view.rivals[0].team", "outside 0 to 16"],
        ["/rivals/0", {"seat": 2, "team": 2, "ally": true}, "view.rivals[0].ally", "another"],
    ]);
    for case in cases.as_array().unwrap() {
        let text = |index: usize| case[index].as_str().unwrap();
        assert_invalid(read(&with(written_view(), text(0), case[1].clone())), text(2), text(3));
    }
    let governors = json!([{"city": {"x": 2, "y": 1}, "weights": {"others": {"science": 101}}}]);
    let request = message(&json!({"seed": 0, "view": written_view(), "governors": governors}));
    assert_invalid(
        advise(&LIBRARY, &request),
        "governors[0].weights.others[\"science\"]",
        "outside -100 to 100",
    );
}

#[test]
fn a_standard_view_takes_none_of_it() {
    for (at, value, field, cause) in [
        ("/units/0/aboard", json!(true), "view.units[0]", "no ship"),
        ("/holdings/others", json!({"science": 1}), "view.holdings.others", "unknown yield"),
        ("/holdings/researching", json!("drill"), "view.holdings.researching", "in its cities"),
        ("/cities/0/fortifications", json!(["walls"]), "view.cities[0].fortifications", "no defence_against"),
    ] {
        assert_invalid(read(&with(written_request()["view"].clone(), at, value)), field, cause);
    }
}

#[test]
fn the_new_commands_go_both_ways() {
    let view = read(&written_view()).unwrap();
    let aboard = |aboard| Command::SetAboard { unit: UnitId(0), aboard };
    for command in [aboard(true), aboard(false), Command::SetResearch { research: ResearchId(2) }] {
        assert_eq!(read_commands(&view, &[write_command(&view, &command, None)]).unwrap(), [command]);
    }
    for (command, field, cause) in [
        (json!({"set_aboard": {"unit": 1}}), "commands[0].set_aboard.aboard", "is missing"),
        (json!({"set_aboard": {"aboard": true}}), "commands[0].set_aboard.unit", "is missing"),
        (json!({"set_research": {}}), "commands[0].set_research.research", "known:"),
        (json!({"set_research": {"research": "raft"}}), "commands[0].set_research.research", "known:"),
    ] {
        assert_invalid(read_commands(&view, &[message(&command)]), field, cause);
    }
}

#[test]
fn every_reason_and_every_event_has_a_value_on_the_wire() {
    let errors = [Rejection::MatchOver, Rejection::OutOfTurn, Rejection::SeatOut];
    for reason in Rejection::ALL.iter().filter(|reason| !errors.contains(reason)) {
        assert!(v1::RejectionReason::from_str_name(&format!("REJECTION_REASON_{}", reason.code())).is_some());
    }
    for kind in EventKind::ALL {
        assert!(v1::EventKind::from_str_name(&format!("EVENT_KIND_{}", kind.code())).is_some());
    }
}

#[test]
fn listed_commands_have_their_odds_halts_and_boardings() {
    let effects: Vec<v1::Effect> = listed(6).into_iter().filter_map(|command| command.expected).collect();
    assert!(effects.iter().any(|effect| effect.unsettled && effect.win_percent == Some(50)));
    assert!(effects.iter().any(|effect| effect.halted_at.is_some() && effect.moves_left == Some(0)));
    let kinds =
        Vec::from_iter(listed(1).into_iter().map(|command| v1::Command { expected: None, ..command }));
    assert!(kinds.contains(&message(&json!({"set_aboard": {"unit": 1, "aboard": true}}))));
    assert!(kinds.contains(&message(&json!({"move": {"unit": 1, "path": [{"x": 3, "y": 1}]}}))));
}

#[test]
fn the_new_kinds_of_command_can_be_excluded() {
    let view = with(written_view(), "/holdings/researching", json!(""));
    let chooses = |kinds: Value| {
        let request = with(with(written_request(), "/view", view.clone()), "/exclusions/kinds", kinds);
        let commands = plan_turn(&LIBRARY, &message(&request)).unwrap().commands;
        commands.iter().any(|it| matches!(it.kind, Some(v1::command::Kind::SetResearch(_))))
    };
    assert!(chooses(json!(["COMMAND_KIND_SET_ABOARD"])) && !chooses(json!(["COMMAND_KIND_SET_RESEARCH"])));
}

#[test]
fn the_views_and_states_of_a_real_match_survive_the_wire() {
    let (mut stacks, mut choices) = (0, 0);
    for world in EMPIRES_MATCH.worlds.iter().step_by(3) {
        let state = write_state(world).unwrap();
        assert!(read_state(&LIBRARY, &state.bytes).unwrap().to_parts() == world.to_parts());
        let view = world.view(world.status().seat).unwrap();
        let back = through_the_wire(&view);
        assert_eq!((back.layout(), back.sight()), (view.layout(), view.sight()));
        stacks += view.units().iter().filter(|unit| view.units_at(unit.tile).count() > 1).count();
        choices += usize::from(view.holdings(view.seat()).researching.is_some());
    }
    assert!(stacks > 0 && choices > 0, "the match is too dull to prove much");
}

#[test]
fn each_new_part_of_a_state_moves_its_hash() {
    let world = &EMPIRES_MATCH.worlds[0];
    let changes: [fn(&mut rakip_engine::SeatState); 3] = [
        |seat| seat.team = 0,
        |seat| seat.holdings.researching = Some(ResearchId(0)),
        |seat| seat.holdings.stock[rakip_engine::YieldId::ALL[4]] += 1,
    ];
    for change in changes {
        let mut parts = world.to_parts();
        change(&mut parts.layout.seats[0]);
        let other = rakip_engine::World::from_parts(world.position().rules().clone(), parts).unwrap();
        assert_ne!(state_hash(&other).unwrap(), state_hash(world).unwrap());
    }
}

#[test]
fn a_record_with_dice_and_several_plans_in_a_turn_replays() {
    let played = &*EMPIRES_MATCH;
    for bytes in [played.record.encode_to_vec(), to_json(&played.record).unwrap().into_bytes()] {
        let replayed = verify(&read_record(&bytes).unwrap()).unwrap();
        assert!(replayed.to_parts() == played.worlds.last().unwrap().to_parts());
    }
    let turn_of = |request: &v1::PlanTurnRequest| request.view.as_ref().map(|view| (view.turn, view.seat));
    let pair =
        played.requests.chunk_by(|one, other| turn_of(one) == turn_of(other)).find(|calls| calls.len() > 1);
    let calls = pair.expect("no plan asked again");
    let (turn, seat) = turn_of(&calls[0]).unwrap();
    assert_eq!(rebuild_request(&played.record, turn as u16, Seat(seat as u8)).unwrap(), calls[0]);
    for (index, request) in calls.iter().enumerate() {
        let plan = plan_turn(&LIBRARY, request).unwrap();
        let ends = matches!(plan.commands.last().unwrap().kind, Some(v1::command::Kind::EndTurn(_)));
        assert_eq!((plan.ask_again, ends), (index + 1 < calls.len(), index + 1 == calls.len()));
    }
}

#[test]
fn a_match_starts_on_the_landform_that_is_asked_for() {
    let request = json!({"seed": 1, "ruleset": "empires", "seats": strip()["seats"]});
    let start = |request: &Value, landform: &str| {
        new_match(&LIBRARY, &message(&with(request.clone(), "/landform", json!(landform))))
    };
    let [default, continents, islands, one_mass] =
        ["", "continents", "Islands", "one_mass"].map(|name| start(&request, name).unwrap().state_hash);
    let all = [continents, islands, one_mass];
    assert!(all.contains(&default) && all[0] != all[1] && all[1] != all[2] && all[0] != all[2]);
    assert_invalid(start(&request, "atolls"), "landform", "one_mass, continents, islands");
    assert_invalid(
        start(&with(request.clone(), "/ruleset", json!("classic")), "islands"),
        "landform",
        "needs a sea",
    );
    assert_invalid(start(&with(strip(), "/ruleset", json!("empires")), "islands"), "map", "`landform`");
    let cramped = with(with(request, "/width", json!(10)), "/height", json!(6));
    assert_invalid(start(&cramped, "islands"), "width", "too small");
}

#[test]
fn the_rules_are_described_with_their_mechanics() {
    let describe = |name: &str| {
        let mut described = describe_rules(&LIBRARY, &message(&json!({"ruleset": name}))).unwrap().rulesets;
        v1::Ruleset::decode(described.remove(0).encode_to_vec().as_slice()).unwrap()
    };
    let (empires, standard, rules) =
        (describe("empires"), describe("standard"), &LIBRARY.find("empires", "").unwrap().rules);
    let mechanics = |it: &v1::Ruleset| {
        [
            it.dice,
            it.cities_lack_health,
            it.stack_size > 1,
            it.move_parts > 1,
            !it.classes.is_empty(),
            it.landforms.len() > 1,
        ]
    };
    assert_eq!((mechanics(&empires), mechanics(&standard)), ([true; 6], [false; 6]));
    assert_eq!((&empires.yields, &*empires.research_yield), (&rules.own_yields, "science"));
    assert_eq!(empires.landforms[0], rules.map.landform.name());
    assert_eq!(rakip_engine::Rules::parse(&empires.rules_toml).unwrap().fingerprint, rules.fingerprint);

    for (described, kind) in empires.units.iter().zip(&rules.units) {
        let class = empires.classes.iter().find(|class| class.name == described.unit_class).unwrap();
        assert_eq!((class.ships, described.capacity as usize), (kind.ship, kind.capacity));
        assert_eq!((described.moves, described.citizen_cost), (kind.moves.into(), kind.citizen_cost));
        let movement = rules.movement_class(rules.find_unit(&kind.name).unwrap());
        for (terrain, id) in rules.terrain.iter().zip(0..) {
            let cost = rules.terrain_cost(movement, TerrainId(id)).map(u32::from);
            assert_eq!(
                class.move_costs.get(&terrain.name).copied(),
                cost,
                "{} on {}",
                kind.name,
                terrain.name
            );
        }
    }
    assert!(empires.units.iter().any(|unit| unit.role() == v1::Role::Transport));
    assert!(empires.classes.iter().any(|class| !class.needs_research.is_empty()));
    assert!(empires.classes.iter().any(|class| !class.attack_percent.is_empty()));
    let building = |name| empires.buildings.iter().find(|building| building.name == name).unwrap();
    assert_eq!(building("university").needs_building, "library");
    assert!(building("sea_wall").defence_against["ship"] > 0);
    assert!(building("library").effects.clone().unwrap().income.unwrap().others["science"] > 0);
}
