//! Memory format 2, in protobuf. A new field takes a new tag and needs no new format: a release that does not
//! know it passes over it, and a memory is only a hint.

use prost::Message;
use rakip_engine::rules::{TerrainId, UnitKindId};
use rakip_engine::{Seat, Tile, UnitId, YieldId, Yields};

use crate::Task;
use crate::memory::notes;

#[derive(Message)]
struct Memory {
    #[prost(fixed64, tag = "1")]
    ruleset: u64,
    #[prost(uint32, tag = "2")]
    seat: u32,
    #[prost(uint32, tag = "3")]
    seats: u32,
    #[prost(uint32, tag = "4")]
    length: u32,
    #[prost(uint32, tag = "5")]
    width: u32,
    #[prost(uint32, tag = "6")]
    height: u32,
    #[prost(fixed64, tag = "7")]
    match_token: u64,
    #[prost(uint32, tag = "8")]
    landmark: u32,
    #[prost(bytes = "vec", tag = "9")]
    landmark_terrain: Vec<u8>,
    #[prost(uint32, tag = "10")]
    turn: u32,
    #[prost(message, optional, tag = "11")]
    course: Option<Course>,
    #[prost(message, optional, tag = "12")]
    campaign: Option<Campaign>,
    #[prost(message, repeated, tag = "13")]
    units: Vec<UnitNote>,
    #[prost(message, repeated, tag = "14")]
    sightings: Vec<Sighting>,
    #[prost(message, optional, tag = "15")]
    host: Option<HostNotes>,
}

#[derive(Message)]
struct Course {
    #[prost(uint32, tag = "1")]
    turn: u32,
    #[prost(sint32, tag = "2")]
    gap: i32,
    #[prost(sint32, tag = "3")]
    trend: i32,
    #[prost(sint32, tag = "4")]
    drift: i32,
}

#[derive(Message)]
struct Campaign {
    #[prost(uint32, tag = "1")]
    target: u32,
    #[prost(uint32, tag = "2")]
    rally: u32,
    #[prost(bool, tag = "3")]
    assaulting: bool,
}

#[derive(Message)]
struct UnitNote {
    #[prost(uint64, tag = "1")]
    id: u64,
    #[prost(uint32, tag = "2")]
    task: u32,
    #[prost(uint32, optional, tag = "3")]
    goal: Option<u32>,
    #[prost(uint32, optional, tag = "4")]
    came_from: Option<u32>,
}

#[derive(Message)]
struct Sighting {
    #[prost(uint32, tag = "1")]
    owner: u32,
    #[prost(uint32, tag = "2")]
    kind: u32,
    #[prost(uint32, tag = "3")]
    tile: u32,
    #[prost(sint32, tag = "4")]
    health: i32,
    #[prost(sint32, tag = "5")]
    attack: i32,
    #[prost(sint32, tag = "6")]
    defence: i32,
    #[prost(uint32, tag = "7")]
    turn: u32,
}

#[derive(Message)]
struct HostNotes {
    #[prost(uint32, tag = "1")]
    calls: u32,
    #[prost(uint32, tag = "2")]
    calls_left: u32,
    #[prost(fixed32, repeated, tag = "3")]
    chosen: Vec<u32>,
    #[prost(sint32, repeated, tag = "4")]
    stock: Vec<i32>,
    #[prost(sint32, repeated, tag = "5")]
    income: Vec<i32>,
    #[prost(uint32, tag = "6")]
    previewed_damage: u32,
    #[prost(uint32, tag = "7")]
    estimated_damage: u32,
    #[prost(uint32, repeated, tag = "8")]
    refused_sites: Vec<u32>,
    #[prost(bool, tag = "9")]
    sells_soldiers: bool,
}

pub(super) fn write(memory: &notes::Memory) -> Vec<u8> {
    let notes::Memory { stamp, match_token, landmark, turn, course, campaign, units, sightings, host } =
        memory;
    let notes::Stamp { ruleset, seat, seats, length, width, height } = *stamp;
    let stored = Memory {
        ruleset,
        seat: seat.0.into(),
        seats: seats.into(),
        length: length.into(),
        width,
        height,
        match_token: match_token.unwrap_or_default(),
        landmark: landmark.tile.0.into(),
        landmark_terrain: landmark.terrain.iter().map(|terrain| terrain.0).collect(),
        turn: (*turn).into(),
        course: course.map(write_course),
        campaign: campaign.map(write_campaign),
        units: units.iter().map(write_unit).collect(),
        sightings: sightings.iter().map(write_sighting).collect(),
        host: host.as_ref().map(write_host),
    };
    stored.encode_to_vec()
}

