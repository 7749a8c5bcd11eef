//! Founding, annexing and governing cities.

use super::{Actor, sees};
use crate::rejection::require;
use crate::rules::Role;
use crate::{City, Effect, Position, Rejection, Seat, Tile, UnitId, limits};

impl Actor<'_> {
    pub(super) fn found_city(&mut self, id: UnitId) -> Result<(), Rejection> {
        let (seat, settler) = (self.seat, self.own_unit(id)?);
        let position = &mut *self.position;
        require(position.kind(&settler).role == Role::Settler, Rejection::WrongRole)?;
        require(position.foundings_left(seat) > 0, Rejection::QuotaFull)?;
        position
            .grid
            .within(settler.tile, position.rules.city.spacing)
            .try_for_each(|tile| sees(self.sight, tile))?;
        position.check_site(seat, settler.tile)?;
        position.remove_unit(settler.tile);
        position.found(seat, settler.tile);
        Ok(())
    }

    pub(super) fn annex(&mut self, tile: Tile) -> Result<Effect, Rejection> {
        sees(self.sight, tile)?;
        let position = &*self.position;
        require(position.city_at(tile).is_some_and(|city| city.owner == Seat::NEUTRAL), Rejection::NoTarget)?;
        let price = position.rules.villages.as_ref().ok_or(Rejection::NoTarget)?.annex_gold;
        let envoy = |&beside: &Tile| position.unit_at(beside).is_some_and(|unit| unit.owner == self.seat);
        require(position.grid.neighbours(tile).iter().any(envoy), Rejection::OutOfRange)?;
        self.pay(price.into())?;
        self.position.hand_over(tile, self.seat);
        Ok(Effect { captures: true, ..Effect::default() })
    }

    pub(super) fn set_focus(&mut self, city: Option<Tile>) -> Result<(), Rejection> {
        city.map(|tile| self.own_city(tile)).transpose()?;
        self.position.holdings_mut(self.seat).focus = city;
        Ok(())
    }

    pub(super) fn assign_tiles(&mut self, tile: Tile, tiles: &[Tile]) -> Result<(), Rejection> {
        let city = self.own_city(tile)?;
        let mut assigned = self.position.workable_tiles(city);
        assigned.retain(|workable| tiles.contains(workable));
        require(
            assigned.len() == tiles.len() && tiles.len() <= city.population as usize,
            Rejection::NotWorkable,
        )?;
        assigned.sort_unstable();
        if let Some(city) = self.position.city_mut(tile) {
            city.assigned = assigned;
        }
        Ok(())
    }
}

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
        require(free && self.rules.move_cost(land.terrain).is_some(), Rejection::BadSite)?;
        let mut rows = self.grid.spans(tile, self.rules.city.spacing);
        let crowded = rows.any(|mut span| span.any(|near| self.city_place(Tile(near as u16)).is_some()));
        require(!crowded, Rejection::TooClose)
    }

    /// A new city with its land. It is the capital of a seat that has none.
    pub(crate) fn found(&mut self, seat: Seat, tile: Tile) {
        let mut city = City::new(&self.rules, &self.research_effects(seat), seat, tile);
        city.capital = !self.cities_of(seat).any(|other| other.capital && other.taken_from.is_none());
        self.add_city(city);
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

    /// The part of a change of hands that the new owner can foresee. Upkeep settles the rest.
    pub(crate) fn hand_over(&mut self, tile: Tile, to: Seat) {
        self.remove_unit(tile);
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
