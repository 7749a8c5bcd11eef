//! Which tiles land joins, and which water does. What was never seen may be either.

use rakip_engine::rules::{Ability, MovementClass, TerrainId, UnitKindId};
use rakip_engine::{Catalogue, Item, Land, Rejection, Tile, Unit, View};

use crate::knowledge::input::TurnInput;

/// Some tiles that are joined. Tiles of no region have 0.
type Region = u32;

/// Blank in a game without ships, where all land counts as joined.
#[derive(Default)]
pub(crate) struct Seas {
    /// By tile.
    masses: Vec<Region>,
    waters: Vec<Region>,
    /// By region of land.
    about_masses: Vec<Mass>,
    /// By region of water: it reaches something unseen, or more than one land mass.
    leads_away: Vec<bool>,
    /// The kind of transport by which it judges the sea: one that it has, or else the first that it could have.
    pub ferry: Option<UnitKindId>,
    /// It has a transport, or a port that could build one now.
    pub can_cross: bool,
    /// Its cities that lie on water which leads away.
    pub ports: Vec<Tile>,
    /// Such water reaches something unseen.
    pub has_unseen_water: bool,
}

#[derive(Clone, Copy, Default)]
struct Mass {
    has_unseen: bool,
    has_own_city: bool,
    has_hostile_city: bool,
}

impl Seas {
    pub fn chart(input: &TurnInput<'_>, view: &View) -> Self {
        let rules = view.rules();
        if !rules.features.ships {
            return Self::default();
        }
        input.work.spend(view.grid().area() / 2);
        let is_unseen = |land: &Land| land.terrain == TerrainId::UNKNOWN;
        let walked = walked_terrain(view);
        let (masses, mass_count) = regions(view, |land| is_unseen(land) || walked[land.terrain.index()]);
        let mut seas = Self { masses, about_masses: vec![Mass::default(); mass_count], ..Self::default() };
        for (land, &mass) in view.layout().land.iter().zip(&seas.masses) {
            seas.about_masses[mass as usize].has_unseen |= is_unseen(land);
        }
        for city in view.cities() {
            let mass = &mut seas.about_masses[seas.masses[city.tile.index()] as usize];
            mass.has_own_city |= city.owner == input.seat;
            mass.has_hostile_city |= view.is_rival(input.seat, city.owner);
        }
        if input.weights.heeds_ships == 1 {
            seas.ferry = ferry_kind(view);
            let any_ship = rules.units.iter().position(|kind| kind.ship).map(|index| UnitKindId(index as u8));
            if let Some(kind) = seas.ferry.or(any_ship) {
                seas.chart_waters(view, rules.movement_class(kind));
            }
        }
        seas
    }

    /// Whether land, seen or not, may lead from one tile to the other.
    #[inline]
    pub fn are_joined(&self, one: Tile, other: Tile) -> bool {
        self.masses.is_empty() || self.masses[one.index()] == self.masses[other.index()]
    }

    /// Whether `unit` needs a ship to get to `goal`.
    pub fn needs_a_ship(&self, view: &View, unit: &Unit, goal: Tile) -> bool {
        if unit.aboard {
            return true;
        }
        // A unit on a mountain, or one bound for a tile that no walker stands on, finds its own way.
        let is_ashore = |tile: Tile| self.masses[tile.index()] != 0;
        !self.are_joined(unit.tile, goal)
            && is_ashore(unit.tile)
            && is_ashore(goal)
            && !view.kind(unit).ship
            && !swims(view, unit.kind)
    }

    /// Whether `unit` is aboard, or on land where its seat has no city.
    pub fn is_away(&self, view: &View, unit: &Unit) -> bool {
        unit.aboard || self.mass(unit.tile).is_some_and(|mass| !mass.has_own_city) && !swims(view, unit.kind)
    }

    /// Whether one of the seat's cities is on the land of `tile`.
    pub fn has_own_city(&self, tile: Tile) -> bool {
        self.mass(tile).is_none_or(|mass| mass.has_own_city)
    }

    /// Whether the land of `tile` may go on into the unseen.
    pub fn may_go_on(&self, tile: Tile) -> bool {
        self.mass(tile).is_none_or(|mass| mass.has_unseen)
    }

    /// Whether a rival's city is known on the land of `tile`, or may stand in its unseen part.
    pub fn may_share_land(&self, tile: Tile) -> bool {
        self.mass(tile).is_none_or(|mass| mass.has_unseen || mass.has_hostile_city)
    }

    /// Whether a ship could set out from beside `tile` for other land.
    pub fn is_on_the_sea(&self, view: &View, tile: Tile) -> bool {
        let is_sea =
            |&beside: &Tile| view.rules().is_water(view.land(beside).terrain) && self.leads_away(beside);
        view.grid().neighbours(tile).iter().any(is_sea)
    }

    /// Whether the water of `tile` is more than a lake.
    pub fn leads_away(&self, tile: Tile) -> bool {
        self.waters.get(tile.index()).is_some_and(|&water| self.leads_away[water as usize])
    }

