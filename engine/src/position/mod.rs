//! The one representation that a world and a view share.

mod changes;
mod city;
mod doubts;
mod layout;
mod seat;
mod unit;

use std::sync::{Arc, OnceLock};

pub use city::City;
pub(crate) use doubts::Doubts;
pub use layout::Layout;
pub(crate) use layout::Source;
pub use seat::{Holdings, Relation, Seat, SeatState};
pub use unit::{Job, Mover, Unit, UnitId, UnitKey};

use crate::id_set::IdSet;
use crate::rules::{Ability, BuildingId, Effects, Length, UnitKind};
use crate::{Grid, Invalid, Land, Rules, Tile, Yields, limits};

const EMPTY: u16 = u16::MAX;

/// The board, its pieces and the seats' affairs: all of them in a world, and what one seat knows in a view.
///
/// Methods that take a tile or a seat expect one that is in the position.
#[derive(Debug, Clone)]
pub struct Position {
    pub(crate) rules: Arc<Rules>,
    pub(crate) grid: Grid,
    /// Units are sorted by owner and id, and cities by tile, so no result depends on the order of the input.
    pub(crate) layout: Layout,
    /// In a view, whose it is.
    pub(crate) viewer: Option<Seat>,
    pub(crate) doubts: Doubts,
    pub(crate) overlooked: Overlooked,
    /// By tile: the index of the first unit on it.
    unit_index: Vec<u16>,
    /// By unit: the index of the next one on its tile.
    next_on_tile: Vec<u16>,
    city_index: Vec<u16>,
    /// The sum of each seat's research, by [`Seat::index`].
    research: Vec<Effects>,
    /// By owner, from [`Seat::NEUTRAL`] up.
    pub(crate) supplies: Vec<Supplies>,
    /// The indexes of the cities, by owner and then in reading order.
    owned_cities: Vec<u16>,
    /// Where each owner's part of that list starts, from [`Seat::NEUTRAL`] up, and where the last ends.
    owner_starts: [u16; limits::SEATS + 2],
}

/// Mechanics that a view's what-ifs leave out, as a careless player would. Commands are still judged by them all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Overlooked {
    /// No move is halted.
    pub zones: bool,
    /// A tile holds one unit, and only that one is lost with it.
    pub stacks: bool,
    /// No class or building has a bonus against another class.
    pub class_bonuses: bool,
    /// A fight goes its likeliest way for certain.
    pub odds: bool,
    /// Allies are rivals at peace.
    pub teams: bool,
}

/// What one owner's land and wonders supply, and what its units cost. Each part is worked out when it is first asked for.
#[derive(Debug, Clone, Default)]
pub(crate) struct Supplies {
    pub nodes: OnceLock<IdSet>,
    pub buildings: OnceLock<Vec<BuildingId>>,
    pub unit_upkeep: OnceLock<Yields>,
}

impl Position {
    pub(crate) fn checked(rules: Arc<Rules>, grid: Grid, layout: Layout) -> Result<Self, Invalid> {
        layout.check(&rules, &grid, Source::Ruleset)?;
        Ok(Self::trusted(rules, grid, layout))
    }

    pub(crate) fn trusted(rules: Arc<Rules>, grid: Grid, mut layout: Layout) -> Self {
        layout.units.sort_unstable_by_key(Unit::key);
        layout.cities.sort_unstable_by_key(|city| city.tile);
        layout.wonders.sort_unstable();
        layout.wonders.dedup();
        for city in &mut layout.cities {
            city.buildings.sort_unstable();
            city.fortifications.sort_unstable();
            city.fortifications.dedup();
            city.assigned.sort_unstable();
        }
        let length = &rules.lengths[layout.length.index()];
        let research = layout.seats.iter().map(|seat| seat.holdings.effects(&rules, length)).collect();
        let (unit_index, city_index) = (vec![EMPTY; grid.area()], vec![EMPTY; grid.area()]);
        let supplies = vec![Supplies::default(); layout.seats.len() + 1];
        let (owned_cities, owner_starts) = Default::default();
        let mut position = Self {
            rules,
            grid,
            layout,
            viewer: None,
            doubts: Doubts::default(),
            overlooked: Overlooked::default(),
            unit_index,
            next_on_tile: Vec::new(),
            city_index,
            research,
            supplies,
            owned_cities,
            owner_starts,
        };
        position.index_units();
        position.index_cities(0);
        position.count_garrisons();
        position
    }

    /// The rules in force.
    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The board's geometry.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The position as plain data.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The turn, counted from 1.
    #[inline]
    pub fn turn(&self) -> u16 {
        self.layout.turn
    }

    /// The match's length.
    #[inline]
    pub fn length(&self) -> &Length {
        &self.rules.lengths[self.layout.length.index()]
    }

