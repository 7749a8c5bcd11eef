//! The map's geometry, and where each of its tiles lies on Rakip's grid.

use crate::protocol::numbers::topology;
use crate::protocol::state::MapShape;

/// The most that Rakip takes.
const MOST_TILES: usize = 65_536;
/// Freeciv's directions, by number, as steps in its own coordinates.
const DIRECTIONS: [(i64, i64); 8] = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Why a map cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error(
        "Rakip does not play isometric squares: change the server's `topology` setting, as in `set topology WRAPX` or `set topology WRAPX|ISO|HEX`"
    )]
    IsometricSquares,
    #[error(
        "Rakip plays maps of up to {MOST_TILES} tiles, and this one has {0}: lower the server's `size` setting"
    )]
    TooLarge(usize),
    #[error("a hex map needs an even height: change the server's `ysize` setting")]
    OddHeight,
}

#[derive(Debug, Default)]
pub struct Board {
    shape: MapShape,
    /// By tile, each with its direction.
    neighbours: Vec<Vec<(u8, usize)>>,
}

impl Board {
    pub fn new(shape: MapShape) -> Result<Self, BoardError> {
        let mut board = Self { shape, neighbours: Vec::new() };
        if board.has(topology::ISOMETRIC) && !board.is_hex() {
            return Err(BoardError::IsometricSquares);
        }
        if board.area() > MOST_TILES {
            return Err(BoardError::TooLarge(board.area()));
        }
        if board.is_hex() && shape.height % 2 == 1 {
            return Err(BoardError::OddHeight);
        }
        let neighbours_of = |tile| {
            let steps = DIRECTIONS.into_iter().zip(0..).filter(|&(step, _)| board.length(step) == 1);
            steps.filter_map(|(step, direction)| Some((direction, board.beyond(tile, step)?))).collect()
        };
        board.neighbours = (0..board.area()).map(neighbours_of).collect();
        Ok(board)
    }

    pub fn area(&self) -> usize {
        self.shape.width * self.shape.height
    }

    pub fn has(&self, flag: u8) -> bool {
        self.shape.topology & flag != 0
    }

    pub fn is_hex(&self) -> bool {
        self.has(topology::HEX)
    }

    pub fn longest_side(&self) -> i64 {
        self.shape.width.max(self.shape.height).max(1) as i64
    }

    pub fn neighbours(&self, tile: usize) -> &[(u8, usize)] {
        self.neighbours.get(tile).map_or(&[], Vec::as_slice)
    }

    /// Whether a step in this direction crosses an edge, and not a corner.
    pub fn is_cardinal(&self, direction: u8) -> bool {
        self.is_hex() || matches!(direction, 1 | 3 | 4 | 6)
    }

    /// In steps.
    pub fn distance(&self, from: usize, to: usize) -> i64 {
        let (width, height) = (self.shape.width as i64, self.shape.height as i64);
        let ((x, y), origin) = (self.place(to), self.unrolled(self.place(from)));
        let laps = |flag| if self.has(flag) { -1..=1 } else { 0..=0 };
        let mut least = i64::MAX;
        for across in laps(topology::WRAPS_X) {
            for down in laps(topology::WRAPS_Y) {
                let image = self.unrolled((x + across * width, y + down * height));
                least = least.min(self.length((image.0 - origin.0, image.1 - origin.1)));
            }
        }
        least
    }

    /// The tiles whose distance from `centre`, squared, is at most `radius_squared`. On squares it is the straight one.
    pub fn around(&self, centre: usize, radius_squared: i64) -> Vec<usize> {
        let (radius, mut tiles) = (radius_squared.max(0).isqrt(), Vec::new());
        for x in -radius..=radius {
            for y in -radius..=radius {
                let squared = if self.is_hex() { self.length((x, y)).pow(2) } else { x * x + y * y };
                if squared <= radius_squared {
                    tiles.extend(self.beyond(centre, (x, y)));
                }
            }
        }
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    }

    /// The width and the height of Rakip's grid.
    pub fn grid_size(&self) -> (usize, usize) {
        let MapShape { width, height, .. } = self.shape;
        if self.has(topology::ISOMETRIC) { (height / 2, 2 * width) } else { (width, height) }
    }

