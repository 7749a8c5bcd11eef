//! Picks the city that the army goes for, and the tile on which it meets.

use rakip_engine::Tile;
use rakip_engine::rules::UnitKindId;

use crate::knowledge::power::power_ratio;
use crate::knowledge::routes::{Origin, Way};
use crate::knowledge::seas::swims;
use crate::strategy::army::soldiers::Soldiers;
use crate::turn::Turn;
use crate::value::force::Force;
use crate::value::target::{check_winnable, target_score};
use crate::{Army, Choice, Obstacle, Ratio, Subject, Topic};

pub(crate) fn choose(turn: &mut Turn<'_>, soldiers: &Soldiers<'_>) -> Option<Army> {
    let (input, at_start, facts) = (turn.input, turn.at_start, turn.facts.clone());
    if soldiers.free.is_empty() || facts.cities.is_empty() || facts.rival_cities.is_empty() {
        return None;
    }
    let force = Force::of(soldiers.free.iter().copied());
    // A city is taken only where a captor can go.
    let captor = force.captor(at_start).map(|captor| captor.kind);
    let ratios: Vec<Ratio> = at_start.seats().map(|rival| power_ratio(at_start, rival)).collect();
    let mut ranking = turn.log.ranking(Topic::Target, Subject::Seat);
    for city in facts.rival_cities.iter().filter_map(|&tile| at_start.city_at(tile)) {
        if !input.work.affords(16 + force.soldiers.len()) {
            break;
        }
        let verdict = check_winnable(turn, &force, city).and_then(|()| {
            let kind = captor.ok_or(Obstacle::Unwinnable)?;
            let way = way_to(turn, kind, city.tile).ok_or(Obstacle::Unreachable)?;
            let steps =
                turn.routes.from(Origin::OwnCities, way, kind).to(city.tile).ok_or(Obstacle::Unreachable)?;
            Ok(target_score(turn, &force, city, steps, ratios[city.owner.index()]))
        });
        ranking.weigh(Choice::Tile(city.tile), verdict);
    }
    let best = ranking.worthwhile().and(ranking.best_tile());
    turn.log.note(ranking, best.is_some());
    let (target, score) = best?;
    let rally = rally_tile(turn, target, captor?);
    Some(Army { target, owner: at_start.city_at(target)?.owner, rally, waiting: None, score })
}

/// By land if any of the seat's cities is on the same, and else by sea if it could have a ship.
fn way_to(turn: &Turn<'_>, kind: UnitKindId, target: Tile) -> Option<Way> {
    let seas = &turn.facts.seas;
    if seas.has_own_city(target) || swims(turn.at_start, kind) {
        return Some(Way::Direct);
    }
    // A party that has lost its ships still fights on where it has landed.
    let has_landed =
        turn.at_start.units_of(turn.input.seat).iter().any(|unit| seas.are_joined(unit.tile, target));
    (seas.can_cross || has_landed).then_some(Way::Overseas)
}

/// Last turn's, or else the tile at the rally distance on the way home from `target`. That may be further, so as
/// not to lie under another city's walls.
fn rally_tile(turn: &mut Turn<'_>, target: Tile, captor: UnitKindId) -> Tile {
    let way = way_to(turn, captor, target).unwrap_or(Way::Direct);
    let (input, at_start, facts) = (turn.input, turn.at_start, &turn.facts);
    if let Some(campaign) = input.memory.campaign
        && campaign.target == target
        && at_start
            .entry_cost(at_start.rules().movement_class(captor), at_start.land(campaign.rally))
            .is_some()
    {
        return campaign.rally;
    }
    let is_exposed =
        |tile| facts.frontier(input, tile).is_some_and(|distance| distance <= input.weights.gather_radius);
    let mut distances = turn.routes.from(Origin::OwnCities, way, captor);
    distances.to(target);
    let mut rally = target;
    while at_start.grid().distance(rally, target) < input.weights.rally_distance || is_exposed(rally) {
        // An army does not wait on the water.
        let is_dry = |&tile: &Tile| !at_start.rules().is_water(at_start.land(tile).terrain);
        let Some(nearer) = distances.back_from(rally).filter(is_dry) else { break };
        rally = nearer;
    }
    rally
}
