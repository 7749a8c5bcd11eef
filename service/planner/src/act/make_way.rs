//! Clears a tile beside a fallen city for a soldier that can take it.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Tile, Unit};

use crate::act::movement::step_aside;
use crate::options::stops::may_move;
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
            blockers.extend(
                turn.now
                    .units_at(step.tile)
                    .filter(|friend| may_move(friend) && turn.duties.of(friend.id).task != Task::BackOut),
            );
        }
    }
    blockers
}
