//! Reads a view's units and cities. The engine checks their numbers, under the same field names.

use std::collections::BTreeSet;

use rakip_engine::rules::{BuildingId, Effects};
use rakip_engine::{
    Cancel, City, Grid, Invalid, Job, Land, Rules, Seat, Unit, UnitId, View, YieldId, limits,
};
use rakip_proto::v1;

use crate::board::{read_tiles, read_xy};
use crate::command::{LIST, read_work};
use crate::field::{self, Under, each};

pub(super) struct Pieces<'a> {
    pub rules: &'a Rules,
    pub grid: &'a Grid,
    pub land: &'a [Land],
    pub seat: Seat,
    pub most_seats: usize,
    pub turn: u16,
    /// The sum of the seat's own research.
    pub research: Effects,
    pub from_host: bool,
}

impl Pieces<'_> {
    pub fn unit(&self, given: &v1::Unit) -> Result<Unit, Invalid> {
        let tile = read_xy(self.grid, given.x, given.y)?;
        let kind = self.rules.find_unit(&given.kind).under("kind")?;
        let (owner, research) = self.owner(given.owner)?;
        let named = given.id.is_some() || owner != self.seat;
        Invalid::check(
            named,
            "id",
            "is missing; the seat's own units need one, and foreign ones an `owner`",
        )?;
        let mut unit = Unit::new(self.rules, &research, UnitId(given.id.unwrap_or(0)), owner, kind, tile);
        let moves = u32::from(unit.moves_left);
        let moves_left = given.moves_left.unwrap_or(if given.acted { 0 } else { moves });
        let moves_left = if self.from_host { moves_left.min(moves) } else { moves_left };
        unit.moves_left = Invalid::check_range("moves_left", moves_left, 0..=moves)? as u8;
        unit.health = given.health.unwrap_or(unit.health);
        unit.attack = given.attack.unwrap_or(unit.attack);
        unit.defence = given.defence.unwrap_or(unit.defence);
        (unit.moved, unit.acted, unit.fortified) = (given.moved, given.acted, given.fortified);
        let (rules, terrain) = (self.rules, self.land[tile.index()].terrain);
        let needs_a_ship = rules.features.ships
            && rules.is_water(terrain)
            && !rules.unit(kind).ship
            && rules.terrain_cost(rules.movement_class(kind), terrain).is_none();
        unit.aboard = given.aboard.unwrap_or(needs_a_ship);
        unit.job = given.job.as_ref().map(|job| self.job(job)).transpose().under("job")?;
        Ok(unit)
    }

    fn job(&self, given: &v1::Job) -> Result<Job, Invalid> {
        let work = read_work(self.rules, &given.work)?;
        let turns = u32::from(self.rules.work_turns(work).unwrap_or(1));
        let turns_left = Invalid::check_range("turns_left", given.turns_left.unwrap_or(turns), 1..=turns)?;
        Ok(Job::new(work, turns_left as u8))
    }

    pub fn city(&self, given: &v1::City) -> Result<City, Invalid> {
        let rules = self.rules;
        let tile = read_xy(self.grid, given.x, given.y)?;
        let (owner, research) = self.owner(given.owner)?;
        let village = City::village(rules, tile).filter(|_| owner == Seat::NEUTRAL);
        let is_village = village.is_some();
        let mut city = village.unwrap_or_default();
        (city.tile, city.owner, city.capital) = (tile, owner, given.capital);
        city.population = given.population.unwrap_or(city.population.max(1));
        city.buildings =
            each("buildings", &given.buildings, rules.buildings.len(), |name| rules.find_building(name))?;
        if !is_village && given.max_health.and(given.defence).is_none() {
            city.refresh_strength(rules, &research);
        }
        city.refresh_fortifications(rules, &[]);
        if !given.fortifications.is_empty() {
            let most = rules.buildings.len();
            city.fortifications =
                each("fortifications", &given.fortifications, most, |name| rules.find_building(name))?;
        }
        let max_health = city.max_health;
        set_health(rules, given, &mut city, max_health);
        city.defence = given.defence.unwrap_or(city.defence);
        city.production = given.production.unwrap_or(0);
        city.garrison = given.garrison.filter(|_| owner != self.seat).unwrap_or(0);
        city.last_seen = given.last_seen.map(|turn| field::turn("last_seen", turn, self.turn)).transpose()?;
        city.taken_from =
            given.taken_from.map(|seat| field::owner("taken_from", seat, self.most_seats)).transpose()?;
        city.queue = each("queue", &given.queue, limits::QUEUE, |name| rules.find_item(name))?;
        city.assigned = read_tiles("assigned", self.grid, &given.assigned, LIST)?;
        (city.progress, city.ordered, city.rushed) = (given.progress, given.ordered, given.rushed);
        city.food = given.food;
        Ok(city)
    }

    /// A piece's owner, and as much of its research as the view knows.
    fn owner(&self, given: Option<u32>) -> Result<(Seat, Effects), Invalid> {
        let owner = given.map_or(Ok(self.seat), |owner| field::owner("owner", owner, self.most_seats))?;
        Ok((owner, if owner == self.seat { self.research } else { Effects::default() }))
    }
}

