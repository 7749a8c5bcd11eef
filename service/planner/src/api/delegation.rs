//! What a player hands to the advisors.

use std::collections::BTreeSet;

use rakip_engine::rules::Ability;
use rakip_engine::{Invalid, Item, Tile, UnitId, View, Yields};

/// The units and cities that the advisors may command. They touch nothing else.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Delegation {
    /// Workers for the auto-settler.
    pub workers: Vec<UnitId>,
    /// Soldiers on patrol.
    pub patrols: Vec<Patrol>,
    /// Cities whose citizens are assigned.
    pub governors: Vec<Governor>,
    /// Cities whose queues are filled.
    pub worklists: Worklists,
}

/// How one city's citizens are assigned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Governor {
    /// The city.
    pub city: Tile,
    /// The worth of each yield. Without them it takes the ruleset's, and values no food in a full city.
    pub weights: Option<Yields>,
    /// Keeps the city at its size, unless only starving could.
    pub avoid_growth: bool,
}

/// A soldier and its round.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Patrol {
    /// The soldier.
    pub unit: UnitId,
    /// The tiles that it visits in turn. The first follows the last.
    pub route: Vec<Tile>,
    /// The index in `route` of the tile that it is heading for.
    pub next: usize,
}

/// Two lists, for all of the cities that follow them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Worklists {
    /// The cities.
    pub cities: Vec<Tile>,
    /// Goes ahead of a city's own queue.
    pub overriding: Vec<Item>,
    /// For a city whose own queue is empty or coinage.
    pub normal: Vec<Item>,
}

impl Patrol {
    /// A soldier that is heading for the first tile of `route`.
    pub fn new(unit: UnitId, route: Vec<Tile>) -> Self {
        Self { unit, route, next: 0 }
    }

    /// The same, heading for the tile at index `next`.
    #[must_use]
    pub fn with_next(self, next: usize) -> Self {
        Self { next, ..self }
    }
}

impl Worklists {
    /// The two lists, for `cities`.
    pub fn new(cities: Vec<Tile>, overriding: Vec<Item>, normal: Vec<Item>) -> Self {
        Self { cities, overriding, normal }
    }
}

impl Governor {
    /// A weight lies between this and its negative.
    pub const MOST_WEIGHT: i32 = 100;

    /// The governor of `city`.
    pub fn new(city: Tile, weights: Option<Yields>, avoid_growth: bool) -> Self {
        Self { city, weights, avoid_growth }
    }
}

impl Delegation {
    /// A unit or a city that the seat no longer has is no fault: hosts learn of those from a notice.
    pub(crate) fn check(&self, view: &View) -> Result<(), Invalid> {
        let on_map = |field: &str, tile| Invalid::check(view.grid().holds(tile), field, "is off the map");
        let able = |id, ability| view.unit(view.seat(), id).is_none_or(|unit| view.can(unit, ability));
        let (mut units, mut governed, mut listed) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        each("workers", &self.workers, |&id| {
            Invalid::check(units.insert(id), "", TWICE)?;
            Invalid::check(able(id, Ability::Improve), "", "is not a worker")
        })?;
        each("patrols", &self.patrols, |patrol| {
            Invalid::check(units.insert(patrol.unit), "unit", TWICE)?;
            Invalid::check(able(patrol.unit, Ability::Attack), "unit", "is not a soldier")?;
            Invalid::check(!patrol.route.is_empty(), "route", "is empty")?;
            each("route", &patrol.route, |&tile| on_map("", tile))?;
            Invalid::check_range("next", patrol.next, 0..=patrol.route.len() - 1).map(drop)
        })?;
        each("governors", &self.governors, |governor| {
            on_map("city", governor.city)?;
            Invalid::check(governed.insert(governor.city), "city", TWICE)?;
            for (id, name) in view.rules().yields() {
                let weight = governor.weights.unwrap_or_default()[id];
                Invalid::check_range(
                    format_args!("weights.{name}"),
                    weight,
                    -Governor::MOST_WEIGHT..=Governor::MOST_WEIGHT,
                )?;
            }
            Ok(())
        })?;
        each("worklists.cities", &self.worklists.cities, |&city| {
            on_map("", city)?;
            Invalid::check(listed.insert(city), "", TWICE)
        })
    }
}

const TWICE: &str = "is delegated twice";

fn each<T>(field: &str, list: &[T], mut check: impl FnMut(&T) -> Result<(), Invalid>) -> Result<(), Invalid> {
    for (index, entry) in list.iter().enumerate() {
        check(entry).map_err(|fault| fault.under(format_args!("{field}[{index}]")))?;
    }
    Ok(())
}
