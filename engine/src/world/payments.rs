//! Paying for units and buildings at upkeep.

use super::{EventKind, World};
use crate::rules::BuildingId;
use crate::{Item, Seat, Tile, Unit, YieldId, Yields};

/// The stores that growth and building draw on.
const SPENT_BY_CITIES: [YieldId; 2] = [YieldId::FOOD, YieldId::PRODUCTION];

impl World {
    /// In a pooled economy these are paid before the cities grow and build, which would leave nothing of them.
    pub(super) fn pay_food_and_production(&mut self, seat: Seat) {
        self.pay_upkeep(seat, &SPENT_BY_CITIES);
    }

    /// Gold and the ruleset's own yields.
    pub(super) fn pay_other_yields(&mut self, seat: Seat) {
        self.pay_upkeep(seat, &YieldId::ALL[SPENT_BY_CITIES.len()..]);
    }

    /// In a local economy the cities pay out of their income, so the units that it cannot cover leave before that is spent.
    pub(super) fn disband_the_unsupported(&mut self, seat: Seat) {
        if !self.position.rules.features.local_unit_upkeep {
            return;
        }
        let mut left = self.position.income(seat)[YieldId::PRODUCTION];
        while left < 0
            && let Some(saved) = self.disband_unit(seat, YieldId::PRODUCTION)
        {
            left += saved[YieldId::PRODUCTION];
        }
    }

    /// While a store falls short, the newest unit that draws on it leaves. After the units, buildings are lost.
    fn pay_upkeep(&mut self, seat: Seat, yields: &[YieldId]) {
        let mut due = self.position.upkeep(seat);
        for &id in yields {
            let store = self.position.holdings(seat).stock[id];
            while due[id] > store
                && let Some(saved) = self.disband_unit(seat, id)
            {
                due = due - saved;
            }
            if due[id] > store {
                self.lose_buildings(seat, id, due[id] - store);
                due = self.position.upkeep(seat);
            }
        }
        for &id in yields {
            self.position.holdings_mut(seat).stock.credit(id, -due[id]);
        }
    }

    /// Gives the upkeep that this saves, or nothing if no unit costs any of `id`. A ship stays while it is needed by cargo.
    fn disband_unit(&mut self, seat: Seat, id: YieldId) -> Option<Yields> {
        let position = &self.position;
        let can_go = |unit: &&Unit| {
            let kind = position.kind(unit);
            kind.upkeep[id] > 0 && (kind.capacity == 0 || kind.capacity <= position.free_berths(unit.tile))
        };
        let unit = *position.units_of(seat).iter().rfind(can_go)?;
        self.position.remove_unit(unit.key());
        self.report_unit(EventKind::Disbanded, &unit, 0);
        Some(self.position.kind(&unit).upkeep)
    }

    /// Saves the `shortfall` in one yield, from the last building of the last city backward. A wonder is never lost.
    fn lose_buildings(&mut self, seat: Seat, id: YieldId, mut shortfall: i32) {
        let rules = self.position.rules.clone();
        let mut costly: Vec<(Tile, BuildingId)> = Vec::new();
        for city in self.position.cities_of(seat) {
            for &building in &city.buildings {
                let kind = &rules.buildings[building.index()];
                if kind.upkeep[id] > 0 && !kind.wonder {
                    costly.push((city.tile, building));
                }
            }
        }
        while shortfall > 0
            && let Some((tile, building)) = costly.pop()
        {
            shortfall -= rules.buildings[building.index()].upkeep[id];
            if let Some(city) = self.position.city_mut(tile) {
                city.buildings.retain(|&other| other != building);
            }
            self.report_to(&[seat], EventKind::Disbanded, seat, |event| {
                (event.item, event.at) = (Some(Item::Building(building)), Some(tile))
            });
        }
    }
}
