//! Exclusions that stand for many commands, and those that stand for none.

use rakip_proto::v1::{self, command::Kind};
use rakip_wire::{Error, plan_turn};
use serde_json::{Value, json};

use crate::support::{LIBRARY, assert_invalid, message, with, written_request};

fn excluding(commands: Value) -> Result<Vec<Kind>, Error> {
    let two_cities =
        json!([{"x": 1, "y": 1, "capital": true}, {"x": 4, "y": 3}, {"x": 7, "y": 1, "owner": 3}]);
    let request = with(
        with(written_request(), "/view/cities", two_cities),
        "/exclusions",
        json!({"commands": commands}),
    );
    Ok(plan_turn(&LIBRARY, &message(&request))?
        .commands
        .into_iter()
        .filter_map(|command| command.kind)
        .collect())
}

#[test]
fn a_queue_with_no_city_bars_its_items_everywhere() {
    let items = |plan: Vec<Kind>| -> Vec<String> {
        plan.into_iter()
            .flat_map(|kind| if let Kind::SetQueue(queue) = kind { queue.items } else { Vec::new() })
            .collect()
    };
    let usual = items(excluding(json!([])).unwrap());
    let others = items(excluding(json!([{"set_queue": {"items": usual}}])).unwrap());
    assert_eq!((usual.len(), others.len()), (2, 2));
    assert!(others.iter().all(|item| !usual.contains(item)), "{others:?}");
}

#[test]
fn a_move_stands_for_every_path_to_its_destination() {
    let moves = |plan: Vec<Kind>| -> Vec<v1::Move> {
        plan.into_iter()
            .filter_map(|kind| if let Kind::Move(walk) = kind { Some(walk) } else { None })
            .collect()
    };
    let usual = moves(excluding(json!([])).unwrap()).into_iter().find(|walk| walk.path.len() > 1).unwrap();
    let end = *usual.path.last().unwrap();
    let others = moves(
        excluding(json!([{"move": {"unit": usual.unit, "path": [{"x": end.x, "y": end.y}]}}])).unwrap(),
    );
    assert_ne!(others.iter().find(|walk| walk.unit == usual.unit).unwrap().path.last(), Some(&end));
}

#[test]
fn one_that_could_match_nothing_is_refused() {
    for (command, field) in [
        (json!({"fortify": {"unit": 99}}), "fortify.unit"),
        (json!({"move": {"unit": 7}}), "move.path"),
        (json!({"rush": {"city": {"x": 7, "y": 1}}}), "rush.city"),
        (json!({"set_queue": {"city": {"x": 0, "y": 0}, "items": ["scout"]}}), "set_queue.city"),
        (json!({"set_queue": {}}), "set_queue.items"),
        (json!({"offer_truce": {"rival": 1}}), "offer_truce.rival"),
        (json!({"choose": {"option": 1}}), "choose.option"),
    ] {
        assert_invalid(
            excluding(json!([command])),
            &format!("exclusions.commands[0].{field}"),
            "could match nothing",
        );
    }
}
