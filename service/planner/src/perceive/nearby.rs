//! Searches a list that is in reading order, from one tile outward, so that the far part of a large board costs nothing.

use rakip_engine::Tile;

use crate::brief::Brief;

/// Visits places in `sorted`, nearest rows first. Each visit gives the greatest distance that is still of interest.
#[inline]
pub(crate) fn outward<T>(
    brief: &Brief<'_>,
    sorted: &[T],
    tile_of: impl Fn(&T) -> Tile,
    centre: Tile,
    mut visit: impl FnMut(usize) -> i32,
) {
    let row = |tile| brief.start.grid().xy(tile).1;
    let rows_away = |place: usize| (row(tile_of(&sorted[place])) - row(centre)).abs();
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
            return brief.work.spend(visited);
        }
    }
}

/// The distance from `centre` to the nearest entry, and that entry's place. Of equally near ones, the first.
#[inline]
pub(crate) fn nearest<T>(
    brief: &Brief<'_>,
    sorted: &[T],
    tile_of: impl Fn(&T) -> Tile,
    centre: Tile,
) -> Option<(i32, usize)> {
    const FEW: usize = 12;
    let at = |place: usize| (brief.start.grid().distance(tile_of(&sorted[place]), centre), place);
    if sorted.len() <= FEW {
        brief.work.spend(sorted.len());
        return (0..sorted.len()).map(at).min();
    }
    let mut best = (i32::MAX, 0);
    outward(brief, sorted, &tile_of, centre, |place| {
        best = best.min(at(place));
        best.0
    });
    Some(best)
}
