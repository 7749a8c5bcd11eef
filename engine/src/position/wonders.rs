//! Buildings that one wonder supplies to all of its seat's cities.

use smallvec::SmallVec;

use crate::rules::BuildingId;
use crate::{City, Position, Seat};

impl Position {
    /// The buildings that the wonders of `seat` supply. A city's count only once upkeep has settled its capture.
    #[doc(hidden)]
    #[inline]
    pub fn supplied(&self, seat: Seat) -> impl Iterator<Item = BuildingId> + use<> {
        let mut supplied = SmallVec::<[BuildingId; 4]>::new();
        for city in self.suppliers.iter().filter_map(|&tile| self.city_at(tile)) {
            if city.owner == seat && city.taken_from.is_none() {
                let finished = city.buildings.iter().filter(|id| self.layout.wonders.contains(id));
                supplied.extend(finished.filter_map(|id| self.rules.buildings[id.index()].supplies));
            }
        }
        if supplied.len() > 1 {
            supplied.sort_unstable();
            supplied.dedup();
        }
        supplied.into_iter()
    }

    /// What `city` has by a wonder's gift alone.
    pub(crate) fn supplied_to<'a>(&self, city: &'a City) -> impl Iterator<Item = BuildingId> + use<'a> {
        self.supplied(city.owner).filter(|id| !city.buildings.contains(id))
    }
}
