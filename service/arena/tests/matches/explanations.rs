use rakip_engine::{Command, Item};
use rakip_planner::{Choice, Decision, Explain, Op, Plan, ReasonCode, Score, Subject, Task, Topic};

use crate::asked::{Asked, gather};

const FOLLOW_FROM_A_RULE: [ReasonCode; 5] = [
    ReasonCode::Board,
    ReasonCode::CloseIn,
    ReasonCode::MakeWay,
    ReasonCode::StepAside,
    ReasonCode::HoldCity,
];

fn in_full(asked: &Asked) -> (Plan, Vec<Decision>) {
    let plan = asked.plan(|request| request.explain = Explain::Full);
    let detail = plan.explanation.clone().unwrap().detail.unwrap();
    assert!(!detail.truncated, "{}", asked.name);
    (plan, detail.decisions)
}

fn worked_out(score: &Score) -> i64 {
    score.terms().iter().fold(0, |total, term| match (term.op, i64::from(term.value)) {
        (Op::Add, value) => total + value,
        (Op::Percent, value) => total * value / 100,
        (Op::Times, value) => total * value,
        (Op::Divide, value) => total / value,
    })
}

#[test]
fn the_terms_reproduce_every_score() {
    let ops = gather(|asked| {
        let (plan, decisions) = in_full(asked);
        let candidates = decisions.iter().flat_map(|decision| &decision.candidates);
        let army = plan.explanation.iter().flat_map(|explanation| &explanation.army);
        let scores = candidates
            .map(|candidate| &candidate.score)
            .chain(plan.orders.iter().map(|order| &order.reason.score))
            .chain(army.map(|army| &army.score));
        let checked = scores.inspect(|score| assert_eq!(worked_out(score), score.total(), "{}", asked.name));
        checked.flat_map(Score::terms).map(|term| term.op).collect()
    });
    assert!(Op::ALL.iter().all(|op| ops.contains(op)));
}

#[test]
fn the_winner_of_each_decision_is_what_the_plan_does() {
    let topics = gather(|asked| {
        let (plan, decisions) = in_full(asked);
        for decision in &decisions {
            let ranks = decision.candidates.iter().map(|it| (it.excluded.is_some(), -it.score.total()));
            let holds =
                if decision.chosen { is_done(asked, &plan, decision) } else { decision.order.is_none() };
            assert!(ranks.is_sorted() && holds, "{}: {decision:?}", asked.name);
        }
        decisions.iter().filter(|decision| decision.chosen).map(|decision| decision.topic).collect()
    });
    let without_a_host =
        Topic::ALL.iter().filter(|topic| !matches!(topic, Topic::Purchase | Topic::HostOption));
    without_a_host.for_each(|topic| assert!(topics.contains(topic), "no request decided {topic:?}"));
}

