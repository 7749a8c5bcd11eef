//! Changes a view as a host says that one of its own actions would. No rule judges these, so each does what it can.

use crate::rules::ResearchId;
use crate::{Item, Tile, Unit, UnitId, View, YieldId, Yields, limits};

impl View {
    /// Puts `changed` in place of the seat's unit of that id, with its cargo if it has moved. With no health it is gone.
    pub fn assume_unit(&mut self, changed: Unit) {
        let Some(&before) = self.unit(self.seat, changed.id) else { return };
        if changed.health <= 0 {
            return self.position.remove_unit(before.key());
        }
        self.position.replace_unit(Unit { tile: before.tile, ..changed });
        if changed.tile != before.tile {
            self.position.move_with_cargo(&before, changed.tile);
        }
    }

    /// Takes `damage` from `unit`, or heals it by a negative one. It is gone if that is all of its health.
    pub fn assume_harm_to_unit(&mut self, unit: Unit, damage: i32) {
        let health = (unit.health - damage).min(unit.health.max(self.kind(&unit).health));
        if health > 0 {
            return self.position.replace_unit(Unit { health, ..unit });
        }
        let lost: Vec<Unit> = self.lost_with(&unit).into_iter().copied().collect();
        for unit in lost.iter().chain([&unit]) {
            self.position.remove_unit(unit.key());
        }
    }

    /// The same for the city on `tile`, which stays.
    pub fn assume_harm_to_city(&mut self, tile: Tile, damage: i32) {
        if let Some(city) = self.position.city_mut(tile) {
            city.health = (city.health - damage).clamp(0, city.max_health);
        }
    }

    /// Gives the seat the city on `tile`. Its own units there stay.
    pub fn assume_capture(&mut self, tile: Tile) {
        if self.city_at(tile).is_none_or(|city| city.owner == self.seat) {
            return;
        }
        let own: Vec<Unit> = self.units_at(tile).filter(|unit| unit.owner == self.seat).copied().collect();
        self.position.hand_over(tile, self.seat);
        for unit in own {
            self.position.add_unit(unit);
        }
    }

    /// Gives the seat a new city on `tile`.
    pub fn assume_founding(&mut self, tile: Tile) {
        let is_land = self.rules().is_land(self.land(tile).terrain);
        if is_land && self.city_at(tile).is_none() && self.cities().len() < limits::CITIES {
            self.position.found(self.seat, tile);
        }
    }

    /// Gives the seat `item` at once: a unit on `tile` that has no turn yet, a building in the city there, or research.
    pub fn assume_item(&mut self, item: Item, tile: Tile) {
        let seat = self.seat;
        match item {
            Item::Unit(kind) if self.units().len() < limits::UNITS => {
                let id = self.units_of(seat).last().map_or(Some(0), |last| last.id.0.checked_add(1));
                let Some(id) = id.filter(|_| self.sees(tile)) else { return };
                let unit =
                    Unit::new(self.rules(), &self.research_effects(seat), UnitId(id), seat, kind, tile);
                self.position.add_unit(Unit { moves_left: 0, moved: true, acted: true, ..unit });
            }
            Item::Building(id) if self.city_at(tile).is_some_and(|city| !city.buildings.contains(&id)) => {
                self.position.add_building(tile, id);
            }
            Item::Research(node) => self.assume_research(node),
            Item::Unit(_) | Item::Building(_) => {}
        }
    }

    /// Has the city on `tile` start on `item`, or on something that the ruleset lacks.
    pub fn assume_order(&mut self, tile: Tile, item: Option<Item>) {
        if let Some(city) = self.position.city_mut(tile) {
            (city.queue, city.ordered) = (item.into_iter().collect(), true);
        }
    }

    /// Adds `change` to the seat's stores.
    pub fn assume_stock(&mut self, change: Yields) {
        let stock = &mut self.position.holdings_mut(self.seat).stock;
        for id in YieldId::ALL {
            stock.credit(id, change[id]);
        }
    }

    /// Leaves open what became of the seat's `unit`, and of what it struck on `target`.
    pub fn assume_doubt(&mut self, unit: UnitId, target: Option<Tile>) {
        self.position.doubts.units.insert(unit);
        self.position.doubts.contested.extend(target);
    }

    fn assume_research(&mut self, node: ResearchId) {
        let count = self.rules().research.len();
        let levels = &mut self.position.holdings_mut(self.seat).research;
        levels.resize(count, 0);
        levels[node.index()] = levels[node.index()].max(1);
        self.position.refresh_research(self.seat);
    }
}
