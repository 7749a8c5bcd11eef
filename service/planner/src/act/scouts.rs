//! Moves the units that stay out of the army: explorers and support.

use rakip_engine::rules::Role;
use rakip_engine::{Tile, Unit};

use crate::act::movement::{move_toward, step_aside};
use crate::knowledge::duties::Duty;
use crate::options::stops::may_move;
use crate::strategy::exploration::{choose_tile_to_explore, lookout};
use crate::turn::Turn;
use crate::{Reason, ReasonCode, Score, Task};

pub(crate) fn scout(turn: &mut Turn<'_>) {
    let at_start = turn.at_start;
    let explores = |(unit, duty): &(&Unit, Duty)| {
        !unit.aboard
            && (at_start.kind(unit).role == Role::Scout && duty.task != Task::Ferry
                || duty.task == Task::Explore)
    };
    let explorers: Vec<Unit> =
        turn.duties.iter().filter(explores).filter_map(|(unit, _)| turn.unit(unit.id)).collect();
    let raids = turn.duties.iter().filter(|(_, duty)| duty.task == Task::Raid);
    let mut claimed: Vec<Tile> = raids.filter_map(|(_, duty)| duty.goal).collect();
    for explorer in explorers {
        if !turn.input.work.affords(claimed.len() + at_start.cities().len()) {
            return;
        }
        let (duty, code) = match choose_tile_to_explore(turn, &explorer, &claimed) {
            Some(tile) if at_start.land(tile).site.is_some() => {
                (Duty::at(Task::Explore, tile, 0), ReasonCode::SeekRuin)
            }
            Some(tile) => (Duty::at(Task::Explore, tile, 0), ReasonCode::Explore),
            None => (lookout(turn, &explorer), ReasonCode::Watch),
        };
        claimed.extend(duty.goal);
        turn.duties.assign(explorer.id, duty);
        move_toward(turn, &explorer, duty, code);
        if turn.unit(explorer.id).is_some_and(|unit| unit.tile == explorer.tile) {
            let_the_army_by(turn, &explorer);
        }
    }
}

/// An explorer that stands still at the head of an assault may be blocking its only way.
fn let_the_army_by(turn: &mut Turn<'_>, explorer: &Unit) {
    let mut target = None;
    for &tile in turn.now.grid().neighbours(explorer.tile) {
        for friend in turn.now.units_at(tile).filter(|unit| unit.owner == explorer.owner) {
            let duty = turn.duties.of(friend.id);
            if duty.task == Task::Attack {
                target = duty.goal;
            }
        }
    }
    if let Some(target) = target.filter(|_| may_move(explorer)) {
        step_aside(turn, explorer, Reason::new(ReasonCode::StepAside, Score::default()).at(target));
    }
}

/// Support units go to the nearest wounded soldier, or else follow the army.
pub(crate) fn tend(turn: &mut Turn<'_>) {
    let (input, at_start, now) = (turn.input, turn.at_start, &turn.now);
    let healers: Vec<&Unit> = at_start
        .units_of(input.seat)
        .iter()
        .filter(|unit| at_start.kind(unit).role == Role::Support && !unit.aboard)
        .collect();
    if healers.is_empty() {
        return;
    }
    // Each soldier's tile, and the steps that are added to its distance for being less urgent.
    let mut patients: Vec<(Tile, i32)> = Vec::new();
    for soldier in now.units_of(input.seat).iter().filter(|unit| now.kind(unit).fights()) {
        let task = turn.duties.of(soldier.id).task;
        let rank = if task == Task::Recover {
            0
        } else if soldier.health < now.kind(soldier).health {
            1
        } else if matches!(task, Task::Attack | Task::Gather) {
            2
        } else {
            3
        };
        patients.push((soldier.tile, rank * input.weights.rally_distance));
    }
    for healer in healers.into_iter().take_while(|_| input.work.affords(patients.len())) {
        let patient =
            patients.iter().min_by_key(|&&(tile, delay)| at_start.grid().distance(healer.tile, tile) + delay);
        let duty = Duty::at(Task::Support, patient.map_or(healer.tile, |&(tile, _)| tile), 1);
        turn.duties.assign(healer.id, duty);
        move_toward(turn, healer, duty, ReasonCode::Tend);
    }
}
