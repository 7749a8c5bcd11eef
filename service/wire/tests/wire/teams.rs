//! Teams in the referee, and a host's own alliances and peace.

use rakip_engine::{Seat, Standing};
use rakip_proto::v1::{self, command::Kind};
use rakip_wire::{apply_commands, get_view, new_match, plan_turn, read_view, write_view};
use serde_json::{Value, json};

use crate::support::{LIBRARY, assert_invalid, call, message, with, written_request};

/// A person and a computer seat against another computer seat.
fn table(ruleset: &str) -> Value {
    let seats =
        json!([{"external": true, "team": 70}, {"difficulty": "hard"}, {"difficulty": "hard", "team": 70}]);
    json!({"seed": 1, "ruleset": ruleset, "seats": seats, "viewers": [1, 2, 3]})
}

#[test]
fn a_person_and_a_computer_seat_see_and_win_together() {
    for ruleset in ["standard", "empires"] {
        let start = new_match(&LIBRARY, &message(&table(ruleset))).unwrap();
        assert_eq!(start.status.unwrap().teams, [1, 0, 1]);
        let views = Vec::from_iter(start.viewers.into_iter().flat_map(|viewer| viewer.view));
        assert!(views[0].sight == views[2].sight && views[0].sight != views[1].sight);
        assert_eq!((views[0].team, views[0].rivals[1].team, views[1].rivals[0].team), (1, 1, 1));

        let mut answer = v1::ApplyCommandsResponse { state: start.state, ..Default::default() };
        for (step, seat) in (0..).zip([1, 2]) {
            answer = apply_commands(&LIBRARY, &call(&answer.state, seat, step, json!([{"end_turn": {}}])))
                .unwrap();
        }
        let view =
            get_view(&LIBRARY, &v1::GetViewRequest { state: answer.state.clone(), seat: 3 }).unwrap().view;
        let commands = plan_turn(&LIBRARY, &v1::PlanTurnRequest { view, ..message(&written_request()) })
            .unwrap()
            .commands;
        let planned = v1::ApplyCommandsRequest { commands, ..call(&answer.state, 3, 2, json!([])) };
        answer = apply_commands(&LIBRARY, &planned).unwrap();
        assert_eq!(answer.rejection, None);

        answer = apply_commands(&LIBRARY, &call(&answer.state, 2, 3, json!([{"resign": {}}]))).unwrap();
        let outcome = answer.status.unwrap().outcome.unwrap();
        assert_eq!((outcome.ending(), &outcome.winners), (v1::Ending::LastStanding, &vec![1, 3]));
        assert!(outcome.winners.contains(&outcome.winner()));
    }
}

#[test]
fn teams_of_one_change_nothing_and_a_team_of_all_is_refused() {
    let start = |teams: [u32; 3]| {
        let mut request: v1::NewMatchRequest = message(&table("standard"));
        request.seats.iter_mut().zip(teams).for_each(|(seat, team)| seat.team = team);
        new_match(&LIBRARY, &request)
    };
    let alone = start([0; 3]).unwrap();
    assert!(start([3, u32::MAX, 1]).unwrap() == alone && alone.status.unwrap().teams.is_empty());
    assert_invalid(start([2; 3]), "seats", "all on one team");
}

/// Seat 2's settler, which is easy prey, stands beside seat 1's soldier.
fn hosted(rivals: Value) -> Value {
    let view = json!({
        "seat": 1, "turn": 30, "terrain": ["........", "........", "........"], "rivals": rivals,
        "units": [
            {"id": 1, "kind": "spearman", "x": 4, "y": 1},
            {"id": 2, "kind": "spearman", "x": 1, "y": 1},
            {"kind": "pioneer", "owner": 2, "x": 5, "y": 1, "health": 1},
        ],
        "cities": [{"x": 1, "y": 1, "capital": true}],
    });
    with(written_request(), "/view", view)
}

#[test]
fn a_host_may_call_a_rival_an_ally_or_at_peace() {
    for (rival, standing) in [
        (json!({"seat": 2}), Standing::War),
        (json!({"seat": 2, "ally": true}), Standing::Ally),
        (json!({"seat": 2, "at_peace": true}), Standing::Truce),
    ] {
        // The ally must not land on the team of seat 3, and may be the only other seat.
        for rivals in [json!([rival, {"seat": 3, "team": 1}]), json!([rival])] {
            let request: v1::PlanTurnRequest = message(&hosted(rivals));
            let view = read_view(&LIBRARY, request.view.as_ref()).unwrap().1;
            assert_eq!([2, 3].map(|other| view.standing(Seat(1), Seat(other))), [standing, Standing::War]);
            assert_eq!(read_view(&LIBRARY, Some(&write_view(&view))).unwrap().1.layout(), view.layout());
            let commands = plan_turn(&LIBRARY, &request).unwrap().commands;
            let attacks = commands.iter().any(|command| matches!(command.kind, Some(Kind::Attack(_))));
            assert_eq!(attacks, standing == Standing::War, "{rival}");
        }
    }
}
