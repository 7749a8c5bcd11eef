//! Passes: tiles that are so narrow that one unit on them bars the way.

use rakip_engine::rules::UnitKindId;
use rakip_engine::{Tile, View};
use smallvec::SmallVec;

/// Whether a unit of `kind` cannot walk around `tile` by that tile's neighbours.
pub(crate) fn is_pass(view: &View, kind: UnitKindId, tile: Tile) -> bool {
    let (grid, class) = (view.grid(), view.rules().movement_class(kind));
    let is_open = |beside: &Tile| view.entry_cost(class, view.land(*beside)).is_some();
    let mut apart: SmallVec<[Tile; 8]> = grid.neighbours(tile).iter().copied().filter(is_open).collect();
    let mut joined: SmallVec<[Tile; 8]> = apart.pop().into_iter().collect();
    while let Some(from) = joined.pop() {
        while let Some(index) = apart.iter().position(|&other| grid.distance(from, other) == 1) {
            joined.push(apart.swap_remove(index));
        }
    }
    !apart.is_empty()
}
