//! Founding, annexing and governing cities.

use super::Actor;
use crate::board::sees;
use crate::command::require;
use crate::rules::Ability;
use crate::{Effect, Rejection, Seat, Tile, Unit, UnitId};

impl Actor<'_> {
    pub(super) fn found_city(&mut self, id: UnitId) -> Result<(), Rejection> {
        let (seat, settler) = (self.seat, self.own_unit(id)?);
        let position = &mut *self.position;
        require(position.can(&settler, Ability::FoundCity), Rejection::WrongRole)?;
        require(!settler.aboard, Rejection::Afloat)?;
        require(position.foundings_left(seat) > 0, Rejection::QuotaFull)?;
        for tile in position.grid.within(settler.tile, position.rules.city.spacing) {
            sees(self.sight, tile)?;
        }
        position.check_site(seat, settler.tile)?;
        position.remove_unit(settler.key());
        position.found(seat, settler.tile);
        Ok(())
    }

    pub(super) fn annex(&mut self, tile: Tile) -> Result<Effect, Rejection> {
        sees(self.sight, tile)?;
        let position = &*self.position;
        require(position.city_at(tile).is_some_and(|city| city.owner == Seat::NEUTRAL), Rejection::NoTarget)?;
        let price = position.rules.villages.as_ref().ok_or(Rejection::NoTarget)?.annex_gold;
        let is_envoy = |unit: &Unit| unit.owner == self.seat && !position.doubts.units.contains(&unit.id);
        let envoy = |&beside: &Tile| position.units_at(beside).any(is_envoy);
        require(position.grid.neighbours(tile).iter().any(envoy), Rejection::OutOfRange)?;
        require(!position.doubts.contested.contains(&tile), Rejection::Unsettled)?;
        self.pay(price.into())?;
        self.position.hand_over(tile, self.seat);
        Ok(Effect { captures: true, ..Effect::default() })
    }

    pub(super) fn set_focus(&mut self, city: Option<Tile>) -> Result<(), Rejection> {
        if let Some(tile) = city {
            self.own_city(tile)?;
        }
        self.position.holdings_mut(self.seat).focus = city;
        Ok(())
    }

    pub(super) fn assign_tiles(&mut self, tile: Tile, tiles: &[Tile]) -> Result<(), Rejection> {
        let assigned = self.check_tiles(tile, tiles)?;
        if let Some(city) = self.position.city_mut(tile) {
            city.assigned = assigned;
        }
        Ok(())
    }

    /// Gives `tiles` in reading order.
    pub(super) fn check_tiles(&self, tile: Tile, tiles: &[Tile]) -> Result<Vec<Tile>, Rejection> {
        let city = self.own_city(tile)?;
        let mut assigned = self.position.workable_tiles(city);
        assigned.retain(|workable| tiles.contains(workable));
        require(
            assigned.len() == tiles.len() && tiles.len() <= city.population as usize,
            Rejection::NotWorkable,
        )?;
        assigned.sort_unstable();
        Ok(assigned)
    }
}
