//! Clears a tile beside a fallen city for a soldier that can take it.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Reach, Tile, Unit};

use crate::act::movement::step_aside;
use crate::options::stops::{find_reach, may_move};
use crate::turn::Turn;
use crate::{Reason, ReasonCode, Score, Task};

/// Whether anyone stepped aside.
pub(crate) fn clear_the_way(turn: &mut Turn<'_>) -> bool {
    let (input, now) = (turn.input, &turn.now);
    let is_fallen =
        |city: &&City| city.health == 0 && now.sees(city.tile) && now.at_war(input.seat, city.owner);
    let fallen: Vec<Tile> = now.cities().iter().filter(is_fallen).map(|city| city.tile).collect();
    let mut cleared = false;
    for city in fallen {
        if !input.work.affords(turn.at_start.units().len()) {
            break;
        }
        let reason = Reason::new(ReasonCode::MakeWay, Score::default()).at(city);
        cleared |= blockers(turn, city).iter().any(|blocker| step_aside(turn, blocker, reason.clone()));
        make_way_for_an_ally(turn, city, &reason);
    }
    cleared
}

/// The friends on tiles beside `city` that a captor could reach; none if a captor can get there already.
fn blockers(turn: &mut Turn<'_>, city: Tile) -> Vec<Unit> {
    let grid = turn.at_start.grid();
    let mut blockers = Vec::new();
    for before in turn.units_that_can(Ability::Capture) {
        let Some(captor) = turn.unit(before.id) else { continue };
        if grid.distance(captor.tile, city) > turn.steps_left(&captor) + 1 || !captor.may_attack() {
            continue;
        }
        find_reach(turn, &captor);
        let steps = turn.reach.steps();
        turn.input.work.spend(steps.len());
        let steps = if may_move(&captor) { steps } else { &steps[..1] };
        for step in steps.iter().filter(|step| grid.distance(step.tile, city) == 1) {
            if turn.now.can_stop(&captor, step.tile) {
                return Vec::new();
            }
            blockers.extend(turn.now.units_at(step.tile).filter(|friend| {
                friend.owner == captor.owner
                    && may_move(friend)
                    && turn.duties.of(friend.id).task != Task::BackOut
            }));
        }
    }
    blockers
}

/// If no soldier of its own could take `city` and an ally's could but for them, one of its own steps aside.
fn make_way_for_an_ally(turn: &mut Turn<'_>, city: Tile, reason: &Reason) {
    let (input, at_start, grid) = (turn.input, turn.at_start, turn.at_start.grid());
    let is_own_captor =
        |unit: &Unit| unit.owner == input.seat && at_start.can(unit, Ability::Capture) && unit.may_attack();
    if grid.neighbours(city).iter().any(|&tile| turn.now.units_at(tile).any(is_own_captor)) {
        return;
    }
    let mut reach = Reach::default();
    for captor in at_start.allies(input.seat).flat_map(|ally| at_start.units_of(ally)) {
        let is_near = grid.distance(captor.tile, city) <= turn.steps_left(captor) + 1;
        if !at_start.can(captor, Ability::Capture) || !is_near || !input.work.affords(64) {
            continue;
        }
        turn.now.foreign_reach(captor, &mut reach);
        let stands =
            reach.steps().iter().map(|step| step.tile).filter(|&tile| grid.distance(tile, city) == 1);
        let stands: Vec<Tile> = stands.collect();
        if let Some(&free) = stands.iter().find(|&&tile| turn.now.can_stop(captor, tile)) {
            return turn.duties.captors_pass.push(free);
        }
        for tile in stands {
            let blocker =
                turn.now.units_at(tile).find(|unit| unit.owner == input.seat && may_move(unit)).copied();
            if blocker.is_some_and(|blocker| step_aside(turn, &blocker, reason.clone())) {
                return turn.duties.captors_pass.push(tile);
            }
        }
    }
}
