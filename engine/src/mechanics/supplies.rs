//! What a seat's land and wonders supply to all of its cities.
//!
//! Every item and every city asks, so each answer is worked out once and kept until the board changes it.

use crate::id_set::IdSet;
use crate::position::Supplies;
use crate::rules::{BuildingId, NodeId};
use crate::{City, Position, Seat};

impl Position {
    /// Whether a `node` lies in the territory of one of the cities of `seat`.
    pub fn has_node(&self, seat: Seat, node: NodeId) -> bool {
        self.supplies[usize::from(seat.0)].nodes.get_or_init(|| self.find_nodes(seat)).contains(node.0)
    }

    /// The buildings that the wonders of `seat` supply. A city's count only from the upkeep after its capture.
    #[inline]
    pub fn supplied(&self, seat: Seat) -> &[BuildingId] {
        self.supplies[usize::from(seat.0)].buildings.get_or_init(|| self.find_supplied(seat))
    }

    /// What `city` has by a wonder's gift alone.
    pub(crate) fn supplied_to(&self, city: &City) -> impl Iterator<Item = BuildingId> + use<'_> {
        let supplied = self.supplied(city.owner);
        let built: IdSet = if supplied.is_empty() {
            IdSet::default()
        } else {
            city.buildings.iter().map(|id| id.0).collect()
        };
        supplied.iter().copied().filter(move |id| !built.contains(id.0))
    }

    /// To be called when a city, a tile or a wonder changes hands.
    pub(crate) fn forget_supplies(&mut self) {
        self.supplies.fill(Supplies::default());
    }

    fn find_nodes(&self, seat: Seat) -> IdSet {
        let mut nodes = IdSet::default();
        for city in self.cities_of(seat) {
            for span in self.grid.spans(city.tile, self.rules.city.territory) {
                for land in &self.layout.land[span] {
                    if let Some(node) = land.node
                        && land.owner == seat
                    {
                        nodes.insert(node.0);
                    }
                }
            }
        }
        nodes
    }

    fn find_supplied(&self, seat: Seat) -> Vec<BuildingId> {
        let mut standing = IdSet::default();
        for city in self.cities_of(seat).filter(|city| city.taken_from.is_none()) {
            for building in &city.buildings {
                standing.insert(building.0);
            }
        }
        let owned = self.layout.wonders.iter().filter(|wonder| standing.contains(wonder.0));
        let mut supplied: Vec<_> = owned.filter_map(|id| self.rules.buildings[id.index()].supplies).collect();
        supplied.sort_unstable();
        supplied.dedup();
        supplied
    }
}