fn write_course(notes::Course { turn, gap, trend, drift }: notes::Course) -> Course {
    Course { turn: turn.into(), gap: gap.into(), trend: trend.into(), drift }
}

fn write_campaign(notes::Campaign { target, rally, assaulting }: notes::Campaign) -> Campaign {
    Campaign { target: target.0.into(), rally: rally.0.into(), assaulting }
}

fn write_unit(&notes::UnitNote { id, task, goal, came_from }: &notes::UnitNote) -> UnitNote {
    let number = |tile: Tile| tile.0.into();
    UnitNote { id: id.0, task: task as u32, goal: goal.map(number), came_from: came_from.map(number) }
}

fn write_sighting(sighting: &notes::Sighting) -> Sighting {
    let notes::Sighting { owner, kind, tile, health, attack, defence, turn } = *sighting;
    Sighting {
        owner: owner.0.into(),
        kind: kind.0.into(),
        tile: tile.0.into(),
        health,
        attack,
        defence,
        turn: turn.into(),
    }
}

fn write_host(host: &notes::HostNotes) -> HostNotes {
    let amounts = |yields: Yields| YieldId::ALL.map(|id| yields[id]).to_vec();
    HostNotes {
        calls: host.calls,
        calls_left: host.calls_left,
        chosen: host.chosen.clone(),
        stock: amounts(host.stock),
        income: host.income.map(amounts).unwrap_or_default(),
        previewed_damage: host.previewed_damage,
        estimated_damage: host.estimated_damage,
        sells_soldiers: host.sells_soldiers,
        refused_sites: host.refused_sites.iter().map(|tile| tile.0.into()).collect(),
    }
}

/// Nothing if `body` is damaged. A number too large for its field is cut down, and then checked like any other.
pub(super) fn read(body: &[u8]) -> Option<notes::Memory> {
    let stored = Memory::decode(body).ok()?;
    Some(notes::Memory {
        stamp: notes::Stamp {
            ruleset: stored.ruleset,
            seat: Seat(stored.seat as u8),
            seats: stored.seats as u8,
            length: stored.length as u8,
            width: stored.width,
            height: stored.height,
        },
        match_token: Some(stored.match_token),
        landmark: notes::Landmark {
            tile: read_tile(stored.landmark),
            terrain: stored.landmark_terrain.into_iter().map(TerrainId).collect(),
        },
        turn: stored.turn as u16,
        course: stored.course.map(read_course),
        campaign: stored.campaign.map(read_campaign),
        units: stored.units.into_iter().map(read_unit).collect(),
        sightings: stored.sightings.into_iter().map(read_sighting).collect(),
        host: stored.host.map(read_host),
    })
}

fn read_course(Course { turn, gap, trend, drift }: Course) -> notes::Course {
    notes::Course { turn: turn as u16, gap: gap as i16, trend: trend as i16, drift }
}

fn read_campaign(Campaign { target, rally, assaulting }: Campaign) -> notes::Campaign {
    notes::Campaign { target: read_tile(target), rally: read_tile(rally), assaulting }
}

fn read_unit(UnitNote { id, task, goal, came_from }: UnitNote) -> notes::UnitNote {
    let task = Task::ALL.get(task as usize).copied().unwrap_or(Task::Idle);
    notes::UnitNote { id: UnitId(id), task, goal: goal.map(read_tile), came_from: came_from.map(read_tile) }
}

fn read_sighting(Sighting { owner, kind, tile, health, attack, defence, turn }: Sighting) -> notes::Sighting {
    notes::Sighting {
        owner: Seat(owner as u8),
        kind: UnitKindId(kind as u8),
        tile: read_tile(tile),
        health,
        attack,
        defence,
        turn: turn as u16,
    }
}

fn read_host(host: HostNotes) -> notes::HostNotes {
    let yields = |amounts: &[i32]| Yields::from_fn(|id| amounts.get(id.index()).copied().unwrap_or(0));
    notes::HostNotes {
        calls: host.calls,
        calls_left: host.calls_left,
        chosen: host.chosen,
        stock: yields(&host.stock),
        income: (!host.income.is_empty()).then(|| yields(&host.income)),
        previewed_damage: host.previewed_damage,
        estimated_damage: host.estimated_damage,
        sells_soldiers: host.sells_soldiers,
        refused_sites: host.refused_sites.into_iter().map(read_tile).collect(),
    }
}

fn read_tile(number: u32) -> Tile {
    Tile(number as u16)
}
