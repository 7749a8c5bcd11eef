//! What becomes of the allies' units in the cities and ships of a seat that goes out.

use super::{EventKind, World};
use crate::{Seat, Tile, Unit};

/// A unit with no tile for it this near is lost.
const FURTHEST: i32 = 16;

/// A unit that has to leave, with the cargo that goes with it.
pub(super) struct Guest {
    unit: Unit,
    cargo: Vec<Unit>,
}

impl World {
    /// Takes off the board all who stand in a city of `seat`, or whom only its ships keep afloat.
    pub(super) fn take_out_guests_of(&mut self, seat: Seat) -> Vec<Guest> {
        let mut guests = Vec::new();
        if self.position.team_of(seat).count() == 1 {
            return guests;
        }
        let is_in_its_city = |tile| self.position.city_at(tile).is_some_and(|city| city.owner == seat);
        let mut lodged: Vec<Unit> = self.position.units().to_vec();
        lodged.retain(|unit| unit.owner != seat && !unit.aboard && is_in_its_city(unit.tile));
        for unit in lodged {
            let mut cargo: Vec<Unit> = self.position.cargo_of(&unit).into_iter().copied().collect();
            cargo.retain(|carried| carried.owner != seat);
            self.take_out(Guest { unit, cargo }, &mut guests);
        }
        let mut cargo: Vec<Unit> = self.position.units().to_vec();
        cargo.retain(|unit| unit.aboard && unit.owner != seat);
        for unit in cargo {
            let position = &self.position;
            let staying = position.units_at(unit.tile).filter(|other| other.owner != seat);
            let berths: usize = staying.clone().map(|other| position.kind(other).capacity).sum();
            if staying.filter(|other| other.aboard).count() > berths {
                self.take_out(Guest { unit, cargo: Vec::new() }, &mut guests);
            }
        }
        guests
    }

    /// Puts each on the nearest tile where it can stand.
    pub(super) fn evict(&mut self, guests: Vec<Guest>) {
        for Guest { unit, cargo } in guests {
            let refuge = self.refuge_for(&unit);
            for lodger in std::iter::once(Unit { aboard: false, ..unit }).chain(cargo) {
                let Some(tile) = refuge else {
                    self.report_unit(EventKind::UnitLost, &lodger, 0);
                    continue;
                };
                self.position.add_unit(Unit { tile, fortified: false, job: None, ..lodger });
                self.reveal(lodger.owner, &[tile], self.position.kind(&lodger).sight);
                self.report(|witness| {
                    if witness.sees(tile) {
                        let origin = witness.sees(lodger.tile).then_some(lodger.tile);
                        let event = witness.tell_of_unit(EventKind::Evicted, &lodger);
                        (event.origin, event.at) = (origin, Some(tile));
                    }
                });
            }
        }
    }

    fn take_out(&mut self, guest: Guest, guests: &mut Vec<Guest>) {
        for unit in guest.cargo.iter().chain([&guest.unit]) {
            self.position.remove_unit(unit.key());
        }
        guests.push(guest);
    }

    fn refuge_for(&self, unit: &Unit) -> Option<Tile> {
        let (position, grid) = (&self.position, &self.position.grid);
        let will_do =
            |&tile: &Tile| position.can_enter(unit.mover(), tile) && position.has_room(unit.mover(), tile);
        (0..=FURTHEST).find_map(|radius| {
            grid.within(unit.tile, radius)
                .filter(|&tile| grid.distance(unit.tile, tile) == radius)
                .find(will_do)
        })
    }
}
