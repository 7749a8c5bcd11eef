//! Sends a soldier to each village that is taken by walking in. In a game without settlers, that is how a seat grows.

use rakip_engine::Unit;
use rakip_engine::rules::Ability;

use crate::Task;
use crate::knowledge::duties::Duty;
use crate::knowledge::routes::{Origin, Way};
use crate::strategy::army::soldiers::Soldiers;
use crate::turn::Turn;

/// The soldier and the village that are the fewest turns apart are paired first.
pub(crate) fn claim(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) {
    let (input, at_start, facts) = (turn.input, turn.at_start, turn.facts.clone());
    // One that stands on a city is taking it.
    for soldier in soldiers.free.clone().into_iter().filter(|soldier| at_start.occupies(soldier)) {
        soldiers.assign(turn, soldier, Duty::at(Task::Raid, soldier.tile, 0));
    }
    let mut pairs = Vec::new();
    for &village in facts.open_villages.iter().take_while(|_| input.work.affords(soldiers.free.len())) {
        for &soldier in
            soldiers.free.iter().filter(|soldier| at_start.can(soldier, Ability::Capture) && !soldier.aboard)
        {
            let mut distances = turn.routes.from(Origin::Tile(village), Way::Direct, soldier.kind);
            let Some(steps) = distances.steps_within(soldier.tile, input.weights.village_distance.into())
            else {
                continue;
            };
            let is_bound_there = input.memory.goal(soldier, Task::Raid) == Some(village);
            let centiturns = 100 * steps / input.steps_a_turn(soldier.kind) - 50 * i32::from(is_bound_there);
            pairs.push((centiturns, village, soldier));
        }
    }
    pairs.sort_by_key(|&(centiturns, ..)| centiturns);
    let mut claimed = Vec::new();
    for (_, village, soldier) in pairs {
        if soldiers.is_free(soldier) && !claimed.contains(&village) {
            claimed.push(village);
            soldiers.assign(turn, soldier, Duty::at(Task::Raid, village, 1));
        }
    }
}

/// Sends some of those that are left to look for more.
pub(crate) fn search(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) {
    let input = turn.input;
    for _ in 0..turn.facts.village_searchers {
        let slowness = |soldier: &Unit| {
            let is_at_it = input.memory.task(soldier) == Task::Explore;
            (!soldier.aboard).then(|| -2 * input.steps_a_turn(soldier.kind) - i32::from(is_at_it))
        };
        let Some(soldier) = soldiers.cheapest(input, slowness) else { return };
        soldiers.assign(turn, soldier, Duty::here(Task::Explore));
    }
}
