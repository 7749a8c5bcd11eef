//! The types of format 1. Postcard stores fields and variants by position, and records hold hashes of the bytes, so
//! nothing here may be added, removed, reordered or retyped.

use rakip_engine::limits::{CITIES, CONTENT, QUEUE, SEATS, TERRITORY, TILES, UNITS};
use serde::{Deserialize, Serialize};

use super::bounded;

/// The engine revision under which every match in this format began.
pub(in crate::state) const REVISION: u32 = 1;

/// Converts every entry of a list.
pub(super) fn all<From: Into<To>, To>(list: Vec<From>) -> Vec<To> {
    list.into_iter().map(Into::into).collect()
}

#[derive(Serialize, Deserialize)]
pub(super) struct WorldParts {
    pub width: u32,
    pub height: u32,
    pub layout: Layout,
    #[serde(deserialize_with = "bounded::list::<{ SEATS }, _, _>")]
    pub knowledge: Vec<KnowledgeParts>,
    #[serde(deserialize_with = "bounded::list::<{ SEATS + 1 }, _, _>")]
    pub last_ids: Vec<u64>,
    pub seed: u64,
    pub to_move: u8,
    pub step: u64,
    pub outcome: Option<Outcome>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Layout {
    pub turn: u16,
    pub length: u8,
    #[serde(deserialize_with = "bounded::list::<{ TILES }, _, _>")]
    pub land: Vec<Land>,
    #[serde(deserialize_with = "bounded::list::<{ UNITS }, _, _>")]
    pub units: Vec<Unit>,
    #[serde(deserialize_with = "bounded::list::<{ CITIES }, _, _>")]
    pub cities: Vec<City>,
    #[serde(deserialize_with = "bounded::list::<{ SEATS }, _, _>")]
    pub seats: Vec<SeatState>,
    #[serde(deserialize_with = "bounded::list::<{ CONTENT }, _, _>")]
    pub wonders: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct KnowledgeParts {
    #[serde(deserialize_with = "bounded::list::<{ TILES }, _, _>")]
    pub sight: Vec<Sight>,
    #[serde(deserialize_with = "bounded::list::<{ TILES }, _, _>")]
    pub land: Vec<Land>,
    #[serde(deserialize_with = "bounded::list::<{ CITIES }, _, _>")]
    pub cities: Vec<City>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Land {
    pub terrain: u8,
    pub node: Option<u8>,
    pub site: Option<Site>,
    pub owner: u8,
    pub improvement: Option<u8>,
    pub road: bool,
    pub polluted: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Unit {
    pub id: u64,
    pub owner: u8,
    pub kind: u8,
    pub tile: u16,
    pub health: i32,
    pub attack: i32,
    pub defence: i32,
    pub moves_left: u8,
    pub moved: bool,
    pub acted: bool,
    pub fortified: bool,
    pub camp: Option<u16>,
    pub job: Option<Job>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    pub work: Work,
    pub turns_left: u8,
}

#[derive(Serialize, Deserialize)]
pub(super) struct City {
    pub tile: u16,
    pub owner: u8,
    pub capital: bool,
    pub population: i32,
    pub health: i32,
    pub max_health: i32,
    pub defence: i32,
    pub production: i32,
    pub garrison: i32,
    pub last_seen: Option<u16>,
    pub taken_from: Option<u8>,
    #[serde(deserialize_with = "bounded::list::<{ CONTENT }, _, _>")]
    pub buildings: Vec<u8>,
    #[serde(deserialize_with = "bounded::list::<{ QUEUE }, _, _>")]
    pub queue: Vec<Item>,
    pub progress: i32,
    pub food: i32,
    #[serde(deserialize_with = "bounded::list::<{ TERRITORY }, _, _>")]
    pub assigned: Vec<u16>,
    pub ordered: bool,
    pub rushed: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SeatState {
    pub out: bool,
    pub score: i32,
    pub start_bonus: Yields,
    pub holdings: Holdings,
    #[serde(deserialize_with = "bounded::list::<{ SEATS }, _, _>")]
    pub relations: Vec<Relation>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Holdings {
    pub stock: Yields,
    pub granary: i32,
    pub focus: Option<u16>,
    pub idle_default_off: bool,
    pub idle_progress: i32,
    #[serde(deserialize_with = "bounded::list::<{ CONTENT }, _, _>")]
    pub research: Vec<u16>,
    pub founded: u16,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Relation {
    pub met: bool,
    pub truce_turns: u16,
    pub offer_made: Option<i32>,
    pub offer_received: Option<i32>,
    pub declined_on: Option<u16>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Outcome {
    pub winner: Option<u8>,
    pub ending: Ending,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Yields {
    pub food: i32,
    pub production: i32,
    pub gold: i32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Sight {
    Unseen,
    Remembered,
    Visible,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Site {
    Ruin,
    Camp,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Ending {
    Score,
    LastStanding,
    Unresolved,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Work {
    Clean,
    Road,
    Improve(u8),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Item {
    Unit(u8),
    Building(u8),
    Research(u8),
}
