//! The jobs that the seat's land offers, whoever does them.

use rakip_engine::rules::Work;
use rakip_engine::{City, Land, Plot, Tile, View, Yields};

use super::roads;
use crate::Governor;
use crate::decide::Desk;

/// A ruleset may have hundreds of improvements. Of those that suit a tile, these many of the best are offered.
const MOST_JOBS_ON_A_TILE: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Chore {
    pub need: Need,
    pub tile: Tile,
    pub work: Work,
    /// The city that it serves.
    pub city: Tile,
    /// The weighed yields that it adds; at least 1.
    pub gain: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Clean,
    Connect,
    /// A citizen works the tile.
    Worked,
    /// Nobody works it yet.
    Spare,
    /// A citizen works it, and another improvement would be clearly better.
    Replace,
}

impl Need {
    pub const COUNT: usize = Self::Replace as usize + 1;
}

/// Every job.
pub(super) fn survey(desk: &Desk<'_>, governors: &[Governor]) -> Vec<Chore> {
    let (brief, view) = (desk.brief, desk.orders.view());
    let mut chores = roads::missing(brief, view);
    let looks = (2 * view.rules().city.territory as usize + 1).pow(2) * (4 + view.rules().works().count());
    for city in view.cities_of(brief.seat).take_while(|_| brief.work.affords(looks + governors.len())) {
        let given = governors.iter().find(|governor| governor.city == city.tile).and_then(|it| it.weights);
        survey_city(desk, city, given, &mut chores);
    }
    chores
}

fn survey_city(desk: &Desk<'_>, city: &City, given: Option<Yields>, chores: &mut Vec<Chore>) {
    let (brief, view) = (desk.brief, desk.orders.view());
    let (economy, estate) = (&view.rules().economy, view.estate_of(city));
    let lasting = given.unwrap_or(economy.work_weights);
    let hungry = given.is_none()
        && economy.local
        && city.population < estate.population_cap
        && estate.food_surplus(estate.income) < brief.weights.hungry_surplus.into();
    let food = if hungry { lasting.food * brief.weights.hungry_food_percent / 100 } else { lasting.food };
    let present = Yields::new(food, lasting.production, lasting.gold);
    for &Plot { tile, income, worked: is_worked, .. } in estate.plots() {
        let land = *view.land(tile);
        let first = chores.len();
        for work in view.rules().works().filter(|&work| view.check_work(brief.seat, tile, work).is_ok()) {
            let gain = worth(view, land.after(work), present) - income.weighed(present);
            // It must hold by weights that never change too, so that two improvements cannot take turns.
            let clear =
                |weights| is_clear_gain(view, land, work, weights, brief.weights.replace_gain_percent);
            let need = match work {
                Work::Clean => Need::Clean,
                _ if land.node.is_some() || gain <= 0 => continue,
                Work::Improve(_) if land.improvement.is_some() => {
                    if !(is_worked && clear(lasting) && clear(present)) {
                        continue;
                    }
                    Need::Replace
                }
                _ if is_worked => Need::Worked,
                _ => Need::Spare,
            };
            chores.push(Chore { need, tile, work, city: city.tile, gain: gain.max(1) });
        }
        if chores.len() > first + MOST_JOBS_ON_A_TILE {
            let turns = |chore: &Chore| i64::from(view.rules().work_turns(chore.work).unwrap_or(1));
            chores[first..].sort_by_key(|chore| (chore.need, -chore.gain * 100 / (turns(chore) + 1)));
            chores.truncate(first + MOST_JOBS_ON_A_TILE);
        }
    }
}

fn worth(view: &View, land: Land, weights: Yields) -> i64 {
    view.land_income(&land).weighed(weights)
}

/// Whether `work` adds more to the bare tile than its present improvement does, by over `margin_percent`.
fn is_clear_gain(view: &View, land: Land, work: Work, weights: Yields, margin_percent: i32) -> bool {
    let mut bare = land;
    bare.improvement = None;
    let adds = |land| worth(view, land, weights) - worth(view, bare, weights);
    let (old, new) = (adds(land), adds(land.after(work)));
    (new - old) * 100 > old.abs() * i64::from(margin_percent)
}
