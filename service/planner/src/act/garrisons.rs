//! Puts the best soldier at hand into each city that the enemies in sight could otherwise take.

use std::cmp::Reverse;

use rakip_engine::{City, Tile, Unit};

use crate::act::movement::{move_to, step_aside};
use crate::knowledge::duties::Duty;
use crate::options::at_hand::SoldiersAtHand;
use crate::options::stops::{find_reach, may_move, permit_stop};
use crate::turn::Turn;
use crate::{Reason, ReasonCode, Score, Task, TermName};

pub(crate) fn hold_cities(turn: &mut Turn<'_>) {
    let (input, facts) = (turn.input, turn.facts.clone());
    if input.knobs.replies == 0 {
        return;
    }
    let mut threatened: Vec<_> = facts.cities.iter().filter(|city| city.threat_percent >= 100).collect();
    if threatened.is_empty() {
        return;
    }
    threatened.sort_by_key(|city| !city.capital);
    let soldiers = SoldiersAtHand::of(turn);
    for threatened in threatened {
        let Some(city) = turn.now.city_at(threatened.tile).cloned() else { continue };
        if !facts.danger.could_take(input, &turn.now, &city)
            || !input.work.affords(turn.at_start.units().len())
        {
            continue;
        }
        let Some(soldier) = soldier_that_could_hold(turn, &soldiers, &city) else { continue };
        if let Some(&occupant) = turn.now.defender(city.tile)
            && !turn.now.has_room(soldier.mover(), city.tile)
        {
            let reason = Reason::new(ReasonCode::StepAside, Score::default()).at(city.tile);
            if occupant.owner != input.seat || !may_move(&occupant) || !step_aside(turn, &occupant, reason) {
                continue;
            }
        }
        let score = Score::of(TermName::Threat, threatened.threat_percent);
        if move_to(turn, &soldier, city.tile, Reason::new(ReasonCode::HoldCity, score).at(city.tile), None) {
            turn.duties.assign(soldier.id, Duty::at(Task::Defend, city.tile, 0));
        }
    }
}

/// The best defender that can get into `city` this turn, if the city would then stand.
fn soldier_that_could_hold(turn: &mut Turn<'_>, all: &SoldiersAtHand, city: &City) -> Option<Unit> {
    let (input, grid) = (turn.input, turn.at_start.grid());
    let is_at_hand = |unit: &Unit| {
        let guards_another = turn.facts.holds_post(unit) && !city.capital;
        let is_near = grid.distance(unit.tile, city.tile) <= turn.steps_left(unit);
        may_move(unit) && !guards_another && is_near && !turn.now.kind(unit).ship
    };
    let mut soldiers = all.near(turn, city.tile);
    soldiers.retain(is_at_hand);
    soldiers.sort_by_key(|soldier| Reverse(soldier.defence));
    for soldier in soldiers {
        let stays = turn.now.garrison_at(city.tile).filter(|_| turn.now.has_room(soldier.mover(), city.tile));
        let mut held = turn.now.held_by(city, stays.chain([&soldier]));
        held.health = held.max_health.min(held.health + turn.now.city_healing(city));
        // Any soldier is better than none in a city that is taken by walking in.
        if turn.facts.danger.could_take(input, &turn.now, &held)
            && (city.health > 0 || turn.now.rules().cities_have_health())
        {
            return None;
        }
        if can_enter(turn, &soldier, city.tile) {
            return Some(soldier);
        }
    }
    None
}

fn can_enter(turn: &mut Turn<'_>, soldier: &Unit, tile: Tile) -> bool {
    find_reach(turn, soldier);
    turn.input.work.spend(turn.reach.steps().len());
    !turn.reach.path_to(tile).is_empty() && permit_stop(turn.input, &turn.reach, soldier, tile).is_ok()
}
