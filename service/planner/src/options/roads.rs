//! The roads that would join the seat's cities.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rakip_engine::rules::Work;
use rakip_engine::{Seat, Tile, View};

use crate::knowledge::input::TurnInput;
use crate::options::job::{JobOption, Need};

/// What a tile adds to a route. A road that exists is cheap, so a route that was begun is kept.
const BUILT: i32 = 10;
const UNBUILT: i32 = 30;
/// A special resource is left alone, so a route through one has a gap.
const GAP: i32 = 120;

/// Scratch space for one route after another.
struct Trail {
    /// By tile.
    came_from: Vec<Option<Tile>>,
    marked: Vec<Tile>,
    open: BinaryHeap<Reverse<Lead>>,
}

/// A way to a tile, as one number, which a heap orders far faster than a tuple. The most promising is the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lead(u128);

impl Lead {
    fn new(estimate: i32, spent: i32, tile: Tile, previous: Tile) -> Self {
        let [estimate, spent] = [estimate, spent].map(|cost| cost as u128);
        Self(estimate << 64 | spent << 32 | u128::from(tile.0) << 16 | u128::from(previous.0))
    }

    /// What was spent, the tile, and the one before it.
    fn parts(self) -> (i32, Tile, Tile) {
        ((self.0 >> 32) as i32, Tile((self.0 >> 16) as u16), Tile(self.0 as u16))
    }
}

/// The tiles that still lack a road, on the shortest links that join all cities within `road_distance`.
pub(crate) fn missing(input: &TurnInput<'_>, view: &View) -> Vec<JobOption> {
    let mut jobs = Vec::new();
    if view.rules().roads.is_none() {
        return jobs;
    }
    // Each city that is not joined yet, after the distance to the nearest one that is, and that one.
    let mut apart: Vec<_> = view.cities_of(input.seat).map(|city| (i32::MAX, Tile(0), city.tile)).collect();
    let mut trail =
        Trail { came_from: vec![None; view.grid().area()], marked: Vec::new(), open: BinaryHeap::new() };
    let mut joined: Vec<Tile> = Vec::new();
    while input.work.affords(apart.len() / 2)
        && let Some(next) = (0..apart.len()).min_by_key(|&index| apart[index])
    {
        let (distance, to, city) = apart.swap_remove(next);
        let mut tiles = Vec::new();
        if distance <= input.weights.road_distance {
            tiles = route(input, view, &mut trail, city, to);
            if tiles.is_empty() {
                // Water or a border is in the way, so it waits for its next nearest link.
                let links = joined.iter().map(|&other| (view.grid().distance(city, other), other, city));
                let further = links.filter(|&link| link > (distance, to, city)).min();
                apart.push(further.unwrap_or((i32::MAX, Tile(0), city)));
                continue;
            }
        }
        joined.push(city);
        for link in &mut apart {
            *link = (*link).min((view.grid().distance(city, link.2), city, link.2));
        }
        let wanted = |&tile: &Tile| {
            view.land(tile).node.is_none() && view.check_work(input.seat, tile, Work::Road).is_ok()
        };
        let job =
            |tile| JobOption { turns: None, need: Need::Connect, tile, work: Work::Road, city, gain: 1 };
        jobs.extend(tiles.into_iter().filter(wanted).map(job));
    }
    jobs
}

/// The cheapest way between two cities over known land that is the seat's or nobody's. Empty if there is none.
fn route(input: &TurnInput<'_>, view: &View, trail: &mut Trail, from: Tile, to: Tile) -> Vec<Tile> {
    let grid = view.grid();
    let longest = 2 * grid.distance(from, to) + 2;
    let Trail { came_from, marked, open } = trail;
    for tile in marked.drain(..) {
        came_from[tile.index()] = None;
    }
    open.clear();
    open.push(Reverse(Lead::new(0, 0, from, from)));
    while let Some((spent, tile, previous)) = open.pop().map(|lead| lead.0.parts()) {
        if came_from[tile.index()].is_some() {
            continue;
        }
        came_from[tile.index()] = Some(previous);
        marked.push(tile);
        if tile == to {
            let back = |tile: &Tile| came_from[tile.index()].filter(|_| *tile != from);
            return std::iter::successors(Some(to), back).collect();
        }
        if !input.work.affords(4 * grid.neighbours(tile).len()) {
            break;
        }
        for &next in grid.neighbours(tile).iter().filter(|next| came_from[next.index()].is_none()) {
            let left = grid.distance(next, to);
            let Some(cost) = cost(view, next).filter(|_| grid.distance(from, next) + left <= longest) else {
                continue;
            };
            // Of two equal routes, the straighter.
            let ((x, y), (next_x, next_y)) = (grid.xy(tile), grid.xy(next));
            let spent = spent + cost + i32::from(x != next_x && y != next_y);
            open.push(Reverse(Lead::new(spent + left * BUILT, spent, next, tile)));
        }
    }
    Vec::new()
}

fn cost(view: &View, tile: Tile) -> Option<i32> {
    let land = view.land(tile);
    if !view.rules().is_land(land.terrain) || ![view.seat(), Seat::NEUTRAL].contains(&land.owner) {
        return None;
    }
    match view.city_at(tile) {
        Some(city) => (city.owner == view.seat()).then_some(BUILT),
        None if land.road => Some(BUILT),
        None if land.node.is_some() => Some(GAP),
        None => Some(UNBUILT),
    }
}
