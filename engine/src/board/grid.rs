use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;

use crate::{Invalid, limits};

/// A tile, as its index in reading order: `y * width + x`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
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
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Six neighbours. Odd rows sit half a tile to the right.
    Hex,
    /// Eight neighbours.
    Square,
}

/// Which edges of a board touch.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Wrap {
    /// The east edge touches the west edge.
    pub x: bool,
    /// The south edge touches the north edge.
    pub y: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Spot {
    x: u16,
    y: u16,
}

/// The geometry of a board. Cloning it is cheap.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    shape: Shape,
    wrap: Wrap,
    width: i32,
    height: i32,
    spots: Arc<[Spot]>,
    neighbours: Arc<[[Tile; 8]]>,
    /// How many of each tile's `neighbours` there are.
    degrees: Arc<[u8]>,
}

thread_local! {
    /// Every request needs a board, and mostly one of the same size as the last.
    static LAST_GRID: RefCell<Option<Grid>> = const { RefCell::new(None) };
}

const EVEN_HEX_ROW: &[(i32, i32)] = &[(-1, -1), (0, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)];
const ODD_HEX_ROW: &[(i32, i32)] = &[(0, -1), (1, -1), (-1, 0), (1, 0), (0, 1), (1, 1)];
const SQUARE: &[(i32, i32)] = &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

impl Grid {
    /// A board of `width` by `height` tiles.
    pub fn new(shape: Shape, wrap: Wrap, width: usize, height: usize) -> Result<Self, Invalid> {
        // On a narrower cylinder a tile would be its own neighbour.
        Invalid::check_range("width", width, if wrap.x { 3 } else { 1 }..=limits::TILES)?;
        Invalid::check_range("height", height, if wrap.y { 3 } else { 1 }..=limits::TILES)?;
        let rows_fit = !wrap.y || shape == Shape::Square || height.is_multiple_of(2);
        Invalid::check(rows_fit, "height", "must be even on a hex board that wraps north to south")?;
        let most = limits::TILES;
        let too_many = format_args!("{width}x{height} is more than {most} tiles");
        Invalid::check(width.saturating_mul(height) <= most, "width", too_many)?;
        Ok(LAST_GRID.with_borrow_mut(|last| {
            last.take_if(|it| (it.shape, it.wrap, it.width(), it.height()) != (shape, wrap, width, height));
            last.get_or_insert_with(|| Self::with_tables(shape, wrap, width, height)).clone()
        }))
    }

    fn with_tables(shape: Shape, wrap: Wrap, width: usize, height: usize) -> Self {
        let offsets = |y: usize| match shape {
            Shape::Square => SQUARE,
            Shape::Hex if y & 1 == 0 => EVEN_HEX_ROW,
            Shape::Hex => ODD_HEX_ROW,
        };
        let area = width * height;
        let (mut spots, mut neighbours) = (Vec::with_capacity(area), Vec::with_capacity(area));
        let mut degrees = vec![offsets(0).len() as u8; area];
        // All tiles are first taken for inner ones, and then the rim is mended.
        for y in 0..height {
            let mut strides = [0_u16; 8];
            for (stride, &(right, down)) in strides.iter_mut().zip(offsets(y)) {
                *stride = (down * width as i32 + right) as u16;
            }
            spots.extend((0..width).map(|x| Spot { x: x as u16, y: y as u16 }));
            let row = y * width..(y + 1) * width;
            neighbours.extend(row.map(|tile| strides.map(|stride| Tile(stride.wrapping_add(tile as u16)))));
            let step = if y == 0 || y + 1 == height { 1 } else { (width - 1).max(1) };
            for x in (0..width).step_by(step) {
                let on_board = offsets(y).iter().filter_map(|&(right, down)| {
                    let column = match x.checked_add_signed(right as isize).filter(|&column| column < width) {
                        None if wrap.x => width - 1 - x,
                        column => column?,
                    };
                    let row = match y.checked_add_signed(down as isize).filter(|&row| row < height) {
                        None if wrap.y => height - 1 - y,
                        row => row?,
                    };
                    Some(Tile((row * width + column) as u16))
                });
                let slots = neighbours[y * width + x].iter_mut().zip(on_board);
                degrees[y * width + x] =
                    slots.map(|(slot, tile)| *slot = tile).fold(0, |degree, ()| degree + 1);
            }
        }
        let (spots, neighbours, degrees) = (spots.into(), neighbours.into(), degrees.into());
        Self { shape, wrap, width: width as i32, height: height as i32, spots, neighbours, degrees }
    }

