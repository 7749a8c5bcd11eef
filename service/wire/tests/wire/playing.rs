//! PlayOpponents.

use rakip_proto::v1;
use rakip_wire::{Reason, apply_commands, get_view, new_match, plan_turn, play_opponents};
use serde_json::{Value, json};

use crate::support::{LIBRARY, assert_fault, assert_invalid, call, message, strip_match};

const SEED: u64 = (1 << 53) + 1;

fn first_request(started: v1::NewMatchResponse) -> v1::PlayOpponentsRequest {
    let v1::NewMatchResponse { state, roster, .. } = started;
    v1::PlayOpponentsRequest { state, step: Some(0), seed: Some(SEED), roster, ..Default::default() }
}

fn start(ruleset: &str, seats: Value) -> v1::PlayOpponentsRequest {
    let setup = json!({"seed": 5, "ruleset": ruleset, "length": "short", "seats": seats});
    first_request(new_match(&LIBRARY, &message(&setup)).unwrap())
}

/// What the three separate calls give for the same number of calls.
fn call_by_call(
    request: &v1::PlayOpponentsRequest,
    mut seat: u32,
    calls: usize,
) -> v1::PlayOpponentsResponse {
    let (state, memories) = (request.state.clone(), request.memories.clone());
    let mut all = v1::PlayOpponentsResponse { state, memories, ..Default::default() };
    let mut events = Vec::new();
    for step in (request.step()..).take(calls).map(Some) {
        let entry = request.roster.iter().find(|entry| entry.seat == seat).unwrap();
        let mut ask = v1::PlanTurnRequest {
            view: get_view(&LIBRARY, &v1::GetViewRequest { state: all.state.clone(), seat }).unwrap().view,
            seed: request.seed,
            personality: entry.personality.clone(),
            difficulty: entry.difficulty.clone(),
            memory: all.memories.get(&seat).cloned().unwrap_or_default(),
            explain: request.explain,
            ..Default::default()
        };
        let plan = plan_turn(&LIBRARY, &ask).unwrap();
        let (commands, viewers) = (plan.commands.clone(), request.viewers.clone());
        let orders = v1::ApplyCommandsRequest { state: all.state, seat, step, commands, viewers };
        let mut applied = apply_commands(&LIBRARY, &orders).unwrap();
        ask.view = None;
        all.calls.push(v1::Call {
            step,
            seat,
            commands: plan.commands,
            state_hash: applied.state_hash.clone(),
            request: Some(ask),
            planner_revision: plan.planner_revision,
        });
        all.memories.insert(seat, plan.memory);
        all.explanations.extend(plan.explanation);
        events.append(&mut applied.viewers[0].events);
        seat = applied.status.as_ref().unwrap().seat;
        (all.state, all.state_hash, all.status) = (applied.state, applied.state_hash, applied.status);
        all.viewers = applied.viewers;
    }
    all.viewers[0].events = events;
    all
}

#[test]
fn whole_matches_go_as_they_do_call_by_call() {
    let seats = json!([{"difficulty": "hard", "team": 1}, {"difficulty": "master"}, {"difficulty": "adaptive", "team": 1}]);
    let mut asked_again = 0;
    for ruleset in ["standard", "classic", "empires"] {
        let (mut request, mut seat) = (start(ruleset, seats.clone()), 1);
        (request.viewers, request.explain) = (vec![2], v1::Explain::Summary.into());
        loop {
            let played = play_opponents(&LIBRARY, &request).unwrap();
            assert!(
                played == call_by_call(&request, seat, played.calls.len()),
                "{ruleset} {:?}",
                request.step
            );
            let status = played.status.unwrap();
            (request.state, request.step, request.memories) = (played.state, status.step, played.memories);
            seat = status.seat;
            if status.outcome.is_some() {
                break;
            }
            asked_again += played.calls.len() - 16;
        }
        let after_the_end = play_opponents(&LIBRARY, &request).unwrap();
        assert_eq!((after_the_end.calls.len(), after_the_end.state), (0, request.state));
    }
    assert!(asked_again > 0);
}

#[test]
fn it_stops_at_an_external_seat_and_at_the_limit_of_turns() {
    let request =
        start("standard", json!([{"difficulty": "easy"}, {"difficulty": "easy"}, {"external": true}]));
    for (max_turns, to_move) in [(None, 3), (Some(1), 2)] {
        let played =
            play_opponents(&LIBRARY, &v1::PlayOpponentsRequest { max_turns, ..request.clone() }).unwrap();
        assert_eq!((played.status.unwrap().seat, played.calls.len()), (to_move, to_move as usize - 1));
        assert_eq!(played.explanations, []);
    }
    assert_eq!(play_opponents(&LIBRARY, &first_request(strip_match())).unwrap().calls, []);
}

#[test]
fn it_stops_before_its_answer_is_too_large_for_a_client() {
    let mut request = start("classic", json!([{"difficulty": "hard"}, {"difficulty": "hard"}]));
    request.max_turns = Some(40);
    let played = play_opponents(&LIBRARY, &request).unwrap();
    (request.state, request.step) = (played.state, played.status.unwrap().step);
    request.explain = v1::Explain::Full.into();
    request.memories.insert(1, vec![0; 1 << 20]);
    assert_eq!(play_opponents(&LIBRARY, &request).unwrap().calls.len(), 1);
}

#[test]
fn a_fault_names_its_field() {
    let mut good = first_request(strip_match());
    good.state = apply_commands(&LIBRARY, &call(&good.state, 1, 0, json!([{"end_turn": {}}]))).unwrap().state;
    assert_fault(play_opponents(&LIBRARY, &good), Reason::StaleStep, "step", "at step 1");
    good.step = Some(1);
    let faulty = |spoil: fn(&mut v1::PlayOpponentsRequest), field, cause| {
        let mut request = good.clone();
        spoil(&mut request);
        assert_invalid(play_opponents(&LIBRARY, &request), field, cause);
    };
    faulty(|it| it.seed = None, "seed", "missing");
    faulty(|it| it.roster.clear(), "roster", "missing");
    faulty(|it| it.roster.push(it.roster[0].clone()), "roster[0].seat", "twice");
    faulty(|it| it.roster[0].seat = 3, "roster[0].seat", "3");
    faulty(|it| it.roster[0].difficulty = "heroic".into(), "roster[0].difficulty", "heroic");
    faulty(|it| drop(it.memories.insert(9, vec![1])), "memories[9]", "9");
    faulty(|it| it.viewers = vec![0], "viewers[0]", "from 1");
    faulty(|it| it.explain = 9, "explain", "unknown");
    faulty(|it| it.max_turns = Some(65), "max_turns", "64");
}
