//! Feeding cities at upkeep.

use super::{EventKind, World};
use crate::{Seat, Tile, YieldId, limits};

impl World {
    /// Feeds the focus city, else the least populous one below its cap. A city grows once a turn at most.
    pub(super) fn grow(&mut self, seat: Seat) {
        let position = &self.position;
        let rules = position.rules.clone();
        let focus = position.holdings(seat).focus;
        let hungry = position.cities_of(seat).filter(|city| city.population < position.population_cap(city));
        let mut hungry: Vec<_> = hungry
            .map(|city| (Some(city.tile) != focus, city.population, city.tile, position.growth_cost(city)))
            .collect();
        hungry.sort_unstable();
        let holdings = self.position.holdings_mut(seat);
        if hungry.is_empty() {
            let spare = std::mem::take(&mut holdings.stock[YieldId::FOOD]);
            holdings.granary = limits::stock(i64::from(holdings.granary) + i64::from(spare));
            return;
        }
        let food = holdings.granary.min(rules.economy.granary_release);
        holdings.granary -= food;
        holdings.stock.credit(YieldId::FOOD, food);
        for (_, population, tile, cost) in hungry {
            let store = &mut self.position.holdings_mut(seat).stock[YieldId::FOOD];
            if *store < cost {
                return;
            }
            *store -= cost;
            if let Some(city) = self.position.city_mut(tile) {
                city.population += 1;
            }
            self.report_at(EventKind::CityGrew, seat, tile, |_, event| event.amount = population + 1);
        }
    }

    /// Each city eats from its own store, and grows or starves by it. Food from rewards goes to the first.
    pub(super) fn grow_locally(&mut self, seat: Seat) {
        for tile in self.position.cities_of(seat).map(|city| city.tile).collect::<Vec<Tile>>() {
            let gift = std::mem::take(&mut self.position.holdings_mut(seat).stock[YieldId::FOOD]);
            let Some(city) = self.position.city_at(tile) else { continue };
            let store = i64::from(city.food) + i64::from(gift) + self.position.food_surplus(city);
            let (cost, has_room) = (
                i64::from(self.position.growth_cost(city)),
                city.population < self.position.population_cap(city),
            );
            let (change, store) = match store {
                ..0 => (-i32::from(city.population > 1), 0),
                _ if store >= cost && has_room => (1, store - cost),
                _ => (0, store.min(cost)),
            };
            let Some(city) = self.position.city_mut(tile) else { continue };
            (city.population, city.food) = (city.population + change, limits::stock(store));
            city.assigned.truncate(city.population as usize);
            let (population, kind) =
                (city.population, if change > 0 { EventKind::CityGrew } else { EventKind::CityStarved });
            if change != 0 {
                self.report_at(kind, seat, tile, |_, event| event.amount = population);
            }
        }
    }
}