    /// Hex or square.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Which edges touch.
    #[inline]
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// Tiles in a row.
    #[inline]
    pub fn width(&self) -> usize {
        self.width as usize
    }

    /// Rows.
    pub fn height(&self) -> usize {
        self.height as usize
    }

    /// Tiles on the board.
    #[inline]
    pub fn area(&self) -> usize {
        self.spots.len()
    }

    /// Whether `tile` is on the board. The other methods take only such tiles.
    #[inline]
    pub fn holds(&self, tile: Tile) -> bool {
        tile.index() < self.spots.len()
    }

    /// Every tile, in reading order.
    #[inline]
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        (0..self.area()).map(|index| Tile(index as u16))
    }

    /// The tile at `x`, `y` from the top left, if there is one.
    #[inline]
    pub fn tile(&self, x: i64, y: i64) -> Option<Tile> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| Tile((y * width + x) as u16))
    }

    /// The `x` and `y` of `tile`.
    #[inline]
    pub fn xy(&self, tile: Tile) -> (i32, i32) {
        let Spot { x, y } = self.spots[tile.index()];
        (x.into(), y.into())
    }

    /// The tiles that touch `tile`.
    #[inline]
    pub fn neighbours(&self, tile: Tile) -> &[Tile] {
        &self.neighbours[tile.index()][..usize::from(self.degrees[tile.index()]).min(8)]
    }

    /// Visits [`Grid::neighbours`] in order. Off the rim it reads no table, which searches of a large board feel.
    #[inline(always)]
    pub fn for_each_neighbour(&self, tile: Tile, mut visit: impl FnMut(Tile)) {
        let (x, y) = self.xy(tile);
        if x == 0 || y == 0 || x + 1 == self.width || y + 1 == self.height {
            return self.neighbours(tile).iter().copied().for_each(visit);
        }
        let (above, below) = (tile.0 - self.width as u16, tile.0 + self.width as u16);
        // A hex touches two of the three tiles above it and below it.
        let (square, shift) =
            (self.shape == Shape::Square, u16::from(self.shape == Shape::Hex && y & 1 == 1));
        visit(Tile(above - 1 + shift));
        visit(Tile(above + shift));
        if square {
            visit(Tile(above + 1));
        }
        visit(Tile(tile.0 - 1));
        visit(Tile(tile.0 + 1));
        visit(Tile(below - 1 + shift));
        visit(Tile(below + shift));
        if square {
            visit(Tile(below + 1));
        }
    }

    /// The fewest steps between two tiles, whatever lies on the way.
    #[inline(always)]
    pub fn distance(&self, from: Tile, to: Tile) -> i32 {
        let ((from_x, from_y), (to_x, to_y)) = (self.xy(from), self.xy(to));
        let (right, down) = (to_x - from_x, self.rows_apart(from_y, to_y));
        let the_short_way =
            |across: i32, round: i32| if self.wrap.x { across.min(round - across) } else { across };
        match self.shape {
            Shape::Square => the_short_way(right.abs(), self.width).max(down),
            Shape::Hex => {
                // Each step to another row also goes half a tile sideways, for nothing.
                let halves = the_short_way((2 * right + (to_y & 1) - (from_y & 1)).abs(), 2 * self.width);
                down.max((halves + down) >> 1)
            }
        }
    }

    /// The fewest steps between two rows.
    #[inline(always)]
    pub fn rows_apart(&self, one: i32, other: i32) -> i32 {
        let rows = (one - other).abs();
        if self.wrap.y { rows.min(self.height - rows) } else { rows }
    }

    /// The square of the straight line between the centres of two tiles. Tiles that share an edge are 1 apart.
    pub fn distance_squared(&self, from: Tile, to: Tile) -> i64 {
        let ((from_x, from_y), (to_x, to_y)) = (self.xy(from), self.xy(to));
        let shift = if self.shape == Shape::Hex { (to_y & 1) - (from_y & 1) } else { 0 };
        let mut halves = i64::from(2 * (to_x - from_x) + shift).abs();
        if self.wrap.x {
            halves = halves.min(2 * i64::from(self.width) - halves);
        }
        let rows = i64::from(self.rows_apart(from_y, to_y));
        // Rows of hexes lie closer together, by the root of three quarters.
        (halves * halves + rows * rows * if self.shape == Shape::Hex { 3 } else { 4 }) / 4
    }

    /// A part of `sorted`, a list in reading order, that has all whose rows are within `radius` of that of `centre`.
    #[inline]
    pub fn in_rows_near<'a, T>(
        &self,
        sorted: &'a [T],
        tile_of: impl Fn(&T) -> Tile,
        centre: Tile,
        radius: i32,
    ) -> &'a [T] {
        let row = self.xy(centre).1;
        if self.wrap.y && radius > row.min(self.height - 1 - row) {
            return sorted;
        }
        let before = |list: &[T], row: i32| list.partition_point(|entry| self.xy(tile_of(entry)).1 < row);
        let rest = &sorted[before(sorted, row.saturating_sub(radius))..];
        &rest[..before(rest, row.saturating_add(radius).saturating_add(1))]
    }

    /// Every tile within `radius` of `centre`, itself included, each once.
    #[inline]
    pub fn within(&self, centre: Tile, radius: i32) -> impl Iterator<Item = Tile> + '_ {
        self.spans(centre, radius).flatten().map(|index| Tile(index as u16))
    }

    /// The tiles of [`Grid::within`] as runs of indices, for filling or summing a per-tile slice.
    #[inline]
    pub fn spans(&self, centre: Tile, radius: i32) -> impl Iterator<Item = Range<usize>> + '_ {
        let (x, y) = self.xy(centre);
        let (above, below) =
            if self.wrap.y { ((self.height - 1) / 2, self.height / 2) } else { (y, self.height - 1 - y) };
        Spans {
            grid: self,
            x,
            y,
            radius,
            row: y - radius.min(above),
            last_row: y + radius.min(below),
            wrapped: None,
        }
    }
}

struct Spans<'a> {
    grid: &'a Grid,
    x: i32,
    y: i32,
    radius: i32,
    /// On a board that wraps north to south, these two may lie past the edge.
    row: i32,
    last_row: i32,
    /// The part of the last row that lies across the seam.
    wrapped: Option<Range<usize>>,
}

impl Iterator for Spans<'_> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        if let Some(span) = self.wrapped.take() {
            return Some(span);
        }
        let (row, radius, width) = (self.row, self.radius, self.grid.width);
        if row > self.last_row {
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
        let row = if self.grid.wrap.y { row.rem_euclid(self.grid.height) } else { row };
        let span = |from: i32, to: i32| (row * width + from) as usize..(row * width + to) as usize;
        if !self.grid.wrap.x {
            return Some(span(first.clamp(0, width), (first + count).clamp(0, width)));
        }
        let first = if (0..width).contains(&first) { first } else { first.rem_euclid(width) };
        let end = first + count.min(width);
        self.wrapped = (end > width).then(|| span(0, end - width));
        Some(span(first, end.min(width)))
    }
}
