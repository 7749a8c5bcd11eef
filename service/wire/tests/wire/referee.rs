use rakip_engine::{EventKind, Rejection};
use rakip_proto::v1;
use rakip_wire::{
    Code, Reason, apply_commands, get_view, new_match, plan_turn, write_command, write_state, write_status,
};
use serde_json::{Value, json};

use crate::matches::MATCHES;
use crate::support::{LIBRARY, assert_fault, assert_invalid, call, message, strip, strip_match, with};

fn apply(
    state: &[u8],
    seat: u32,
    step: u64,
    commands: Value,
) -> Result<v1::ApplyCommandsResponse, rakip_wire::Error> {
    apply_commands(&LIBRARY, &call(state, seat, step, commands))
}

fn view(state: &[u8], seat: u32) -> v1::View {
    get_view(&LIBRARY, &v1::GetViewRequest { state: state.to_vec(), seat }).unwrap().view.unwrap()
}

#[test]
fn the_referee_plays_a_match_as_the_engine_does() {
    let played = &MATCHES[1];
    let mut state = played.record.state.clone();
    for (step, commands) in played.commands.iter().enumerate() {
        let (before, after) = (&played.worlds[step], &played.worlds[step + 1]);
        let commands =
            commands.iter().map(|command| write_command(before.position(), command, None)).collect();
        let (seat, step) = (before.status().seat.0.into(), Some(step as u64));
        let request = v1::ApplyCommandsRequest { state, seat, step, commands, viewers: Vec::new() };
        let response = apply_commands(&LIBRARY, &request).unwrap();
        assert_eq!(response.state, write_state(after).unwrap().bytes);
        assert_eq!((response.status, response.viewers), (Some(write_status(after)), Vec::new()));
        state = response.state;
    }
    let outcome = write_status(played.worlds.last().unwrap()).outcome.unwrap();
    assert!(outcome.winner.is_some() && outcome.ending() != v1::Ending::Unspecified);
}

#[test]
fn a_plans_commands_are_applied_as_they_are() {
    let state = strip_match().state;
    let request = message(&json!({"seed": 1, "personality": "defensive", "difficulty": "hard"}));
    let plan = plan_turn(&LIBRARY, &v1::PlanTurnRequest { view: Some(view(&state, 1)), ..request }).unwrap();
    assert!(plan.commands.iter().all(|command| command.expected.is_some()));
    let request = v1::ApplyCommandsRequest { commands: plan.commands, ..call(&state, 1, 0, json!([])) };
    let status = apply_commands(&LIBRARY, &request).unwrap().status.unwrap();
    assert_eq!((status.turn, status.seat, status.step), (1, 2, Some(1)));
}

#[test]
fn each_viewer_is_told_only_what_it_saw() {
    let commands = json!([{"found_city": {"unit": 1}}, {"end_turn": {}}]);
    let request =
        v1::ApplyCommandsRequest { viewers: vec![2, 1, 2], ..call(&strip_match().state, 1, 0, commands) };
    let response = apply_commands(&LIBRARY, &request).unwrap();
    let [near, far] = response.viewers.as_slice() else { panic!("two seats were asked for") };
    let founded =
        message(&json!({"kind": "EVENT_KIND_CITY_FOUNDED", "turn": 1, "seat": 1, "at": {"x": 1, "y": 1}}));
    assert_eq!((near.seat, &near.events[0]), (1, &founded));
    assert_eq!(far.events.iter().map(v1::Event::kind).collect::<Vec<_>>(), [v1::EventKind::TurnEnded]);
    assert_eq!(far.view, Some(view(&response.state, 2)));
}

#[test]
fn a_rejection_names_the_command_and_applies_nothing() {
    let start = strip_match();
    let response =
        apply(&start.state, 1, 0, json!([{"found_city": {"unit": 1}}, {"fortify": {"unit": 9}}])).unwrap();
    let rejection = response.rejection.unwrap();
    assert_eq!((rejection.index, rejection.reason()), (Some(1), v1::RejectionReason::NoSuchUnit));
    assert_eq!(
        (response.state, response.status, response.state_hash),
        (start.state, start.status, start.state_hash)
    );
}

#[test]
fn every_event_and_rejection_of_the_engine_has_its_value() {
    for kind in EventKind::ALL {
        assert!(v1::EventKind::from_str_name(&format!("EVENT_KIND_{}", kind.code())).is_some(), "{kind:?}");
    }
    for reason in Rejection::ALL {
        let an_error = matches!(reason, Rejection::MatchOver | Rejection::OutOfTurn | Rejection::SeatOut);
        let value = v1::RejectionReason::from_str_name(&format!("REJECTION_REASON_{}", reason.code()));
        assert_eq!(value.is_none(), an_error, "{reason:?}");
    }
}

