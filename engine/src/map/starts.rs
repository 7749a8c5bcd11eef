//! Even spacing of the seats' starts.

use crate::{Dice, Grid, Tile};

const FULL_TURN: i64 = 3600;
const UNIT: i64 = 1000;
/// The ring's radius as a share of half the board: starts have room behind them, and rivals are not too near.
const RING_PERCENT: i64 = 58;
const CROWDED_RING_PERCENT: i64 = 76;
const MOST_SEATS_ON_AN_INNER_RING: usize = 5;

/// Starts on a ring, or around the cylinder of a wrapping board, so that each has two neighbours equally far.
pub(super) fn spread(grid: &Grid, seats: usize, dice: &mut Dice) -> Vec<Tile> {
    let (width, height) = (grid.width() as i64, grid.height() as i64);
    let first = dice.below(FULL_TURN as usize) as i64;
    let ring = if seats > MOST_SEATS_ON_AN_INNER_RING { CROWDED_RING_PERCENT } else { RING_PERCENT };
    let from_middle =
        |side: i64, offset: i64| ((side - 1) * (UNIT + offset * ring / 100) + UNIT) / (2 * UNIT);
    let place = |index: i64| {
        if grid.wraps() {
            let (angle, row) = on_cylinder(index, seats as i64);
            grid.tile((first + angle) % FULL_TURN * width / FULL_TURN, from_middle(height, row))
        } else {
            let angle = (first + index * FULL_TURN / seats as i64) % FULL_TURN;
            grid.tile(from_middle(width, sine(angle + FULL_TURN / 4)), from_middle(height, sine(angle)))
        }
    };
    let mut starts: Vec<Tile> = (0..seats as i64).filter_map(place).collect();
    dice.shuffle(&mut starts);
    starts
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
