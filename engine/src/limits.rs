//! The largest sizes and numbers that the engine takes. Within them no arithmetic overflows.
//!
//! A later release may raise them, and will not lower them.

/// Tiles on a board.
pub const TILES: usize = 65_536;
/// Seats in a match.
pub const SEATS: usize = 16;
/// Units in a view or a match, bandits included.
pub const UNITS: usize = 4_096;
/// Cities in a view or a match, villages included.
pub const CITIES: usize = 1_024;
/// The share of [`UNITS`] that is kept for bandits. The seats split the rest evenly.
pub const BANDITS: usize = 512;
/// The share of [`CITIES`] that is kept for villages. The seats split the rest evenly.
pub const VILLAGES: usize = 256;
/// Entries of one kind in a ruleset: terrains, nodes, units, buildings, research nodes or lengths.
pub const CONTENT: usize = 250;
/// Yields in a ruleset, food, production and gold included.
pub const YIELDS: usize = 8;
/// Units that share a tile, and units that one ship carries.
pub const STACK: usize = 64;
/// The parts into which a ruleset's costs may divide a move.
pub const MOVE_PARTS: u8 = 12;
/// The rounds that one side must win in a fight with dice. A larger health is lost in larger steps.
pub const ROUNDS: i32 = 32;
/// Any number in a ruleset, and a city's population or a research level.
pub const RULE_NUMBER: i32 = 10_000;
/// A health, strength or income.
pub const STRENGTH: i32 = 1_000_000;
/// A store of food, production or gold, and a score.
pub const STOCK: i32 = 1_000_000_000;
/// A sight radius, an attack range, a leash or a unit's moves.
pub const RADIUS: i32 = 12;
/// A city's territory or spacing radius.
pub const CITY_RADIUS: i32 = 5;
/// Tiles within [`CITY_RADIUS`] of a city, and so tiles assigned to its citizens.
pub const TERRITORY: usize = (2 * CITY_RADIUS as usize + 1).pow(2);
/// Nodes of one kind that a generated map has for each seat.
pub const NODES_PER_SEAT: usize = 32;
/// Items in a city's queue.
pub const QUEUE: usize = 32;
/// Bytes in a name.
pub const NAME_BYTES: usize = 64;

#[inline]
pub(crate) fn strength(value: i64) -> i32 {
    value.clamp(0, i64::from(STRENGTH)) as i32
}

#[inline]
pub(crate) fn stock(value: i64) -> i32 {
    value.clamp(0, i64::from(STOCK)) as i32
}

#[inline]
pub(crate) fn signed(value: i64, most: i32) -> i32 {
    value.clamp((-most).into(), most.into()) as i32
}

/// `value` raised by `percent`, as a strength.
#[inline]
pub(crate) fn raised(value: i32, percent: i32) -> i32 {
    strength(i64::from(value) * (100 + i64::from(percent)) / 100)
}
