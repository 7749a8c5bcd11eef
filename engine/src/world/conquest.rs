//! What follows from cities changing hands and seats leaving.

use super::{EventKind, World};
use crate::rules::Ability;
use crate::{Cancel, City, Relation, Seat, Tile, YieldId};

impl World {
    /// Gives `seat` the plunder and the land of the cities that it took this turn.
    pub(super) fn finish_captures(&mut self, seat: Seat, cancel: Cancel<'_>) {
        while !cancel.is_set() {
            let just_taken = |city: &City| Some((city.tile, city.taken_from?, city.capital));
            let Some((tile, loser, capital)) = self.position.cities_of(seat).find_map(just_taken) else {
                return;
            };
            self.plunder(seat, loser, tile);
            self.transfer_city(seat, loser, tile);
            if capital && self.position.length().conquest && self.can_fall(loser) {
                self.eliminate(loser, seat);
            }
            self.refresh_sight(loser);
        }
    }

    /// A seat with no city and no settler is out.
    pub(super) fn eliminate_the_landless(&mut self, cancel: Cancel<'_>) {
        for seat in self.position.seats().take_while(|_| !cancel.is_set()) {
            let position = &self.position;
            let settler =
                || position.units_of(seat).iter().any(|unit| position.kind(unit).can(Ability::FoundCity));
            if self.can_fall(seat) && position.cities_of(seat).next().is_none() && !settler() {
                self.eliminate(seat, Seat::NEUTRAL);
            }
        }
    }

    /// Takes `seat` out of the match. Its cities go to `heir`, or become villages.
    pub(super) fn eliminate(&mut self, seat: Seat, heir: Seat) {
        let guests = self.take_out_guests_of(seat);
        while let Some(unit) = self.position.units_of(seat).last().copied() {
            self.position.remove_unit(unit.key());
            self.report_unit(EventKind::UnitLost, &unit, 0);
        }
        for land in self.position.layout.land.iter_mut().filter(|land| land.owner == seat) {
            land.owner = heir;
        }
        let cities: Vec<Tile> = self.position.cities_of(seat).map(|city| city.tile).collect();
        for tile in cities {
            self.position.hand_over(tile, heir);
            if let Some(city) = self.position.city_mut(tile) {
                (city.taken_from, city.capital) = (None, false);
            }
            if heir == Seat::NEUTRAL {
                self.report_at(EventKind::CityAbandoned, seat, tile, |_, _| {});
            } else {
                self.report_at(EventKind::CityCaptured, heir, tile, |_, event| event.other = Some(seat));
            }
        }
        self.position.forget_supplies();
        self.evict(guests);
        for rival in self.position.seats().filter(|&rival| rival != seat) {
            self.lapse_offer(seat, rival);
            for (one, other) in [(seat, rival), (rival, seat)] {
                let relation = self.position.relation_mut(one, other);
                *relation = Relation { met: relation.met, ..Relation::default() };
            }
        }
        self.position.layout.seats[seat.index()].out = true;
        self.refresh_sight(seat);
        self.announce(EventKind::SeatOut, seat);
    }

    /// The last team left has won, whatever else befell it.
    fn can_fall(&self, seat: Seat) -> bool {
        let position = &self.position;
        position.lives(seat) && position.rivals(seat).next().is_some()
    }

    fn plunder(&mut self, seat: Seat, loser: Seat, tile: Tile) {
        let Some(city) = self.position.city_at(tile) else { return };
        if !self.position.lives(loser) {
            return;
        }
        let wanted = self.position.rules.city.plunder_per_citizen * city.population;
        let losses = self.position.holdings_mut(loser);
        let gold = wanted.min(losses.stock[YieldId::GOLD]);
        losses.stock[YieldId::GOLD] -= gold;
        self.position.holdings_mut(seat).stock.credit(YieldId::GOLD, gold);
        self.report_to(&[seat, loser], EventKind::Plundered, seat, |event| {
            (event.other, event.at, event.amount) = (Some(loser), Some(tile), gold);
        });
    }

    /// The loser keeps the tiles that are at least as near to another of its cities.
    fn transfer_city(&mut self, seat: Seat, loser: Seat, centre: Tile) {
        let position = &mut self.position;
        let rules = position.rules.clone();
        let grid = position.grid.clone();
        for tile in grid.within(centre, rules.city.territory) {
            let distance = grid.distance(centre, tile);
            let kept = position.cities_of(loser).any(|city| grid.distance(city.tile, tile) <= distance);
            let land = &mut position.layout.land[tile.index()];
            if tile == centre || land.owner == Seat::NEUTRAL || land.owner == loser && !kept {
                land.owner = seat;
            }
        }
        let research = position.research_effects(seat);
        if let Some(city) = position.city_mut(centre) {
            (city.taken_from, city.capital) = (None, false);
            city.refresh_strength(&rules, &research);
            city.refresh_fortifications(&rules, &[]);
            if rules.cities_have_health() {
                city.health =
                    city.health.max(city.max_health * rules.city.captured_health_percent / 100).max(1);
            }
        }
        position.forget_supplies();
    }
}
