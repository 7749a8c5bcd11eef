//! Walking distances over the land as the seat knows it, worked out only as far as they are asked for.

use rakip_engine::rules::TerrainId;
use rakip_engine::{Grid, Land, Reach, Tile, Unit, View};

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
/// Bounds the memory on a large board. Units that share a goal are moved one after another.
const MOST_FIELDS: usize = 6;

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
    next_to_reuse: usize,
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
        Self {
            danger,
            costs,
            wary_costs: Vec::new(),
            fields: Vec::new(),
            next_to_reuse: 0,
            reach: Reach::default(),
        }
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
        let index = self.next_to_reuse % MOST_FIELDS;
        self.next_to_reuse += 1;
        if index == self.fields.len() {
            self.fields.push(Field {
                key: (origin, way),
                distance: Vec::new(),
                queue: Vec::with_capacity(256),
                head: 0,
            });
        }
        let field = &mut self.fields[index];
        (field.key, field.head) = ((origin, way), 0);
        if !field.distance.is_empty() && field.queue.len() < self.costs.len() / 256 {
            // A short search on a large board is undone sooner than the board is wiped.
            for &(tile, _) in &field.queue {
                let reached = brief.start.grid().neighbours(tile).iter().chain([&tile]);
                reached.for_each(|tile| field.distance[tile.index()] = UNREACHED);
            }
        } else {
            field.distance.clear();
            field.distance.resize(self.costs.len(), UNREACHED);
            brief.spend(self.costs.len() / 64);
        }
        field.queue.clear();
        match origin {
            Origin::Tile(tile) => field.queue.push((tile, 0)),
            Origin::Homes => field.queue.extend(brief.start.cities_of(brief.seat).map(|city| (city.tile, 0))),
        }
        for &(tile, _) in &field.queue {
            field.distance[tile.index()] = 0;
        }
        index
    }
}

impl Distances<'_> {
    /// The moves between the origin and `tile`, not counting `tile` as more than one. Nothing if no land joins them.
    #[inline]
    pub fn to(&mut self, tile: Tile) -> Option<i32> {
        if self.field.distance[tile.index()] == UNREACHED {
            self.advance_until(|distance| distance[tile.index()] != UNREACHED)?;
        }
        Some(self.field.distance[tile.index()].into())
    }

    /// The next tile that can be stood on, from near to far, with its distance. `cursor` starts at 0.
    #[inline]
    pub fn next_out(&mut self, cursor: &mut usize) -> Option<(Tile, i32)> {
        loop {
            if *cursor == self.field.head {
                self.advance_until(|_| true)?;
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

    /// Takes entries from the queue until the distances are `enough`. Nothing if the queue runs out first.
    #[inline]
    fn advance_until(&mut self, enough: impl Fn(&[u16]) -> bool) -> Option<()> {
        let Field { distance, queue, head, .. } = &mut *self.field;
        let (distance, costs, mut next_up) = (&mut distance[..], self.costs, *head);
        let reached = loop {
            let Some(&(tile, wait)) = queue.get(next_up) else { break None };
            next_up += 1;
            if wait > 0 {
                queue.push((tile, wait - 1));
            } else {
                let here = distance[tile.index()];
                let cost = if here == 0 { 1 } else { costs[tile.index()] };
                let onward = here.saturating_add(cost.into()).min(UNREACHED - 1);
                for &next in self.grid.neighbours(tile) {
                    if distance[next.index()] == UNREACHED {
                        distance[next.index()] = onward;
                        if let Some(wait) = costs[next.index()].checked_sub(1) {
                            queue.push((next, wait));
                        }
                    }
                }
            }
            if enough(distance) {
                break Some(());
            }
        };
        self.brief.spend(next_up - std::mem::replace(head, next_up));
        reached
    }
}
