//! A world as opaque bytes.
//!
//! Every format starts with the magic, a checksum of all that follows it, and the format's number. So a
//! state from a later release is told apart from one whose number was damaged.

use std::fmt::Display;

use rakip_engine::{Cancel, Fingerprint, World, WorldParts, limits};
use rakip_planner::Game;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::{Error, Library, Reason};

const MAGIC: &[u8; 4] = b"RKPS";
/// The bytes of [`Body`] and [`WorldParts`] in this format are frozen, since records hold hashes of them.
/// docs/compatibility.md says how to store more.
const FORMAT: u16 = 1;
/// More than the largest match needs: 16 seats that each remember 65,536 tiles.
const MOST_UNPACKED_BYTES: usize = 10 << 20;

#[derive(Serialize, Deserialize)]
struct Body<'a> {
    ruleset: &'a str,
    fingerprint: u64,
    unpacked_bytes: usize,
    /// [`WorldParts`] in postcard, as an LZ4 block.
    packed: &'a [u8],
}

/// A world as the referee hands it out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct State {
    /// The opaque bytes.
    pub bytes: Vec<u8>,
    /// What [`state_hash`] gives.
    pub hash: Fingerprint,
}

/// The `state` of a world.
pub fn write_state(world: &World) -> Result<State, Error> {
    write_state_cancellable(world, Cancel::NEVER)
}

pub(crate) fn write_state_cancellable(world: &World, cancel: Cancel<'_>) -> Result<State, Error> {
    cancel.check()?;
    let (rules, parts) = (world.position().rules(), world.to_parts());
    cancel.check()?;
    let plain = postcard::to_allocvec(&parts).map_err(unwritable)?;
    cancel.check()?;
    let body = Body {
        ruleset: &rules.name,
        fingerprint: rules.fingerprint.0,
        unpacked_bytes: plain.len(),
        packed: &lz4_flex::block::compress(&plain),
    };
    let checked = postcard::to_extend(&body, FORMAT.to_le_bytes().to_vec()).map_err(unwritable)?;
    let bytes = [MAGIC.as_slice(), &xxh3_64(&checked).to_le_bytes(), &checked].concat();
    Ok(State { bytes, hash: hash(world, &plain) })
}

/// A digest of a world and its rules. It does not depend on how a state is compressed.
pub fn state_hash(world: &World) -> Result<Fingerprint, Error> {
    Ok(hash(world, &unpacked(world)?))
}

/// Checks the `state` field of a message, and makes a world of it under the ruleset that it is pinned to.
pub fn read_state(library: &Library, state: &[u8]) -> Result<World, Error> {
    read_state_cancellable(library, state, Cancel::NEVER)
}

pub(crate) fn read_state_cancellable(
    library: &Library,
    state: &[u8],
    cancel: Cancel<'_>,
) -> Result<World, Error> {
    let body: Body<'_> = postcard::from_bytes(open(state)?).map_err(damaged)?;
    let game =
        library.pinned(body.ruleset, Fingerprint(body.fingerprint)).map_err(|error| error.under("state"))?;
    if body.unpacked_bytes > MOST_UNPACKED_BYTES {
        return Err(damaged("it is larger than any match"));
    }
    let plain = lz4_flex::block::decompress(body.packed, body.unpacked_bytes).map_err(damaged)?;
    cancel.check()?;
    let (parts, rest): (WorldParts, _) = postcard::take_from_bytes(&plain).map_err(|error| match error {
        // Postcard drops the words of a type's own refusal.
        postcard::Error::SerdeDeCustom => {
            damaged("it has a list that is too long, or a value of no known kind")
        }
        other => damaged(other),
    })?;
    if !rest.is_empty() {
        return Err(damaged("it holds more than its format does"));
    }
    cancel.check()?;
    let world = World::from_parts_cancellable(game.rules.clone(), parts, cancel).map_err(damaged)?;
    // Play keeps each seat within its share. Every viewer may be told of every move, so this bounds an answer.
    let position = world.position();
    let share = limits::UNITS / position.seats().count();
    match position.seats().find(|&seat| position.units_of(seat).len() > share) {
        Some(seat) => Err(damaged(format_args!("seat {seat} has more units than a match allows it"))),
        None => Ok(world),
    }
}

/// The ruleset that a `state` names and the size that it claims for its world, in bytes. Only its head is read,
/// so [`read_state`] may still find it damaged.
pub fn peek_state<'a>(library: &'a Library, state: &[u8]) -> Option<(&'a Game, usize)> {
    let checked = state.strip_prefix(MAGIC)?.get(size_of::<u64>()..)?;
    let body: Body<'_> = postcard::from_bytes(checked.strip_prefix(&FORMAT.to_le_bytes())?).ok()?;
    Some((library.pinned(body.ruleset, Fingerprint(body.fingerprint)).ok()?, body.unpacked_bytes))
}

/// The body of a sound state in this format.
fn open(state: &[u8]) -> Result<&[u8], Error> {
    if state.is_empty() {
        return Err(Error::new(Reason::InvalidField, "state", "is missing"));
    }
    let short = || damaged("it is cut short");
    let rest =
        state.strip_prefix(MAGIC).ok_or_else(|| damaged("it does not begin as the referee's states do"))?;
    let (checksum, checked) = rest.split_first_chunk().ok_or_else(short)?;
    if u64::from_le_bytes(*checksum) != xxh3_64(checked) {
        return Err(damaged("its checksum does not match, so it was changed or cut short"));
    }
    let (format, body) = checked.split_first_chunk().ok_or_else(short)?;
    match u16::from_le_bytes(*format) {
        FORMAT => Ok(body),
        0 => Err(damaged("it has no format")),
        later => {
            let cause =
                format_args!("is too new: it is in format {later}, and this release reads format {FORMAT}");
            Err(Error::new(Reason::StateTooNew, "state", cause))
        }
    }
}

fn unpacked(world: &World) -> Result<Vec<u8>, Error> {
    postcard::to_allocvec(&world.to_parts()).map_err(unwritable)
}

fn hash(world: &World, unpacked: &[u8]) -> Fingerprint {
    Fingerprint(xxh3_64_with_seed(unpacked, world.position().rules().fingerprint.0))
}

fn damaged(cause: impl Display) -> Error {
    Error::new(Reason::StateDamaged, "state", format_args!("is damaged: {cause}"))
}

fn unwritable(error: postcard::Error) -> Error {
    Error::new(Reason::Internal, "", format_args!("the state cannot be written: {error}"))
}
