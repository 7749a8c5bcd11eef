use crate::{Grid, Tile};

/// A tile that a unit can enter this turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The tile. It may hold a friend, and then a move cannot end there.
    pub tile: Tile,
    /// The moves left on arrival, by the cheapest path.
    pub moves_left: u8,
    previous: u16,
}

/// The tiles that one unit can enter this turn. One value serves many units without allocating again.
#[derive(Debug, Default)]
pub struct Reach {
    steps: Vec<Step>,
    /// For each tile, the last search that looked at it.
    looked_at: Vec<u8>,
    search: u8,
}

impl Reach {
    /// The unit's own tile, then the others from near to far.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The path of a move to `tile`; empty if it is the unit's own or out of reach.
    pub fn path_to(&self, tile: Tile) -> Vec<Tile> {
        let mut path = Vec::new();
        let mut index = self.steps.iter().position(|step| step.tile == tile).unwrap_or(0);
        while index > 0 {
            path.push(self.steps[index].tile);
            index = self.steps[index].previous.into();
        }
        path.reverse();
        path
    }

    #[inline]
    pub(crate) fn explore(&mut self, grid: &Grid, from: Tile, moves: u8, cost: impl Fn(Tile) -> Option<u8>) {
        self.search = self.search.wrapping_add(1);
        if self.search == 0 || self.looked_at.len() != grid.area() {
            (self.looked_at, self.search) = (vec![0; grid.area()], 1);
            self.steps.reserve(64);
        }
        let (steps, looked_at, search) = (&mut self.steps, &mut self.looked_at[..], self.search);
        looked_at[from.index()] = search;
        steps.clear();
        steps.push(Step { tile: from, moves_left: moves, previous: 0 });
        // A step's cost depends only on the tile entered, so the first visit, from the richest tile, is the best.
        for level in (1..=moves).rev() {
            for index in 0..steps.len() {
                if steps[index].moves_left != level {
                    continue;
                }
                // Whether a neighbour is new cannot be predicted, so each is written and only a new one counted.
                let (mut new, mut count) = ([from; 8], 0);
                grid.for_each_neighbour(
                    steps[index].tile,
                    #[inline(always)]
                    |tile| {
                        new[count % 8] = tile;
                        count +=
                            usize::from(std::mem::replace(&mut looked_at[tile.index()], search) != search);
                    },
                );
                for &tile in &new[..count] {
                    if let Some(cost) = cost(tile) {
                        steps.push(Step {
                            tile,
                            moves_left: level.saturating_sub(cost),
                            previous: index as u16,
                        });
                    }
                }
            }
        }
    }
}

/// The tiles within some distance of a set of tiles, such as all that a unit could strike after a move.
///
/// It grows ring by ring, so its cost is that of its result. One value serves many units.
#[derive(Debug, Default)]
pub struct Surroundings {
    tiles: Vec<Tile>,
    /// By tile: whether it is in `tiles`.
    listed: Vec<bool>,
}

impl Surroundings {
    /// Every tile within `radius` of one of `centres`, each once, whatever lies between.
    pub fn of(&mut self, grid: &Grid, centres: impl IntoIterator<Item = Tile>, radius: i32) -> &[Tile] {
        for tile in self.tiles.drain(..) {
            self.listed[tile.index()] = false;
        }
        self.listed.resize(grid.area(), false);
        for tile in centres {
            self.add(tile);
        }
        let mut ring_start = 0;
        for _ in 0..radius {
            let ring = ring_start..self.tiles.len();
            ring_start = ring.end;
            for index in ring {
                grid.for_each_neighbour(self.tiles[index], |tile| self.add(tile));
            }
        }
        &self.tiles
    }

    #[inline]
    fn add(&mut self, tile: Tile) {
        if !std::mem::replace(&mut self.listed[tile.index()], true) {
            self.tiles.push(tile);
        }
    }
}
