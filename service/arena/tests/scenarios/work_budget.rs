use rakip_engine::Command;
use rakip_planner::{Request, Task};

use crate::scene::Scene;

/// A thousand spearmen and three cities, facing a line of enemies.
fn horde() -> String {
    let row = |y: usize| {
        let (ours, theirs) = if y % 8 == 4 { ("1C", "2C") } else { (".", ".") };
        format!("{ours} . . . {} . 2s . . {theirs}", "1s ".repeat(40))
    };
    Vec::from_iter((0..25).map(row)).join("\n")
}

#[test]
fn a_thousand_units_on_a_small_budget_get_a_legal_short_plan_that_still_fills_queues() {
    let board = Scene::new(&horde()).turn(21);
    for tier in &board.game.opponents.tiers {
        let mut scene = board.clone().plays("defensive", &tier.name);
        for budget in [Request::DEFAULT_WORK_BUDGET / 1000, Request::DEFAULT_WORK_BUDGET / 100] {
            scene.work_budget = budget;
            let planned = scene.check(&["queue 0,4", "queue 0,12", "queue 0,20", "end OUT_OF_BUDGET"]);
            assert!(planned.plan.cut_short);
            assert_eq!(planned.plan, scene.plan().plan);
        }
        scene.work_budget = Request::DEFAULT_WORK_BUDGET;
        assert!(!scene.check(&["move", "end TURN_DONE"]).plan.cut_short);
    }
}

/// A hundred cities with work to do, and a worker on an island from which it can reach none of it.
fn marooned() -> String {
    let cell = |x: usize, y: usize| match (x.abs_diff(40).max(y.abs_diff(40)), x % 8, y % 8) {
        (0, ..) => "g1w",
        (1, ..) => "~",
        (_, 4, 4) => "g1C",
        _ => "g",
    };
    let row = |y| Vec::from_iter((0..80).map(|x| cell(x, y))).join(" ");
    Vec::from_iter((0..80).map(row)).join("\n")
}

#[test]
fn a_spent_budget_is_overdrawn_by_a_few_searches_at_most() {
    let far = Scene::classic(&marooned()).weight("work_reach", 10_000).weight("road_distance", 0);
    for mut scene in [far, Scene::new(&horde()).turn(21).plays("defensive", "master")] {
        let tiles = scene.parts.layout.land.len() as u64;
        let mut cut_short = 0;
        for budget in (1..=10).map(|step| step * step * 5_000) {
            scene.work_budget = budget;
            let plan = scene.plan().plan;
            assert!(plan.overdraft <= 4 * tiles, "{} past a budget of {budget}", plan.overdraft);
            cut_short += usize::from(plan.cut_short);
        }
        assert!(cut_short > 5);
    }
}

/// Twenty cannon and fifty enemies, all of which move and shoot as far as the engine allows.
fn long_range_battle(cannon: usize) -> Scene {
    let mut rules = String::new();
    for line in rakip_engine::rules::STANDARD.lines() {
        rules += match line.split(" = ").next() {
            Some("moves") => "moves = 12",
            Some("range") => "range = 12",
            _ => line,
        };
        rules.push('\n');
    }
    let cell = |x: usize, y: usize| match (x, y) {
        (2, 2) => "1C",
        (60, 60) => "2C",
        (20..=30, 10..) if (y - 10) * 11 + x - 20 < cannon => "1c",
        (36..=40, 10..20) => "2c",
        _ => ".",
    };
    let row = |y| Vec::from_iter((0..64).map(|x| cell(x, y))).join(" ");
    let game = rakip_planner::Game::parse(&rules, Some(rakip_planner::STANDARD)).unwrap();
    Scene::under(game, &Vec::from_iter((0..64).map(row)).join("\n")).turn(21)
}

#[test]
fn every_soldier_of_a_long_range_battle_gets_an_order() {
    for (cannon, tier) in [(20, "hard"), (20, "master"), (100, "hard")] {
        let plan = long_range_battle(cannon).plays("opportunist", tier).check(&["queue 2,2"]).plan;
        let mut ordered = std::collections::BTreeSet::new();
        for command in plan.commands() {
            if let Command::Move { unit, .. } | Command::Attack { unit, .. } = command {
                ordered.insert(unit);
            }
        }
        // The reserve may stay where it is.
        assert!(ordered.len() * 10 >= cannon * 9, "{} of {cannon} at {tier}", ordered.len());
    }
    // So few may do better to get away, unless they ignore the reply.
    long_range_battle(20).knob("replies", 0).check(&["attack"]);
    long_range_battle(100).check(&["attack"]);
}

#[test]
fn a_horde_leaves_work_for_settlers_scouts_and_queues() {
    let board = horde().replacen(". . . .", "1p . . 1e", 1).replace(". 2s . . .", ". 2s . ? ?");
    let mut scene = Scene::new(&board).turn(21).plays("defensive", "master");
    scene.work_budget = Request::DEFAULT_WORK_BUDGET / 200;
    let plan = scene.check(&["queue 0,4", "end OUT_OF_BUDGET"]).plan;
    let tasks = plan.explanation.unwrap().tasks;
    let task_of = |id| tasks.iter().find(|it| it.unit.0 == id).unwrap().task;
    assert!(task_of(1) != Task::Idle && task_of(2) != Task::Idle, "{:?}", (task_of(1), task_of(2)));
}
