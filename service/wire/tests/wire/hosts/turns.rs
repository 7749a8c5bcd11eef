//! What one plan may hold, and how a turn ends.

use prost::Message;
use rakip_engine::{Dice, Seat};
use serde_json::json;

use super::*;
use crate::mutation::seeds;
use crate::support::LIBRARY;

fn two_duels() -> Value {
    let units = [own(1, "spear", 6, 0), enemy("spear", 7, 0), own(2, "spear", 6, 3), enemy("spear", 7, 3)];
    request(
        &units,
        &[
            of_unit(1, 1, json!({"harms": [harm(7, 0, 10)]})),
            of_unit(2, 2, json!({"harms": [harm(7, 3, 10)]})),
        ],
    )
}

#[test]
fn a_choice_ends_its_plan_unless_the_options_are_independent() {
    let plan = ask(&two_duels()).unwrap();
    assert_eq!((plan.commands.len(), choices(&plan.commands), plan.ask_again), (1, vec![1], true));
    assert_eq!(verdicts(&two_duels()), ["", "WAITS"]);
    let plan = ask(&independent(two_duels())).unwrap();
    assert_eq!((plan.commands.len(), choices(&plan.commands), plan.ask_again), (2, vec![1, 2], true));
}

#[test]
fn independent_options_share_no_actor_tile_or_group() {
    let units = [own(1, "spear", 6, 1), own(2, "spear", 6, 3), enemy("spear", 7, 2)];
    let blow = |id| of_unit(id, id, json!({"harms": [harm(7, 2, 4)]}));
    assert_eq!(chosen(&independent(request(&units, &[blow(1), blow(2)]))).len(), 1);
    let gift = |id| of_seat(id, json!({"gain": {"gold": id}}));
    assert_chooses(&independent(request(&[], &[gift(1), gift(2)])), &[2]);
    let grouped = with(
        with(independent(two_duels()), "/host/options/0/group", json!("g")),
        "/host/options/1/group",
        json!("g"),
    );
    assert_eq!(verdicts(&grouped), ["", "GROUP_TAKEN"]);
}

#[test]
fn what_is_not_covered_is_commanded_as_ever() {
    let request =
        with(request(&[own(1, "settler", 6, 2)], &[]), "/host/covers", json!(["COMMAND_KIND_ATTACK"]));
    let plan = ask(&request).unwrap();
    assert!(plan.commands.len() > 1 && !plan.ask_again);
    assert_eq!(plan.commands, ask(&with(request, "/host", Value::Null)).unwrap().commands);
}

/// The calls until the turn ends, with a host that changes nothing but its options.
fn calls_until_the_end(options_at: impl Fn(u64) -> Vec<Value>) -> u64 {
    let mut memory = Vec::new();
    for call in 1..200 {
        let asked = message(&request(&[own(1, "spear", 6, 2), enemy("spear", 7, 2)], &options_at(call)));
        let plan = plan_turn(&BARE, &v1::PlanTurnRequest { memory, ..asked }).unwrap();
        if !plan.ask_again {
            assert_eq!(plan.commands.last().unwrap().kind, Some(Kind::EndTurn(v1::EndTurn {})));
            return call;
        }
        memory = plan.memory;
    }
    panic!("the turn never ends");
}

#[test]
fn asking_again_ends_whatever_is_offered_for_ever() {
    assert_eq!(calls_until_the_end(|call| vec![of_seat(call, json!({"worth": 5}))]), 9);
    assert_eq!(
        calls_until_the_end(|_| vec![of_unit(1, 1, json!({"harms": [harm(7, 2, 4)], "can_attack": true}))]),
        9
    );
    // 32 calls, and 16 for each of its two pieces. Required groups get 16 more.
    assert_eq!(calls_until_the_end(|call| vec![of_seat(1, json!({"worth": call}))]), 65);
    assert_eq!(calls_until_the_end(|_| vec![with(of_seat(1, json!({})), "/required", json!(true))]), 81);
}

#[test]
fn neither_the_order_of_the_options_nor_the_explanation_changes_the_commands() {
    let mut dice = Dice::new(1, Seat(1), 0, "order", 0);
    let mut choosing = 0;
    for mut request in seeds::hosted_requests() {
        request.set_explain(v1::Explain::Full);
        let plan = plan_turn(&LIBRARY, &request).unwrap();
        choosing += choices(&plan.commands).len();
        let host = request.host.as_mut().unwrap();
        assert_eq!(
            plan.explanation.as_ref().unwrap().detail.as_ref().unwrap().options.len(),
            host.options.len()
        );
        dice.shuffle(&mut host.options);
        dice.shuffle(&mut host.covers);
        assert!(plan_turn(&LIBRARY, &request).unwrap().encode_to_vec() == plan.encode_to_vec());
        request.set_explain(v1::Explain::None);
        let unexplained = plan_turn(&LIBRARY, &request).unwrap();
        assert_eq!((unexplained.commands, unexplained.memory), (plan.commands, plan.memory));
    }
    assert!(choosing > 40, "{choosing}");
}
