//! Changes to a position that keep its indexes true.

use super::{City, EMPTY, Holdings, Position, Relation, Seat, Unit, UnitKey};
use crate::Tile;
use crate::rules::BuildingId;

impl Position {
    #[inline]
    pub(crate) fn unit_range(&self, owner: Seat) -> std::ops::Range<usize> {
        let units = &self.layout.units;
        units.partition_point(|unit| unit.owner < owner)..units.partition_point(|unit| unit.owner <= owner)
    }

    fn index_of(&self, key: UnitKey) -> Option<usize> {
        self.indexes_at(key.tile).find(|&index| self.layout.units[index].key() == key)
    }

    /// Puts `changed` in place of the unit that has its key.
    pub(crate) fn replace_unit(&mut self, changed: Unit) {
        if let Some(index) = self.index_of(changed.key()) {
            self.layout.units[index] = changed;
            self.count_garrison(changed.tile);
        }
    }

    /// The caller leaves the city's owner and tile alone.
    pub(crate) fn city_mut(&mut self, tile: Tile) -> Option<&mut City> {
        self.layout.cities.get_mut(usize::from(self.city_index[tile.index()]))
    }

    pub(crate) fn holdings_mut(&mut self, seat: Seat) -> &mut Holdings {
        &mut self.layout.seats[seat.index()].holdings
    }

    pub(crate) fn relation_mut(&mut self, seat: Seat, rival: Seat) -> &mut Relation {
        let seats = self.layout.seats.len();
        let relations = &mut self.layout.seats[seat.index()].relations;
        relations.resize(seats, Relation::default());
        &mut relations[rival.index()]
    }

    pub(crate) fn refresh_research(&mut self, seat: Seat) {
        self.research[seat.index()] = self.holdings(seat).effects(&self.rules, self.length());
    }

    pub(crate) fn add_unit(&mut self, unit: Unit) {
        let index = self.layout.units.partition_point(|other| other.key() < unit.key());
        self.layout.units.insert(index, unit);
        self.supplies[usize::from(unit.owner.0)].unit_upkeep.take();
        self.index_units();
        self.count_garrison(unit.tile);
    }

    pub(crate) fn remove_unit(&mut self, key: UnitKey) {
        if let Some(index) = self.index_of(key) {
            self.layout.units.remove(index);
            self.supplies[usize::from(key.owner.0)].unit_upkeep.take();
            self.unit_index[key.tile.index()] = EMPTY;
            self.index_units();
            self.count_garrison(key.tile);
        }
    }

    pub(crate) fn relocate_unit(&mut self, key: UnitKey, to: Tile) {
        let Some(index) = self.index_of(key) else { return };
        *self.link_to(key.tile, index) = self.next_on_tile[index];
        self.next_on_tile[index] = std::mem::replace(self.link_to(to, index), index as u16);
        self.layout.units[index].tile = to;
        self.count_garrison(key.tile);
        self.count_garrison(to);
    }

    /// The link in the chain of `tile` where the unit with `index` belongs. A chain is in the order of the units.
    fn link_to(&mut self, tile: Tile, index: usize) -> &mut u16 {
        match self.indexes_at(tile).take_while(|&other| other < index).last() {
            Some(previous) => &mut self.next_on_tile[previous],
            None => &mut self.unit_index[tile.index()],
        }
    }

    pub(crate) fn add_city(&mut self, city: City) {
        let index = self.layout.cities.partition_point(|other| other.tile < city.tile);
        self.layout.cities.insert(index, city);
        self.index_cities(index);
    }

    /// Puts `city` in place of the one on its tile.
    pub(crate) fn replace_city(&mut self, city: City) {
        if let Some(index) = self.city_index(city.tile) {
            self.layout.cities[index] = city;
            self.index_owners();
        }
    }

    pub(crate) fn add_building(&mut self, tile: Tile, building: BuildingId) {
        if let Some(city) = self.city_mut(tile) {
            city.buildings.push(building);
            city.buildings.sort_unstable();
        }
        if self.rules.buildings[building.index()].wonder {
            self.layout.wonders.push(building);
            self.layout.wonders.sort_unstable();
            self.forget_supplies();
        }
    }

    pub(super) fn index_units(&mut self) {
        let units = &self.layout.units;
        for unit in units {
            self.unit_index[unit.tile.index()] = EMPTY;
        }
        self.next_on_tile.resize(units.len(), EMPTY);
        for (index, unit) in units.iter().enumerate().rev() {
            self.next_on_tile[index] =
                std::mem::replace(&mut self.unit_index[unit.tile.index()], index as u16);
        }
    }

    pub(super) fn index_cities(&mut self, from: usize) {
        for (index, city) in self.layout.cities.iter().enumerate().skip(from) {
            self.city_index[city.tile.index()] = index as u16;
        }
        self.index_owners();
    }

    fn index_owners(&mut self) {
        self.forget_supplies();
        let cities = &self.layout.cities;
        self.owner_starts.fill(0);
        for city in cities {
            self.owner_starts[usize::from(city.owner.0)] += 1;
        }
        // Each start begins at the end of its owner's part, and comes down as that is filled from the back.
        for owner in 1..self.owner_starts.len() {
            self.owner_starts[owner] += self.owner_starts[owner - 1];
        }
        self.owned_cities.resize(cities.len(), 0);
        for (index, city) in cities.iter().enumerate().rev() {
            let start = &mut self.owner_starts[usize::from(city.owner.0)];
            *start -= 1;
            self.owned_cities[usize::from(*start)] = index as u16;
        }
    }
}
