//! The auto-governor: which tiles a city's citizens work.

use std::cmp::Reverse;

use rakip_engine::{City, Command, Tile, View, Yields, limits};

use super::Desk;
use crate::brief::Brief;
use crate::{Reason, ReasonCode, Score, TermName};

/// Totals of food are told apart in at most this many steps, which bounds the search under any numbers.
const FOOD_STEPS: usize = 128;

/// A set of a city's tiles, a bit for each.
type Crew = u128;
const _: () = assert!(limits::TERRITORY <= Crew::BITS as usize);

/// How one city's citizens are assigned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Governor {
    /// The city.
    pub city: Tile,
    /// The worth of each yield. Without them it takes the ruleset's, and values no food in a full city.
    pub weights: Option<Yields>,
    /// Keeps the city at its size, unless only starving could.
    pub avoid_growth: bool,
}

/// What comes of one assignment. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Outcome {
    /// The food that the store could not make up.
    pub famine: i64,
    pub grows_unwanted: bool,
    /// The food taken from the store.
    deficit: i64,
    worth: Reverse<i64>,
}

/// Governs all of the seat's cities, where each feeds itself.
pub(crate) fn govern_all(desk: &mut Desk<'_>) {
    let view = desk.orders.view();
    if view.rules().economy.local {
        for city in view.cities_of(view.seat()).map(|city| city.tile).collect::<Vec<Tile>>() {
            govern(desk, Governor { city, weights: None, avoid_growth: false });
        }
    }
}

/// Gives the city the best assignment, unless the one that it has is as good.
pub(crate) fn govern(desk: &mut Desk<'_>, governor: Governor) -> Option<Outcome> {
    let (brief, view) = (desk.brief, desk.orders.view());
    let city = view.city_at(governor.city)?;
    let (economy, has_room) = (&view.rules().economy, city.population < view.population_cap(city));
    let mut weights = governor.weights.unwrap_or(economy.work_weights);
    if governor.avoid_growth || governor.weights.is_none() && economy.local && !has_room {
        weights.food = weights.food.min(0);
    }
    let judge = |city: &City| {
        let surplus = if economy.local { view.food_surplus(city) } else { 0 };
        let store = i64::from(city.food) + surplus;
        let grows = economy.local && has_room && store >= view.growth_cost(city).into();
        Outcome {
            famine: (-store).max(0),
            grows_unwanted: governor.avoid_growth && grows,
            deficit: (-surplus).max(0),
            worth: Reverse(view.city_income(city).weighed(weights)),
        }
    };
    let mut tiles = view.workable_tiles(city);
    if !brief.affords(8 * tiles.len()) {
        return None;
    }
    tiles.sort_by_cached_key(|&tile| Reverse(view.tile_income(tile).weighed(weights)));
    let citizens = tiles.len().min(city.population as usize);
    let mut trial = city.clone();
    let mut try_out = |mut tiles: Vec<Tile>| {
        tiles.sort_unstable();
        trial.assigned.clone_from(&tiles);
        (judge(&trial), tiles)
    };
    let mut best = try_out(tiles[..citizens].to_vec());
    if best.0.deficit > 0 || best.0.grows_unwanted {
        for crew in best_for_each_harvest(brief, view, &tiles, citizens, weights) {
            brief.spend(4 * tiles.len());
            let members = tiles.iter().enumerate().filter(|&(index, _)| crew >> index & 1 == 1);
            best = best.min(try_out(members.map(|(_, &tile)| tile).collect()));
        }
    }
    let ((outcome, tiles), present) = (best, judge(city));
    let code = if governor.avoid_growth { ReasonCode::AvoidGrowth } else { ReasonCode::AssignCitizens };
    let reason = Reason::new(code, Score::of(TermName::Gain, outcome.worth.0)).at(governor.city);
    let changed =
        outcome < present && desk.orders.give(Command::AssignTiles { city: governor.city, tiles }, reason);
    Some(if changed { outcome } else { present })
}

/// For each total of food that `citizens` of the `tiles` can bring in, the set that is worth most.
fn best_for_each_harvest(
    brief: &Brief<'_>,
    view: &View,
    tiles: &[Tile],
    citizens: usize,
    weights: Yields,
) -> Vec<Crew> {
    let food = |tile: &Tile| view.tile_income(*tile).food.max(0) as usize;
    let total: usize = tiles.iter().map(food).sum();
    let grain = 1 + total / FOOD_STEPS;
    let steps = total / grain + 1;
    if !brief.affords(tiles.len() * citizens * steps / 8) {
        return Vec::new();
    }
    // By the number of tiles in the set, and then by its food.
    let mut best: Vec<Option<(i64, Crew)>> = vec![None; (citizens + 1) * steps];
    best[0] = Some((0, 0));
    for (index, tile) in tiles.iter().enumerate() {
        let (food, worth) = (food(tile) / grain, view.tile_income(*tile).weighed(weights));
        for from in (0..citizens.min(index + 1) * steps).rev() {
            if let Some((sum, crew)) = best[from]
                && let Some(to) = best.get_mut(from + steps + food)
                && to.is_none_or(|(other, _)| other < sum + worth)
            {
                *to = Some((sum + worth, crew | 1 << index));
            }
        }
    }
    best[citizens * steps..].iter().flatten().map(|&(_, crew)| crew).collect()
}
