//! Seeded damage to real input. Whatever comes of it, nothing may panic, and no fault may be Rakip's own.
//!
//! `RAKIP_MUTATIONS` sets how many requests the methods share, and `RAKIP_MUTATION_SEED` which ones.

#[path = "../../../../../fuzz/src/readers.rs"]
mod readers;
#[path = "../../../../../fuzz/src/seeds.rs"]
pub mod seeds;
mod spoil;

use std::panic::{AssertUnwindSafe, catch_unwind};

use prost::Name;
use prost_reflect::DescriptorPool;
use rakip_engine::{Dice, Seat};
use rakip_proto::v1::{self, list_commands_request::Selection};
use rakip_wire::{
    Error, Library, Reason, advise, apply_commands, assess_threats, deal_roster, decode, describe_rules,
    from_json, get_view, list_commands, new_match, plan_turn, play_opponents, to_json, write_command,
    write_state,
};
use serde_json::json;

use crate::empires::written_view;
use crate::support::{LIBRARY, game, message, strip, with, written_request};
use seeds::{MOMENTS, all_moments};

fn setting(name: &str, default: usize) -> usize {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

/// This many hundredths of all the requests.
fn share(percent: usize) -> usize {
    setting("RAKIP_MUTATIONS", 20_000) * percent / 100
}

/// Gives `run` the `rounds` inputs that `damage` makes of the `samples`.
#[track_caller]
fn trial(
    name: &str,
    samples: &[Vec<u8>],
    rounds: usize,
    damage: impl Fn(&mut Dice, &[u8]) -> Vec<u8>,
    run: impl Fn(&[u8]) -> Result<(), Error>,
) -> usize {
    samples.iter().for_each(|sample| run(sample).expect("a sample is sound"));
    let mut dice = Dice::new(setting("RAKIP_MUTATION_SEED", 1) as u64, Seat(1), 0, name, 0);
    let mut answered = 0;
    for (round, sample) in samples.iter().cycle().take(rounds).enumerate() {
        let input = damage(&mut dice, sample);
        let attempt =
            || run(&input).inspect_err(|error| assert_ne!(error.reason, Reason::Internal, "{error}"));
        let Ok(result) = catch_unwind(AssertUnwindSafe(attempt)) else {
            panic!("{name}, round {round}: {}", input.escape_ascii());
        };
        answered += usize::from(result.is_ok());
    }
    println!("{name}: {answered} of {rounds} answered");
    answered
}

/// Damage that is always refused, or never, would not be testing much.
#[track_caller]
fn assert_mixed(answered: usize, rounds: usize) {
    assert!(0 < answered && answered < rounds, "{answered} of {rounds} were answered");
}

/// Half of the method's share is damaged by the byte, and half by the field.
fn mutate<M: Name + Default, Out>(
    samples: &[M],
    percent: usize,
    method: fn(&Library, &M) -> Result<Out, Error>,
) {
    let schema = DescriptorPool::decode(rakip_proto::DESCRIPTORS).unwrap();
    let schema = schema.get_message_by_name(&M::full_name()).unwrap();
    let samples: Vec<_> = samples.iter().map(M::encode_to_vec).collect();
    let run = |bytes: &[u8]| method(&LIBRARY, &decode(bytes)?).map(drop);
    let fields = |dice: &mut Dice, sound: &[u8]| {
        let once = spoil::field(dice, &schema, sound);
        if dice.chance(30) { spoil::field(dice, &schema, &once) } else { once }
    };
    let rounds = share(percent) / 2;
    let by_byte = trial(&format!("{} by byte", M::NAME), &samples, rounds, spoil::bytes, run);
    let by_field = trial(&format!("{} by field", M::NAME), &samples, rounds, fields, run);
    assert_mixed(by_byte + by_field, 2 * rounds);
}

#[test]
fn requests_for_plans() {
    let mut samples: Vec<_> = all_moments().map(|moment| moment.request.clone()).collect();
    samples.push(message(&written_request()));
    samples.push(message(&with(written_request(), "/view", written_view())));
    samples.push(v1::PlanTurnRequest {
        explain: v1::Explain::Full.into(),
        knobs: [("skip_chance".to_owned(), 1)].into(),
        weights: [(game().opponents.personalities[0].weights().remove(0))]
            .map(|weight| (weight.name, weight.value))
            .into(),
        ..samples[2].clone()
    });
    mutate(&samples, 25, plan_turn);
}

#[test]
fn requests_with_options() {
    let mut samples = seeds::hosted_requests();
    // With few options, damage is more often done to one that matters.
    for options in samples.iter_mut().filter_map(|sample| sample.host.as_mut()).map(|host| &mut host.options)
    {
        let every = options.len().div_ceil(40);
        options.retain(|option| option.id() >= 100_000 || (option.id() as usize).is_multiple_of(every));
    }
    mutate(&samples, 15, |_, request| readers::host(&prost::Message::encode_to_vec(request)));
    let ask = |sample: &v1::PlanTurnRequest| {
        let units = sample.view.iter().flat_map(|view| &view.units);
        let workers = units.filter(|unit| unit.kind == "workers").filter_map(|unit| unit.id).collect();
        v1::AdviseRequest {
            view: sample.view.clone(),
            host: sample.host.clone(),
            seed: Some(0),
            workers,
            ..Default::default()
        }
    };
    mutate(&samples.iter().map(ask).collect::<Vec<_>>(), 3, advise);
}

#[test]
fn requests_for_threats() {
    let ask = |view: v1::View| {
        let rival = if view.seat == 2 { 1 } else { 2 };
        let roster = json!([{"seat": rival, "personality": "defensive", "difficulty": "hard"}]);
        v1::AssessThreatsRequest { view: Some(view), ..message(&json!({"roster": roster})) }
    };
    let samples: Vec<_> = all_moments().filter_map(|moment| moment.request.view.clone()).map(ask).collect();
    mutate(&samples, 10, assess_threats);
}

#[test]
fn requests_for_advice() {
    let governors = json!([{"city": {"x": 2, "y": 1}, "weights": {"others": {"science": 9}}}]);
    let patrols = json!([{"unit": 5, "route": [{"x": 1, "y": 1}]}, {"unit": 6, "route": [{"x": 9, "y": 4}]}]);
    let at_sea = json!({"seed": 0, "view": written_view(), "governors": governors, "patrols": patrols});
    mutate(&[message(&crate::advice::written_delegation()), message(&at_sea)], 10, advise);
}

#[test]
fn requests_for_rosters() {
    let seats = json!([{"external": true}, {"difficulty": "hard"}, {"personality": "defensive", "difficulty": "easy"}]);
    mutate(&[message(&json!({"seed": 1, "seats": seats}))], 8, deal_roster);
}

#[test]
fn requests_for_rules() {
    let pinned = json!({"ruleset": "standard", "fingerprint": game().rules.fingerprint.to_string()});
    mutate(&[message(&pinned), Default::default()], 5, describe_rules);
}

#[test]
fn requests_for_matches() {
    let generated = json!({"seed": 0, "seats": strip()["seats"], "width": 12, "height": 9});
    let seats = json!([{"external": true, "team": 1}, {"difficulty": "hard", "team": 1}, {"external": true}]);
    let islands = json!({"seed": 0, "ruleset": "empires", "seats": seats, "landform": "islands", "width": 24, "height": 12});
    mutate(&[strip(), generated, islands].map(|request| message(&request)), 10, new_match);
}

#[test]
fn requests_with_commands() {
    let call = |moment: &seeds::Moment| v1::ApplyCommandsRequest {
        state: write_state(&moment.world).unwrap().bytes,
        seat: moment.world.status().seat.0.into(),
        step: Some(moment.world.status().step),
        commands: moment
            .commands
            .iter()
            .map(|command| write_command(moment.world.position(), command, None))
            .collect(),
        viewers: vec![1, 2],
    };
    let mut samples: Vec<_> = all_moments().map(call).collect();
    let unplanned =
        json!([{"set_research": {"research": "pottery"}}, {"set_aboard": {"unit": 1, "aboard": true}}]);
    samples.push(crate::support::call(&call(&seeds::EMPIRES_MOMENTS[0]).state, 1, 0, unplanned));
    mutate(&samples, 12, apply_commands);
}

#[test]
fn requests_for_views() {
    let ask = |moment: &seeds::Moment| v1::GetViewRequest {
        state: write_state(&moment.world).unwrap().bytes,
        seat: 1,
    };
    mutate(&all_moments().map(ask).collect::<Vec<_>>(), 10, get_view);
}

#[test]
fn requests_to_play_opponents() {
    let ask = |moment: &seeds::Moment| {
        let status = moment.world.status();
        let roster = [json!({"seat": status.seat.0, "personality": "defensive", "difficulty": "easy"})];
        let fields = json!({"seed": 1, "step": status.step, "roster": roster, "viewers": [1], "memories": {"1": "AA=="}});
        v1::PlayOpponentsRequest { state: write_state(&moment.world).unwrap().bytes, ..message(&fields) }
    };
    mutate(&all_moments().map(ask).collect::<Vec<_>>(), 10, play_opponents);
}

#[test]
fn requests_for_legal_commands() {
    let view = &written_request()["view"];
    let mut samples = vec![
        message(&json!({"view": view, "unit": 7})),
        message(&json!({"view": view, "city": {"x": 1, "y": 1}})),
        message(&json!({"view": written_view(), "unit": 2})),
        message(&json!({"view": written_view(), "unit": 6})),
    ];
    for view in all_moments().filter_map(|moment| moment.request.view.clone()) {
        let unit = view.units.iter().find_map(|unit| unit.id).map(Selection::Unit);
        let city = view.cities.iter().find(|city| city.owner.is_none_or(|owner| owner == view.seat));
        let city = city.map(|city| Selection::City(v1::Tile { x: city.x, y: city.y }));
        let ask = |selection| v1::ListCommandsRequest { view: Some(view.clone()), selection };
        samples.extend([None, unit, city].map(ask));
    }
    mutate(&samples, 10, list_commands);
}

#[test]
fn json() {
    let sample = to_json(&MOMENTS[2].request).unwrap().replace([' ', '\n'], "").into_bytes();
    let run = |bytes: &[u8]| plan_turn(&LIBRARY, &from_json(&String::from_utf8_lossy(bytes))?).map(drop);
    assert_mixed(trial("JSON", &[sample], 400, spoil::bytes, run), 400);
}

#[test]
fn fuzz_targets() {
    assert_mixed(trial("view", &seeds::views(), 400, spoil::bytes, readers::view), 400);
    assert_mixed(trial("host", &seeds::hosts(), 200, spoil::bytes, readers::host), 200);
    assert_mixed(trial("state", &seeds::states(), 600, spoil::bytes, readers::state), 600);
    assert_mixed(trial("record", &seeds::records(), 150, spoil::bytes, readers::record), 150);
    assert_mixed(trial("ruleset", &seeds::rulesets(), 150, spoil::bytes, readers::ruleset), 150);
    assert_eq!(trial("memory", &seeds::memories(), 400, spoil::bytes, readers::memory), 400);
}

#[test]
fn the_samples_have_cargo_fortifications_teams_and_science() {
    let views = Vec::from_iter(all_moments().flat_map(|moment| &moment.request.view));
    assert!(views.iter().any(|view| view.units.iter().any(|unit| unit.aboard())));
    assert!(views.iter().any(|view| view.cities.iter().any(|city| !city.fortifications.is_empty())));
    let holdings = Vec::from_iter(views.iter().filter(|view| view.team != 0).flat_map(|view| &view.holdings));
    assert!(holdings.iter().any(|holdings| !holdings.researching.is_empty() && !holdings.others.is_empty()));
}

/// Were a seal wrong, its target would go no further than the checksum, and find nothing.
#[test]
fn a_memory_is_sealed_as_the_planner_seals_it() {
    assert_eq!(readers::seal_memory(&seeds::memories()[0][1..]), MOMENTS[1].request.memory);
}
