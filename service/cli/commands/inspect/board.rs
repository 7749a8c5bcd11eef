//! A board over time, as the changes from each frame to the next.

use std::collections::BTreeMap;

use anyhow::Result;
use rakip_engine::{self as engine, Item, Position, Seat, Sight, Site, View, World, YieldId};
use serde::{Serialize, Serializer};

use super::reels::{FRAMES_PER_REEL, Reel};
use crate::words::plan;

/// The world, and then each seat's view. A single request has only its own view.
#[derive(Default)]
pub struct Boards {
    all: Vec<Option<Board>>,
    frames: u32,
    /// A line for every few frames, with the changes of all boards.
    reel: Reel,
}

/// The whole world, or what one seat knows of it.
#[derive(Default, Serialize)]
struct Board {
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

impl Boards {
    pub fn of_view(view: &View) -> Self {
        let mut boards = Self::default();
        boards.board(view.seat()).record(0, view, Some(view.sight()), None);
        boards
    }

    /// Adds a frame: the world after a call of `mover`, or at its start.
    pub fn record_world(&mut self, world: &World, mover: Option<Seat>) -> Result<()> {
        let (frame, position) = (self.frames, world.position());
        let changed = self.board(Seat::NEUTRAL).record(frame, position, None, None);
        for view in position.seats().filter_map(|seat| world.view(seat)) {
            // Only the mover's team can have seen a tile and lost sight of it again within the call.
            let stood_still = mover.is_some_and(|mover| !position.team_of(mover).any(|it| it == view.seat()));
            self.board(view.seat()).record(frame, &view, Some(view.sight()), stood_still.then_some(&changed));
        }
        self.frames += 1;
        if (self.frames as usize).is_multiple_of(FRAMES_PER_REEL) { self.pack() } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<Box<[u8]>> {
        self.pack()?;
        self.reel.finish()
    }

    fn board(&mut self, viewer: Seat) -> &mut Board {
        let index = usize::from(viewer.0);
        self.all.resize_with(self.all.len().max(index + 1), || None);
        self.all[index].get_or_insert_default()
    }

    fn pack(&mut self) -> Result<()> {
        self.reel.push(&self.all)?;
        for Board { land, units, cities, seats, .. } in self.all.iter_mut().flatten() {
            (*land, units.changes, cities.changes, seats.changes) = Default::default();
        }
        Ok(())
    }
}

impl Board {
    /// Adds `position` as it stands in `frame`, and gives the tiles whose land changed. Without a `sight`, all is visible.
    ///
    /// If the sight is as it was, only the land of `suspects` is looked at.
    fn record(
        &mut self,
        frame: u32,
        position: &Position,
        sight: Option<&[Sight]>,
        suspects: Option<&[usize]>,
    ) -> Vec<usize> {
        let (lands, last) = (&position.layout().land, &mut self.last);
        last.land.resize(lands.len(), engine::Land::UNKNOWN);
        last.sight.resize(lands.len(), Sight::Unseen);
        let seen = |index: usize| sight.map_or(Sight::Visible, |sight| sight[index]);
        let differs = |&index: &usize| seen(index) != last.sight[index] || lands[index] != last.land[index];
        let changed: Vec<usize> = match suspects.filter(|_| sight == Some(&last.sight)) {
            Some(suspects) => suspects.iter().copied().filter(differs).collect(),
            None => (0..lands.len()).filter(differs).collect(),
        };
        for &index in &changed {
            self.land.push((frame, index as u16, land(&lands[index], seen(index))));
            (last.land[index], last.sight[index]) = (lands[index], seen(index));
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
        changed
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

fn affairs(position: &Position, seat: Seat) -> Affairs {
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
