use crate::{Grid, Tile};

/// A tile that a unit can enter this turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// The tile. It may hold a friend, and then a move cannot end there.
    pub tile: Tile,
    /// The moves left on arrival, by the cheapest path.
    pub moves_left: u8,
    previous: u32,
}

/// The tiles that one unit can enter this turn. One value serves many units without allocating again.
#[derive(Debug, Default)]
pub struct Reach {
    steps: Vec<Step>,
    /// For each tile, its index in `steps` plus one, or 0.
    listed: Vec<u32>,
}

impl Reach {
    /// The unit's own tile, then the others from near to far.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The path of a move to `tile`; empty if it is the unit's own or out of reach.
    pub fn path_to(&self, tile: Tile) -> Vec<Tile> {
        let mut path = Vec::new();
        let mut index =
            self.listed.get(tile.index()).map_or(0, |&listed| (listed as usize).saturating_sub(1));
        while index > 0 {
            path.push(self.steps[index].tile);
            index = self.steps[index].previous as usize;
        }
        path.reverse();
        path
    }

    /// Forgets all but the tile on which a unit with so many `moves` stands.
    #[inline]
    pub fn start_at(&mut self, grid: &Grid, start: Tile, moves: u8) {
        for step in self.steps.drain(..) {
            self.listed[step.tile.index()] = 0;
        }
        self.listed.resize(grid.area(), 0);
        self.steps.reserve(64);
        self.steps.push(Step { tile: start, moves_left: moves, previous: 0 });
        self.listed[start.index()] = 1;
    }

    /// Adds `tile`, to which a host says that the unit can go. Its path is that tile alone.
    pub fn add(&mut self, tile: Tile) {
        if let Some(listed @ 0) = self.listed.get_mut(tile.index()) {
            self.steps.push(Step { tile, moves_left: 0, previous: 0 });
            *listed = self.steps.len() as u32;
        }
    }

    /// `cost` gives the moves for a step from one tile to the next, which are at least one.
    #[inline]
    pub(crate) fn explore(
        &mut self,
        grid: &Grid,
        start: Tile,
        moves: u8,
        cost: impl Fn(Tile, Tile) -> Option<u8>,
    ) {
        self.start_at(grid, start, moves);
        // Tiles are left in order of the moves that remain on them, so none improves after it was left.
        let mut moves_here = moves;
        while moves_here > 0 {
            for index in 0..self.steps.len() {
                let Step { tile: from, moves_left, .. } = self.steps[index];
                if moves_left == moves_here {
                    grid.for_each_neighbour(
                        from,
                        #[inline(always)]
                        |to| self.try_step(index, to, || cost(from, to)),
                    );
                }
            }
            let fewer = self.steps.iter().map(|step| step.moves_left).filter(|&left| left < moves_here);
            moves_here = if moves_here > 3 { fewer.max().unwrap_or(0) } else { moves_here - 1 };
        }
    }

    #[inline(always)]
    fn try_step(&mut self, from: usize, to: Tile, cost: impl Fn() -> Option<u8>) {
        let moves_here = self.steps[from].moves_left;
        let known = (self.listed[to.index()] as usize).checked_sub(1);
        if known.is_some_and(|known| self.steps[known].moves_left + 1 >= moves_here) {
            return;
        }
        let Some(cost) = cost() else { return };
        let step = Step { tile: to, moves_left: moves_here.saturating_sub(cost), previous: from as u32 };
        match known {
            Some(known) if step.moves_left > self.steps[known].moves_left => self.steps[known] = step,
            Some(_) => {}
            None => {
                self.steps.push(step);
                self.listed[to.index()] = self.steps.len() as u32;
            }
        }
    }
}
