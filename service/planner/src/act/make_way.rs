//! Clears a tile beside a fallen city for a soldier that can take it.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Tile, Unit};

use crate::act::movement::move_to;
use crate::options::stops::{may_move, permit_stop};
use crate::turn::Turn;
use crate::{Reason, ReasonCode, Score};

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
        cleared |= blockers(turn, city).iter().any(|blocker| step_aside(turn, blocker, city));
    }
    cleared
}

/// The friends on tiles beside `city` that a captor could reach; none if a captor can get there already.
fn blockers(turn: &mut Turn<'_>, city: Tile) -> Vec<Unit> {
    let grid = turn.at_start.grid();
    let mut blockers = Vec::new();
    for before in turn.units_that_can(Ability::Capture) {
        let Some(captor) = turn.unit(before.id) else { continue };
        if grid.distance(captor.tile, city) > i32::from(captor.moves_left) + 1 || !captor.may_attack() {
            continue;
        }
        turn.find_reach(&captor);
        let steps = turn.reach.steps();
        turn.input.work.spend(steps.len());
        let steps = if may_move(&captor) { steps } else { &steps[..1] };
        for step in steps.iter().filter(|step| grid.distance(step.tile, city) == 1) {
            if turn.now.can_stop(&captor, step.tile) {
                return Vec::new();
            }
            blockers.extend(turn.now.units_at(step.tile).filter(|friend| may_move(friend)));
        }
    }
    blockers
}

fn step_aside(turn: &mut Turn<'_>, blocker: &Unit, city: Tile) -> bool {
    turn.find_reach(blocker);
    let is_open = |&tile: &Tile| {
        turn.now.has_room(blocker.mover(), tile)
            && permit_stop(turn.input, &turn.reach, blocker, tile).is_ok()
    };
    let Some(tile) = turn.reach.steps()[1..].iter().map(|step| step.tile).find(is_open) else { return false };
    move_to(turn, blocker, tile, Reason::new(ReasonCode::MakeWay, Score::default()).at(city), None)
}
