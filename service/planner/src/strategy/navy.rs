//! Gives every warship a task: to mend, to hunt, to escort, to bombard, to explore, or to guard a port.

use rakip_engine::{Target, Tile, Unit};

use crate::knowledge::duties::Duty;
use crate::knowledge::nearby::nearest;
use crate::strategy::army::soldiers::is_fit;
use crate::turn::Turn;
use crate::{Army, Task};

pub(crate) fn assign_warships(turn: &mut Turn<'_>, army: Option<&Army>) {
    let (input, at_start) = (turn.input, turn.at_start);
    if !at_start.rules().features.ships {
        return;
    }
    let mut free = Vec::new();
    for ship in at_start
        .units_of(input.seat)
        .iter()
        .filter(|unit| at_start.kind(unit).ship && at_start.kind(unit).fights())
    {
        if !at_start.cargo_of(ship).is_empty() || input.memory.task(ship) == Task::Ferry {
            continue;
        }
        match nearest_port(turn, ship).filter(|_| !is_fit(turn, ship)) {
            Some(port) => turn.duties.assign(ship.id, Duty::at(Task::Recover, port, 0)),
            None => free.push(ship),
        }
    }
    escort(turn, &mut free);
    let is_prey = |unit: &&Unit| {
        at_start.kind(unit).ship
            && at_start.at_war(input.seat, unit.owner)
            && at_start.city_at(unit.tile).is_none()
    };
    let prey: Vec<&Unit> = at_start.units().iter().filter(is_prey).collect();
    let shore =
        army.map(|army| army.target).filter(|&target| turn.facts.seas.is_on_the_sea(at_start, target));
    let mut explores = turn.facts.seas.has_unseen_water;
    free.sort_by_key(|ship| input.memory.task(ship) != Task::Explore);
    for ship in free.into_iter().take_while(|_| input.work.affords(1 + prey.len())) {
        let range = at_start.kind(ship).range;
        let duty = if let Some(quarry) = quarry(turn, ship, &prey) {
            Duty::at(Task::Hunt, quarry, range)
        } else if let Some(target) = shore {
            Duty::at(Task::Attack, target, range)
        } else if std::mem::take(&mut explores) {
            Duty::here(Task::Explore)
        } else {
            nearest_port(turn, ship).map_or(Duty::here(Task::Guard), |port| Duty::at(Task::Guard, port, 1))
        };
        turn.duties.assign(ship.id, duty);
    }
}

/// The seat's nearest city on the open sea.
pub(crate) fn nearest_port(turn: &Turn<'_>, ship: &Unit) -> Option<Tile> {
    let ports = &turn.facts.seas.ports;
    nearest(turn.input, ports, |&port| port, ship.tile).map(|(_, index)| ports[index])
}

/// Each transport that is at work gets the nearest warship, those with most cargo first.
fn escort(turn: &mut Turn<'_>, free: &mut Vec<&Unit>) {
    let (input, at_start) = (turn.input, turn.at_start);
    let is_at_work =
        |unit: &&Unit| !at_start.cargo_of(unit).is_empty() || input.memory.task(unit) == Task::Ferry;
    let mut ferries: Vec<&Unit> = at_start.units_of(input.seat).iter().filter(is_at_work).collect();
    ferries.sort_by_cached_key(|ferry| std::cmp::Reverse(at_start.cargo_of(ferry).len()));
    for ferry in ferries.into_iter().filter(|_| input.knobs.escorts == 1) {
        let nearest =
            (0..free.len()).min_by_key(|&index| at_start.grid().distance(free[index].tile, ferry.tile));
        let Some(index) = nearest.filter(|_| input.work.affords(free.len())) else { return };
        let ship = free.remove(index);
        turn.duties.assign(ship.id, Duty::at(Task::Escort, ferry.tile, 0));
        turn.duties.escorts.push((ship.id, ferry.id));
    }
}

/// The nearest enemy ship that `ship` is a match for.
fn quarry(turn: &Turn<'_>, ship: &Unit, prey: &[&Unit]) -> Option<Tile> {
    let view = turn.at_start;
    let distance = |enemy: &Unit| view.grid().distance(ship.tile, enemy.tile);
    let is_weaker = |enemy: &Unit| {
        let dealt = i64::from(view.mean_damage(ship, Target::Unit(enemy))) * i64::from(ship.health);
        let taken = if view.kind(enemy).fights() { view.mean_damage(enemy, Target::Unit(ship)) } else { 0 };
        dealt >= i64::from(taken) * i64::from(enemy.health)
    };
    let near = prey.iter().filter(|enemy| distance(enemy) <= turn.input.weights.hunt_distance);
    let defenders = near.filter_map(|enemy| view.defender_against(ship, enemy.tile));
    defenders.filter(|enemy| is_weaker(enemy)).min_by_key(|enemy| distance(enemy)).map(|enemy| enemy.tile)
}
