//! What a city may build.

use crate::command::require;
use crate::id_set::IdSet;
use crate::rules::{BuildingId, ResearchId};
use crate::{City, Item, Position, Rejection, Seat, Tile, YieldId, limits};

/// What one city could put in a fresh queue, given what the seat's other cities have queued.
#[derive(Debug)]
pub struct Catalogue<'a> {
    position: &'a Position,
    city: &'a City,
    units_allowed: usize,
    free_slots: i32,
    queued_buildings: IdSet,
    queued_research: IdSet,
    doctrine_queued: bool,
}

impl<'a> Catalogue<'a> {
    /// The catalogue of `city`, which belongs to a seat.
    pub fn new(position: &'a Position, city: &'a City) -> Self {
        let slots =
            position.rules.city.slots.map_or(i32::MAX, |slots| slots + position.city_effects(city).slots);
        let mut catalogue = Self {
            position,
            city,
            units_allowed: position
                .unit_cap(city.owner)
                .saturating_sub(position.units_of(city.owner).len() + position.doubts.fallen),
            free_slots: slots - city.buildings.len() as i32,
            queued_buildings: IdSet::default(),
            queued_research: IdSet::default(),
            doctrine_queued: false,
        };
        let elsewhere = position.cities_of(city.owner).filter(|other| other.tile != city.tile);
        for &item in elsewhere.flat_map(|other| &other.queue) {
            match item {
                Item::Building(id) if position.rules.buildings[id.index()].is_unique() => {
                    catalogue.queued_buildings.insert(id.0)
                }
                Item::Building(_) => {}
                Item::Unit(_) | Item::Research(_) => catalogue.reserve(item),
            }
        }
        catalogue
    }

    /// Whether the city may queue `item`.
    pub fn check(&self, item: Item) -> Result<(), Rejection> {
        self.position.check_unlocked(self.city, item)?;
        match item {
            Item::Unit(_) => require(self.units_allowed > 0, Rejection::UnitCap),
            Item::Building(id) => {
                require(!self.queued_buildings.contains(id.0), Rejection::AlreadyHave)?;
                require(
                    self.free_slots > 0 || !self.position.rules.buildings[id.index()].stands(),
                    Rejection::NoFreeSlot,
                )
            }
            Item::Research(id) => {
                require(!self.queued_research.contains(id.0), Rejection::AlreadyHave)?;
                let doctrine = self.position.rules.research[id.index()].doctrine;
                require(!(doctrine && self.doctrine_queued), Rejection::DoctrineClosed)
            }
        }
    }

    /// Counts `item` as queued, for checking the items behind it.
    pub fn reserve(&mut self, item: Item) {
        match item {
            Item::Unit(_) => self.units_allowed = self.units_allowed.saturating_sub(1),
            Item::Building(id) => {
                self.queued_buildings.insert(id.0);
                self.free_slots -= i32::from(self.position.rules.buildings[id.index()].stands());
            }
            Item::Research(id) => {
                self.queued_research.insert(id.0);
                self.doctrine_queued |= self.position.rules.research[id.index()].doctrine;
            }
        }
    }
}

impl Position {
    /// The most units that `seat` may have and queue.
    pub fn unit_cap(&self, seat: Seat) -> usize {
        let economy = &self.rules.economy;
        let by_rules = economy.unit_cap.map(|cap| cap + economy.unit_cap_per_city * self.city_count(seat));
        by_rules.unwrap_or(usize::MAX).min(self.unit_share())
    }

    /// Each seat's share of the engine's limit on units.
    pub(crate) fn unit_share(&self) -> usize {
        (limits::UNITS - limits::BANDITS) / self.layout.seats.len()
    }

    /// The conditions on `item` that must still hold when it is finished.
    pub(crate) fn check_unlocked(&self, city: &City, item: Item) -> Result<(), Rejection> {
        require(self.rules.has(item), Rejection::NotBuildable)?;
        let holdings = self.holdings(city.owner);
        let knows = |nodes: &[ResearchId]| self.check_known(city.owner, nodes);
        match item {
            Item::Unit(id) => {
                let kind = self.rules.unit(id);
                require(kind.cost.is_some(), Rejection::NotBuildable)?;
                knows(kind.needs_research.as_slice())?;
                require(
                    kind.obsolete_with.is_none_or(|node| holdings.level(node) == 0),
                    Rejection::Obsolete,
                )?;
                require(!kind.ship || self.is_port_for(city, id), Rejection::NeedsPort)?;
                require(
                    kind.needs_node.is_none_or(|node| self.has_node(city.owner, node)),
                    Rejection::NeedsNode,
                )
            }
            Item::Building(id) => {
                let building = &self.rules.buildings[id.index()];
                require(
                    !(city.buildings.contains(&id) || building.palace && city.capital),
                    Rejection::AlreadyHave,
                )?;
                require(!self.layout.wonders.contains(&id), Rejection::WonderTaken)?;
                // Only the seat's own land counts, because that is always in sight.
                let suits = |&tile: &Tile| {
                    self.land(tile).owner == city.owner
                        && building.needs_terrain.contains(&self.land(tile).terrain)
                };
                require(
                    building.needs_terrain.is_empty() || self.grid.neighbours(city.tile).iter().any(suits),
                    Rejection::NeedsTerrain,
                )?;
                knows(building.needs_research.as_slice())?;
                let has =
                    |id: BuildingId| city.buildings.contains(&id) || self.supplied(city.owner).contains(&id);
                require(building.needs_building.is_none_or(has), Rejection::NeedsBuilding)
            }
            Item::Research(id) => {
                require(self.rules.economy.research_yield.is_none(), Rejection::NotBuildable)?;
                self.check_research(city.owner, id)
            }
        }
    }

    /// Whether `seat` may research the next level of `id`, however that is paid for.
    pub fn check_research(&self, seat: Seat, id: ResearchId) -> Result<(), Rejection> {
        let (node, holdings) =
            (self.rules.research.get(id.index()).ok_or(Rejection::NotBuildable)?, self.holdings(seat));
        let level = i32::from(holdings.level(id));
        require(level < if node.repeats { limits::RULE_NUMBER } else { 1 }, Rejection::AlreadyHave)?;
        self.check_known(seat, &node.requires)?;
        let mut known = self.rules.research.iter().zip(&holdings.research);
        let closed = node.doctrine && level == 0 && known.any(|(other, &level)| other.doctrine && level > 0);
        require(!closed, Rejection::DoctrineClosed)
    }

    fn check_known(&self, seat: Seat, nodes: &[ResearchId]) -> Result<(), Rejection> {
        require(nodes.iter().all(|&node| self.holdings(seat).level(node) > 0), Rejection::NeedsResearch)
    }

    /// Gives the progress of the city on `tile` back to its seat's pool. In a local economy the city keeps it.
    pub(crate) fn refund_progress(&mut self, tile: Tile) {
        let pooled = !self.rules.economy.local;
        let Some(city) = self.city_mut(tile).filter(|_| pooled) else { return };
        let (seat, production) = (city.owner, std::mem::take(&mut city.progress));
        self.holdings_mut(seat).stock.credit(YieldId::PRODUCTION, production);
    }
}
