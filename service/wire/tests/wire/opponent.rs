use prost::Message;
use rakip_engine::{Command, CommandKind, Dice, Item, Seat, Tile, UnitId};
use rakip_planner::{Explain, Request, Traits, plan};
use rakip_proto::v1;
use rakip_wire::{
    assess_threats, deal_roster, describe_rules, new_match, plan_turn, read_commands, write_command,
    write_plan, write_view,
};
use serde_json::json;

use crate::matches::{requests, worlds};
use crate::support::{LIBRARY, assert_invalid, game, message, with, written_request};

#[test]
fn the_order_of_a_requests_sets_does_not_change_the_response() {
    let mut dice = Dice::new(5, Seat(1), 0, "test", 0);
    let mut reordered = 0;
    for request in requests().step_by(2) {
        let kinds = [v1::CommandKind::Rush, v1::CommandKind::OfferTruce].map(i32::from).to_vec();
        let exclusions = Some(v1::Exclusions { kinds, commands: Vec::new() });
        let request =
            v1::PlanTurnRequest { explain: v1::Explain::Full.into(), exclusions, ..request.clone() };
        let mut shuffled = request.clone();
        dice.shuffle(&mut shuffled.exclusions.as_mut().unwrap().kinds);
        let view = shuffled.view.as_mut().unwrap();
        dice.shuffle(&mut view.units);
        dice.shuffle(&mut view.cities);
        dice.shuffle(&mut view.nodes);
        dice.shuffle(&mut view.ruins);
        dice.shuffle(&mut view.camps);
        dice.shuffle(&mut view.rivals);
        for city in &mut view.cities {
            dice.shuffle(&mut city.buildings);
            dice.shuffle(&mut city.assigned);
        }
        reordered += usize::from(shuffled.view != request.view);
        let bytes = |request| plan_turn(&LIBRARY, request).unwrap().encode_to_vec();
        assert_eq!(bytes(&request), bytes(&shuffled));
    }
    assert!(reordered > 20);
}

#[test]
fn a_request_is_planned_as_it_would_be_in_process() {
    let options: v1::PlanTurnRequest = message(&json!({
        "seed": u64::MAX, "difficulty": "normal", "explain": "EXPLAIN_FULL", "work_budget": 5000,
        "traits": {"aggressive": 5, "brutal": 4, "xenophobe": 2, "militarist": 1},
        "weights": {"items.scout": 900}, "knobs": {"skip_chance": 50},
        "exclusions": {"kinds": ["COMMAND_KIND_FOUND_CITY"], "commands": [{"set_idle_default": {"on": true}}]},
    }));
    let mut profile = game().opponents.neutral_profile("normal").unwrap();
    let mut traits = Traits::default();
    (traits.aggressive, traits.brutal, traits.xenophobe, traits.militarist) = (5, 4, 2, 1);
    profile.apply_traits(traits).unwrap();
    profile.set_weight("items.scout", 900).unwrap();
    profile.set_knob("skip_chance", 50).unwrap();
    for world in worlds().step_by(7) {
        let view = world.view(world.status().seat).unwrap();
        let mut direct = Request::new(&view, &profile, u64::MAX);
        (direct.explain, direct.work_budget) = (Explain::Full, 5000);
        direct.exclusions.kinds.push(CommandKind::FoundCity);
        direct.exclusions.commands.push(Command::SetIdleDefault { on: true });
        let sent = v1::PlanTurnRequest { view: Some(write_view(&view)), ..options.clone() };
        assert_eq!(plan_turn(&LIBRARY, &sent).unwrap(), write_plan(game(), &view, plan(&direct)));
    }
}

