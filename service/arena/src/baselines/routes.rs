//! Distances over the land as a seat knows it.

use rakip_engine::{Sight, Tile, View};

/// The steps from each tile to the nearest goal. Unseen land counts as open, and units as gone by then.
pub struct Routes(Vec<u16>);

impl Routes {
    pub fn to(view: &View, goals: impl IntoIterator<Item = Tile>) -> Self {
        let mut steps = vec![u16::MAX; view.grid().area()];
        let mut queue = Vec::with_capacity(steps.len());
        queue.extend(goals);
        for goal in &queue {
            steps[goal.index()] = 0;
        }
        let open = |tile: Tile| {
            view.sight()[tile.index()] == Sight::Unseen
                || view.rules().is_land(view.land(tile).terrain)
                    && view
                        .city_at(tile)
                        .is_none_or(|city| view.standing(view.seat(), city.owner).gives_passage())
        };
        let mut next = 0;
        while let Some(&tile) = queue.get(next) {
            for &beside in view.grid().neighbours(tile) {
                if steps[beside.index()] == u16::MAX && open(beside) {
                    steps[beside.index()] = steps[tile.index()] + 1;
                    queue.push(beside);
                }
            }
            next += 1;
        }
        Self(steps)
    }

    /// Nothing if no goal can be reached.
    pub fn steps(&self, from: Tile) -> Option<i64> {
        Some(self.0[from.index()]).filter(|&steps| steps != u16::MAX).map(i64::from)
    }
}