    /// What `tile` holds.
    #[inline]
    pub fn land(&self, tile: Tile) -> &Land {
        &self.layout.land[tile.index()]
    }

    /// Every seat, those that are out included.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.layout.seats.len()).map(Seat::from_index)
    }

    /// Whether `seat` is in the match and has neither lost nor resigned.
    #[inline]
    pub fn lives(&self, seat: Seat) -> bool {
        self.layout.seats.get(seat.index()).is_some_and(|state| !state.out)
    }

    /// One seat's affairs.
    #[inline]
    pub fn seat_state(&self, seat: Seat) -> &SeatState {
        &self.layout.seats[seat.index()]
    }

    /// One seat's stores and research.
    #[inline]
    pub fn holdings(&self, seat: Seat) -> &Holdings {
        &self.seat_state(seat).holdings
    }

    /// How `seat` stands with `rival`, as far as `seat` knows.
    #[inline]
    pub fn relation(&self, seat: Seat, rival: Seat) -> Relation {
        let state = self.layout.seats.get(seat.index());
        state.and_then(|state| state.relations.get(rival.index())).copied().unwrap_or_default()
    }

    /// Every unit, by owner and then by id.
    #[inline]
    pub fn units(&self) -> &[Unit] {
        &self.layout.units
    }

    /// The units of `owner`, by id.
    #[inline]
    pub fn units_of(&self, owner: Seat) -> &[Unit] {
        &self.layout.units[self.unit_range(owner)]
    }

    /// The unit of `owner` that has `id`.
    #[inline]
    pub fn unit(&self, owner: Seat, id: UnitId) -> Option<&Unit> {
        let units = &self.layout.units;
        units.binary_search_by_key(&(owner, id), |unit| (unit.owner, unit.id)).ok().map(|index| &units[index])
    }

    /// The units on `tile`, cargo included.
    #[inline]
    pub fn units_at(&self, tile: Tile) -> impl Iterator<Item = &Unit> + Clone {
        self.indexes_at(tile).map(|index| &self.layout.units[index])
    }

    #[inline]
    fn indexes_at(&self, tile: Tile) -> impl Iterator<Item = usize> + Clone {
        let mut next = self.unit_index[tile.index()];
        std::iter::from_fn(move || {
            let index = usize::from(next);
            next = *self.next_on_tile.get(index)?;
            Some(index)
        })
    }

    /// Whether `unit` has `ability`.
    #[inline]
    pub fn can(&self, unit: &Unit, ability: Ability) -> bool {
        self.kind(unit).can(ability)
    }

    /// The kind of `unit`.
    #[inline]
    pub fn kind(&self, unit: &Unit) -> &UnitKind {
        self.rules.unit(unit.kind)
    }

    /// Every city and village, in reading order.
    #[inline]
    pub fn cities(&self) -> &[City] {
        &self.layout.cities
    }

    /// The cities of `owner`, in reading order.
    #[inline]
    pub fn cities_of(&self, owner: Seat) -> impl Iterator<Item = &City> + Clone {
        self.indexes_owned_by(owner).iter().map(|&index| &self.layout.cities[usize::from(index)])
    }

    /// How many cities `owner` has.
    #[inline]
    pub fn city_count(&self, owner: Seat) -> usize {
        self.indexes_owned_by(owner).len()
    }

    #[inline]
    fn indexes_owned_by(&self, owner: Seat) -> &[u16] {
        match self.owner_starts.get(usize::from(owner.0)..) {
            Some(&[start, end, ..]) => &self.owned_cities[start.into()..end.into()],
            _ => &[],
        }
    }

    /// The city or village on `tile`.
    #[inline]
    pub fn city_at(&self, tile: Tile) -> Option<&City> {
        self.layout.cities.get(usize::from(self.city_index[tile.index()]))
    }

    /// The index in [`Position::cities`] of the city or village on `tile`.
    #[inline]
    pub fn city_index(&self, tile: Tile) -> Option<usize> {
        let index = self.city_index[tile.index()];
        (index != EMPTY).then_some(index.into())
    }

    /// The sum of the effects of the research of `seat`.
    #[inline]
    pub fn research_effects(&self, seat: Seat) -> Effects {
        self.research.get(seat.index()).copied().unwrap_or_default()
    }

    /// The effects that act on `city`: its buildings', those that wonders supply, and its seat's research.
    pub fn city_effects(&self, city: &City) -> Effects {
        city.effects(&self.rules, &self.effects_from_outside(city))
    }

    pub(crate) fn effects_from_outside(&self, city: &City) -> Effects {
        let gifts = self.supplied_to(city).map(|id| &self.rules.buildings[id.index()].effects);
        gifts.fold(self.research_effects(city.owner), |sum, effects| sum.with(effects, 1))
    }
}