/// `by_rules` is the full health that the rules give the city.
fn set_health(rules: &Rules, given: &v1::City, city: &mut City, by_rules: i32) {
    if rules.cities_have_health() {
        city.max_health = given.max_health.unwrap_or(by_rules);
        city.health = given.health.unwrap_or(city.max_health);
    } else {
        city.health = given.health.unwrap_or(0);
        city.max_health = city.health.max(1);
    }
}

/// Gives the seat's cities the strengths that `given` leaves out, with the buildings that its wonders supply.
pub(super) fn fill_from_wonders(pieces: &Pieces<'_>, given: &[v1::City], cities: &mut [City]) {
    let (rules, own) = (pieces.rules, |city: &City| city.owner == pieces.seat);
    let standing =
        cities.iter().filter(|city| own(city) && city.taken_from.is_none()).flat_map(|city| &city.buildings);
    let supplied: BTreeSet<BuildingId> =
        standing.filter_map(|id| rules.buildings[id.index()].supplies).collect();
    for (given, city) in given.iter().zip(cities).filter(|(_, city)| own(city) && !supplied.is_empty()) {
        let mut endowed = city.clone();
        endowed.buildings.extend(&supplied);
        endowed.buildings.sort_unstable();
        endowed.buildings.dedup();
        endowed.refresh_strength(rules, &pieces.research);
        set_health(rules, given, city, endowed.max_health);
        // A city that was just taken keeps the fortifications that it had, until upkeep.
        if given.fortifications.is_empty() && city.taken_from.is_none() {
            endowed.refresh_fortifications(rules, &[]);
            city.fortifications = endowed.fortifications;
        }
        city.defence = given.defence.unwrap_or(endowed.defence);
    }
}

pub(super) fn needs_surroundings(city: &v1::City) -> bool {
    city.production.is_none() || city.garrison.is_none()
}

/// Works out the incomes and garrisons that `given` leaves out.
pub(super) fn fill_from_surroundings(
    draft: &View,
    given: &[v1::City],
    cities: &mut [City],
    cancel: Cancel<'_>,
) {
    for (given, city) in given.iter().zip(cities).take_while(|_| !cancel.is_set()) {
        if given.production.is_none() && city.owner != Seat::NEUTRAL {
            let income = draft.city_at(city.tile).map(|known| draft.city_income(known)).unwrap_or_default();
            city.production = income[YieldId::PRODUCTION].clamp(0, limits::STRENGTH);
        }
        if given.garrison.is_none() && city.owner != draft.seat() {
            city.garrison = draft.garrison(city.tile);
        }
    }
}