    fn mass(&self, tile: Tile) -> Option<Mass> {
        let &mass = self.masses.get(tile.index()).filter(|&&mass| mass != 0)?;
        Some(self.about_masses[mass as usize])
    }

    fn chart_waters(&mut self, view: &View, class: MovementClass) {
        let is_unseen = |land: &Land| land.terrain == TerrainId::UNKNOWN;
        let (waters, count) = regions(view, |land| is_unseen(land) || view.entry_cost(class, land).is_some());
        let (mut first_shore, mut has_unseen) = (vec![0; count], vec![false; count]);
        self.leads_away = vec![false; count];
        for tile in view.grid().tiles().filter(|tile| waters[tile.index()] != 0) {
            let water = waters[tile.index()] as usize;
            if is_unseen(view.land(tile)) {
                (has_unseen[water], self.leads_away[water]) = (true, true);
                continue;
            }
            for &beside in view.grid().neighbours(tile) {
                let shore = self.masses[beside.index()];
                // Water that research will open leads away too.
                let is_closed = waters[beside.index()] == 0
                    && view.rules().terrain_cost(class, view.land(beside).terrain).is_some();
                self.leads_away[water] |=
                    is_closed || shore != 0 && first_shore[water] != 0 && first_shore[water] != shore;
                if shore != 0 {
                    first_shore[water] = shore;
                }
            }
        }
        self.waters = waters;
        self.ports = view
            .cities_of(view.seat())
            .map(|city| city.tile)
            .filter(|&tile| self.is_on_the_sea(view, tile))
            .collect();
        let beside_ports = self.ports.iter().flat_map(|&port| view.grid().neighbours(port));
        self.has_unseen_water =
            beside_ports.into_iter().any(|tile| has_unseen[self.waters[tile.index()] as usize]);
        let has_ferry = view.units_of(view.seat()).iter().any(|unit| view.kind(unit).capacity > 0);
        let port = self.ports.first().and_then(|&port| view.city_at(port));
        self.can_cross = has_ferry
            || port.zip(self.ferry).is_some_and(|(port, ferry)| {
                matches!(
                    Catalogue::new(view, port).check(Item::Unit(ferry)),
                    Ok(()) | Err(Rejection::UnitCap)
                )
            });
    }
}

/// Whether units of `kind` can take to the water by themselves now.
pub(crate) fn swims(view: &View, kind: UnitKindId) -> bool {
    let (rules, class) = (view.rules(), view.rules().movement_class(kind));
    let mut terrain = rules.terrain.iter().zip(0..);
    terrain.any(|(terrain, id)| terrain.water && view.entry_cost(class, &Land::bare(TerrainId(id))).is_some())
}

/// By terrain: whether it is land, or dry ground that some class of soldiers or settlers can cross now.
fn walked_terrain(view: &View) -> Vec<bool> {
    let rules = view.rules();
    let walkers =
        rules.units.iter().zip(0..).filter(|(kind, _)| kind.fights_on_land() || kind.can(Ability::FoundCity));
    let classes: Vec<MovementClass> = walkers.map(|(_, id)| rules.movement_class(UnitKindId(id))).collect();
    let mut walked = Vec::new();
    for id in (0..rules.terrain.len()).map(|index| TerrainId(index as u8)) {
        let is_climbed = classes.iter().any(|&class| view.entry_cost(class, &Land::bare(id)).is_some());
        walked.push(rules.is_land(id) || is_climbed && !rules.is_water(id));
    }
    walked
}

fn ferry_kind(view: &View) -> Option<UnitKindId> {
    let own = view.units_of(view.seat()).iter().rfind(|unit| view.kind(unit).capacity > 0);
    let knows = |node| view.holdings(view.seat()).level(node) > 0;
    let kinds = view.rules().units.iter().zip(0..);
    let open = kinds.filter(|(kind, _)| {
        kind.capacity > 0 && kind.cost.is_some() && !kind.obsolete_with.is_some_and(knows)
    });
    let soonest = open.min_by_key(|(kind, _)| !kind.needs_research.is_none_or(knows));
    own.map(|unit| unit.kind).or(soonest.map(|(_, id)| UnitKindId(id)))
}

/// Each tile's region among those that are `open`, and one more than the last region.
fn regions(view: &View, is_open: impl Fn(&Land) -> bool) -> (Vec<Region>, usize) {
    const UNVISITED: Region = Region::MAX;
    let grid = view.grid();
    let mut regions: Vec<Region> =
        view.layout().land.iter().map(|land| if is_open(land) { UNVISITED } else { 0 }).collect();
    let (mut next, mut edge) = (1, Vec::new());
    for start in grid.tiles() {
        if regions[start.index()] != UNVISITED {
            continue;
        }
        regions[start.index()] = next;
        edge.push(start);
        while let Some(tile) = edge.pop() {
            grid.for_each_neighbour(tile, |beside| {
                if regions[beside.index()] == UNVISITED {
                    regions[beside.index()] = next;
                    edge.push(beside);
                }
            });
        }
        next += 1;
    }
    (regions, next as usize)
}
