use std::fmt::Debug;
use std::sync::LazyLock;

use prost::Name;
use rakip_planner::Game;
use rakip_proto::v1;
use rakip_wire::{Error, Library, Reason, from_json, new_match};
use serde_json::{Value, json};

pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::shipped().unwrap());

pub fn game() -> &'static Game {
    &LIBRARY.games()[0]
}

pub fn message<M: Name + Default>(value: &Value) -> M {
    from_json(&value.to_string()).unwrap()
}

/// A request as a person would write it.
pub fn written_request() -> Value {
    json!({
        "seed": 0, "personality": "Expansionist", "difficulty": "HARD",
        "view": {
            "seat": 1, "turn": 3,
            "terrain": ["..gf....??", ".h.~....??", "....g...??", "........??"],
            "units": [
                {"id": 7, "kind": "spearman", "x": 0, "y": 0},
                {"id": 0, "kind": "Pioneer", "x": 2, "y": 2},
                {"kind": "archer", "owner": 3, "x": 7, "y": 1},
                {"kind": "bandit", "owner": 0, "x": 5, "y": 3},
            ],
            "cities": [{"x": 1, "y": 1, "capital": true}, {"x": 7, "y": 1, "owner": 3}],
        },
    })
}

/// `value`, with the field at the JSON pointer `at` set or added.
pub fn with(mut value: Value, at: &str, new: Value) -> Value {
    let slot = at.split('/').skip(1).fold(&mut value, |slot, key| match key.parse::<usize>() {
        Ok(index) => &mut slot[index],
        Err(_) => &mut slot[key],
    });
    *slot = new;
    value
}

/// Seat 1 starts at (1, 1) and seat 2 at (10, 1), out of each other's sight.
pub fn strip() -> Value {
    json!({
        "seed": 1,
        "seats": [{"external": true}, {"difficulty": "hard"}],
        "map": {"terrain": ["............", "............", "............"],
                "starts": [{"x": 1, "y": 1}, {"x": 10, "y": 1}]},
    })
}

pub fn strip_match() -> v1::NewMatchResponse {
    new_match(&LIBRARY, &message(&strip())).unwrap()
}

pub fn call(state: &[u8], seat: u32, step: u64, commands: Value) -> v1::ApplyCommandsRequest {
    let request = message(&json!({"seat": seat, "step": step, "commands": commands}));
    v1::ApplyCommandsRequest { state: state.to_vec(), ..request }
}

#[track_caller]
pub fn assert_fault<T: Debug>(result: Result<T, Error>, reason: Reason, field: &str, cause: &str) {
    let error = result.expect_err(field);
    assert_eq!((error.reason, error.field.as_str()), (reason, field), "{error}");
    assert!(error.cause.contains(cause), "{error} does not say {cause:?}");
}

#[track_caller]
pub fn assert_invalid<T: Debug>(result: Result<T, Error>, field: &str, cause: &str) {
    assert_fault(result, Reason::InvalidField, field, cause);
}