#[test]
fn every_kind_of_command_survives_the_wire() {
    let view =
        message(&json!({"ruleset": "classic", "seat": 1, "turn": 1, "terrain": vec![".........."; 10]}));
    let position = &rakip_wire::read_view(&LIBRARY, Some(&view)).unwrap().1;
    let (unit, city, rival) = (UnitId(0), Tile(0), Seat(2));
    let items: Vec<Item> = position.rules().items().collect();
    let commands = [
        Command::Move { unit, path: vec![Tile(99), Tile(1)] },
        Command::Attack { unit, target: Tile(40) },
        Command::Fortify { unit: UnitId(u64::MAX) },
        Command::FoundCity { unit },
        Command::SetQueue { city, items },
        Command::Rush { city },
        Command::SetFocus { city: Some(city) },
        Command::SetIdleDefault { on: false },
        Command::OfferTruce { to: rival, gold: 5 },
        Command::AcceptTruce { from: rival },
        Command::DeclineTruce { from: rival },
        Command::Annex { village: Tile(7) },
        Command::AssignTiles { city, tiles: vec![Tile(1), Tile(2)] },
        Command::Resign,
        Command::EndTurn,
        Command::Improve { unit, work: rakip_engine::rules::Work::Road },
        Command::SetResearch { research: rakip_engine::rules::ResearchId(1) },
        Command::SetAboard { unit, aboard: false },
        Command::Choose { option: u64::MAX },
    ];
    assert_eq!(commands.iter().map(Command::kind).collect::<Vec<_>>(), CommandKind::ALL);
    let sent = commands.each_ref().map(|command| write_command(position, command, None));
    assert_eq!(read_commands(position, &sent).unwrap(), commands);
    let every_kind = with(written_request(), "/exclusions/kinds", (1..=commands.len()).collect());
    assert_eq!(plan_turn(&LIBRARY, &message(&every_kind)).unwrap().commands.len(), 1);
}

#[test]
fn threats_come_in_seat_order_and_say_what_the_fog_hides() {
    let entry = |seat| json!({"seat": seat, "personality": "OPPORTUNIST", "difficulty": "easy"});
    let request = json!({"view": written_request()["view"], "roster": [entry(3), entry(2)]});
    let threats = assess_threats(&LIBRARY, &message(&request)).unwrap().threats;
    let lines: Vec<_> = threats.iter().map(|line| (line.seat, line.ratio.unwrap().kind())).collect();
    assert_eq!(lines, [(2, v1::RatioKind::UnderFog), (3, v1::RatioKind::Known)]);
    assert_eq!(threats[0].personality, "opportunist");
    let refusal = |at, value| assess_threats(&LIBRARY, &message(&with(request.clone(), at, value)));
    assert_invalid(refusal("/roster/1/seat", json!(258)), "roster[1].seat", "outside 1 to 3");
    assert_invalid(refusal("/roster/0/personality", json!("mixed")), "roster[0].personality", "known");
}

#[test]
fn a_roster_is_dealt_as_a_new_match_deals_it() {
    let request = json!({"seed": 0, "seats": [
        {"external": true}, {"difficulty": "easy"}, {"personality": "Mixed", "difficulty": "Hard"},
        {"personality": "defensive", "difficulty": "normal"},
    ]});
    let dealt = deal_roster(&LIBRARY, &message(&request)).unwrap();
    let seats: Vec<_> = dealt.roster.iter().map(|entry| (entry.seat, entry.difficulty.as_str())).collect();
    assert_eq!((seats, dealt.difficulty.as_str()), (vec![(2, "easy"), (3, "hard"), (4, "normal")], "hard"));
    assert_ne!(dealt.roster[0].personality, dealt.roster[1].personality);
    assert_eq!(new_match(&LIBRARY, &message(&request)).unwrap().roster, dealt.roster);
    let refusal = |at, value| deal_roster(&LIBRARY, &message(&with(request.clone(), at, value)));
    assert_invalid(refusal("/seed", json!(null)), "seed", "is missing");
    assert_invalid(refusal("/seats/0/difficulty", json!("hard")), "seats[0].external", "no difficulty");
    assert_invalid(refusal("/seats/3/personality", json!("shy")), "seats[3].personality", "known");
}

