use crate::{Grid, Tile};

/// A tile that a unit can enter this turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The tile. It may hold a friend, and then a move cannot end there.
    pub tile: Tile,
    /// The moves left on arrival, by the cheapest path.
    pub moves_left: u8,
    previous: u16,
}

/// The tiles that one unit can enter this turn. One value serves many units without allocating again.
#[derive(Debug, Default)]
pub struct Reach {
    steps: Vec<Step>,
    listed: Vec<bool>,
}

impl Reach {
    /// The unit's own tile, then the others from near to far.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The path of a move to `tile`; empty if it is the unit's own or out of reach.
    pub fn path_to(&self, tile: Tile) -> Vec<Tile> {
        let mut path = Vec::new();
        let mut index = self.steps.iter().position(|step| step.tile == tile).unwrap_or(0);
        while index > 0 {
            path.push(self.steps[index].tile);
            index = self.steps[index].previous.into();
        }
        path.reverse();
        path
    }

    #[inline]
    pub(crate) fn explore(&mut self, grid: &Grid, from: Tile, moves: u8, cost: impl Fn(Tile) -> Option<u8>) {
        for step in self.steps.drain(..) {
            self.listed[step.tile.index()] = false;
        }
        self.listed.resize(grid.area(), false);
        self.listed[from.index()] = true;
        self.steps.push(Step { tile: from, moves_left: moves, previous: 0 });
        // A step's cost depends only on the tile entered, so the first visit, from the richest tile, is the best.
        for level in (1..=moves).rev() {
            for index in 0..self.steps.len() {
                let step = self.steps[index];
                if step.moves_left != level {
                    continue;
                }
                for &tile in grid.neighbours(step.tile) {
                    if !self.listed[tile.index()]
                        && let Some(cost) = cost(tile)
                    {
                        self.listed[tile.index()] = true;
                        self.steps.push(Step {
                            tile,
                            moves_left: level.saturating_sub(cost),
                            previous: index as u16,
                        });
                    }
                }
            }
        }
    }
}