#[test]
fn a_call_that_has_no_place_in_the_match_has_its_own_error() {
    let (end, resign) = (|| json!([{"end_turn": {}}]), || json!([{"resign": {}}]));
    let seats = json!([{"external": true}, {"external": true}, {"external": true}]);
    let first = new_match(&LIBRARY, &message(&json!({"seed": 0, "seats": seats}))).unwrap().state;
    let second = apply(&first, 1, 0, end()).unwrap().state;
    assert_fault(apply(&second, 1, 0, end()), Reason::StaleStep, "step", "at step 1");
    assert_fault(apply(&second, 1, 1, end()), Reason::OutOfTurn, "seat", "seat 2 is to move");
    let third = apply(&second, 3, 1, resign()).unwrap().state;
    assert_fault(apply(&third, 3, 2, end()), Reason::SeatOut, "seat", "resigned");
    let last = apply(&third, 2, 2, resign()).unwrap();
    assert_eq!(last.status.unwrap().outcome.unwrap().winner, Some(1));
    assert_fault(apply(&last.state, 1, 3, end()), Reason::MatchOver, "state", "over");
    assert_eq!(
        (Reason::StaleStep.code(), Reason::OutOfTurn.code()),
        (Code::Aborted, Code::FailedPrecondition)
    );
}

#[test]
fn a_malformed_call_names_its_field() {
    let state = strip_match().state;
    let refusal = |command: Value| apply(&state, 1, 0, json!([{"fortify": {"unit": 2}}, command]));
    let path = json!([{"x": 1, "y": 0}, {"x": 12, "y": 0}]);
    assert_invalid(
        refusal(json!({"move": {"unit": 1, "path": path}})),
        "commands[1].move.path[1].x",
        "off the map",
    );
    assert_invalid(refusal(json!({"attack": {"unit": 1}})), "commands[1].attack.target", "is missing");
    assert_invalid(refusal(json!({"found_city": {}})), "commands[1].found_city.unit", "is missing");
    assert_invalid(
        refusal(json!({"accept_truce": {"rival": 258}})),
        "commands[1].accept_truce.rival",
        "1 to 2",
    );
    let queue = json!({"set_queue": {"city": {"x": 1, "y": 1}, "items": ["tank"]}});
    assert_invalid(refusal(queue), "commands[1].set_queue.items[0]", "known: scout");
    assert_invalid(refusal(json!({})), "commands[1]", "is empty");
    assert_invalid(apply(&state, 3, 0, json!([])), "seat", "outside 1 to 2");
    let sound = || call(&state, 1, 0, json!([]));
    let stepless = v1::ApplyCommandsRequest { step: None, ..sound() };
    assert_invalid(apply_commands(&LIBRARY, &stepless), "step", "is missing");
    let nosy = v1::ApplyCommandsRequest { viewers: vec![1, 5], ..sound() };
    assert_invalid(apply_commands(&LIBRARY, &nosy), "viewers[1]", "outside 1 to 2");
}

#[test]
fn a_match_starts_as_it_was_asked_for() {
    let start = |request: Value| new_match(&LIBRARY, &message(&request)).unwrap().state;
    let supplied = with(strip(), "/map/nodes", json!([{"kind": "wheat", "x": 9, "y": 1}]));
    let seen = view(&start(with(supplied, "/length", json!("Short"))), 2);
    assert_eq!(
        (seen.length.as_str(), seen.nodes[0].kind.as_str(), seen.terrain.len()),
        ("short", "wheat", 3)
    );
    assert!(seen.start_bonus.is_some());
    assert_eq!(view(&start(with(strip(), "/no_start_bonus", json!(true))), 2).start_bonus, None);
    let sized = view(&start(json!({"seed": 0, "seats": strip()["seats"], "width": 30, "height": 12})), 1);
    assert_eq!((sized.terrain[0].len(), sized.terrain.len()), (30, 12));
}

#[test]
fn a_match_that_cannot_start_names_its_field() {
    let refusal = |at, value| new_match(&LIBRARY, &message(&with(strip(), at, value)));
    assert_invalid(refusal("/seed", json!(null)), "seed", "is missing");
    assert_invalid(refusal("/seats", json!([{"external": true}])), "seats", "2 to 16");
    assert_invalid(refusal("/seats/1/difficulty", json!("")), "seats[1].difficulty", "known: easy");
    assert_invalid(refusal("/length", json!("epic")), "length", "known: short");
    assert_invalid(refusal("/ruleset", json!("chess")), "ruleset", "known: standard");
    assert_invalid(refusal("/width", json!(20)), "map", "size of its own");
    assert_invalid(refusal("/map/terrain/1", json!("...........?")), "map.terrain[1]", "'?'");
    assert_invalid(refusal("/map/terrain/1", json!(".~..........")), "map.starts[0]", "blocks");
    assert_invalid(refusal("/map/starts/1/x", json!(12)), "map.starts[1].x", "off the map");
    assert_invalid(refusal("/map/starts", json!([])), "map.starts", "for 2 seats");
    let sized = |width: Value, height: Value| {
        new_match(
            &LIBRARY,
            &message(&json!({"seed": 0, "seats": strip()["seats"], "width": width, "height": height})),
        )
    };
    assert_invalid(sized(json!(20), json!(null)), "height", "is missing");
    assert_invalid(sized(json!(2), json!(2)), "width", "too small");
    assert_invalid(sized(json!(300), json!(300)), "width", "65536");
}

