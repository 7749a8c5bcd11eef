//! A board over time, as the changes from each frame to the next.

use std::collections::BTreeMap;

use rakip_engine::{self as engine, Item, Position, Sight, Site, YieldId};
use serde::{Serialize, Serializer};

use crate::words::plan;

/// The whole world, or what one seat knows of it.
#[derive(Default, Serialize)]
pub struct Board {
    /// The frame, the tile and its new land.
    land: Vec<(u32, u16, Option<Land>)>,
    /// All the units of a tile: its defender first, and cargo last.
    units: Layer<Vec<Unit>>,
    cities: Layer<City>,
    seats: Layer<Affairs>,
    /// The last frame as the engine had it, since comparing that costs far less than converting it.
    #[serde(skip)]
    last: Last,
}

#[derive(Default)]
struct Last {
    land: Vec<engine::Land>,
    sight: Vec<Sight>,
    units: Vec<engine::Unit>,
    cities: Vec<engine::City>,
}

/// A value for some tiles or seats. Only `changes` reaches the page: the frame, the place and the new value.
#[derive(Serialize)]
#[serde(transparent)]
struct Layer<T> {
    changes: Vec<(u32, u16, Option<T>)>,
    #[serde(skip)]
    now: BTreeMap<u16, T>,
}

/// Numbers that stand for names index the lists of [`super::setting::Setting`].
#[derive(Clone, PartialEq, Serialize)]
struct Land {
    terrain: u8,
    owner: u8,
    remembered: bool,
    node: Option<u8>,
    site: Option<Landmark>,
    improvement: Option<u8>,
    road: bool,
    polluted: bool,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Landmark {
    Ruin,
    Camp,
}

#[derive(Clone, PartialEq, Serialize)]
struct Unit {
    #[serde(serialize_with = "as_text")]
    id: u64,
    owner: u8,
    kind: u8,
    health: i32,
    attack: i32,
    defence: i32,
    fortified: bool,
    aboard: bool,
    job: Option<Box<str>>,
}

#[derive(Clone, PartialEq, Serialize)]
struct City {
    owner: u8,
    capital: bool,
    population: i32,
    health: i32,
    max_health: i32,
    defence: i32,
    production: i32,
    last_seen: Option<u16>,
    buildings: Vec<usize>,
    queue: Vec<usize>,
    progress: i32,
}

#[derive(Clone, PartialEq, Serialize)]
struct Affairs {
    score: i32,
    out: bool,
    cities: usize,
    units: usize,
    gold: i32,
    truces: Vec<u8>,
    allies: Vec<u8>,
    /// Its stores of the ruleset's own yields.
    yields: Vec<i32>,
    /// What its research yield pays for next, and what that costs.
    research: Option<String>,
}

impl Board {
    /// Adds `position` as it stands in `frame`. Without a `sight`, all of it is visible.
    pub fn record(&mut self, frame: usize, position: &Position, sight: Option<&[Sight]>) {
        let (frame, last) = (frame as u32, &mut self.last);
        let lands = &position.layout().land;
        last.land.resize(lands.len(), engine::Land::UNKNOWN);
        last.sight.resize(lands.len(), Sight::Unseen);
        for (index, now) in lands.iter().enumerate() {
            let seen = sight.map_or(Sight::Visible, |sight| sight[index]);
            if seen != last.sight[index] || *now != last.land[index] {
                self.land.push((frame, index as u16, land(now, seen)));
                (last.land[index], last.sight[index]) = (*now, seen);
            }
        }
        if last.units != position.units() {
            last.units = position.units().to_vec();
            self.units.record(frame, last.units.iter().map(|unit| (unit.tile.0, stack(position, unit.tile))));
        }
        if last.cities != position.cities() {
            last.cities = position.cities().to_vec();
            self.cities.record(frame, last.cities.iter().map(|it| (it.tile.0, city(position, it))));
        }
        self.seats.record(frame, position.seats().map(|seat| (seat.index() as u16, affairs(position, seat))));
    }
}

impl<T> Default for Layer<T> {
    fn default() -> Self {
        Self { changes: Vec::new(), now: BTreeMap::new() }
    }
}

impl<T: Clone + PartialEq> Layer<T> {
    fn record(&mut self, frame: u32, values: impl Iterator<Item = (u16, T)>) {
        let before = std::mem::replace(&mut self.now, values.collect());
        for &place in before.keys().filter(|place| !self.now.contains_key(place)) {
            self.changes.push((frame, place, None));
        }
        for (&place, value) in self.now.iter().filter(|&(place, value)| before.get(place) != Some(value)) {
            self.changes.push((frame, place, Some(value.clone())));
        }
    }
}

/// JavaScript would round a large number.
fn as_text<S: Serializer>(number: &u64, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(number)
}

fn land(land: &engine::Land, sight: Sight) -> Option<Land> {
    (sight != Sight::Unseen).then(|| Land {
        terrain: land.terrain.0,
        owner: land.owner.0,
        remembered: sight == Sight::Remembered,
        node: land.node.map(|node| node.0),
        site: land.site.map(|site| if site == Site::Ruin { Landmark::Ruin } else { Landmark::Camp }),
        improvement: land.improvement.map(|improvement| improvement.0),
        road: land.road,
        polluted: land.polluted,
    })
}

fn stack(position: &Position, tile: engine::Tile) -> Vec<Unit> {
    let defender = position.defender(tile).map(engine::Unit::key);
    let mut units: Vec<&engine::Unit> = position.units_at(tile).collect();
    units.sort_by_key(|unit| (Some(unit.key()) != defender, unit.aboard, unit.owner, unit.id));
    units.into_iter().map(|it| unit(position, it)).collect()
}

fn unit(position: &Position, unit: &engine::Unit) -> Unit {
    let engine::Unit { health, attack, defence, fortified, aboard, .. } = *unit;
    let job = unit.job.map(|job| position.rules().work_name(job.work).into());
    let (id, owner, kind) = (unit.id.0, unit.owner.0, unit.kind.0);
    Unit { id, owner, kind, health, attack, defence, fortified, aboard, job }
}

fn city(position: &Position, city: &engine::City) -> City {
    let engine::City {
        capital,
        population,
        health,
        max_health,
        defence,
        production,
        last_seen,
        progress,
        ..
    } = *city;
    let number = |item| position.rules().item_index(item);
    City {
        owner: city.owner.0,
        capital,
        population,
        health,
        max_health,
        defence,
        production,
        last_seen,
        buildings: city.buildings.iter().map(|&building| number(Item::Building(building))).collect(),
        queue: city.queue.iter().copied().map(number).collect(),
        progress,
    }
}

fn affairs(position: &Position, seat: engine::Seat) -> Affairs {
    let state = position.seat_state(seat);
    let at_peace = position.seats().filter(|&rival| position.relation(seat, rival).truce_turns > 0);
    Affairs {
        score: state.score,
        out: state.out,
        cities: position.city_count(seat),
        units: position.units_of(seat).len(),
        gold: state.holdings.stock[YieldId::GOLD],
        truces: at_peace.map(|rival| rival.0).collect(),
        allies: position.team_of(seat).filter(|&ally| ally != seat).map(|ally| ally.0).collect(),
        yields: position
            .rules()
            .yields()
            .skip(YieldId::BASIC.len())
            .map(|(id, _)| state.holdings.stock[id])
            .collect(),
        research: plan::research(position, seat),
    }
}
