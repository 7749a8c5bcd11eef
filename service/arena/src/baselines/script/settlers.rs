//! Each settler walks to the best site for its distance.

use rakip_engine::rules::Role;
use rakip_engine::{Command, Tile, Unit};

use crate::baselines::draft::Draft;
use crate::baselines::routes::Routes;
use crate::baselines::{fights, worth};

/// A step, in a site's worth.
const STEP: i64 = 70;
/// A point of health at risk, likewise.
const RISK: i64 = 3;

/// Says whether a settler has reached a site whose surroundings only a fresh view can show.
pub fn settle(draft: &mut Draft) -> bool {
    let view = &draft.view;
    let units = view.units_of(draft.seat).iter().copied();
    let settlers: Vec<Unit> = units.filter(|unit| view.kind(unit).role == Role::Settler).collect();
    let (mut claimed, mut must_look) = (Vec::new(), false);
    for settler in &settlers {
        let found = Command::FoundCity { unit: settler.id };
        let homeless = draft.view.cities_of(draft.seat).next().is_none();
        let hurried = homeless || settler.moved || worth::paying_turns(&draft.view) == 0;
        if hurried && draft.give(found.clone()) || settler.moved {
            continue;
        }
        let Some(site) = best_site(draft, settler, &claimed) else { continue };
        claimed.push(site);
        let (stops, routes) = (draft.stops(settler), Routes::to(&draft.view, [site]));
        let cost = |&tile: &Tile| {
            let risk = if tile == site { 0 } else { fights::danger(&draft.view, settler, tile) };
            routes.steps(tile).map_or(i64::MAX, |steps| steps * STEP + risk * RISK)
        };
        let stop = stops.into_iter().min_by_key(cost).unwrap_or(settler.tile);
        let walked = draft.walk(settler, stop);
        must_look |= stop == site && !draft.give(found) && walked;
    }
    must_look
}

fn best_site(draft: &Draft, settler: &Unit, claimed: &[Tile]) -> Option<Tile> {
    let view = &draft.view;
    let routes = Routes::to(view, [settler.tile]);
    let free = |&tile: &Tile| {
        claimed.iter().all(|&other| view.grid().distance(tile, other) > view.rules().city.spacing)
            && view.defender(tile).is_none_or(|unit| unit.tile == settler.tile)
    };
    let rate = |tile| {
        let walk = routes.steps(tile)? * STEP;
        Some((worth::site(view, tile)? - walk - fights::danger(view, settler, tile) * RISK, tile))
    };
    view.grid().tiles().filter(free).filter_map(rate).max().map(|(_, tile)| tile)
}
