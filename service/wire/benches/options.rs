//! What 5,000 of a host's options add to a whole PlanTurn, from bytes to bytes.
//!
//! `cargo bench -p rakip-wire --bench options`

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use prost::Message;
use rakip_proto::v1;
use rakip_wire::{Library, decode, from_json, plan_turn};
use serde_json::{Value, json};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const OPTIONS: usize = 5_000;
const PASSES: usize = 101;
const SIZE: usize = 40;
/// Of each side. They face each other in two columns.
const UNITS: usize = 40;
const CITIES: usize = 10;

type MakeOption = fn(usize) -> Value;

fn main() -> Result<(), Box<dyn Error>> {
    let library = Library::shipped()?;
    println!("| The options are | Without, ms | With, ms | Added, ms |\n|---|---|---|---|");
    let kinds: [(&str, MakeOption); 5] = [
        ("moves", a_move),
        ("attacks", an_attack),
        ("purchases", a_purchase),
        ("abilities", an_ability),
        ("all of these", |id| [a_move, an_attack, a_purchase, an_ability][id / UNITS % 4](id)),
    ];
    for (name, option) in kinds {
        let requests = [request(0, option)?, request(OPTIONS, option)?];
        let mut times = [Vec::new(), Vec::new()];
        for pass in 0..2 * PASSES {
            let began = Instant::now();
            black_box(plan_turn(&library, &decode(&requests[pass % 2])?)?.encode_to_vec());
            times[pass % 2].push(began.elapsed().as_secs_f64() * 1e3);
        }
        let [without, with] =
            times.map(|mut times| *times.select_nth_unstable_by(PASSES / 2, f64::total_cmp).1);
        println!("| {name} | {without:.2} | {with:.2} | {:.2} |", with - without);
    }
    Ok(())
}

fn request(options: usize, option: MakeOption) -> Result<Vec<u8>, Box<dyn Error>> {
    let own = (0..UNITS).map(|y| json!({"id": y, "kind": "archer", "x": 18, "y": y}));
    let theirs = (0..UNITS).map(|y| json!({"owner": 2, "kind": "spearman", "x": 20, "y": y}));
    let request = json!({
        "seed": 1, "personality": "opportunist", "difficulty": "hard",
        "view": {
            "seat": 1, "turn": 20, "terrain": vec![".".repeat(SIZE); SIZE], "holdings": {"gold": 100},
            "units": Vec::from_iter(own.chain(theirs)), "cities": Vec::from_iter((0..CITIES).map(city)),
        },
        "host": {
            "covers": Vec::from_iter(1..=v1::CommandKind::Choose as i32), "independent": true,
            "options": Vec::from_iter((0..options).map(option)),
        },
    });
    Ok(from_json::<v1::PlanTurnRequest>(&request.to_string())?.encode_to_vec())
}

fn city(number: usize) -> Value {
    json!({"x": 4, "y": 4 * (number % CITIES)})
}

/// One of the tiles around the unit of option `id`, west of `east`.
fn near(id: usize, east: usize) -> Value {
    let place = id / UNITS;
    json!({"x": east - place % 11, "y": (id + place / 11 + SIZE - 5) % SIZE})
}

fn a_move(id: usize) -> Value {
    json!({"id": id, "label": "move", "unit": id % UNITS, "outcomes": [{"ends_at": near(id, 17), "can_attack": true}]})
}

fn an_attack(id: usize) -> Value {
    let harms = json!([{"tile": {"x": 20, "y": (id + id / UNITS % 3) % UNITS}, "damage": 20 + id % 17}]);
    json!({"id": id, "label": "attack", "unit": id % UNITS, "outcomes": [{"ends_at": near(id / 3 / UNITS * UNITS + id % UNITS, 17), "harms": harms}]})
}

fn a_purchase(id: usize) -> Value {
    let name = ["spearman", "archer", "farm", "sawmill"][id / CITIES % 4];
    let preview =
        json!({"creates": name, "cost": {"gold": 5 + id % 7}, "ends_at": near(id, 15), "worth": id % 23});
    json!({"id": id, "label": "buy", "city": city(id), "outcomes": [preview]})
}

fn an_ability(id: usize) -> Value {
    json!({"id": id, "label": "ability", "unit": id % UNITS, "outcomes": [{"gain": {"food": id % 5}, "worth": id % 9}]})
}
