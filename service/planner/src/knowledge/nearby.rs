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
    let row = |tile| input.at_start.grid().xy(tile).1;
    let rows_away = |index: usize| (row(tile_of(&sorted[index])) - row(centre)).abs();
    let mut below = sorted.partition_point(|entry| tile_of(entry) < centre);
    let (mut above, mut radius) = (below, i32::MAX);
    loop {
        let visited = below - above;
        if below < sorted.len() && rows_away(below) <= radius {
            radius = visit(below);
            below += 1;
        }
        if above > 0 && rows_away(above - 1) <= radius {
            above -= 1;
            radius = visit(above);
        }
        if below - above == visited {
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
