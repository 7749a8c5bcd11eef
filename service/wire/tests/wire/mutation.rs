//! Seeded damage to real input. Whatever comes of it, nothing may panic, and no fault may be Rakip's own.

use prost::{Message, Name};
use rakip_engine::{Dice, Seat};
use rakip_proto::v1;
use rakip_wire::{
    Error, Library, Reason, apply_commands, from_json, new_match, plan_turn, read_record, to_json, verify,
};
use serde_json::{Value, json};

use crate::matches::{MATCHES, requests};
use crate::states::{forged, plain};
use crate::support::{LIBRARY, message, strip, written_request};

#[derive(Default)]
struct Tally {
    answered: usize,
    refused: usize,
}

impl Tally {
    fn count<T>(&mut self, result: Result<T, Error>) {
        match result {
            Ok(_) => self.answered += 1,
            Err(error) => {
                assert_ne!(error.reason, Reason::Internal, "{error}");
                self.refused += 1;
            }
        }
    }

    /// Damage that is always refused, or never, would not be testing much.
    #[track_caller]
    fn assert_mixed(&self) {
        assert!(
            self.answered >= 10 && self.refused >= 10,
            "{} answered, {} refused",
            self.answered,
            self.refused
        );
    }
}

fn dice(purpose: &str) -> Dice {
    Dice::new(1, Seat(1), 0, purpose, 0)
}

fn spoil_bytes(dice: &mut Dice, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=dice.below(2) {
        let index = dice.below(bytes.len());
        bytes[index] = if dice.chance(70) { bytes[index] ^ (1 << dice.below(3)) } else { dice.bits() as u8 };
    }
    bytes
}

/// Changes one value somewhere in `value`, and keeps its type.
fn spoil_value(dice: &mut Dice, value: &mut Value) {
    let edges =
        [0, 1, 2, 3, 16, 17, 255, 256, 10_000, 65_536, 1_000_000, 1_000_000_000, i32::MAX, -1, i32::MIN];
    match value {
        Value::Object(fields) if !fields.is_empty() && dice.chance(95) => {
            let index = dice.below(fields.len());
            spoil_value(dice, fields.values_mut().nth(index).unwrap());
        }
        Value::Array(list) if !list.is_empty() => match (dice.below(list.len()), dice.below(8)) {
            (index, 0) => drop(list.remove(index)),
            (index, 1) => list.push(list[index].clone()),
            (index, _) => spoil_value(dice, &mut list[index]),
        },
        Value::Number(_) => *value = json!(dice.pick(&edges)),
        Value::Bool(flag) => *flag = !*flag,
        Value::String(_) => {
            *value = json!(dice.pick(&["", "0", "?", "ğ", "scout", "siege", "walls", "gaza"]))
        }
        _ => *value = Value::Null,
    }
}

fn mutate<M: Name + Default, Out>(
    samples: &[M],
    rounds: usize,
    method: fn(&Library, &M) -> Result<Out, Error>,
) {
    let (mut dice, mut tally) = (dice(M::NAME), Tally::default());
    for sample in samples {
        let (bytes, tree) = (sample.encode_to_vec(), to_json(sample).unwrap().parse::<Value>().unwrap());
        for _ in 0..rounds {
            if let Ok(request) = M::decode(spoil_bytes(&mut dice, &bytes).as_slice()) {
                tally.count(method(&LIBRARY, &request));
            }
            let mut tree = tree.clone();
            let part =
                tree.get_mut("view").filter(|_| dice.chance(90)).map(|view| spoil_value(&mut dice, view));
            part.unwrap_or_else(|| spoil_value(&mut dice, &mut tree));
            tally.count(from_json(&tree.to_string()).and_then(|request| method(&LIBRARY, &request)));
        }
    }
    tally.assert_mixed();
}

#[test]
fn requests_for_plans() {
    let samples: Vec<_> = requests().step_by(30).cloned().chain([message(&written_request())]).collect();
    mutate(&samples, 120, plan_turn);
}

#[test]
fn new_matches() {
    let generated = json!({"seed": 0, "seats": strip()["seats"], "width": 12, "height": 9});
    mutate(&[message(&strip()), message(&generated)], 150, new_match);
}

fn calls(played: usize) -> impl Iterator<Item = (v1::ApplyCommandsRequest, &'static rakip_engine::World)> {
    let played = &MATCHES[played];
    played.record.calls.iter().zip(&played.worlds).map(|(call, world)| {
        let (state, commands) = (rakip_wire::write_state(world).unwrap().bytes, call.commands.clone());
        (
            v1::ApplyCommandsRequest {
                state,
                seat: call.seat,
                step: call.step,
                commands,
                viewers: vec![1, 2],
            },
            world,
        )
    })
}

#[test]
fn commands() {
    mutate(&calls(1).step_by(12).map(|(request, _)| request).collect::<Vec<_>>(), 60, apply_commands);
}

#[test]
fn states_with_a_sound_checksum() {
    let (mut dice, mut tally) = (dice("states"), Tally::default());
    for (mut request, world) in calls(1).step_by(12) {
        let sound = plain(world);
        for _ in 0..100 {
            request.state = forged(&spoil_bytes(&mut dice, &sound), sound.len());
            tally.count(apply_commands(&LIBRARY, &request));
        }
    }
    tally.assert_mixed();
}

#[test]
fn records() {
    let (mut dice, mut tally) = (dice("records"), Tally::default());
    let whole = &MATCHES[1].record;
    let head =
        v1::Record { calls: Vec::new(), opponents_toml: String::new(), ..whole.clone() }.encode_to_vec();
    let calls = v1::Record { calls: whole.calls[..6].to_vec(), ..Default::default() }.encode_to_vec();
    for round in 0..150 {
        let mut parts = [head.clone(), calls.clone()];
        parts[round % 2] = spoil_bytes(&mut dice, &parts[round % 2]);
        tally.count(read_record(&parts.concat()).and_then(|record| verify(&record)));
    }
    tally.assert_mixed();
}
