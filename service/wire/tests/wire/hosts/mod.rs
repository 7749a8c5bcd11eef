//! Host options, under a ruleset that has only a grid, terrain and units.

mod advice;
mod economies;
mod faults;
mod fights;
mod previews;
mod spending;
mod states;
mod turns;

use std::sync::LazyLock;

use rakip_planner::Game;
use rakip_proto::v1::{self, command::Kind};
use rakip_wire::{Error, Library, plan_turn};
use serde_json::{Value, json};

use crate::support::{message, with};

const RULES: &str = r#"
name = "bare"
grid = { shape = "square" }
terrain = [{ name = "field", symbol = ".", move_cost = 1 }, { name = "lake", symbol = "~" }]
units = [
  { name = "spear", role = "melee", health = 10, attack = 4, defence = 4, moves = 1, sight = 2 },
  { name = "bow", role = "ranged", health = 10, attack = 4, defence = 2, range = 2, moves = 1, sight = 2 },
  { name = "settler", role = "settler", health = 10, defence = 1, moves = 1, sight = 2 },
]
"#;
const TIERS: [&str; 2] = ["hard", "master"];

static BARE: LazyLock<Library> = LazyLock::new(|| {
    let mut library = Library::default();
    library.add(Game::parse(RULES, None).unwrap());
    library
});

fn at(x: i32, y: i32) -> Value {
    json!({"x": x, "y": y})
}

fn own(id: u64, kind: &str, x: i32, y: i32) -> Value {
    json!({"id": id, "kind": kind, "x": x, "y": y})
}

fn enemy(kind: &str, x: i32, y: i32) -> Value {
    json!({"kind": kind, "owner": 2, "x": x, "y": y})
}

/// The seat has its capital at (1, 1) and 10 gold. The host covers everything.
fn request(units: &[Value], options: &[Value]) -> Value {
    let covers: Vec<i32> = (1..=v1::CommandKind::Choose as i32).collect();
    json!({
        "seed": 1, "personality": "opportunist", "difficulty": "hard", "explain": "EXPLAIN_FULL",
        "knobs": {"skip_chance": 0},
        "view": {
            "ruleset": "bare", "seat": 1, "turn": 5, "seat_count": 2,
            "terrain": ["............", "............", "............", "............", "..........~~"],
            "units": units, "cities": [{"x": 1, "y": 1, "capital": true}], "holdings": {"gold": 10},
        },
        "host": {"covers": covers, "options": options},
    })
}

fn independent(request: Value) -> Value {
    with(request, "/host/independent", json!(true))
}

fn of_seat(id: u64, preview: Value) -> Value {
    json!({"id": id, "outcomes": [preview]})
}

fn of_unit(id: u64, unit: u64, preview: Value) -> Value {
    with(of_seat(id, preview), "/unit", json!(unit))
}

fn of_city(id: u64, preview: Value) -> Value {
    with(of_seat(id, preview), "/city", at(1, 1))
}

fn step(id: u64, unit: u64, x: i32, y: i32) -> Value {
    of_unit(id, unit, json!({"ends_at": at(x, y), "can_attack": true}))
}

fn harm(x: i32, y: i32, damage: i32) -> Value {
    json!({"tile": at(x, y), "damage": damage, "destroys": damage >= 10})
}

fn ask(request: &Value) -> Result<v1::PlanTurnResponse, Error> {
    plan_turn(&BARE, &message(request))
}

fn choices(commands: &[v1::Command]) -> Vec<u64> {
    let option =
        |command: &v1::Command| if let Some(Kind::Choose(it)) = command.kind { it.option } else { None };
    commands.iter().filter_map(option).collect()
}

#[track_caller]
fn chosen(request: &Value) -> Vec<u64> {
    choices(&ask(request).unwrap().commands)
}

/// Checks that Hard and Master both choose just these.
#[track_caller]
fn assert_chooses(request: &Value, expected: &[u64]) {
    for tier in TIERS {
        assert_eq!(chosen(&with(request.clone(), "/difficulty", json!(tier))), expected, "{tier}");
    }
}

/// The code of the reason for which each option was passed over, by id. It is empty for one that was chosen.
fn verdicts(request: &Value) -> Vec<String> {
    let options = ask(request).unwrap().explanation.unwrap().detail.unwrap().options;
    options.into_iter().map(|verdict| verdict.passed_over.map(|why| why.code).unwrap_or_default()).collect()
}
