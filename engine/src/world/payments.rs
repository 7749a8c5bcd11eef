//! Paying for units and buildings at upkeep.

use super::{EventKind, World};
use crate::rules::BuildingId;
use crate::{Item, Seat, Unit, YieldId, Yields};

impl World {
    /// While a store falls short, the newest unit that draws on it leaves. After the units, buildings are lost.
    pub(super) fn pay_upkeep(&mut self, seat: Seat) {
        let mut due = self.position.upkeep(seat);
        for id in YieldId::ALL {
            while due[id] > self.position.holdings(seat).stock[id] {
                let Some(saved) = self.disband_unit(seat, id).or_else(|| self.lose_building(seat, id)) else {
                    break;
                };
                due = due - saved;
            }
        }
        let due = due - self.position.local_part(due);
        let stock = &mut self.position.holdings_mut(seat).stock;
        for id in YieldId::ALL {
            stock.credit(id, -due[id]);
        }
    }

    /// In a local economy the cities pay out of their income, so the units that it cannot cover leave before that is spent.
    pub(super) fn disband_the_unsupported(&mut self, seat: Seat) {
        while self.position.is_short_of_local_production(seat)
            && self.disband_unit(seat, YieldId::PRODUCTION).is_some()
        {}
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

    /// The same for the last such building of the last city that has one. A wonder is never lost.
    fn lose_building(&mut self, seat: Seat, id: YieldId) -> Option<Yields> {
        let rules = self.position.rules.clone();
        let costly = self.position.cities_of(seat).filter_map(|city| {
            let costs = |building: &&BuildingId| {
                let building = &rules.buildings[building.index()];
                building.upkeep[id] > 0 && !building.wonder
            };
            Some((city.tile, *city.buildings.iter().rfind(costs)?))
        });
        let (tile, building) = costly.last()?;
        self.position.city_mut(tile)?.buildings.retain(|&other| other != building);
        self.report_to(&[seat], EventKind::Disbanded, seat, |event| {
            (event.item, event.at) = (Some(Item::Building(building)), Some(tile))
        });
        Some(rules.buildings[building.index()].upkeep)
    }
}
