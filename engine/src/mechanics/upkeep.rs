//! What units and buildings cost each turn.

use crate::rules::BuildingId;
use crate::{City, Position, Seat, YieldId, Yields};

impl Position {
    /// What the units and buildings of `seat` take from its stores each turn.
    pub fn upkeep(&self, seat: Seat) -> Yields {
        let mut due = self.unit_upkeep(seat);
        if self.rules.features.building_upkeep {
            for city in self.cities_of(seat).filter(|city| city.taken_from.is_none()) {
                due += self.building_upkeep(&city.buildings);
            }
        }
        due - self.local_part(due)
    }

    /// What `city` pays out of its own food and production, in a local economy: the upkeep of its buildings, and a
    /// share of the units' that goes by its citizens.
    #[inline]
    pub(super) fn local_upkeep(&self, city: &City) -> Yields {
        let mut due = Yields::default();
        if self.rules.features.building_upkeep {
            due = self.local_part(self.building_upkeep(&city.buildings));
        }
        if self.rules.features.local_unit_upkeep {
            due += self.share_of_unit_upkeep(city);
        }
        due
    }

    /// The part of `amounts` that is in yields which stay in their city.
    #[inline]
    pub(crate) fn local_part(&self, amounts: Yields) -> Yields {
        Yields::from_fn(|id| if self.rules.is_local(id) { amounts[id] } else { 0 })
    }

    /// Every city of a local economy asks, so the sum is kept until a unit comes or goes.
    fn unit_upkeep(&self, seat: Seat) -> Yields {
        *self.supplies[usize::from(seat.0)].unit_upkeep.get_or_init(|| {
            self.units_of(seat).iter().fold(Yields::default(), |sum, unit| sum + self.kind(unit).upkeep)
        })
    }

    fn building_upkeep(&self, buildings: &[BuildingId]) -> Yields {
        buildings.iter().fold(Yields::default(), |sum, id| sum + self.rules.buildings[id.index()].upkeep)
    }

    /// Each city's share is rounded so that they add up to the whole.
    fn share_of_unit_upkeep(&self, city: &City) -> Yields {
        let (mut before, mut all) = (0, i64::from(city.population));
        for other in self.cities_of(city.owner).filter(|other| other.tile != city.tile) {
            all += i64::from(other.population);
            before += if other.tile < city.tile { i64::from(other.population) } else { 0 };
        }
        let due = self.local_part(self.unit_upkeep(city.owner));
        let up_to = |citizens: i64, id: YieldId| i64::from(due[id]) * citizens / all.max(1);
        Yields::from_fn(|id| (up_to(before + i64::from(city.population), id) - up_to(before, id)) as i32)
    }
}
