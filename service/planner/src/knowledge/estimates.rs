//! Guesses at what the fog hides, from known land and lately seen cities.

use rakip_engine::rules::ResearchId;
use rakip_engine::{City, Item, Seat, View, YieldId, Yields};

use crate::Estimate;
use crate::knowledge::input::TurnInput;
use crate::knowledge::work::work_of_income;

pub(crate) fn estimates(input: &TurnInput<'_>) -> Vec<Estimate> {
    let (view, weights) = (input.at_start, input.weights);
    let soldiers_ahead = |seat: Seat, production: i64| {
        best_soldier_cost(view, seat)
            .map_or(0, |cost| production * i64::from(weights.estimate_turns_ahead) / cost)
    };
    let mut own_income = Yields::default();
    for city in view.cities_of(input.seat).take_while(|_| !input.work.is_cancelled()) {
        input.work.spend(work_of_income(view, city));
        own_income += view.city_income(city);
    }
    let own_soldiers_ahead = soldiers_ahead(input.seat, own_income[YieldId::PRODUCTION].into());
    let estimate = |seat: Seat| {
        let territory = view.layout().land.iter().filter(|land| land.owner == seat).count() as i32;
        let cities = (territory / weights.estimate_tiles_per_city).max(view.city_count(seat) as i32);
        let age = |city: &City| city.last_seen.map_or(0, |turn| view.turn().saturating_sub(turn));
        let recent =
            view.cities_of(seat).filter(|city| i32::from(age(city)) <= weights.estimate_recent_turns);
        let might = i64::from(cities) * median(recent.clone().map(|city| city.garrison));
        let production = i64::from(cities) * median(recent.map(|city| city.production));
        let (soldiers_ahead, research) = (soldiers_ahead(seat, production), least_research(view, seat));
        Estimate { seat, cities, might, production, soldiers_ahead, own_soldiers_ahead, research }
    };
    view.rivals(input.seat).filter(|&rival| view.relation(input.seat, rival).met).map(estimate).collect()
}

/// The garrisons that the best-armed rival is taken to have, and the tier's share of what it could raise.
pub(crate) fn strongest_army(input: &TurnInput<'_>) -> i32 {
    let (view, trust) = (input.at_start, i64::from(input.knobs.estimate_percent));
    if trust == 0 || !input.work.affords(view.grid().area() * view.seats().count() / 16) {
        return 0;
    }
    let soldiers = view.rules().units.iter().filter(|kind| kind.fights_on_land());
    let defence = i64::from(soldiers.map(|kind| kind.defence).max().unwrap_or(1));
    let at_war = estimates(input).into_iter().filter(|estimate| view.at_war(input.seat, estimate.seat));
    let most = at_war.map(|estimate| estimate.might / defence + estimate.soldiers_ahead).max().unwrap_or(0);
    (most * trust / 100).min(rakip_engine::limits::UNITS as i64) as i32
}

fn median(values: impl Iterator<Item = i32>) -> i64 {
    let mut values: Vec<i64> = values.map(i64::from).collect();
    values.sort_unstable();
    if values.is_empty() { 0 } else { (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2 }
}

/// The cost of the dearest soldier of `seat` in sight, or else of the cheapest in the ruleset.
fn best_soldier_cost(view: &View, seat: Seat) -> Option<i64> {
    let seen = view.units_of(seat).iter().map(|unit| view.kind(unit)).filter(|kind| kind.fights());
    let any = view.rules().units.iter().filter(|kind| kind.fights_on_land());
    seen.filter_map(|kind| kind.cost).max().or(any.filter_map(|kind| kind.cost).min()).map(i64::from)
}

fn least_research(view: &View, seat: Seat) -> Vec<Item> {
    let tree = &view.rules().research;
    let mut needed = vec![false; tree.len()];
    let mut open: Vec<ResearchId> =
        view.units_of(seat).iter().filter_map(|unit| view.kind(unit).needs_research).collect();
    while let Some(node) = open.pop() {
        if !std::mem::replace(&mut needed[node.index()], true) {
            open.extend(&tree[node.index()].requires);
        }
    }
    (0..tree.len()).filter(|&node| needed[node]).map(|node| Item::Research(ResearchId(node as u8))).collect()
}
