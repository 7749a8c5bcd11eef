//! Whole matches under each ruleset, with every promise checked on the way.

use std::collections::BTreeSet;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rakip_arena::{Baseline, Match, Planner, Player};
use rakip_engine::rules::{Class, Role, TerrainId};
use rakip_engine::*;
use rakip_planner::{Explain, Game, Request, plan};
use rayon::prelude::*;

use crate::advice::check_advice;
use crate::case::Case;
use crate::games::{dice, named};
use crate::generate;
use crate::mask::Mask;
use crate::moments::{Moment, planners};
use crate::random::legal_commands;
use crate::sturdiness::{at_the_limits, sent};

pub const RULESETS_IN_CI: u64 = 28;
const SAMPLED_PERCENT: i32 = 12;
/// A planner that has not ended its turn after so many plans never will.
const MOST_PLANS_A_TURN: usize = 500;
const BASELINES: [&str; 9] =
    ["random", "greedy", "rusher", "economist", "search+2", "cheater+25", "spears", "levy", "miner"];

/// The seeds of the random rulesets to play.
pub fn seeds_of_rulesets() -> Range<u64> {
    let setting =
        |name, default| std::env::var(name).map_or(default, |text| text.parse::<u64>().expect(name));
    let first = setting("RAKIP_RULESET_SEED", 0);
    first..first + setting("RAKIP_RULESETS", RULESETS_IN_CI)
}

/// On a board of the ruleset's size. The seed also picks the teams, and the landform if a sea can be crossed.
pub fn start(game: &Game, seed: u64, seats: usize) -> World {
    let rules = &game.rules;
    let has_choice = rules.map.sea.is_some() && rules.features.crossings;
    let landform = has_choice.then_some(Landform::ALL[seed as usize % Landform::ALL.len()]);
    let map = Board::generated(landform, None).map(rules, seed, seats, Cancel::NEVER).unwrap();
    let mut setup = Setup::new(seed, rules.default_length());
    if seats > 2 && !seed.is_multiple_of(3) {
        setup.teams = vec![1, 2, 1, 2, 0];
    }
    World::new(rules.clone(), map, &setup).unwrap()
}

/// Planners play up to `last_turn`, but for one turn in ten, which is random. Gives the world that they leave.
fn play(game: &Game, mut world: World, seed: u64, last_turn: u16) -> World {
    let mut planners = planners(game, world.position().seats().count(), seed);
    let mut dice = dice(seed, "whole");
    let mut plans_this_turn = 0;
    while world.status().outcome.is_none() && world.status().turn <= last_turn {
        let Status { seat, turn, .. } = world.status();
        let name = format!("{} {seed}, turn {turn}, seat {seat}", game.rules.name);
        let (view, planner) = (sent(&world, seat), &mut planners[seat.index()]);
        let random = |dice: &mut Dice| [legal_commands(&view, dice), vec![Command::EndTurn]].concat();
        let mut twin = None;
        if plans_this_turn == 0 && dice.chance(SAMPLED_PERCENT) {
            let mask = Mask::at_start_of_turn(world.position(), seat);
            let real =
                Moment { world: world.clone(), seat, mask, planner: planner.clone(), name: name.clone() };
            let case = Case::new(real, dice.bits());
            case.check_view();
            case.check_plan();
            case.check_list(&random(&mut dice));
            explain(game, &view, seed + u64::from(turn));
            check_advice(game, &case, &mut dice);
            twin = Some(World::from_parts(game.rules.clone(), world.to_parts()).expect(&name));
        }
        let commands =
            if dice.chance(10) { random(&mut dice) } else { planner.decide(&view).unwrap().commands };
        world.apply(seat, &commands).expect(&name);
        plans_this_turn = if commands.last() == Some(&Command::EndTurn) { 0 } else { plans_this_turn + 1 };
        let has_chance = game.rules.dice.is_some() || game.rules.features.zones;
        assert!(
            plans_this_turn <= if has_chance { MOST_PLANS_A_TURN } else { 0 },
            "{name}: the turn goes on"
        );
        if let Some(mut twin) = twin {
            twin.apply(seat, &commands).expect(&name);
            assert!(twin.to_parts() == world.to_parts(), "{name}: a stored world plays otherwise");
        }
    }
    World::from_parts(game.rules.clone(), world.to_parts()).unwrap()
}

/// Explaining in full does sums of its own, and changes no command.
fn explain(game: &Game, view: &View, seed: u64) {
    let tiers: Vec<_> = game.opponents.all_tiers().collect();
    let profile = game.opponents.neutral_profile(&tiers[seed as usize % tiers.len()].name).unwrap();
    let mut request = Request::new(view, &profile, seed);
    let plain = plan(&request);
    request.explain = Explain::Full;
    assert_eq!(plan(&request).commands(), plain.commands());
    assert_ne!(plain.ask_again, plain.commands().last() == Some(&Command::EndTurn));
    assert!(plain.orders.iter().all(|order| !order.reason.sentence(view).is_empty()));
}

/// Three baselines and a planner. Over three seeds in a row, every baseline plays.
fn play_baselines(game: &Game, world: World, seed: u64, steps: usize) {
    let baseline =
        |index: u64| Baseline::parse(BASELINES[index as usize % BASELINES.len()]).unwrap().unwrap();
    let mut players = Vec::from(
        [0, 1, 2].map(|index| 3 * seed + index).map(|index| baseline(index).player(game, seed).unwrap()),
    );
    players.extend(
        planners(game, 1, seed).into_iter().map(|planner: Planner| Box::new(planner) as Box<dyn Player>),
    );
    let mut running = Match::new(world, players);
    for _ in 0..steps {
        running.step().unwrap();
    }
}

