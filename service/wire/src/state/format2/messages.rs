//! The messages of format 2. A tag is never used again, and never changes its meaning.
//!
//! Only [`World`] has lists of messages, so that [`Counts`] can measure them before they take any room. Other lists
//! are bytes: one for each content id, two for each item (its kind and its id), and two, little end first, for each
//! tile or level.

use crate::state::digest::stored;

stored! {
    struct World {
        1 width: u32 as (uint32),
        2 height: u32 as (uint32),
        3 turn: u32 as (uint32),
        4 length: u32 as (uint32),
        5 land: Option<Lands> as (message, optional),
        6 units: Vec<Unit> as (message, repeated),
        /// The cities, and then each seat's memories of foreign ones.
        7 cities: Vec<City> as (message, repeated),
        8 seats: Vec<SeatState> as (message, repeated),
        /// Each seat's, in the order of the other seats.
        9 relations: Vec<Relation> as (message, repeated),
        10 wonders: Vec<u8> as (bytes),
        11 match_token: String as (string),
        12 last_bandit_id: u64 as (uint64),
        13 seed: u64 as (uint64),
        14 first_revision: u32 as (uint32),
        15 to_move: u32 as (uint32),
        16 step: u64 as (uint64),
        17 outcome: Option<Outcome> as (message, optional),
    }

    /// Tiles, as a column of bytes for each property. A column of zeros is left out.
    struct Lands {
        1 tiles: u32 as (uint32),
        2 terrain: Vec<u8> as (bytes),
        /// 0 for none, or the id plus 1.
        3 node: Vec<u8> as (bytes),
        /// 0 for none, 1 for a ruin and 2 for a camp.
        4 site: Vec<u8> as (bytes),
        5 owner: Vec<u8> as (bytes),
        /// 0 for none, or the id plus 1.
        6 improvement: Vec<u8> as (bytes),
        7 road: Vec<u8> as (bytes),
        8 polluted: Vec<u8> as (bytes),
    }

    struct Unit {
        1 id: u64 as (uint64),
        2 owner: u32 as (uint32),
        3 kind: u32 as (uint32),
        4 tile: u32 as (uint32),
        5 health: i32 as (int32),
        6 attack: i32 as (int32),
        7 defence: i32 as (int32),
        8 moves_left: u32 as (uint32),
        9 moved: bool as (bool),
        10 acted: bool as (bool),
        11 fortified: bool as (bool),
        12 camp: Option<u32> as (uint32, optional),
        13 job: Option<Job> as (message, optional),
        14 aboard: bool as (bool),
    }

    struct Job {
        /// 1 to clean, 2 for a road and 3 for an improvement.
        1 work: u32 as (uint32),
        2 improvement: u32 as (uint32),
        3 turns_left: u32 as (uint32),
    }

    struct City {
        1 tile: u32 as (uint32),
        2 owner: u32 as (uint32),
        3 capital: bool as (bool),
        4 population: i32 as (int32),
        5 health: i32 as (int32),
        6 max_health: i32 as (int32),
        7 defence: i32 as (int32),
        8 production: i32 as (int32),
        9 garrison: i32 as (int32),
        10 last_seen: Option<u32> as (uint32, optional),
        11 taken_from: Option<u32> as (uint32, optional),
        12 buildings: Vec<u8> as (bytes),
        /// An item's kind is 1 for a unit, 2 for a building and 3 for research.
        13 queue: Vec<u8> as (bytes),
        14 progress: i32 as (int32),
        15 food: i32 as (int32),
        16 assigned: Vec<u8> as (bytes),
        17 ordered: bool as (bool),
        18 rushed: bool as (bool),
        /// The seat whose memory this is, or 0 for the city itself.
        19 remembered_by: u32 as (uint32),
        20 fortifications: Vec<u8> as (bytes),
    }

    struct SeatState {
        1 out: bool as (bool),
        2 score: i32 as (int32),
        3 start_bonus: Option<Yields> as (message, optional),
        4 stock: Option<Yields> as (message, optional),
        5 granary: i32 as (int32),
        6 focus: Option<u32> as (uint32, optional),
        7 idle_default_off: bool as (bool),
        8 idle_progress: i32 as (int32),
        9 research: Vec<u8> as (bytes),
        10 founded: u32 as (uint32),
        11 last_id: u64 as (uint64),
        /// For each tile, 0 if it is unseen, 1 if it is remembered and 2 if it is visible.
        12 sight: Vec<u8> as (bytes),
        13 remembered: Option<Lands> as (message, optional),
        14 team: u32 as (uint32),
        15 researching: Option<u32> as (uint32, optional),
    }

    struct Yields {
        1 food: i32 as (int32),
        2 production: i32 as (int32),
        3 gold: i32 as (int32),
        /// The ruleset's own yields, in its order.
        4 fourth: i32 as (int32),
        5 fifth: i32 as (int32),
        6 sixth: i32 as (int32),
        7 seventh: i32 as (int32),
        8 eighth: i32 as (int32),
    }

    struct Relation {
        1 met: bool as (bool),
        2 truce_turns: u32 as (uint32),
        3 offer_made: Option<i32> as (int32, optional),
        4 offer_received: Option<i32> as (int32, optional),
        5 declined_on: Option<u32> as (uint32, optional),
        /// The seat whose relation this is.
        6 seat: u32 as (uint32),
        7 at_peace: bool as (bool),
    }

    struct Outcome {
        1 winner: Option<u32> as (uint32, optional),
        /// 1 by score, 2 for the last one standing and 3 if unresolved.
        2 ending: u32 as (uint32),
    }
}

/// The lists of a [`World`], with entries that take no room.
#[derive(prost::Message)]
pub(super) struct Counts {
    #[prost(message, repeated, tag = 6)]
    pub units: Vec<()>,
    #[prost(message, repeated, tag = 7)]
    pub cities: Vec<()>,
    #[prost(message, repeated, tag = 8)]
    pub seats: Vec<()>,
    #[prost(message, repeated, tag = 9)]
    pub relations: Vec<()>,
}
