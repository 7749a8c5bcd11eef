//! Where a pass leads to the target, a soldier that can take the city must go first, since nobody can overtake in it.

use std::collections::BTreeSet;

use rakip_engine::rules::Ability;
use rakip_engine::{Target, Tile, Unit};

use crate::knowledge::duties::Duty;
use crate::knowledge::passes::is_pass;
use crate::knowledge::routes::{Origin, Way};
use crate::turn::Turn;
use crate::{Army, Task};

/// Soldiers this many steps from the mouth of the pass back out too, to make room.
const MOUTH_STEPS: i32 = 2;

/// Before the army's target, and before each rival's city that a party raids.
pub(crate) fn put_captors_first(turn: &mut Turn<'_>, army: Option<&Army>) {
    // Where units share a tile, one can always get past another.
    if turn.at_start.stack_size() > 1 {
        return;
    }
    let (at_start, army_target) = (turn.at_start, army.map(|army| army.target));
    let raided =
        turn.duties.iter().filter(|(_, duty)| duty.task == Task::Raid).filter_map(|(_, duty)| duty.goal);
    let is_rivals = |&tile: &Tile| {
        at_start.city_at(tile).is_some_and(|city| at_start.is_rival(at_start.seat(), city.owner))
    };
    let targets: BTreeSet<Tile> = raided.filter(is_rivals).chain(army_target).collect();
    for target in targets {
        let is_bound_there = |(_, duty): &(&Unit, Duty)| {
            duty.is_to_take(target) || duty.task == Task::Gather && army_target == Some(target)
        };
        let soldiers: Vec<&Unit> = turn.duties.iter().filter(is_bound_there).map(|(unit, _)| unit).collect();
        if turn.input.work.affords(at_start.units_of(at_start.seat()).len()) {
            put_a_captor_first(turn, target, &soldiers);
        }
    }
}

fn put_a_captor_first(turn: &mut Turn<'_>, target: Tile, soldiers: &[&Unit]) {
    let (input, at_start) = (turn.input, turn.at_start);
    let pass = pass_before(turn, target, soldiers);
    let Some((city, &mouth)) = at_start.city_at(target).zip(pass.first()) else { return };

    // One that is wearing the city down may go on. Its last shot is wasted, as the city heals before a captor can pass.
    let is_in_the_way = |soldier: &&Unit| {
        let damage = at_start.mean_damage(soldier, Target::City(city));
        let bombards = (at_start.city_healing(city) + 1..city.health).contains(&damage)
            && at_start.grid().distance(soldier.tile, city.tile) <= at_start.kind(soldier).range;
        pass.contains(&soldier.tile) && !bombards
    };
    if soldiers.iter().any(is_in_the_way)
        && let Some((home, _)) = turn.facts.nearest_city(input, mouth)
    {
        let duty =
            Duty { about: Some(city.tile), ..Duty::at(Task::BackOut, turn.facts.cities[home].tile, 0) };
        for soldier in soldiers {
            if pass.contains(&soldier.tile) || at_start.grid().distance(soldier.tile, mouth) <= MOUTH_STEPS {
                turn.duties.assign(soldier.id, duty);
            }
        }
    }
    turn.duties.captors_pass.extend(pass);
}

/// The tiles of the pass that lie between the leading captor and `target`, from the captor's end.
fn pass_before(turn: &mut Turn<'_>, target: Tile, soldiers: &[&Unit]) -> Vec<Tile> {
    let at_start = turn.at_start;
    let captors = || soldiers.iter().filter(|soldier| at_start.can(soldier, Ability::Capture));
    let Some(kind) = captors().next().map(|captor| captor.kind) else { return Vec::new() };
    let is_land_pass =
        |&tile: &Tile| at_start.rules().is_land(at_start.land(tile).terrain) && is_pass(at_start, kind, tile);
    // A shooter stops as soon as it is in range, so it can plug a pass that far from the city.
    let range = soldiers.iter().map(|soldier| at_start.kind(soldier).range).max().unwrap_or(1);
    if !at_start.grid().within(target, range).any(|tile| tile != target && is_land_pass(&tile)) {
        return Vec::new();
    }
    let mut distances = turn.routes.from(Origin::Tile(target), Way::Direct, kind);
    let leader = captors().filter_map(|captor| Some((distances.to(captor.tile)?, captor.tile))).min();
    let Some((_, mut tile)) = leader else { return Vec::new() };
    let mut pass = Vec::new();
    while let Some(next) =
        distances.back_from(tile).filter(|&next| at_start.grid().distance(next, target) > 0)
    {
        if is_pass(at_start, kind, next) {
            pass.push(next);
        } else if at_start.grid().distance(next, target) >= range {
            pass.clear();
        }
        tile = next;
    }
    pass
}
