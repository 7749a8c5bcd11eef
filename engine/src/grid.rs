use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Invalid, limits};

/// A tile, as its index in reading order: `y * width + x`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tile(pub u16);

impl Tile {
    /// The index into any per-tile slice.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// How tiles touch.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// Six neighbours. Odd rows sit half a tile to the right.
    Hex,
    /// Eight neighbours.
    Square,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Cell {
    neighbours: [Tile; 8],
    degree: u16,
    x: u16,
    y: u16,
}

/// The geometry of a board. Cloning it is cheap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    shape: Shape,
    wraps: bool,
    width: i32,
    height: i32,
    cells: Arc<[Cell]>,
}

const EVEN_HEX_ROW: &[(i32, i32)] = &[(-1, -1), (0, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)];
const ODD_HEX_ROW: &[(i32, i32)] = &[(0, -1), (1, -1), (-1, 0), (1, 0), (0, 1), (1, 1)];
const SQUARE: &[(i32, i32)] = &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

impl Grid {
    /// A board of `width` by `height` tiles. If it `wraps`, its east edge touches its west edge.
    pub fn new(shape: Shape, wraps: bool, width: usize, height: usize) -> Result<Self, Invalid> {
        // On a narrower cylinder a tile would be its own neighbour.
        Invalid::check_range("width", width, if wraps { 3 } else { 1 }..=limits::TILES)?;
        Invalid::check_range("height", height, 1..=limits::TILES)?;
        let most = limits::TILES;
        let too_many = format_args!("{width}x{height} is more than {most} tiles");
        Invalid::check(width.saturating_mul(height) <= most, "width", too_many)?;
        let (width, height) = (width as i32, height as i32);
        let mut cells = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            let offsets = match shape {
                Shape::Square => SQUARE,
                Shape::Hex if y & 1 == 0 => EVEN_HEX_ROW,
                Shape::Hex => ODD_HEX_ROW,
            };
            cells.extend((0..width).map(|x| Cell::new(x, y, offsets, width, height, wraps)));
        }
        Ok(Self { shape, wraps, width, height, cells: cells.into() })
    }

    /// Hex or square.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether the east edge touches the west edge.
    pub fn wraps(&self) -> bool {
        self.wraps
    }

    /// Tiles in a row.
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// Rows.
    pub fn height(&self) -> usize {
        self.height as usize
    }

    /// Tiles on the board.
    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// Whether `tile` is on the board. The other methods take only such tiles.
    pub fn holds(&self, tile: Tile) -> bool {
        tile.index() < self.cells.len()
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        (0..self.area()).map(|index| Tile(index as u16))
    }

    /// The tile at `x`, `y` from the top left, if there is one.
    pub fn tile(&self, x: i64, y: i64) -> Option<Tile> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| Tile((y * width + x) as u16))
    }

    /// The `x` and `y` of `tile`.
    #[inline]
    pub fn xy(&self, tile: Tile) -> (i32, i32) {
        let cell = &self.cells[tile.index()];
        (cell.x.into(), cell.y.into())
    }

    /// The tiles that touch `tile`.
    #[inline]
    pub fn neighbours(&self, tile: Tile) -> &[Tile] {
        let cell = &self.cells[tile.index()];
        &cell.neighbours[..usize::from(cell.degree)]
    }

    /// The fewest steps between two tiles, whatever lies on the way.
    #[inline]
    pub fn distance(&self, from: Tile, to: Tile) -> i32 {
        let ((from_x, from_y), (to_x, to_y)) = (self.xy(from), self.xy(to));
        let down = to_y - from_y;
        let steps = |right: i32| match self.shape {
            Shape::Square => right.abs().max(down.abs()),
            Shape::Hex => {
                let along = right - (to_y >> 1) + (from_y >> 1);
                along.abs().max(down.abs()).max((along + down).abs())
            }
        };
        let right = to_x - from_x;
        if self.wraps {
            steps(right).min(steps(right - self.width)).min(steps(right + self.width))
        } else {
            steps(right)
        }
    }

    /// Every tile within `radius` of `centre`, itself included, each once.
    #[inline]
    pub fn within(&self, centre: Tile, radius: i32) -> impl Iterator<Item = Tile> + '_ {
        self.spans(centre, radius).flatten().map(|index| Tile(index as u16))
    }

    /// The tiles of [`Grid::within`] as runs of indices, for filling or summing a per-tile slice.
    #[inline]
    #[doc(hidden)]
    pub fn spans(&self, centre: Tile, radius: i32) -> impl Iterator<Item = Range<usize>> + '_ {
        let (x, y) = self.xy(centre);
        Spans { grid: self, x, y, radius, row: (y - radius).max(0), wrapped: None }
    }
}

impl Cell {
    #[inline]
    fn new(x: i32, y: i32, offsets: &[(i32, i32)], width: i32, height: i32, wraps: bool) -> Self {
        let mut cell = Self { neighbours: [Tile(0); 8], degree: 0, x: x as u16, y: y as u16 };
        if x > 0 && y > 0 && x + 1 < width && y + 1 < height {
            for (neighbour, (right, down)) in cell.neighbours.iter_mut().zip(offsets) {
                *neighbour = Tile(((y + down) * width + x + right) as u16);
            }
            cell.degree = offsets.len() as u16;
            return cell;
        }
        for (right, down) in offsets {
            let (column, row) = (if wraps { (x + right).rem_euclid(width) } else { x + right }, y + down);
            if (0..width).contains(&column) && (0..height).contains(&row) {
                cell.neighbours[usize::from(cell.degree)] = Tile((row * width + column) as u16);
                cell.degree += 1;
            }
        }
        cell
    }
}

struct Spans<'a> {
    grid: &'a Grid,
    x: i32,
    y: i32,
    radius: i32,
    row: i32,
    /// The part of the last row that lies across the seam.
    wrapped: Option<Range<usize>>,
}

impl Iterator for Spans<'_> {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        if let Some(span) = self.wrapped.take() {
            return Some(span);
        }
        let (row, radius, width) = (self.row, self.radius, self.grid.width);
        if row > self.y + radius || row >= self.grid.height {
            return None;
        }
        self.row += 1;
        let down = row - self.y;
        let (first, count) = match self.grid.shape {
            Shape::Square => (self.x - radius, 2 * radius + 1),
            Shape::Hex => {
                (self.x - (self.y >> 1) + (row >> 1) - radius - down.min(0), 2 * radius + 1 - down.abs())
            }
        };
        let span = |from: i32, to: i32| (row * width + from) as usize..(row * width + to) as usize;
        if !self.grid.wraps {
            return Some(span(first.clamp(0, width), (first + count).clamp(0, width)));
        }
        let first = first.rem_euclid(width);
        let end = first + count.min(width);
        self.wrapped = (end > width).then(|| span(0, end - width));
        Some(span(first, end.min(width)))
    }
}
