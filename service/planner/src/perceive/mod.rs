//! View in, facts out. Nothing here decides anything.

mod danger;
mod estimates;
mod fronts;
mod garrisons;
mod nearby;
mod recollection;
mod routes;

use rakip_engine::{City, Seat, Tile, Unit, View};

pub(crate) use danger::Danger;
pub(crate) use estimates::estimates;
pub(crate) use fronts::Fronts;
pub(crate) use garrisons::{Garrison, is_defender};
pub(crate) use nearby::{nearest, outward};
pub(crate) use recollection::{Sighting, sightings};
pub(crate) use routes::{Origin, Routes, Way};

use crate::brief::Brief;

/// The board as the turn begins, after diplomacy.
pub(crate) struct Facts {
    pub danger: Danger,
    pub fronts: Fronts,
    /// The visible soldiers of seats at war with this one, in reading order. Bandits ignore cities, and are not among them.
    pub enemies: Vec<Unit>,
    /// Rivals' soldiers that it remembers in the fog.
    pub hidden: Vec<Sighting>,
    /// The soldiers that the strongest rival is estimated to have. 0 for a tier that makes no use of it.
    pub estimated_soldiers: i32,
    /// Every known city of a rival, in reading order.
    pub rival_cities: Vec<Tile>,
    /// The seat's own cities, in reading order.
    pub homes: Vec<Home>,
}

/// One of the seat's cities.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Home {
    pub tile: Tile,
    pub capital: bool,
    /// Next turn's possible damage, in percent of its health.
    pub threat_percent: i32,
    pub threatened: bool,
    /// It would be threatened if its garrison left.
    pub needs_garrison: bool,
    pub enemy_near: bool,
    /// The distance to the nearest known city of a rival.
    pub frontier: Option<i32>,
    pub garrison: Garrison,
}

impl Facts {
    pub fn gather(brief: &Brief<'_>, view: &View) -> Self {
        let seat = brief.seat;
        let is_rival = |owner: Seat| owner != seat && owner != Seat::NEUTRAL;
        let at_war = |unit: &&Unit| {
            is_rival(unit.owner) && view.hostile(seat, unit.owner) && view.kind(unit).role.fights()
        };
        let mut facts = Self {
            danger: Danger::map(brief, view),
            fronts: Fronts::survey(brief, view),
            enemies: view.units().iter().filter(at_war).copied().collect(),
            rival_cities: view
                .cities()
                .iter()
                .filter(|city| is_rival(city.owner))
                .map(|city| city.tile)
                .collect(),
            homes: Vec::new(),
            hidden: recollection::hidden_forces(brief),
            estimated_soldiers: estimates::strongest_army(brief),
        };
        facts.enemies.sort_unstable_by_key(|enemy| enemy.tile);
        facts.homes = view.cities_of(seat).map(|city| facts.assess(brief, view, city)).collect();
        facts
    }

    /// The facts of one of the seat's cities, which may have been founded this turn.
    pub fn home(&self, brief: &Brief<'_>, view: &View, city: &City) -> Home {
        self.known_home(city.tile).copied().unwrap_or_else(|| self.assess(brief, view, city))
    }

    pub fn known_home(&self, tile: Tile) -> Option<&Home> {
        self.homes.binary_search_by_key(&tile, |home| home.tile).ok().map(|index| &self.homes[index])
    }

    /// The soldiers that the seat keeps in garrisons.
    pub fn garrisons(&self, brief: &Brief<'_>) -> i32 {
        self.homes.iter().map(|home| home.garrison.soldiers).sum::<i32>() * brief.weights.garrison_percent
            / 100
    }

    /// The place in `homes` of the city nearest to `tile`, and its distance.
    pub fn nearest_home(&self, brief: &Brief<'_>, tile: Tile) -> Option<(usize, i32)> {
        nearest(brief, &self.homes, |home| home.tile, tile).map(|(distance, place)| (place, distance))
    }

    /// The distance from `tile` to the nearest known city of a rival.
    pub fn frontier(&self, brief: &Brief<'_>, tile: Tile) -> Option<i32> {
        nearest(brief, &self.rival_cities, |&city| city, tile).map(|(distance, _)| distance)
    }

    pub fn enemies_near<'a>(&'a self, brief: &'a Brief<'_>, tile: Tile) -> impl Iterator<Item = &'a Unit> {
        let (grid, radius) = (brief.start.grid(), brief.weights.enemy_near_distance);
        let rows = grid.in_rows_near(&self.enemies, |enemy| enemy.tile, tile, radius);
        brief.work.spend(rows.len());
        rows.iter().filter(move |enemy| grid.distance(tile, enemy.tile) <= radius)
    }

    fn assess(&self, brief: &Brief<'_>, view: &View, city: &City) -> Home {
        let (damage, damage_if_empty) = self.danger.to_city(city.tile);
        let percent =
            |damage: i64| (damage * 100 / i64::from(city.health.max(1))).min(i32::MAX.into()) as i32;
        Home {
            tile: city.tile,
            capital: city.capital,
            threat_percent: percent(damage),
            threatened: percent(damage) >= brief.weights.defend_percent,
            needs_garrison: percent(damage_if_empty) >= brief.weights.defend_percent
                && view.unit_at(city.tile).is_some(),
            enemy_near: self.enemies_near(brief, city.tile).next().is_some(),
            frontier: self.frontier(brief, city.tile),
            garrison: Garrison::of(brief, view, city),
        }
    }
}
