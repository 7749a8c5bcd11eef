use crate::{Grid, Tile};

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
