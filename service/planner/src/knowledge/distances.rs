//! Walking distances from one origin, in a search that goes only as far as it is asked.

use rakip_engine::{Grid, Tile};

use crate::knowledge::input::TurnInput;

/// The cost of a tile that cannot be entered.
pub(crate) const BLOCKED: u8 = 0;
/// Distances from one origin, in a search that can be resumed.
#[derive(Default)]
pub(crate) struct DistanceField {
    distance: Vec<u16>,
    /// Each tile with the rounds that it still waits. Waiting out its cost keeps the queue in order of distance.
    queue: Vec<(Tile, u8)>,
    head: usize,
    /// The queue ends here. What lies beyond is room to write into without a test.
    tail: usize,
    /// No tile that is still unreached is nearer than this.
    frontier: u16,
}

/// One field, ready to be asked.
pub(crate) struct Distances<'r> {
    field: &'r mut DistanceField,
    costs: &'r [u8],
    input: &'r TurnInput<'r>,
    grid: &'r Grid,
}

impl Distances<'_> {
    /// The moves between the origin and `tile`, not counting `tile` as more than one. Nothing if no land joins them.
    #[inline]
    pub fn to(&mut self, tile: Tile) -> Option<i32> {
        if self.field.distance[tile.index()] == UNREACHED {
            self.advance_until(|distance, _| distance[tile.index()] != UNREACHED)?;
        }
        Some(self.field.distance[tile.index()].into())
    }

    /// As [`Distances::to`], but nothing for a tile that is more than `most` moves away.
    pub fn steps_within(&mut self, tile: Tile, most: i64) -> Option<i32> {
        let settled = |distance: &[u16], frontier: u16| {
            distance[tile.index()] != UNREACHED || i64::from(frontier) > most
        };
        if !settled(&self.field.distance, self.field.frontier) {
            self.advance_until(settled)?;
        }
        let distance = self.field.distance[tile.index()];
        (distance != UNREACHED && i64::from(distance) <= most).then_some(distance.into())
    }

    /// The next tile that can be stood on, from near to far, with its distance. `cursor` starts at 0.
    #[inline]
    pub fn next_out(&mut self, cursor: &mut usize) -> Option<(Tile, i32)> {
        loop {
            if *cursor == self.field.head {
                self.advance_until(|_, _| true)?;
            }
            let (tile, wait) = self.field.queue[*cursor];
            *cursor += 1;
            if wait == 0 {
                return Some((tile, self.field.distance[tile.index()].into()));
            }
        }
    }

    /// The neighbour of `tile` that leads toward the origin. `tile` must have been asked for.
    pub fn back_from(&self, tile: Tile) -> Option<Tile> {
        let distance = |tile: &Tile| self.field.distance[tile.index()];
        let open = self.grid.neighbours(tile).iter().filter(|tile| self.costs[tile.index()] != BLOCKED);
        open.copied().min_by_key(distance).filter(|next| distance(next) < distance(&tile))
    }

    /// Takes entries from the queue until the distances and the frontier are `enough`. Nothing if the queue runs out first.
    #[inline]
    fn advance_until(&mut self, enough: impl Fn(&[u16], u16) -> bool) -> Option<()> {
        let DistanceField { distance, queue, head, tail, frontier, .. } = &mut *self.field;
        let (costs, grid) = (self.costs, self.grid);
        let (distance, mut next_up, mut end) = (&mut distance[..costs.len()], *head, *tail);
        let mut reached = None;
        while reached.is_none() && next_up < end {
            make_room(queue, end);
            let queue = &mut queue[..];
            let (tile, wait) = queue[next_up];
            next_up += 1;
            if wait > 0 {
                queue[end] = (tile, wait - 1);
                end += 1;
            } else {
                let here = distance[tile.index()];
                let cost = if here == 0 { 1 } else { costs[tile.index()] };
                let onward = here.saturating_add(cost.into()).min(UNREACHED - 1);
                *frontier = onward;
                // Whether a neighbour is new cannot be predicted, so each is written and only a new one counted.
                grid.for_each_neighbour(
                    tile,
                    #[inline(always)]
                    |next| {
                        let (known, cost) = (distance[next.index()], costs[next.index()]);
                        distance[next.index()] = known.min(onward);
                        queue[end] = (next, cost.wrapping_sub(1));
                        end += usize::from((known == UNREACHED) & (cost != BLOCKED));
                    },
                );
            }
            reached = enough(distance, *frontier).then_some(());
        }
        *tail = end;
        self.input.work.spend(next_up - std::mem::replace(head, next_up));
        reached
    }
}

/// Leaves room past `tail` for all the neighbours of one tile.
#[inline]
fn make_room(queue: &mut Vec<(Tile, u8)>, tail: usize) {
    if queue.len() <= tail + 8 {
        queue.resize((2 * queue.len()).max(256), (Tile(0), 0));
    }
}

const UNREACHED: u16 = u16::MAX;

impl DistanceField {
    /// Starts the search afresh from `origins`.
    pub fn restart(&mut self, input: &TurnInput<'_>, origins: impl Iterator<Item = Tile>) {
        let grid = input.at_start.grid();
        if !self.distance.is_empty() && self.tail < grid.area() / 256 {
            // A short search on a large board is undone sooner than the board is wiped.
            for &(tile, _) in &self.queue[..self.tail] {
                for reached in grid.neighbours(tile).iter().chain([&tile]) {
                    self.distance[reached.index()] = UNREACHED;
                }
            }
        } else {
            self.distance.clear();
            self.distance.resize(grid.area(), UNREACHED);
            input.work.spend(grid.area() / 64);
        }
        (self.head, self.tail, self.frontier) = (0, 0, 0);
        for tile in origins {
            make_room(&mut self.queue, self.tail);
            self.queue[self.tail] = (tile, 0);
            self.distance[tile.index()] = 0;
            self.tail += 1;
        }
    }

    /// `costs` are those of entering each tile, and stay the same until the next restart.
    pub fn over<'r>(&'r mut self, costs: &'r [u8], input: &'r TurnInput<'r>) -> Distances<'r> {
        Distances { field: self, costs, input, grid: input.at_start.grid() }
    }
}