#[test]
fn queue_orders_have_a_limit_of_their_own() {
    let state = strip_match().state;
    let orders = |count| {
        let order = json!({"set_queue": {"city": {"x": 1, "y": 1}}});
        apply_commands(&LIBRARY, &call(&state, 1, 0, json!(vec![order; count])))
    };
    orders(2_048).unwrap();
    assert_invalid(orders(2_049), "commands", "2049 set_queue commands");
}

#[test]
fn a_new_match_gives_the_views_that_were_asked_for() {
    assert!(strip_match().viewers.is_empty());
    let start = |viewers| new_match(&LIBRARY, &message(&with(strip(), "/viewers", viewers)));
    let started = start(json!([2, 1, 2])).unwrap();
    let first = |seat| v1::Viewer { seat, view: Some(view(&started.state, seat)), events: Vec::new() };
    assert_eq!(started.viewers, [first(1), first(2)]);
    assert_invalid(start(json!([1, 3])), "viewers[1]", "3");
}

#[test]
fn the_city_of_a_seat_that_resigns_is_abandoned_and_not_captured() {
    let start = with(strip(), "/viewers", json!([1]));
    let started = new_match(&LIBRARY, &message(&start)).unwrap();
    let units = &started.viewers[0].view.as_ref().unwrap().units;
    let pioneer = units.iter().find(|unit| unit.owner == Some(1) && unit.kind == "pioneer").unwrap();
    let commands = json!([{"found_city": {"unit": pioneer.id}}, {"resign": {}}]);
    let request = v1::ApplyCommandsRequest { viewers: vec![1], ..call(&started.state, 1, 0, commands) };
    let events = apply_commands(&LIBRARY, &request).unwrap().viewers.remove(0).events;
    assert!(events.iter().all(|event| event.kind() != v1::EventKind::CityCaptured));
    let abandoned = events.iter().find(|event| event.kind() == v1::EventKind::CityAbandoned).unwrap();
    assert_eq!((abandoned.seat, abandoned.at), (Some(1), Some(v1::Tile { x: pioneer.x, y: pioneer.y })));
}

#[test]
fn a_memory_of_another_match_on_the_same_map_is_not_used() {
    let first_view = |seed: u64, token: &str| {
        let external = v1::SeatRequest { external: true, ..Default::default() };
        let tile = |x| v1::Tile { x: Some(x), y: Some(1) };
        let map = v1::Map {
            terrain: vec![".".repeat(20); 3],
            starts: vec![tile(1), tile(18)],
            ..Default::default()
        };
        let request = v1::NewMatchRequest {
            seed: Some(seed),
            seats: vec![external; 2],
            map: Some(map),
            viewers: vec![1],
            match_token: token.into(),
            ..Default::default()
        };
        rakip_wire::new_match(&LIBRARY, &request).map(|mut answer| answer.viewers.remove(0).view.unwrap())
    };
    let plan = |view, memory: &[u8]| {
        let request = v1::PlanTurnRequest {
            view: Some(view),
            seed: Some(1),
            personality: "defensive".into(),
            difficulty: "hard".into(),
            memory: memory.to_vec(),
            ..Default::default()
        };
        rakip_wire::plan_turn(&LIBRARY, &request).unwrap()
    };
    for (ours, theirs) in [((1, ""), (2, "")), ((1, "game 7"), (1, "game 8"))] {
        let (ours, theirs) = (first_view(ours.0, ours.1).unwrap(), first_view(theirs.0, theirs.1).unwrap());
        let memory = plan(ours.clone(), &[]).memory;
        assert_eq!(plan(ours, &memory).memory_status(), v1::MemoryStatus::Used);
        assert_eq!(plan(theirs, &memory).memory_status(), v1::MemoryStatus::OtherMatch);
    }
    assert_eq!(first_view(1, "game 7").unwrap().match_token, "game 7");
    assert_invalid(first_view(1, &"x".repeat(65)), "match_token", "64");
}
