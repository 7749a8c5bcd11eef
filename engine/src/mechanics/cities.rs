//! Where a city may be founded, and what founding one or handing it over does.

use crate::command::require;
use crate::{City, Position, Rejection, Seat, Tile, limits};

impl Position {
    /// How many more cities `seat` may found now.
    pub fn foundings_left(&self, seat: Seat) -> usize {
        // Each seat has its own share of the engine's limit, so the answer never depends on hidden cities.
        let share = (limits::CITIES - limits::VILLAGES) / self.layout.seats.len();
        let by_limit = share.saturating_sub(self.holdings(seat).founded.into());
        let by_quota = self.rules.city.quota.map(|quota| quota.saturating_sub(self.city_count(seat)));
        by_quota.map_or(by_limit, |room| room.min(by_limit))
    }

    /// Whether `seat` could found a city on `tile`, as far as this position knows the land around it.
    pub fn check_site(&self, seat: Seat, tile: Tile) -> Result<(), Rejection> {
        let land = self.land(tile);
        let free = land.site.is_none() && (land.owner == seat || land.owner == Seat::NEUTRAL);
        require(free && self.rules.is_land(land.terrain), Rejection::BadSite)?;
        let mut rows = self.grid.spans(tile, self.rules.city.spacing);
        let crowded = rows.any(|mut span| span.any(|near| self.city_index(Tile(near as u16)).is_some()));
        require(!crowded, Rejection::TooClose)
    }

    /// A new city with its land. It is the capital of a seat that has none.
    pub(crate) fn found(&mut self, seat: Seat, tile: Tile) {
        let mut city = City::new(&self.rules, &self.research_effects(seat), seat, tile);
        city.capital = !self.cities_of(seat).any(|other| other.capital && other.taken_from.is_none());
        city.refresh_fortifications(&self.rules, self.supplied(seat));
        self.add_city(city);
        self.count_garrison(tile);
        // No job is done in a city, so pollution left under one would stay for good.
        self.layout.land[tile.index()].polluted = false;
        self.claim_free_land(seat, tile);
        self.holdings_mut(seat).founded += 1;
    }

    pub(crate) fn claim_free_land(&mut self, seat: Seat, centre: Tile) {
        for span in self.grid.spans(centre, self.rules.city.territory) {
            for land in self.layout.land[span].iter_mut().filter(|land| land.owner == Seat::NEUTRAL) {
                land.owner = seat;
            }
        }
        self.forget_supplies();
    }

    /// The part of a change of hands that the new owner can foresee. Upkeep does the rest.
    pub(crate) fn hand_over(&mut self, tile: Tile, to: Seat) {
        let lost: Vec<_> = self.units_at(tile).map(crate::Unit::key).collect();
        for key in lost {
            self.remove_unit(key);
        }
        for state in &mut self.layout.seats {
            state.holdings.focus.take_if(|focus| *focus == tile);
        }
        if let Some(city) = self.city_mut(tile) {
            let buildings = std::mem::take(&mut city.buildings);
            let city =
                City { owner: to, taken_from: Some(city.owner), buildings, ..city.seen_from_outside(0) };
            self.replace_city(city);
        }
    }
}
