//! Where the seats start: spread around the board, and each strayed by chance so that no start gives another away.

use crate::{Dice, Grid, Tile};

const FULL_TURN: i64 = 3600;
const UNIT: i64 = 1000;
/// The ring's radius as a share of half the board: starts have room behind them, and rivals are not too near.
const RING_PERCENT: i64 = 58;
const CROWDED_RING_PERCENT: i64 = 76;
const MOST_SEATS_ON_AN_INNER_RING: i64 = 5;
/// The most that a start strays toward a neighbour, as a share of the angle between them.
const STRAY_ALONG_PERCENT: i64 = 15;
/// The most that it strays inward or outward, and on a cylinder north or south, as shares of the ring's radius.
const STRAY_RING_PERCENT: i64 = 15;
const STRAY_ROW_PERCENT: i64 = 33;

/// One start's chance offsets, each in thousandths of the most that it may stray.
#[derive(Clone, Copy)]
struct Stray {
    along: i64,
    across: i64,
}

/// The starts, then the same with half of their straying, and with none.
pub(super) fn spreads(grid: &Grid, seats: usize, dice: &mut Dice) -> [Vec<Tile>; 3] {
    let first = dice.below(FULL_TURN as usize) as i64;
    let mut draw = || dice.below(2 * UNIT as usize + 1) as i64 - UNIT;
    let mut strays: Vec<(i64, Stray)> =
        (0..seats as i64).map(|index| (index, Stray { along: draw(), across: draw() })).collect();
    dice.shuffle(&mut strays);
    [100, 50, 0].map(|percent| {
        let start = |&(index, stray): &(i64, Stray)| {
            let stray = Stray { along: stray.along * percent / 100, across: stray.across * percent / 100 };
            start_tile(grid, seats as i64, index, first, stray)
        };
        strays.iter().filter_map(start).collect()
    })
}

/// On a ring, or around the cylinder of a wrapping board. The starts are counted from the angle `first`.
fn start_tile(grid: &Grid, seats: i64, index: i64, first: i64, stray: Stray) -> Option<Tile> {
    let (width, height) = (grid.width() as i64, grid.height() as i64);
    let ring = if seats > MOST_SEATS_ON_AN_INNER_RING { CROWDED_RING_PERCENT } else { RING_PERCENT };
    let from_middle =
        |side: i64, offset: i64| ((side - 1) * (UNIT + offset * ring / 100) + UNIT) / (2 * UNIT);
    let turned = FULL_TURN + first + FULL_TURN / seats * STRAY_ALONG_PERCENT / 100 * stray.along / UNIT;
    if grid.wrap().x {
        let (angle, row) = on_cylinder(index, seats);
        let row = row + stray.across * STRAY_ROW_PERCENT / 100;
        return grid.tile((turned + angle) % FULL_TURN * width / FULL_TURN, from_middle(height, row));
    }
    let angle = (turned + index * FULL_TURN / seats) % FULL_TURN;
    let radius = UNIT + stray.across * STRAY_RING_PERCENT / 100;
    let (x, y) = (sine(angle + FULL_TURN / 4) * radius / UNIT, sine(angle) * radius / UNIT);
    grid.tile(from_middle(width, x), from_middle(height, y))
}

/// An angle and an offset from the equator. Four or more seats form two rows, each evenly spaced by itself.
fn on_cylinder(index: i64, seats: i64) -> (i64, i64) {
    if seats < 4 {
        return (index * FULL_TURN / seats, 0);
    }
    let south = index % 2;
    let in_row = (seats + 1 - south) / 2;
    (index * FULL_TURN / (2 * in_row), UNIT * 2 / 3 * (2 * south - 1))
}

/// Bhaskara's approximation, in thousandths. It needs no floats, so every machine draws the same map.
fn sine(angle: i64) -> i64 {
    let half = FULL_TURN / 2;
    let part = angle % half;
    let product = part * (half - part);
    let value = 16 * product * UNIT / (5 * half * half - 4 * product);
    if angle % FULL_TURN < half { value } else { -value }
}
