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
        for garrison in at_start.garrison_at(city.tile).filter(|unit| unit.owner == input.seat) {
            if soldiers.is_free(garrison) && facts.holds_post(garrison) {
                soldiers.assign(turn, garrison, Duty::at(Task::Defend, city.tile, 0));
            }
        }
    }
    if !alarmed.is_empty() {
        let mut by_tile = soldiers.free.clone();
        by_tile.sort_unstable_by_key(|soldier| soldier.tile);
        for city in alarmed {
            let attack = attack_near(turn, city.tile).max(city.outmatched_by);
            recall(turn, soldiers, &by_tile, city.tile, attack);
        }
    }
    (free_before - soldiers.free.len()) as i32
}

/// Sends those that it can spare to its allies' threatened cities, as far as the allies' own soldiers fall short.
pub(crate) fn help_allies(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) {
    let (input, at_start, facts) = (turn.input, turn.at_start, turn.facts.clone());
    let mut by_tile = Vec::new();
    for city in at_start.allies(input.seat).flat_map(|ally| at_start.cities_of(ally)) {
        let damage = facts.danger.to_city(input, at_start, city);
        if damage * 100 < i64::from(city.health.max(1)) * i64::from(input.weights.defend_percent) {
            continue;
        }
        if by_tile.is_empty() {
            by_tile.clone_from(&soldiers.free);
            by_tile.sort_unstable_by_key(|soldier| soldier.tile);
        }
        let held: i64 = at_start.garrison_at(city.tile).map(|soldier| at_start.attack_centi(soldier)).sum();
        let attack = attack_near(turn, city.tile) - held;
        recall(turn, soldiers, &by_tile, city.tile, attack.max(0));
    }
}

fn attack_near(turn: &Turn<'_>, city: Tile) -> i64 {
    let at_start = turn.at_start;
    let on_land = turn.facts.enemies_near(turn.input, city).filter(|enemy| !at_start.kind(enemy).ship);
    on_land.map(|enemy| at_start.attack_centi(enemy)).sum()
}

/// Calls the nearest soldiers to `city` until they match this `attack`.
fn recall(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>, by_tile: &[&Unit], city: Tile, attack: i64) {
    let (input, at_start, facts) = (turn.input, turn.at_start, turn.facts.clone());
    let (grid, radius) = (at_start.grid(), input.weights.recall_distance);
    let distance = |soldier: &Unit| grid.distance(soldier.tile, city);
    let mut near = grid.in_rows_near(by_tile, |soldier| soldier.tile, city, radius).to_vec();
    input.work.spend(near.len());
    near.retain(|soldier| {
        distance(soldier) <= radius
            && soldiers.is_free(soldier)
            && !facts.seas.needs_a_ship(at_start, soldier, city)
    });
    near.sort_unstable_by_key(|soldier| (distance(soldier), soldier.id));
    let is_taken = |unit: &&Unit| unit.owner != input.seat || facts.holds_post(unit);
    let inside = at_start.units_at(city).filter(|unit| at_start.stands_guard(unit)).filter(is_taken).count();
    let mut strength = 0;
    for (inside, soldier) in (inside..).zip(near) {
        if strength * 100 > attack * i64::from(input.weights.recall_percent) {
            break;
        }
        soldiers.assign(
            turn,
            soldier,
            Duty::at(Task::Defend, city, i32::from(inside >= at_start.stack_size())),
        );
        strength += at_start.attack_centi(soldier);
    }
}

/// Keeps the garrisons home, or the tier's share of the army if that is more. Defenders count toward it.
pub(crate) fn keep_reserve(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>, defenders: i32) {
    let (input, at_start) = (turn.input, turn.at_start);
    // An ally's sight gives earlier warning, and its soldiers come to help. Soldiers that can be bought need no reserve.
    let kept_percent = if input.knobs.replies == 1 && at_start.allies(input.seat).next().is_some() {
        input.weights.team_reserve_percent
    } else if input.knobs.replies == 1 && input.buys_soldiers_at_once() {
        0
    } else {
        100
    };
    let share = (soldiers.count * input.knobs.reserve_percent * kept_percent / 100 + 50) / 100;
    let reserve = share.max(turn.facts.garrisons(input).max(turn.facts.home_guard).min(soldiers.count));
    // Only taking a capital wins a conquest match, so the last soldier that could is kept only for the home guard.
    let mut captor = None;
    if at_start.length().conquest
        && soldiers.count > turn.facts.home_guard.max(1)
        && let Some(index) = soldiers.free.iter().rposition(|soldier| at_start.can(soldier, Ability::Capture))
    {
        captor = Some(soldiers.free.remove(index));
    }
    // Those who have set out over the sea do not turn back for a post.
    let away: Vec<&Unit> =
        soldiers.free.extract_if(.., |soldier| turn.facts.seas.is_away(at_start, soldier)).collect();
    // Defenders of other cities do nothing for the capital.
    let capital = turn.facts.cities.iter().find(|city| city.capital).map(|city| city.tile);
    let at_the_capital =
        turn.duties.iter().filter(|(_, duty)| duty.task == Task::Defend && duty.goal == capital).count();
    let home_guard = turn.facts.home_guard - at_the_capital as i32;
    post_guards(turn, soldiers, (reserve - defenders).max(home_guard).max(0) as usize);
    soldiers.free.extend(captor.into_iter().chain(away));
    soldiers.free.sort_by_key(|soldier| soldier.id);
}

pub(crate) fn guard_with_the_rest(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) {
    post_guards(turn, soldiers, soldiers.free.len());
    // With no post on their side of the sea they keep to the nearest city, and with no city they hold their ground.
    for soldier in std::mem::take(&mut soldiers.free) {
        let duty = city_by_land(turn, soldier)
            .map_or(Duty::here(Task::Guard), |city| Duty::at(Task::Guard, city, 1));
        turn.duties.assign(soldier.id, duty);
    }
}

/// In a game with ships, the nearest city if `soldier` can walk to it.
fn city_by_land(turn: &Turn<'_>, soldier: &Unit) -> Option<Tile> {
    if !turn.at_start.rules().features.ships || !turn.input.work.affords(1) {
        return None;
    }
    let (index, _) = turn.facts.nearest_city(turn.input, soldier.tile)?;
    let city = turn.facts.cities[index].tile;
    (!turn.facts.seas.needs_a_ship(turn.at_start, soldier, city)).then_some(city)
}
