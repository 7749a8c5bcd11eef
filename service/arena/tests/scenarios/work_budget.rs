use rakip_planner::Request;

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
