//! Whether an army goes ashore on a rival's land. One shipload at a time would be destroyed on the beach.

use rakip_engine::{Tile, Unit};

use crate::turn::Turn;
use crate::value::target::allies_near;

/// Whether those who could land by `target` now, with those ashore there, are a match for its defenders.
pub(crate) fn is_wave_ready(turn: &Turn<'_>, target: Tile) -> bool {
    let (input, now, facts) = (turn.input, &turn.now, &turn.facts);
    let is_undefended = now.sees(target) && now.city_at(target).is_some_and(|city| city.health == 0);
    if input.knobs.escorts == 0 || facts.seas.has_own_city(target) || is_undefended {
        return true;
    }
    input.work.spend(now.units().len() + facts.hidden.len() + facts.hostile_cities.len());
    let distance = |tile: Tile| now.grid().distance(tile, target);
    let is_near =
        |tile: Tile| distance(tile) <= input.weights.recall_distance && facts.seas.are_joined(tile, target);
    let is_at_hand = |soldier: &&Unit| {
        if soldier.aboard {
            distance(soldier.tile) <= input.weights.loading_distance
        } else {
            is_near(soldier.tile)
        }
    };
    let might = |unit: &Unit| i64::from(unit.attack + unit.defence) * i64::from(unit.health);
    let own =
        now.units_of(input.seat).iter().filter(|unit| now.kind(unit).fights_on_land()).filter(is_at_hand);
    let ours: i64 = own.clone().chain(allies_near(input, target)).map(might).sum();

    let known = facts.enemies.iter().copied().chain(facts.hidden.iter().map(|it| it.unit(now)));
    let seen: i64 = known.filter(|enemy| is_near(enemy.tile)).map(|enemy| might(&enemy)).sum();
    // Each city that is out of sight is taken to hold a soldier like its own.
    let unseen_cities = facts.hostile_cities.iter().filter(|&&city| is_near(city) && !now.sees(city)).count();
    let unseen = own.map(might).max().unwrap_or(0) * unseen_cities as i64;
    ours * 100 >= (seen + unseen) * i64::from(input.weights.landing_advantage_percent)
}
