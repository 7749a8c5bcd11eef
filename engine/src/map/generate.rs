//! Fair random maps: starts are well apart, joined by land unless a sea parts them, and have the same tiles around them.

use std::collections::BTreeMap;

use super::{Landform, Map, shores, starts};
use crate::rules::{NodeId, TerrainId};
use crate::{Cancel, Dice, Invalid, Land, Rules, Seat, Site, Tile, limits};

const GROUND: TerrainId = TerrainId(0);
/// The width of the ring around a start in which its share of something is placed.
const BAND: i32 = 2;
/// The sea is shallow for this far from land.
const SHELF: i32 = 2;

impl Map {
    /// The map that `seed` gives for `seats` seats.
    pub fn generate(rules: &Rules, seed: u64, seats: usize, size: (usize, usize)) -> Result<Self, Invalid> {
        Self::generate_cancellable(rules, seed, seats, size, rules.map.landform, Cancel::NEVER)
    }

    pub(super) fn generate_cancellable(
        rules: &Rules,
        seed: u64,
        seats: usize,
        size: (usize, usize),
        landform: Landform,
        cancel: Cancel<'_>,
    ) -> Result<Self, Invalid> {
        Invalid::check_range("seats", seats, 2..=limits::SEATS)?;
        let grid = rules.board(size.0, size.1)?;
        let mut dice = Dice::new(seed, Seat::NEUTRAL, 0, "map", 0);
        let is_parted = landform != Landform::OneMass;
        let cause =
            format_args!("{} needs a sea, and ruleset {:?} has no map.sea", landform.name(), rules.name);
        Invalid::check(!is_parted || rules.map.sea.is_some(), "landform", cause)?;
        let apart = Self::start_distance(rules) + if is_parted { shores::CHANNEL } else { 0 };
        let home =
            |&start: &Tile| grid.within(start, rules.city.territory).count() >= rules.start.units.len();
        let is_roomy = |starts: &Vec<Tile>| {
            starts.iter().enumerate().all(|(index, start)| {
                home(start) && starts[..index].iter().all(|&other| grid.distance(*start, other) > apart)
            })
        };
        // A tight board has room only for starts that stray less, or not at all.
        let starts = starts::spreads(&grid, seats, &mut dice).into_iter().find(is_roomy);
        let starts = starts.ok_or_else(|| {
            Invalid::new("width", format_args!("{}x{} is too small for {seats} seats", size.0, size.1))
        })?;
        let land = vec![Land::bare(GROUND); grid.area()];
        let mut painter = Painter {
            rules,
            dice,
            cancel,
            map: Self::new(grid, land, starts, Vec::new()),
            joined: Vec::new(),
            rings: BTreeMap::new(),
        };
        painter.flood_the_sea(landform);
        painter.paint_terrain();
        painter.level_homes();
        if is_parted {
            painter.joined = painter.map.land.iter().map(|land| rules.is_land(land.terrain)).collect();
        } else {
            painter.join_starts();
        }
        painter.deepen_the_sea();
        painter.place_nodes()?;
        painter.place_sites()?;
        Ok(painter.map)
    }
}

/// Whether `terrain` is land that every starting unit can enter, with no research.
fn is_open_at_the_start(rules: &Rules, terrain: TerrainId) -> bool {
    let mut classes = rules.start.units.iter().map(|&kind| rules.movement_class(kind));
    rules.is_land(terrain)
        && classes.all(|class| {
            rules.terrain_cost(class, terrain).is_some()
                && rules.gates(class).iter().all(|&(gated, _)| gated != terrain)
        })
}

struct Painter<'a> {
    rules: &'a Rules,
    dice: Dice,
    cancel: Cancel<'a>,
    map: Map,
    /// The tiles that can be walked to from the starts, or all land if a sea parts those.
    joined: Vec<bool>,
    /// A ruleset may place thousands of nodes in the same few rings.
    rings: BTreeMap<Ring, Vec<Tile>>,
}

/// The tiles at some distances from one start that are at least `clearance` from every start.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ring {
    start: Tile,
    nearest: i32,
    farthest: i32,
    clearance: i32,
}

