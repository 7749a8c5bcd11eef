//! Work for soldiers outside a campaign: escorts and searching.

use rakip_engine::rules::Ability;
use rakip_engine::{Sight, Tile, Unit};

use crate::Task;
use crate::knowledge::duties::Duty;
use crate::knowledge::routes::{Origin, Way};
use crate::strategy::army::soldiers::Soldiers;
use crate::turn::Turn;

/// A soldier walks with each settler that stands in danger, or is bound for it.
pub(crate) fn escort(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) {
    let (input, at_start, facts) = (turn.input, turn.at_start, turn.facts.clone());
    if input.knobs.escorts == 0 || at_start.foundings_left(input.seat) == 0 {
        return;
    }
    for settler in turn.units_that_can(Ability::FoundCity) {
        // It makes for the far end of the walk, and leaves the site itself free.
        let goal = input.memory.goal(settler, Task::Settle).unwrap_or(settler.tile);
        let risky =
            |tile: Tile| facts.danger.is_risky(tile) || facts.enemies_near(input, tile).next().is_some();
        if !risky(goal) && !risky(settler.tile) {
            continue;
        }
        let cost = |soldier: &Unit| {
            let distance = at_start.grid().distance(soldier.tile, settler.tile);
            let can_follow = !facts.seas.needs_a_ship(at_start, soldier, goal);
            (distance <= input.weights.enemy_near_distance && can_follow).then_some(distance)
        };
        if let Some(soldier) = soldiers.cheapest(turn.input, cost) {
            soldiers.assign(
                turn,
                soldier,
                Duty { about: Some(settler.tile), ..Duty::at(Task::Escort, goal, 1) },
            );
        }
    }
}

/// While it knows no city that it could march on, free soldiers search: more of them, the more land is unseen.
pub(crate) fn explore(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) {
    let (input, at_start, facts) = (turn.input, turn.at_start, turn.facts.clone());
    let Some(kind) = soldiers.free.first().map(|soldier| soldier.kind) else { return };
    let mut distances = turn.routes.from(Origin::OwnCities, Way::Direct, kind);
    if facts.hostile_cities.iter().any(|&city| distances.to(city).is_some()) {
        return;
    }
    input.work.spend(at_start.grid().area() / 16);
    let unseen = at_start.sight().iter().filter(|&&sight| sight == Sight::Unseen).count();
    if unseen == 0 && !facts.rival_cities.is_empty() {
        return;
    }
    for _ in 0..=unseen / input.weights.tiles_per_searcher as usize {
        let is_new_to_it = |soldier: &Unit| {
            let has_land_to_search = !soldier.aboard && facts.seas.may_go_on(soldier.tile);
            has_land_to_search.then_some((input.memory.task(soldier) != Task::Explore).into())
        };
        let Some(soldier) = soldiers.cheapest(input, is_new_to_it).filter(|_| input.work.affords(1)) else {
            return;
        };
        soldiers.assign(turn, soldier, Duty::here(Task::Explore));
    }
}
