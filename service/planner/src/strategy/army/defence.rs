//! Defenders for threatened cities, the tier's reserve, and posts for whoever is left.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rakip_engine::rules::Ability;
use rakip_engine::{Tile, Unit};

use crate::Task;
use crate::knowledge::duties::Duty;
use crate::knowledge::facts::CityFacts;
use crate::strategy::army::guards::post_guards;
use crate::strategy::army::soldiers::Soldiers;
use crate::turn::Turn;

/// Gives the number of defenders.
pub(crate) fn defend(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) -> i32 {
    let (input, at_start, facts) = (turn.input, turn.at_start, turn.facts.clone());
    let free_before = soldiers.free.len();
    let defended: BTreeSet<Tile> =
        soldiers.free.iter().filter_map(|soldier| input.memory.goal(soldier, Task::Defend)).collect();
    // An alarm lasts until the threat has halved, or the defenders would be let go and called back by turns.
    let half_threat = (input.weights.defend_percent + 1) / 2;
    let is_alarmed = |city: &&CityFacts| {
        city.threatened
            || city.capital && city.outmatched_by > 0
            || city.threat_percent >= half_threat && defended.contains(&city.tile)
    };
    let mut alarmed: Vec<&CityFacts> = facts.cities.iter().filter(is_alarmed).collect();
    alarmed.sort_by_key(|city| (Reverse(city.threat_percent), !city.capital));

    for city in facts.cities.iter().filter(|city| city.needs_garrison) {
        if let Some(garrison) = at_start.defender(city.tile)
            && soldiers.is_free(garrison)
        {
            soldiers.assign(turn, garrison, Duty::at(Task::Defend, city.tile, 0));
        }
    }
    if !alarmed.is_empty() {
        let mut by_tile = soldiers.free.clone();
        by_tile.sort_unstable_by_key(|soldier| soldier.tile);
        for city in alarmed {
            recall(turn, soldiers, &by_tile, city);
        }
    }
    (free_before - soldiers.free.len()) as i32
}

/// Calls the nearest soldiers to `city` until they match the enemies near it.
fn recall(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>, by_tile: &[&Unit], city: &CityFacts) {
    let (input, at_start) = (turn.input, turn.at_start);
    let (grid, radius) = (at_start.grid(), input.weights.recall_distance);
    let attack: i64 =
        turn.facts.enemies_near(input, city.tile).map(|enemy| at_start.attack_centi(enemy)).sum();
    let attack = attack.max(city.outmatched_by);
    let distance = |soldier: &Unit| grid.distance(soldier.tile, city.tile);
    let mut near = grid.in_rows_near(by_tile, |soldier| soldier.tile, city.tile, radius).to_vec();
    input.work.spend(near.len());
    near.retain(|soldier| distance(soldier) <= radius && soldiers.is_free(soldier));
    near.sort_unstable_by_key(|soldier| (distance(soldier), soldier.id));
    let (mut strength, mut manned) = (0, city.needs_garrison);
    for soldier in near {
        if strength * 100 > attack * i64::from(input.weights.recall_percent) {
            break;
        }
        soldiers.assign(turn, soldier, Duty::at(Task::Defend, city.tile, if manned { 1 } else { 0 }));
        strength += at_start.attack_centi(soldier);
        manned = true;
    }
}

/// Keeps the garrisons home, or the tier's share of the army if that is more. Defenders count toward it.
pub(crate) fn keep_reserve(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>, defenders: i32) {
    let (input, at_start) = (turn.input, turn.at_start);
    let share = (soldiers.count * input.knobs.reserve_percent + 50) / 100;
    let reserve = share.max(turn.facts.garrisons(input).max(turn.facts.home_guard).min(soldiers.count));
    // Only taking a capital wins a conquest match, so the last soldier that could is kept only for the home guard.
    let mut captor = None;
    if at_start.length().conquest
        && soldiers.count > turn.facts.home_guard.max(1)
        && let Some(index) = soldiers.free.iter().rposition(|soldier| at_start.can(soldier, Ability::Capture))
    {
        captor = Some(soldiers.free.remove(index));
    }
    // Defenders of other cities do nothing for the capital.
    let capital = turn.facts.cities.iter().find(|city| city.capital).map(|city| city.tile);
    let at_the_capital =
        turn.duties.iter().filter(|(_, duty)| duty.task == Task::Defend && duty.goal == capital).count();
    let home_guard = turn.facts.home_guard - at_the_capital as i32;
    post_guards(turn, soldiers, (reserve - defenders).max(home_guard).max(0) as usize);
    soldiers.free.extend(captor);
    soldiers.free.sort_by_key(|soldier| soldier.id);
}

pub(crate) fn guard_with_the_rest(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) {
    post_guards(turn, soldiers, soldiers.free.len());
    // With no city to guard, soldiers hold their ground.
    for soldier in std::mem::take(&mut soldiers.free) {
        turn.duties.assign(soldier.id, Duty::here(Task::Guard));
    }
}
