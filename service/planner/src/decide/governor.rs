//! The auto-governor: which tiles a city's citizens work.

use std::cmp::Reverse;

use rakip_engine::{Command, Plot, Tile, Yields, limits};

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
    if !brief.work.affords(1) {
        return None;
    }
    let estate = view.estate_of(city);
    let (economy, has_room) = (&view.rules().economy, city.population < estate.population_cap);
    let mut weights = governor.weights.unwrap_or(economy.work_weights);
    if governor.avoid_growth || governor.weights.is_none() && economy.local && !has_room {
        weights.food = weights.food.min(0);
    }
    let judge = |income: Yields| {
        let surplus = if economy.local { estate.food_surplus(income) } else { 0 };
        let store = i64::from(city.food) + surplus;
        let grows = economy.local && has_room && store >= view.growth_cost(city).into();
        Outcome {
            famine: (-store).max(0),
            grows_unwanted: governor.avoid_growth && grows,
            deficit: (-surplus).max(0),
            worth: Reverse(income.weighed(weights)),
        }
    };
    let mut plots = estate.plots().to_vec();
    if !brief.work.affords(8 * plots.len()) {
        return None;
    }
    plots.sort_by_cached_key(|plot| Reverse(plot.income.weighed(weights)));
    let citizens = plots.len().min(city.population as usize);
    let plots = &plots;
    let members = |crew: Crew| {
        let rests = std::iter::successors(Some(crew), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| &plots[rest.trailing_zeros() as usize])
    };
    let try_out = |crew: Crew| {
        judge(estate.income_from(members(crew).fold(Yields::default(), |sum, plot| sum + plot.income)))
    };
    let mut crews = vec![(1 << citizens) - 1];
    let mut outcome = try_out(crews[0]);
    if outcome.deficit > 0 || outcome.grows_unwanted {
        crews.extend(best_for_each_harvest(brief, plots, citizens, weights));
        brief.work.spend(crews.len() * plots.len());
        outcome = crews.iter().map(|&crew| try_out(crew)).fold(outcome, Outcome::min);
    }
    let present = judge(estate.income);
    if outcome >= present {
        return Some(present);
    }
    let tiles = crews.into_iter().filter(|&crew| try_out(crew) == outcome).map(|crew| {
        let mut tiles: Vec<Tile> = members(crew).map(|plot| plot.tile).collect();
        tiles.sort_unstable();
        tiles
    });
    let tiles = tiles.min()?;
    let code = if governor.avoid_growth { ReasonCode::AvoidGrowth } else { ReasonCode::AssignCitizens };
    let reason = Reason::new(code, Score::of(TermName::Gain, outcome.worth.0)).at(governor.city);
    let changed = desk.orders.give(Command::AssignTiles { city: governor.city, tiles }, reason);
    Some(if changed { outcome } else { present })
}

/// For each total of food that `citizens` of the `plots` can bring in, the set that is worth most.
fn best_for_each_harvest(brief: &Brief<'_>, plots: &[Plot], citizens: usize, weights: Yields) -> Vec<Crew> {
    let food = |plot: &Plot| plot.income.food.max(0) as usize;
    let total: usize = plots.iter().map(food).sum();
    let grain = 1 + total / FOOD_STEPS;
    let steps = total / grain + 1;
    if !brief.work.affords(plots.len() * citizens * steps / 8) {
        return Vec::new();
    }
    // By the number of tiles in the set, and then by its food.
    let mut best: Vec<Option<(i64, Crew)>> = vec![None; (citizens + 1) * steps];
    best[0] = Some((0, 0));
    for (index, plot) in plots.iter().enumerate() {
        let (food, worth) = (food(plot) / grain, plot.income.weighed(weights));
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
