//! Queues and gold.

use rakip_engine::rules::Role;
use rakip_engine::{City, Command, Item, Seat, Tile, View, YieldId};

use super::draft::Draft;
use super::worth;

/// In the last turns gold can buy nothing that pays, so none is saved.
const SPENDING_TURNS: i64 = 3;

/// Gives each idle city the item with the most `worth` for its cost, of those that it can finish in time.
pub fn fill_queues(draft: &mut Draft, worth: impl Fn(&View, &City, Item) -> i64) {
    for tile in draft.city_tiles() {
        let view = &draft.view;
        let Some(city) = view.city_at(tile).filter(|city| city.queue.is_empty()) else { continue };
        let rush_rate = view.rules().economy.rush_gold_per_production.max(1);
        let budget = i64::from(view.draw_limit(city)) * (worth::turns_left(view) + 1)
            + i64::from(view.holdings(draft.seat).stock[YieldId::GOLD] / rush_rate);
        let rate = |item: Item| {
            let cost = i64::from(view.cost(draft.seat, item)).max(1);
            let worth = if cost <= budget { worth(view, city, item) } else { 0 };
            (worth > 0).then_some((worth * 100 / cost, item))
        };
        if let Some((_, item)) = draft.buildable(city).into_iter().filter_map(rate).max() {
            draft.give(Command::SetQueue { city: tile, items: vec![item] });
        }
    }
}

/// Buys villages that a unit stands beside, then the heads of queues. With `save`, it keeps a village's price.
pub fn spend_gold(draft: &mut Draft, save: bool) {
    let villages: Vec<Tile> = draft.view.cities_of(Seat::NEUTRAL).map(|village| village.tile).collect();
    for &village in &villages {
        draft.give(Command::Annex { village });
    }
    let view = &draft.view;
    let saving = save
        && view.cities_of(Seat::NEUTRAL).next().is_some()
        && worth::turns_left(view) > SPENDING_TURNS
        && worth::count_with_queued(view, draft.seat, |kind| kind.role == Role::Settler) == 0;
    let kept = view.rules().villages.as_ref().filter(|_| saving).map_or(0, |rules| rules.annex_gold);
    // What a city would finish this turn anyway is not worth gold.
    let slow = view.cities_of(draft.seat).filter(|city| view.head_needs(city) > view.draw_limit(city));
    let mut prices: Vec<_> = slow.map(|city| (view.rush_price(city), city.tile)).collect();
    prices.sort_unstable();
    for (price, city) in prices {
        if price <= i64::from(draft.view.holdings(draft.seat).stock[YieldId::GOLD] - kept) {
            draft.give(Command::Rush { city });
        }
    }
}

/// Whether another settler would have a city to found, land to found it on and time to get there.
pub fn wants_settler(view: &View, most_cities: usize) -> bool {
    let seat = view.seat();
    let settlers = worth::count_with_queued(view, seat, |kind| kind.role == Role::Settler);
    settlers < view.foundings_left(seat).min(most_cities.saturating_sub(view.city_count(seat))).min(3)
        && worth::paying_turns(view) > 0
        && view.grid().tiles().any(|tile| view.check_site(seat, tile).is_ok())
}
