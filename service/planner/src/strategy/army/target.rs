//! Picks the city that the army goes for, and the tile on which it meets.

use rakip_engine::Tile;
use rakip_engine::rules::UnitKindId;

use crate::knowledge::power::power_ratio;
use crate::knowledge::routes::{Origin, Way};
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
            let steps = turn
                .routes
                .from(Origin::OwnCities, Way::Direct, kind)
                .to(city.tile)
                .ok_or(Obstacle::Unreachable)?;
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

/// Last turn's, or else the tile at the rally distance on the way home from `target`. That may be further, so as
/// not to lie under another city's walls.
fn rally_tile(turn: &mut Turn<'_>, target: Tile, captor: UnitKindId) -> Tile {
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
    let mut distances = turn.routes.from(Origin::OwnCities, Way::Direct, captor);
    distances.to(target);
    let mut rally = target;
    while at_start.grid().distance(rally, target) < input.weights.rally_distance || is_exposed(rally) {
        let Some(nearer) = distances.back_from(rally) else { break };
        rally = nearer;
    }
    rally
}
