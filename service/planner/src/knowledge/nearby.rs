//! Searches a list that is in reading order, from one tile outward, so that the far part of a large board costs nothing.

use rakip_engine::Tile;

use crate::knowledge::input::TurnInput;

/// Visits indexes in `sorted`, nearest rows first. Each visit gives the greatest distance that is still of interest.
#[inline]
pub(crate) fn outward<T>(
    input: &TurnInput<'_>,
    sorted: &[T],
    tile_of: impl Fn(&T) -> Tile,
    centre: Tile,
    mut visit: impl FnMut(usize) -> i32,
) {
    let grid = input.at_start.grid();
    let rows_away = |index: usize| grid.rows_apart(grid.xy(tile_of(&sorted[index])).1, grid.xy(centre).1);
    let (count, middle) = (sorted.len(), sorted.partition_point(|entry| tile_of(entry) < centre));
    // On a board that wraps north to south, the list is a ring.
    let (most_below, most_above) = if grid.wrap().y { (count, count) } else { (count - middle, middle) };
    let (mut below, mut above, mut radius) = (0, 0, i32::MAX);
    let in_ring = |index: usize| if index < count { index } else { index - count };
    loop {
        let visited = below + above;
        if below < most_below && below + above < count && rows_away(in_ring(middle + below)) <= radius {
            radius = visit(in_ring(middle + below));
            below += 1;
        }
        if above < most_above
            && below + above < count
            && rows_away(in_ring(middle + count - above - 1)) <= radius
        {
            above += 1;
            radius = visit(in_ring(middle + count - above));
        }
        if below + above == visited {
            return input.work.spend(visited);
        }
    }
}

/// The distance from `centre` to the nearest entry, and that entry's index. Of equally near ones, the first.
#[inline]
pub(crate) fn nearest<T>(
    input: &TurnInput<'_>,
    sorted: &[T],
    tile_of: impl Fn(&T) -> Tile,
    centre: Tile,
) -> Option<(i32, usize)> {
    const FEW: usize = 12;
    let at = |index: usize| (input.at_start.grid().distance(tile_of(&sorted[index]), centre), index);
    if sorted.len() <= FEW {
        input.work.spend(sorted.len());
        return (0..sorted.len()).map(at).min();
    }
    let mut best = (i32::MAX, 0);
    outward(input, sorted, &tile_of, centre, |index| {
        best = best.min(at(index));
        best.0
    });
    Some(best)
}
