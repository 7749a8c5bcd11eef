//! Walking distances over the land as the seat knows it, worked out only as far as they are asked for.

use rakip_engine::rules::TerrainId;
use rakip_engine::{Grid, Land, Reach, Tile, Unit, View, limits};

use super::Danger;
use crate::Task;
use crate::brief::Brief;

const UNREACHED: u16 = u16::MAX;
const BLOCKED: u8 = 0;
/// Unseen land is taken to be passable, and rough.
const UNSEEN_COST: u8 = 2;
/// The detour that a wary unit makes to avoid one risky tile.
const RISK_COST: u8 = 4;
/// Nobody can stop on a friend at its post, and a row of them is a wall.
const POST_COST: u8 = 1;
/// Bounds the memory that fields take, by their tiles. Units that share a goal are moved one after another.
const MOST_FIELD_TILES: usize = 8 * limits::TILES;
/// Past this many, a new field costs more than searching again does.
const MOST_FIELDS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    Tile(Tile),
    /// The nearest of the seat's cities.
    Homes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Direct,
    /// Around danger and bandit camps.
    Wary,
}

pub(crate) struct Routes<'a> {
    danger: &'a Danger,
    /// The cost of entering each tile. Units that may move away are left out.
    costs: Vec<u8>,
    /// The same with the detours of a wary unit. Empty until one asks.
    wary_costs: Vec<u8>,
    fields: Vec<Field>,
    asked: usize,
    /// Scratch space for whichever unit is being moved.
    pub reach: Reach,
}

/// Distances from one origin, in a search that can be resumed.
struct Field {
    key: (Origin, Way),
    distance: Vec<u16>,
    /// Each tile with the rounds that it still waits. Waiting out its cost keeps the queue in order of distance.
    queue: Vec<(Tile, u8)>,
    head: usize,
    /// The queue ends here. What lies beyond is room to write into without a test.
    tail: usize,
    /// No tile that is still unreached is nearer than this.
    frontier: u16,
    last_asked: usize,
}

/// One field, ready to be asked.
pub(crate) struct Distances<'r> {
    field: &'r mut Field,
    costs: &'r [u8],
    brief: &'r Brief<'r>,
    grid: &'r Grid,
}

impl<'a> Routes<'a> {
    pub fn new(brief: &Brief<'_>, view: &View, danger: &'a Danger) -> Self {
        let cost = |land: &Land| {
            view.land_cost(land).unwrap_or(if land.terrain == TerrainId::UNKNOWN {
                UNSEEN_COST
            } else {
                BLOCKED
            })
        };
        let mut costs: Vec<u8> = view.layout().land.iter().map(cost).collect();
        for city in view.cities().iter().filter(|city| city.owner != view.seat()) {
            costs[city.tile.index()] = BLOCKED;
        }
        let posted = |unit: &&Unit| matches!(brief.memory.duty(unit).0, Task::Guard | Task::Defend);
        for unit in view.units_of(brief.seat).iter().filter(posted) {
            costs[unit.tile.index()] += POST_COST;
        }
        Self { danger, costs, wary_costs: Vec::new(), fields: Vec::new(), asked: 0, reach: Reach::default() }
    }

    pub fn from<'r>(&'r mut self, brief: &'r Brief<'r>, origin: Origin, way: Way) -> Distances<'r> {
        self.with_reach(brief, origin, way).0
    }

    /// As [`Routes::from`], and lends the scratch reach at the same time.
    pub fn with_reach<'r>(
        &'r mut self,
        brief: &'r Brief<'r>,
        origin: Origin,
        way: Way,
    ) -> (Distances<'r>, &'r Reach) {
        let known = self.fields.iter().position(|field| field.key == (origin, way));
        let index = known.unwrap_or_else(|| self.start_field(brief, origin, way));
        let (field, grid) = (&mut self.fields[index], brief.start.grid());
        self.asked += 1;
        field.last_asked = self.asked;
        if way == Way::Wary && self.wary_costs.is_empty() {
            let risks = self.costs.iter().zip(self.danger.risks());
            let wary =
                risks.map(|(&cost, risky)| cost + if risky & (cost != BLOCKED) { RISK_COST } else { 0 });
            self.wary_costs.extend(wary);
        }
        let costs = if way == Way::Wary { &self.wary_costs } else { &self.costs };
        (Distances { field, costs, brief, grid }, &self.reach)
    }

    fn start_field(&mut self, brief: &Brief<'_>, origin: Origin, way: Way) -> usize {
        let key = (origin, way);
        if self.fields.len() < MOST_FIELDS.min(MOST_FIELD_TILES / self.costs.len()) {
            let (distance, queue) = (Vec::new(), Vec::new());
            self.fields.push(Field { key, distance, queue, head: 0, tail: 0, frontier: 0, last_asked: 0 });
        }
        let index = (0..self.fields.len()).min_by_key(|&index| self.fields[index].last_asked).unwrap_or(0);
        let field = &mut self.fields[index];
        if !field.distance.is_empty() && field.tail < self.costs.len() / 256 {
            // A short search on a large board is undone sooner than the board is wiped.
            for &(tile, _) in &field.queue[..field.tail] {
                let reached = brief.start.grid().neighbours(tile).iter().chain([&tile]);
                reached.for_each(|tile| field.distance[tile.index()] = UNREACHED);
            }
        } else {
            field.distance.clear();
            field.distance.resize(self.costs.len(), UNREACHED);
            brief.work.spend(self.costs.len() / 64);
        }
        (field.key, field.head, field.tail, field.frontier) = (key, 0, 0, 0);
        let mut begin_at = |tile: Tile| {
            make_room(&mut field.queue, field.tail);
            (field.queue[field.tail], field.distance[tile.index()]) = ((tile, 0), 0);
            field.tail += 1;
        };
        match origin {
            Origin::Tile(tile) => begin_at(tile),
            Origin::Homes => brief.start.cities_of(brief.seat).for_each(|city| begin_at(city.tile)),
        }
        index
    }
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
        let Field { distance, queue, head, tail, frontier, .. } = &mut *self.field;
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
        self.brief.work.spend(next_up - std::mem::replace(head, next_up));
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
