//! A board over time, as the changes from each frame to the next.

use rakip_engine::{self as engine, Item, Position, Sight, Site, YieldId};
use serde::Serialize;

use crate::words::plan;

/// The whole world, or what one seat knows of it.
#[derive(Default, Serialize)]
pub struct Board {
    land: Layer<Land>,
    /// All the units of a tile: its defender first, and cargo last.
    units: Layer<Vec<Unit>>,
    cities: Layer<City>,
    seats: Layer<Affairs>,
}

/// A value for each tile or seat. Only `changes` reaches the page: the frame, the place and the new value.
#[derive(Serialize)]
#[serde(transparent)]
struct Layer<T> {
    changes: Vec<(usize, usize, Option<T>)>,
    #[serde(skip)]
    now: Vec<Option<T>>,
}

/// Numbers that stand for names index the lists of [`super::setting::Setting`].
#[derive(Clone, PartialEq, Serialize)]
struct Land {
    terrain: usize,
    owner: u8,
    remembered: bool,
    node: Option<usize>,
    site: Option<&'static str>,
    improvement: Option<usize>,
    road: bool,
    polluted: bool,
}

#[derive(Clone, PartialEq, Serialize)]
struct Unit {
    /// Text, since JavaScript would round a large number.
    id: String,
    owner: u8,
    kind: usize,
    health: i32,
    attack: i32,
    defence: i32,
    fortified: bool,
    aboard: bool,
    job: Option<String>,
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
    /// What its research yield pays for next, and how far that has got.
    research: Option<String>,
}

impl Board {
    /// Adds `position` as it stands in `frame`. Without a `sight`, all of it is visible.
    pub fn record(&mut self, frame: usize, position: &Position, sight: Option<&[Sight]>) {
        let tiles = || position.grid().tiles();
        let seen = |tile: engine::Tile| sight.map_or(Sight::Visible, |sight| sight[tile.index()]);
        self.land.record(frame, tiles().map(|tile| land(position.land(tile), seen(tile))));
        self.units.record(frame, tiles().map(|tile| stack(position, tile)));
        self.cities.record(frame, tiles().map(|tile| position.city_at(tile).map(|it| city(position, it))));
        self.seats.record(frame, position.seats().map(|seat| Some(affairs(position, seat))));
    }
}

impl<T> Default for Layer<T> {
    fn default() -> Self {
        Self { changes: Vec::new(), now: Vec::new() }
    }
}

impl<T: Clone + PartialEq> Layer<T> {
    fn record(&mut self, frame: usize, values: impl Iterator<Item = Option<T>>) {
        for (place, value) in values.enumerate() {
            if place == self.now.len() {
                self.now.push(None);
            }
            if self.now[place] != value {
                self.changes.push((frame, place, value.clone()));
                self.now[place] = value;
            }
        }
    }
}

fn land(land: &engine::Land, sight: Sight) -> Option<Land> {
    (sight != Sight::Unseen).then(|| Land {
        terrain: land.terrain.index(),
        owner: land.owner.0,
        remembered: sight == Sight::Remembered,
        node: land.node.map(|node| node.index()),
        site: land.site.map(|site| if site == Site::Ruin { "ruin" } else { "camp" }),
        improvement: land.improvement.map(|improvement| improvement.index()),
        road: land.road,
        polluted: land.polluted,
    })
}

fn stack(position: &Position, tile: engine::Tile) -> Option<Vec<Unit>> {
    let defender = position.defender(tile).map(engine::Unit::key);
    let mut units: Vec<&engine::Unit> = position.units_at(tile).collect();
    units.sort_by_key(|unit| (Some(unit.key()) != defender, unit.aboard, unit.owner, unit.id));
    (!units.is_empty()).then(|| units.into_iter().map(|it| unit(position, it)).collect())
}

fn unit(position: &Position, unit: &engine::Unit) -> Unit {
    let engine::Unit { health, attack, defence, fortified, aboard, .. } = *unit;
    let job = unit.job.map(|job| position.rules().work_name(job.work).to_owned());
    let (id, owner, kind) = (unit.id.0.to_string(), unit.owner.0, unit.kind.index());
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