fn keeps_the_contract(game: &Game, seed: u64) {
    let world = play(game, start(game, seed, 2 + seed as usize % 4), seed, u16::MAX);
    assert!(world.status().outcome.is_some());
    play_baselines(game, start(game, seed, 4), seed, 40);
    let young = play(game, start(game, seed, 4), seed, 3);
    if young.status().outcome.is_none() && young.position().seats().all(|seat| young.position().lives(seat)) {
        let world = at_the_limits(&young);
        play_baselines(game, world.clone(), seed, 12);
        play_planners(game, world, seed, 12);
    }
}

fn play_planners(game: &Game, world: World, seed: u64, steps: usize) {
    let players = planners(game, 4, seed).into_iter().map(|planner| Box::new(planner) as Box<dyn Player>);
    let mut running = Match::new(world, players.collect());
    for _ in 0..steps {
        running.step().unwrap();
    }
}

#[test]
fn the_named_rulesets_keep_the_contract() {
    named()
        .par_iter()
        .for_each(|game| (0..3).into_par_iter().for_each(|seed| keeps_the_contract(game, seed)));
}

#[test]
fn random_rulesets_keep_the_contract() {
    let seeds = seeds_of_rulesets();
    let breaks = |&seed: &u64| {
        let game = generate::game(seed);
        if seeds.end - seeds.start == 1 {
            println!("{}", game.rules.text);
        }
        let clock = std::time::Instant::now();
        let broken = catch_unwind(AssertUnwindSafe(|| keeps_the_contract(&game, seed))).is_err();
        println!("ruleset {seed}: {} in {:.1?}", if broken { "broken" } else { "kept" }, clock.elapsed());
        broken
    };
    let broken: Vec<u64> = seeds.clone().filter(breaks).collect();
    assert!(broken.is_empty(), "the rulesets of these seeds break it: {broken:?}");
}

fn embarks(rules: &Rules, class: &Class) -> bool {
    let mut terrains = (0..rules.terrain.len() as u8).map(TerrainId);
    !class.ships && terrains.any(|terrain| rules.is_water(terrain) && class.cost(rules, terrain).is_some())
}

#[test]
fn the_random_rulesets_of_ci_are_of_every_kind() {
    let kinds = |rules: &Rules| {
        let has = |role| rules.units.iter().any(|unit| unit.role == role);
        [
            ("research", !rules.research.is_empty()),
            ("buildings", !rules.buildings.is_empty()),
            ("settlers", has(Role::Settler)),
            ("workers", has(Role::Worker)),
            ("one unit", rules.units.len() == 1),
            ("hexes", rules.grid.shape == Shape::Hex),
            ("wrap", rules.grid.wrap),
            ("local", rules.economy.local),
            ("bandits", rules.bandits.is_some()),
            ("villages", rules.villages.is_some()),
            ("roads", rules.roads.is_some()),
            ("pollution", rules.pollution.is_some()),
            ("improvements", !rules.improvements.is_empty()),
            ("wonders", rules.buildings.iter().any(|building| building.wonder)),
            ("own yields", !rules.own_yields.is_empty()),
            ("a research yield", rules.economy.research_yield.is_some()),
            ("truces", rules.truce.is_some()),
            ("classes", !rules.classes.is_empty()),
            ("ships", rules.features.ships),
            ("armed carriers", rules.units.iter().any(|unit| unit.capacity > 0 && unit.fights())),
            ("embarking", rules.classes.iter().any(|class| embarks(rules, class))),
            ("zones", rules.features.zones),
            ("zones without dice", rules.features.zones && rules.dice.is_none()),
            ("zones without shared tiles", rules.features.zones && !rules.features.shared_tiles),
            ("dice", rules.dice.is_some()),
            ("dice against a city's health", rules.dice.is_some() && rules.cities_have_health()),
            ("stacks", rules.stacks.size > 1),
            ("cities with health", rules.cities_have_health()),
            ("local unit upkeep", rules.features.local_unit_upkeep),
            ("extremes", rules.text.contains("= 10000")),
        ]
    };
    let seen: BTreeSet<_> = (0..RULESETS_IN_CI).flat_map(|seed| kinds(&generate::game(seed).rules)).collect();
    for &(kind, has) in &seen {
        assert!(seen.contains(&(kind, !has)), "{kind} is always {has}");
    }
}

#[test]
fn a_seat_that_starts_with_its_capital_needs_no_settler() {
    let start_with = |keys| rules::STANDARD.replace("units = [\"pioneer\", \"spearman\"]", keys);
    let fault = Rules::parse(&start_with("units = []")).unwrap_err();
    assert!(fault.field == "start.units" && fault.cause.contains("start.city"), "{fault}");
    let game = Game::parse(&start_with("units = []\ncity = true"), None).unwrap();
    let world = start(&game, 0, 3);
    for seat in world.position().seats() {
        let view = world.view(seat).unwrap();
        let cities: Vec<&City> = view.cities_of(seat).collect();
        assert!(cities.len() == 1 && cities[0].capital && view.holdings(seat).founded == 1);
        assert_eq!(view.workable_tiles(cities[0]).len(), 18);
    }
    let world = play(&game, world, 0, 20);
    assert!(world.position().seats().all(|seat| !world.position().units_of(seat).is_empty()));
}