impl Ring {
    fn tiles(self, map: &Map) -> Vec<Tile> {
        let grid = &map.grid;
        let clear = |tile| map.starts.iter().all(|&start| grid.distance(start, tile) >= self.clearance);
        let around = grid.within(self.start, self.farthest);
        around.filter(|&tile| grid.distance(self.start, tile) >= self.nearest && clear(tile)).collect()
    }
}

impl Painter<'_> {
    fn flood_the_sea(&mut self, landform: Landform) {
        let Some(sea) = self.rules.map.sea else { return };
        let is_land = shores::land(
            &self.map.grid,
            &self.map.starts,
            self.rules.city.territory,
            landform,
            &mut self.dice,
        );
        for (land, _) in self.map.land.iter_mut().zip(is_land).filter(|&(_, is_land)| !is_land) {
            land.terrain = sea;
        }
    }

    fn deepen_the_sea(&mut self) {
        let (rules, map) = (self.rules, &mut self.map);
        let Some(deep_sea) = rules.map.deep_sea else { return };
        let distances =
            shores::distances_from_land(&map.grid, |tile| !rules.is_water(map.land[tile.index()].terrain));
        for (land, _) in map.land.iter_mut().zip(distances).filter(|&(_, distance)| distance > SHELF) {
            land.terrain = deep_sea;
        }
    }

    fn paint_terrain(&mut self) {
        let mut seeds: Vec<Tile> = self.map.grid.tiles().collect();
        seeds.retain(|tile| self.map.land[tile.index()].terrain == GROUND);
        let ground = seeds.len();
        self.dice.shuffle(&mut seeds);
        for (id, terrain) in self.rules.terrain.iter().enumerate().skip(1) {
            let mut wanted = ground * terrain.map_percent / 100;
            while wanted > 0
                && let Some(seed) = seeds.pop()
            {
                let size = 1 + terrain.patch / 2 + self.dice.below(terrain.patch);
                wanted -= self.paint_patch(seed, TerrainId(id as u8), size.min(wanted));
            }
        }
    }

    fn paint_patch(&mut self, seed: Tile, terrain: TerrainId, size: usize) -> usize {
        let (mut edge, mut painted) = (vec![seed], 0);
        while painted < size && !edge.is_empty() {
            let tile = edge.swap_remove(self.dice.below(edge.len()));
            if self.map.land[tile.index()].terrain == GROUND {
                self.map.land[tile.index()].terrain = terrain;
                edge.extend(self.map.grid.neighbours(tile));
                painted += 1;
            }
        }
        painted
    }

    /// Every start gets the same hand of tiles, dealt in its own order, so the capitals are worth the same.
    fn level_homes(&mut self) {
        let (rules, grid) = (self.rules, self.map.grid.clone());
        let terrains = rules.terrain.iter().enumerate().skip(1);
        let shares =
            terrains.flat_map(|(id, terrain)| std::iter::repeat_n(TerrainId(id as u8), terrain.map_percent));
        let mut deck: Vec<TerrainId> = shares.collect();
        deck.resize(100, GROUND);
        for radius in 1..=rules.city.territory {
            let ring = |start: Tile| -> Vec<Tile> {
                grid.within(start, radius).filter(|&tile| grid.distance(start, tile) == radius).collect()
            };
            let count = self.map.starts.iter().map(|&start| ring(start).len()).min().unwrap_or(0);
            let first = self.dice.below(100);
            let deal = |card: usize| deck[(first + card * 100 / count) % 100];
            // Nothing beside a start blocks, so its units can always leave.
            let open =
                |terrain| if radius > 1 || is_open_at_the_start(rules, terrain) { terrain } else { GROUND };
            let hand: Vec<TerrainId> = (0..count).map(deal).map(open).collect();
            for start in self.map.starts.clone() {
                let mut tiles = ring(start);
                self.dice.shuffle(&mut tiles);
                for (index, tile) in tiles.into_iter().enumerate() {
                    self.map.land[tile.index()].terrain = hand.get(index).copied().unwrap_or(GROUND);
                }
                self.map.land[start.index()].terrain = GROUND;
            }
        }
    }

    /// Cuts a pass from any start that cannot be walked to from the first.
    fn join_starts(&mut self) {
        let grid = self.map.grid.clone();
        let first = self.map.starts[0];
        self.flood(first);
        for mut tile in self.map.starts.clone() {
            if self.joined[tile.index()] {
                continue;
            }
            while !self.joined[tile.index()] {
                if !self.walkable(tile) {
                    self.map.land[tile.index()].terrain = GROUND;
                }
                let nearer = |&&next: &&Tile| (grid.distance(next, first), !self.walkable(next));
                tile = grid.neighbours(tile).iter().min_by_key(nearer).copied().unwrap_or(first);
            }
            self.flood(first);
        }
    }

    fn flood(&mut self, from: Tile) {
        self.joined = self.map.joined_to(self.rules, &[from]);
    }

    /// Each seat's share of a node lies in the same rings around its start, all outside the capital's land.
    fn place_nodes(&mut self) -> Result<(), Invalid> {
        let rules = self.rules;
        let outside = rules.city.territory + 1;
        let room = (self.map.grid.area() / self.map.starts.len()) as i32;
        let rings = (room.isqrt() / 2 - outside).max(1);
        for (id, node) in rules.nodes.iter().enumerate() {
            for copy in 0..node.per_seat.min(room as usize) {
                self.cancel.check()?;
                let further =
                    if node.strategic && copy == 0 { 0 } else { self.dice.below(rings as usize) as i32 };
                for start in self.map.starts.clone() {
                    let suits = |painter: &Self, tile: Tile| {
                        let land = &painter.map.land[tile.index()];
                        let usable = painter.joined[tile.index()] || !node.strategic;
                        land.node.is_none() && usable && node.terrain.contains(&land.terrain)
                    };
                    if let Some(tile) = self.pick_near(start, outside + further, outside, suits) {
                        self.map.land[tile.index()].node = Some(NodeId(id as u8));
                    }
                }
            }
        }
        Ok(())
    }

    fn place_sites(&mut self) -> Result<(), Invalid> {
        let (map, spacing) = (&self.rules.map, self.rules.city.spacing);
        let distance = map.site_distance.max(spacing + 1);
        let villages = map.villages_per_seat.min(limits::VILLAGES / self.map.starts.len());
        let wanted = [
            (None, villages),
            (Some(Site::Camp), map.camps_per_seat),
            (Some(Site::Ruin), map.ruins_per_seat),
        ];
        for (site, count) in wanted {
            let apart = if site == Some(Site::Ruin) { 1 } else { spacing };
            let free = |painter: &Self, tile: Tile| {
                let map = &painter.map;
                painter.joined[tile.index()]
                    && map.grid.within(tile, apart).all(|near| map.land[near.index()].site.is_none())
                    && map.villages.iter().all(|&village| map.grid.distance(village, tile) > apart)
            };
            for start in self.map.starts.repeat(count.min(limits::VILLAGES)) {
                self.cancel.check()?;
                match (self.pick_near(start, distance, distance, free), site) {
                    (Some(tile), None) => self.map.villages.push(tile),
                    (Some(tile), site) => self.map.land[tile.index()].site = site,
                    (None, _) => {}
                }
            }
        }
        Ok(())
    }

    /// A suitable tile about `distance` from `start`, and at least `clearance` from every start.
    fn pick_near(
        &mut self,
        start: Tile,
        distance: i32,
        clearance: i32,
        suits: impl Fn(&Self, Tile) -> bool,
    ) -> Option<Tile> {
        for band in [BAND, 2 * BAND] {
            let ring = Ring { start, nearest: distance, farthest: distance + band - 1, clearance };
            let map = &self.map;
            let tiles = self.rings.entry(ring).or_insert_with(|| ring.tiles(map)).clone();
            let suitable: Vec<Tile> = tiles.into_iter().filter(|&tile| suits(self, tile)).collect();
            if !suitable.is_empty() {
                return self.dice.pick(&suitable).copied();
            }
        }
        None
    }

    fn walkable(&self, tile: Tile) -> bool {
        self.rules.is_land(self.map.land[tile.index()].terrain)
    }
}
