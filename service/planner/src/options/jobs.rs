//! The jobs that the seat's land offers, whoever does them.

use std::collections::BTreeSet;

use rakip_engine::rules::Work;
use rakip_engine::{City, WorkableTile, YieldId, Yields};

use crate::Governor;
use crate::knowledge::host::menu::Menu;
use crate::options::job::{JobOption, Need};
use crate::options::roads;
use crate::turn::Turn;
use crate::value::job::{is_clear_gain, land_worth};

/// A ruleset may have hundreds of improvements. Of those that suit a tile, these many of the best are offered.
const MOST_JOBS_ON_A_TILE: usize = 4;

/// Every job.
pub(crate) fn list_jobs(turn: &Turn<'_>, governors: &[Governor]) -> Vec<JobOption> {
    let (input, view) = (turn.input, &turn.now);
    let mut jobs = roads::missing(input, view);
    if let Some(menu) = input.menu.filter(|menu| menu.lists_open_jobs) {
        return as_the_host_lists_them(turn, menu, governors, jobs);
    }
    let looks = (2 * view.rules().city.territory as usize + 1).pow(2) * (4 + view.rules().works().count());
    let prices = turn.prices();
    for city in view.cities_of(input.seat).take_while(|_| input.work.affords(looks + governors.len())) {
        let given = governors.iter().find(|governor| governor.city == city.tile).and_then(|it| it.weights);
        survey_city(turn, city, given, prices.map(|prices| prices.in_city(input, view, city)), &mut jobs);
    }
    jobs
}

/// Of the `links` between cities, it keeps those that the host lists too.
fn as_the_host_lists_them(
    turn: &Turn<'_>,
    menu: &Menu<'_>,
    governors: &[Governor],
    links: Vec<JobOption>,
) -> Vec<JobOption> {
    let (input, view, prices) = (turn.input, &turn.now, turn.prices());
    let (mut jobs, mut roads) = (Vec::new(), BTreeSet::new());
    for city in view.cities_of(input.seat) {
        let given = governors.iter().find(|governor| governor.city == city.tile).and_then(|it| it.weights);
        let priced = prices.map(|prices| prices.in_city(input, view, city));
        let weights = given.or(priced).unwrap_or(view.rules().economy.work_weights);
        let tiles = view.economy_of(city).tiles();
        let poorest_worked =
            tiles.iter().filter(|it| it.worked).map(|it| it.income.weighed(weights)).min().unwrap_or(0);
        for (tile, work, preview) in menu.open_jobs(city.tile).take_while(|_| input.work.affords(4)) {
            roads.extend((work == Work::Road).then_some(tile));
            let mut gain = preview.income.weighed(weights);
            let improved = view.land_income(view.land(tile)).weighed(weights) + gain;
            let need = if work == Work::Clean {
                Need::Clean
            } else if gain <= 0 {
                continue;
            } else if city.assigned.contains(&tile) || tiles.iter().any(|it| it.worked && it.tile == tile) {
                Need::Worked
            } else if prices.is_some() && improved > poorest_worked {
                gain = gain.min(improved - poorest_worked);
                Need::Attractive
            } else {
                Need::Spare
            };
            let gain = input.scale.yields(gain).max(1);
            jobs.push(JobOption { need, tile, work, turns: Some(preview.turns), city: city.tile, gain });
        }
    }
    jobs.extend(links.into_iter().filter(|link| roads.contains(&link.tile)));
    jobs
}

fn survey_city(
    turn: &Turn<'_>,
    city: &City,
    given: Option<Yields>,
    prices: Option<Yields>,
    jobs: &mut Vec<JobOption>,
) {
    let (input, view) = (turn.input, &turn.now);
    let (economy, city_economy) = (&view.rules().economy, view.economy_of(city));
    let lasting = given.unwrap_or(economy.work_weights);
    let hungry = given.is_none()
        && economy.local
        && city.population < city_economy.population_cap
        && input.scale.yields(city_economy.food_surplus(city_economy.income))
            < input.weights.hungry_surplus.into();
    let mut urgent = lasting;
    if hungry {
        urgent[YieldId::FOOD] = lasting[YieldId::FOOD] * input.weights.hungry_food_percent / 100;
    }
    let present = prices.unwrap_or(urgent);
    let worked = city_economy.tiles().iter().filter(|tile| tile.worked);
    let poorest_worked = worked.map(|tile| tile.income.weighed(present)).min().unwrap_or(0);
    for &WorkableTile { tile, income, worked: is_worked, .. } in city_economy.tiles() {
        let land = *view.land(tile);
        let first = jobs.len();
        for work in view.rules().works().filter(|&work| view.check_work(input.seat, tile, work).is_ok()) {
            let improved = land_worth(view, land.after(work), present);
            let mut gain = improved - income.weighed(present);
            // It must hold by weights that never change too, so that two improvements cannot take turns.
            let clear =
                |weights| is_clear_gain(view, land, work, weights, input.weights.replace_gain_percent);
            let need = match work {
                Work::Clean => Need::Clean,
                Work::Road | Work::Improve(_) if land.node.is_some() || gain <= 0 => continue,
                Work::Improve(_) if land.improvement.is_some() => {
                    if !(is_worked && clear(lasting) && clear(present)) {
                        continue;
                    }
                    Need::Replace
                }
                Work::Road | Work::Improve(_) if is_worked => Need::Worked,
                // A citizen would move there from its poorest tile.
                Work::Road | Work::Improve(_) if prices.is_some() && improved > poorest_worked => {
                    gain = gain.min(improved - poorest_worked);
                    Need::Attractive
                }
                Work::Road | Work::Improve(_) => Need::Spare,
            };
            jobs.push(JobOption {
                need,
                tile,
                work,
                turns: None,
                city: city.tile,
                gain: input.scale.yields(gain).max(1),
            });
        }
        if jobs.len() > first + MOST_JOBS_ON_A_TILE {
            let turns = |job: &JobOption| i64::from(view.rules().work_turns(job.work).unwrap_or(1));
            jobs[first..].sort_by_key(|job| (job.need, -job.gain * 100 / (turns(job) + 1)));
            jobs.truncate(first + MOST_JOBS_ON_A_TILE);
        }
    }
}
