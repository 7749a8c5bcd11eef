//! Memory format 1, which 0.1.0 wrote. Postcard stores fields by position, so these types never change.

use rakip_engine::rules::{TerrainId, UnitKindId};
use rakip_engine::{Seat, Tile, UnitId};
use serde::Deserialize;

use crate::Task;
use crate::memory::notes;

#[derive(Deserialize)]
struct Memory {
    ruleset: u64,
    seat: u8,
    seats: u8,
    length: u8,
    width: u32,
    height: u32,
    landmark: u16,
    landmark_terrain: Vec<u8>,
    turn: u16,
    course: Option<Course>,
    campaign: Option<Campaign>,
    units: Vec<UnitNote>,
    sightings: Vec<Sighting>,
}

#[derive(Deserialize)]
struct Course {
    turn: u16,
    gap: i16,
    trend: i16,
    drift: i32,
}

#[derive(Deserialize)]
struct Campaign {
    target: u16,
    rally: u16,
    assaulting: bool,
}

#[derive(Deserialize)]
struct UnitNote {
    id: u64,
    task: u8,
    goal: Option<u16>,
    came_from: Option<u16>,
}

#[derive(Deserialize)]
struct Sighting {
    owner: u8,
    kind: u8,
    tile: u16,
    health: i32,
    attack: i32,
    defence: i32,
    turn: u16,
}

/// Nothing if `body` is damaged.
pub(super) fn read(body: &[u8]) -> Option<notes::Memory> {
    let (stored, []) = postcard::take_from_bytes::<Memory>(body).ok()? else { return None };
    let Memory {
        ruleset,
        seat,
        seats,
        length,
        width,
        height,
        landmark,
        landmark_terrain,
        turn,
        course,
        campaign,
        units,
        sightings,
    } = stored;
    Some(notes::Memory {
        stamp: notes::Stamp { ruleset, seat: Seat(seat), seats, length, width, height },
        match_token: None,
        landmark: notes::Landmark {
            tile: Tile(landmark),
            terrain: landmark_terrain.into_iter().map(TerrainId).collect(),
        },
        turn,
        course: course.map(|Course { turn, gap, trend, drift }| notes::Course { turn, gap, trend, drift }),
        campaign: campaign.map(|Campaign { target, rally, assaulting }| notes::Campaign {
            target: Tile(target),
            rally: Tile(rally),
            assaulting,
        }),
        units: units.into_iter().map(read_unit).collect(),
        sightings: sightings.into_iter().map(read_sighting).collect(),
        host: None,
    })
}

fn read_unit(UnitNote { id, task, goal, came_from }: UnitNote) -> notes::UnitNote {
    let task = Task::ALL.get(usize::from(task)).copied().unwrap_or(Task::Idle);
    notes::UnitNote { id: UnitId(id), task, goal: goal.map(Tile), came_from: came_from.map(Tile) }
}

fn read_sighting(Sighting { owner, kind, tile, health, attack, defence, turn }: Sighting) -> notes::Sighting {
    notes::Sighting {
        owner: Seat(owner),
        kind: UnitKindId(kind),
        tile: Tile(tile),
        health,
        attack,
        defence,
        turn,
    }
}