    /// Whether Rakip's grid wraps east to west, and north to south.
    pub fn grid_wraps(&self) -> (bool, bool) {
        let (across, down) = (self.has(topology::WRAPS_X), self.has(topology::WRAPS_Y));
        if self.has(topology::ISOMETRIC) { (down, across) } else { (across, down) }
    }

    /// Isometric hexes stand in columns, and Rakip's lie in rows, so such a map is transposed.
    pub fn on_grid(&self, tile: usize) -> (usize, usize) {
        let (x, y) = (tile % self.shape.width.max(1), tile / self.shape.width.max(1));
        if self.has(topology::ISOMETRIC) { (y / 2, 2 * x + y % 2) } else { (x, y) }
    }

    fn place(&self, tile: usize) -> (i64, i64) {
        ((tile % self.shape.width.max(1)) as i64, (tile / self.shape.width.max(1)) as i64)
    }

    /// From a column and a row to the coordinates in which a step is the same everywhere.
    fn unrolled(&self, (x, y): (i64, i64)) -> (i64, i64) {
        if self.is_hex() { (x + (y + 1).div_euclid(2), y.div_euclid(2) - x) } else { (x, y) }
    }

    fn beyond(&self, tile: usize, step: (i64, i64)) -> Option<usize> {
        let from = self.unrolled(self.place(tile));
        let (mut x, mut y) = (from.0 + step.0, from.1 + step.1);
        if self.is_hex() {
            y += x;
            x -= (y + 1).div_euclid(2);
        }
        let inside = |at: i64, size: usize, flag| {
            let at = if self.has(flag) { at.checked_rem_euclid(size as i64)? } else { at };
            usize::try_from(at).ok().filter(|&at| at < size)
        };
        let MapShape { width, height, .. } = self.shape;
        Some(inside(y, height, topology::WRAPS_Y)? * width + inside(x, width, topology::WRAPS_X)?)
    }

    fn length(&self, (x, y): (i64, i64)) -> i64 {
        // A hex map lacks one of the two diagonals.
        let has_no_diagonal =
            self.is_hex() && if self.has(topology::ISOMETRIC) { x * y < 0 } else { x * y > 0 };
        if has_no_diagonal { x.abs() + y.abs() } else { x.abs().max(y.abs()) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rakip_engine::{Grid, Shape, Wrap};

    use super::*;

    #[test]
    fn every_map_has_the_same_neighbours_and_distances_on_rakips_grid() {
        for topology in (0..16).filter(|flags| flags & 12 != topology::ISOMETRIC) {
            let board = Board::new(MapShape { width: 7, height: 12, topology }).unwrap();
            let ((width, height), (wrap, wrap_y)) = (board.grid_size(), board.grid_wraps());
            let shape = if board.is_hex() { Shape::Hex } else { Shape::Square };
            let grid = Grid::new(shape, Wrap { x: wrap, y: wrap_y }, width, height).unwrap();
            let on_grid = |tile| {
                let (x, y) = board.on_grid(tile);
                grid.tile(x as i64, y as i64).unwrap()
            };
            assert_eq!((0..board.area()).map(on_grid).collect::<BTreeSet<_>>().len(), grid.area());
            for tile in 0..board.area() {
                let beside: BTreeSet<_> =
                    board.neighbours(tile).iter().map(|&(_, next)| on_grid(next)).collect();
                assert_eq!(beside, grid.neighbours(on_grid(tile)).iter().copied().collect(), "{topology}");
                for other in 0..board.area() {
                    assert_eq!(
                        board.distance(tile, other),
                        i64::from(grid.distance(on_grid(tile), on_grid(other)))
                    );
                }
            }
        }
    }

    #[test]
    fn a_map_that_cannot_be_played_names_the_setting_to_change() {
        let fault = |width, height, topology| {
            Board::new(MapShape { width, height, topology }).unwrap_err().to_string()
        };
        assert!(fault(10, 10, topology::ISOMETRIC).contains("`topology`"));
        assert!(fault(300, 300, 0).contains("`size`"));
    }
}