#[test]
fn every_described_setting_can_be_overridden() {
    let described = describe_rules(&LIBRARY, &message(&json!({"ruleset": "Standard"}))).unwrap();
    let [ruleset] = described.rulesets.as_slice() else { panic!("one ruleset was asked for") };
    assert_eq!((ruleset.shape(), ruleset.legend[0].symbol.as_str()), (v1::Shape::Hex, "."));
    for end in [v1::Setting::least, v1::Setting::most] {
        let ends = |settings: &[v1::Setting]| settings.iter().map(|it| (it.name.clone(), end(it))).collect();
        let (weights, knobs) = (ends(&ruleset.personalities[0].weights), ends(&ruleset.tiers[0].knobs));
        let request = v1::PlanTurnRequest { weights, knobs, ..message(&written_request()) };
        assert!(plan_turn(&LIBRARY, &request).is_ok());
    }
}

#[test]
fn a_sliding_difficulty_is_described_and_says_where_it_stands() {
    let described = describe_rules(&LIBRARY, &message(&json!({"ruleset": "standard"}))).unwrap();
    let [.., master, adaptive] = &described.rulesets[0].tiers[..] else { panic!("too few tiers") };
    assert_eq!((master.slides, &*master.counts_as), (false, "master"));
    assert_eq!((&*adaptive.name, adaptive.slides, &*adaptive.counts_as), ("adaptive", true, "normal"));
    assert_eq!(adaptive.start_bonus, master.start_bonus);

    let mut request: v1::PlanTurnRequest = message(&written_request());
    let stance = |request: &_| plan_turn(&LIBRARY, request).unwrap().explanation.unwrap().stance;
    assert_eq!(stance(&request), None);
    (request.difficulty, request.knobs) = ("Adaptive".into(), [("skip_chance".into(), 77)].into());
    let stance = stance(&request).unwrap();
    assert_eq!((stance.place(), stance.highest, stance.knobs["skip_chance"]), (stance.start, 400, 77));
    assert_eq!(stance.knobs.len(), adaptive.knobs.len());
    assert!(stance.sentence.contains(&stance.tier_below) && stance.sentence.starts_with("Plays"));
}

#[test]
fn an_explanation_keeps_its_reasons_and_its_sums_on_the_wire() {
    let apply = |total: i64, term: &v1::Term| match (term.op(), i64::from(term.value())) {
        (v1::Op::Add, value) => total + value,
        (v1::Op::Percent, value) => total * value / 100,
        (v1::Op::Times, value) => total * value,
        (v1::Op::Divide, value) => total / value,
        _ => panic!("{term:?} has no operation"),
    };
    let profile = game().opponents.profile("opportunist", "hard").unwrap();
    for world in worlds().step_by(7) {
        let view = world.view(world.status().seat).unwrap();
        let mut request = Request::new(&view, &profile, 1);
        request.explain = Explain::Full;
        let planned = plan(&request);
        let sent = write_plan(game(), &view, planned.clone());
        assert_eq!(read_commands(&view, &sent.commands).unwrap(), planned.commands());
        assert_eq!(sent.explanation.is_some(), planned.explanation.is_some());
        let Some(explanation) = sent.explanation else { continue };
        let codes: Vec<_> = planned.orders.iter().map(|order| order.reason.code.code()).collect();
        assert_eq!(explanation.reasons.iter().map(|reason| &reason.code).collect::<Vec<_>>(), codes);
        for candidate in explanation.detail.unwrap().decisions.iter().flat_map(|it| &it.candidates) {
            assert!(!candidate.item.is_empty() || candidate.tile.is_some() || candidate.rival.is_some());
            assert_ne!(candidate.score.is_some(), candidate.excluded.is_some());
            let score = candidate.score.clone().unwrap_or_default();
            assert_eq!(score.terms.iter().fold(0, apply), i64::from(score.total()));
        }
    }
}
