//! Where the land ends and the sea begins, for a ruleset that has a sea.
//!
//! Land grows outward from each start, and every start gets as many tiles as there is room for, up to the same number.

use crate::{Dice, Grid, Landform, Tile};

/// Land masses that must stay apart have at least this many tiles of water between them.
pub(super) const CHANNEL: i32 = 2;
/// The share of the board that grows around the starts.
const ONE_MASS_PERCENT: usize = 62;
const CONTINENTS_PERCENT: usize = 48;
const HOME_ISLANDS_PERCENT: usize = 24;
/// On a map of islands, so many more for each seat have this share of the board between them.
const EMPTY_ISLANDS_PER_SEAT: usize = 2;
const EMPTY_ISLANDS_PERCENT: usize = 18;

const SEA: u8 = u8::MAX;

struct Shaper<'a> {
    grid: &'a Grid,
    dice: &'a mut Dice,
    /// By tile: the land mass that it belongs to, or [`SEA`].
    masses: Vec<u8>,
}

/// Land that is still growing.
struct Patch {
    mass: u8,
    /// The tiles that it may take next. One may be listed several times, which keeps its shape round.
    edge: Vec<Tile>,
    tiles_left: usize,
}

/// For each tile, whether it is land. Everything within `home_radius` of a start is.
pub(super) fn land(
    grid: &Grid,
    starts: &[Tile],
    home_radius: i32,
    landform: Landform,
    dice: &mut Dice,
) -> Vec<bool> {
    let mut shaper = Shaper { grid, dice, masses: vec![SEA; grid.area()] };
    let mut by_column = starts.to_vec();
    by_column.sort_by_key(|&start| grid.xy(start));
    let mut patches = Vec::new();
    for (index, &start) in by_column.iter().enumerate() {
        let (mass, percent) = match landform {
            Landform::OneMass => (0, ONE_MASS_PERCENT),
            Landform::Continents => (2 * index / starts.len(), CONTINENTS_PERCENT),
            Landform::Islands => (index, HOME_ISLANDS_PERCENT),
        };
        let mut patch = Patch {
            mass: mass as u8,
            edge: Vec::new(),
            tiles_left: grid.area() * percent / 100 / starts.len(),
        };
        for tile in grid.within(start, home_radius) {
            shaper.raise(&mut patch, tile);
        }
        patches.push(patch);
    }
    if landform == Landform::Continents {
        for (patch, &start) in patches.iter_mut().zip(&by_column) {
            shaper.bridge(patch, start, &by_column);
        }
    }
    shaper.grow(&mut patches);
    if landform == Landform::Islands {
        shaper.add_empty_islands(starts.len());
    }
    shaper.masses.into_iter().map(|mass| mass != SEA).collect()
}

/// For each tile, its distance from the nearest for which `is_land` holds.
pub(super) fn distances_from_land(grid: &Grid, is_land: impl Fn(Tile) -> bool) -> Vec<i32> {
    distances(grid, grid.tiles().filter(|&tile| is_land(tile)).collect(), |_| true)
}

/// For each tile, the steps over open tiles from the nearest of `ring`; the most there is if no way leads there.
fn distances(grid: &Grid, mut ring: Vec<Tile>, is_open: impl Fn(Tile) -> bool) -> Vec<i32> {
    let mut distances = vec![i32::MAX; grid.area()];
    for tile in &ring {
        distances[tile.index()] = 0;
    }
    let mut distance = 0;
    while !ring.is_empty() {
        distance += 1;
        for tile in std::mem::take(&mut ring) {
            for &next in grid.neighbours(tile) {
                if distances[next.index()] == i32::MAX && is_open(next) {
                    distances[next.index()] = distance;
                    ring.push(next);
                }
            }
        }
    }
    distances
}

impl Shaper<'_> {
    /// The patches take a tile each in turn, so that none crowds another out.
    fn grow(&mut self, patches: &mut [Patch]) {
        while patches.iter().any(|patch| patch.tiles_left > 0 && !patch.edge.is_empty()) {
            for patch in patches.iter_mut().filter(|patch| patch.tiles_left > 0) {
                while !patch.edge.is_empty() {
                    let tile = patch.edge.swap_remove(self.dice.below(patch.edge.len()));
                    if self.masses[tile.index()] == SEA && self.is_clear_of_others(patch.mass, tile) {
                        self.raise(patch, tile);
                        break;
                    }
                }
            }
        }
    }

    /// Patches that only grew might never meet. This joins `start` by the shortest way to an earlier start of its mass.
    fn bridge(&mut self, patch: &mut Patch, start: Tile, starts: &[Tile]) {
        let mut earlier: Vec<Tile> = starts.iter().copied().take_while(|&other| other != start).collect();
        earlier.retain(|other| self.masses[other.index()] == patch.mass);
        let is_open = |tile| self.is_clear_of_others(patch.mass, tile);
        let distances = distances(self.grid, earlier, is_open);
        let mut tile = start;
        while let Some(&nearer) =
            self.grid.neighbours(tile).iter().find(|next| distances[next.index()] < distances[tile.index()])
        {
            tile = nearer;
            if self.masses[tile.index()] == SEA {
                self.raise(patch, tile);
            }
        }
    }

    /// Whether a channel lies between `tile` and all land that is not of this `mass`.
    fn is_clear_of_others(&self, mass: u8, tile: Tile) -> bool {
        self.grid.within(tile, CHANNEL).all(|near| [SEA, mass].contains(&self.masses[near.index()]))
    }

    fn raise(&mut self, patch: &mut Patch, tile: Tile) {
        self.masses[tile.index()] = patch.mass;
        patch.tiles_left = patch.tiles_left.saturating_sub(1);
        patch.edge.extend(self.grid.neighbours(tile));
    }

    /// Each begins in the most open water that is left.
    fn add_empty_islands(&mut self, seats: usize) {
        let (grid, count) = (self.grid, seats * EMPTY_ISLANDS_PER_SEAT);
        let mut tiles: Vec<Tile> = grid.tiles().collect();
        self.dice.shuffle(&mut tiles);
        for index in 0..count {
            let distances = distances_from_land(grid, |tile| self.masses[tile.index()] != SEA);
            // One on the edge of the board would be cut in half.
            let room = |tile: Tile| {
                let (x, y) = grid.xy(tile);
                let to_edge = |at: i32, side: usize, wraps| {
                    if wraps { i32::MAX } else { at.min(side as i32 - 1 - at) + CHANNEL }
                };
                distances[tile.index()].min(to_edge(x, grid.width(), grid.wrap().x)).min(to_edge(
                    y,
                    grid.height(),
                    grid.wrap().y,
                ))
            };
            let Some(centre) = tiles.iter().copied().max_by_key(|&tile| room(tile)) else { return };
            let tiles_left = grid.area() * EMPTY_ISLANDS_PERCENT / 100 / count;
            self.grow(&mut [Patch { mass: (seats + index) as u8, edge: vec![centre], tiles_left }]);
        }
    }
}