fn is_done(asked: &Asked, plan: &Plan, decision: &Decision) -> bool {
    let (winner, explanation) = (&decision.candidates[0], plan.explanation.as_ref().unwrap());
    let order = decision.order.map(|index| &plan.orders[index]);
    // Where a unit stands after the first `done` orders.
    let tile_after = |done: usize, unit| {
        let mut view = asked.view.clone();
        for order in &plan.orders[..done] {
            view.apply(&order.command).unwrap();
        }
        view.unit(view.seat(), unit).map(|unit| unit.tile)
    };
    let task = |unit| explanation.tasks.iter().find(|task| task.unit == unit).unwrap();
    let done = match (decision.topic, decision.subject, winner.choice, order.map(|order| &order.command)) {
        (Topic::Truce, Subject::Rival(rival), Choice::Truce(with), Some(command)) => {
            rival == with
                && matches!(*command, Command::OfferTruce { to: it, .. } | Command::AcceptTruce { from: it } if it == with)
        }
        (Topic::Target, Subject::Seat, Choice::Tile(city), None) => {
            explanation.army.as_ref().is_some_and(|army| army.target == city && army.score == winner.score)
        }
        (
            Topic::Attack | Topic::Battle,
            Subject::Unit(unit),
            Choice::Attack { from, target, .. },
            Some(command),
        ) => {
            *command == Command::Attack { unit, target }
                && tile_after(decision.order.unwrap(), unit) == Some(from)
        }
        (
            Topic::Move | Topic::Battle,
            Subject::Unit(id),
            Choice::Tile(tile),
            Some(Command::Move { unit, path }),
        ) => id == *unit && path.last() == Some(&tile),
        (Topic::Move | Topic::Battle, Subject::Unit(id), Choice::Tile(tile), None) => {
            let moves = |command: &Command| matches!(*command, Command::Move { unit, .. } if unit == id);
            // It may still close in on an enemy that a friend's blow has uncovered.
            let mut marches =
                plan.orders.iter().filter(|order| !FOLLOW_FROM_A_RULE.contains(&order.reason.code));
            let goes_there = |command: &Command| matches!(command, Command::Move { unit, path } if *unit == id && path.last() == Some(&tile));
            let is_there = task(id).tile == tile || plan.commands().iter().any(goes_there);
            is_there && !marches.any(|order| moves(&order.command))
        }
        (
            Topic::Site | Topic::Exploration | Topic::Job | Topic::Beach | Topic::Pickup,
            Subject::Unit(unit),
            Choice::Tile(goal),
            None,
        ) => {
            // A transport that has filled up sets out in the same turn.
            task(unit).goal == Some(goal) || decision.topic == Topic::Pickup && task(unit).task == Task::Ferry
        }
        (Topic::Research, Subject::Seat, Choice::Item(item), Some(&Command::SetResearch { research })) => {
            item == Item::Research(research)
        }
        (Topic::Build, Subject::City(tile), Choice::Item(item), Some(Command::SetQueue { city, items })) => {
            tile == *city && items.first() == Some(&item)
        }
        // It stays on coinage.
        (Topic::Build, Subject::City(tile), Choice::Item(item), None) => {
            asked.view.city_at(tile).unwrap().queue.first() == Some(&item)
        }
        (Topic::Citizens, Subject::City(tile), _, Some(Command::AssignTiles { city, tiles })) => {
            let first = &decision.candidates[..tiles.len()];
            return tile == *city
                && tiles.iter().all(|&tile| first.iter().any(|it| it.choice == Choice::Tile(tile)));
        }
        // A city that could fall calls on any soldier afterwards.
        (Topic::Guard, Subject::City(city), Choice::Tile(tile), None) => {
            let mut tasks = explanation.tasks.iter().filter(|task| task.tile == tile);
            tasks.any(|task| (task.task, task.goal) == (Task::Guard, Some(city)) || task.task == Task::Defend)
        }
        (Topic::Raid, Subject::Seat, Choice::Tile(prize), None) => explanation
            .tasks
            .iter()
            .any(|it| (it.task, it.goal) == (Task::Raid, Some(prize)) || it.task == Task::Defend),
        (Topic::Rush, Subject::City(city), Choice::Item(item), Some(command)) => {
            *command == Command::Rush { city } && order.unwrap().reason.item == Some(item)
        }
        _ => false,
    };
    done && winner.excluded.is_none() && order.is_none_or(|order| order.reason.score == winner.score)
}

#[test]
fn every_command_that_was_a_choice_has_its_decision() {
    let checked = gather(|asked| {
        let (plan, decisions) = in_full(asked);
        let chosen = plan.orders.iter().enumerate().filter(|(_, order)| match order.command {
            // These moves serve another unit or an attack, and follow from a rule.
            Command::Move { .. } => !FOLLOW_FROM_A_RULE.contains(&order.reason.code),
            Command::AssignTiles { .. } => true,
            Command::Attack { .. } | Command::SetQueue { .. } | Command::Rush { .. } => true,
            Command::OfferTruce { .. } | Command::AcceptTruce { .. } => true,
            _ => false,
        });
        let check = |(index, order)| {
            let count = decisions.iter().filter(|decision| decision.order == Some(index)).count();
            assert_eq!(count, 1, "{}: {order:?}", asked.name);
        };
        chosen.map(check).collect()
    });
    assert!(checked.len() > 1000);
}

#[test]
fn the_level_of_explanation_changes_nothing_else_even_when_work_runs_out() {
    let cut_short = gather(|asked| {
        if asked.view.turn().is_multiple_of(2) {
            return Vec::new();
        }
        let budgets = [asked.request().work_budget, asked.dice().below(5000) as u64];
        let check = |budget| {
            let [none, mut summary, mut full] = [Explain::None, Explain::Summary, Explain::Full]
                .map(|level| asked.plan(|request| (request.explain, request.work_budget) = (level, budget)));
            assert!(full.explanation.as_mut().unwrap().detail.take().is_some());
            assert_eq!(full, summary, "{}, budget {budget}", asked.name);
            assert!(summary.explanation.take().is_some());
            assert_eq!(summary, none, "{}, budget {budget}", asked.name);
            none.cut_short
        };
        budgets.map(check).to_vec()
    });
    assert!(cut_short.contains(&true) && cut_short.contains(&false));
}
