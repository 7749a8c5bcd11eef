//! A world as opaque bytes.
//!
//! Every format starts with the magic, a checksum of all that follows it, and the format's number. So a
//! state from a later release is told apart from one whose number was damaged.

mod digest;
mod faults;
mod format1;
mod format2;

use std::sync::Arc;

use rakip_engine::{Cancel, Fingerprint, Rules, World, limits};
use rakip_planner::Game;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::{Error, Library, Reason};
use digest::Digest;
use faults::{damaged, too_new, unwritable};

const MAGIC: &[u8; 4] = b"RKPS";
/// More than the largest match needs: 16 seats that each remember 65,536 tiles.
const MOST_UNPACKED_BYTES: usize = 12 << 20;

#[derive(Clone, Copy)]
enum Format {
    Positional = 1,
    Tagged = 2,
}

impl Format {
    /// A match keeps the format in which it began, since its records hold hashes in that format.
    fn of(world: &World) -> Self {
        if world.first_revision() == format1::REVISION { Self::Positional } else { Self::Tagged }
    }
}

/// What follows the format's number, in postcard.
#[derive(Serialize, Deserialize)]
struct Body<'a> {
    ruleset: &'a str,
    fingerprint: u64,
    unpacked_bytes: usize,
    /// The world in its format, as an LZ4 block.
    #[serde(serialize_with = "as_bytes")]
    packed: &'a [u8],
}

/// A world as the referee hands it out.
#[derive(Debug, Clone, PartialEq, Eq)]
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
    let (rules, parts, format) = (world.position().rules(), world.to_parts(), Format::of(world));
    cancel.check()?;
    let (plain, hash) = match format {
        Format::Positional => {
            let plain = format1::encode(parts)?;
            let hash = hash(rules, &plain);
            (plain, hash)
        }
        Format::Tagged => {
            let stored = format2::store(parts);
            cancel.check()?;
            (prost::Message::encode_to_vec(&stored), hash(rules, &stored.digest().to_le_bytes()))
        }
    };
    cancel.check()?;
    let body = Body {
        ruleset: &rules.name,
        fingerprint: rules.fingerprint.0,
        unpacked_bytes: plain.len(),
        packed: &lz4_flex::block::compress(&plain),
    };
    let checked = postcard::to_extend(&body, (format as u16).to_le_bytes().to_vec()).map_err(unwritable)?;
    let bytes = [MAGIC.as_slice(), &xxh3_64(&checked).to_le_bytes(), &checked].concat();
    Ok(State { bytes, hash })
}

/// A digest of a world and its rules. It does not depend on how a state is compressed.
pub fn state_hash(world: &World) -> Result<Fingerprint, Error> {
    let (rules, parts) = (world.position().rules(), world.to_parts());
    Ok(match Format::of(world) {
        Format::Positional => hash(rules, &format1::encode(parts)?),
        Format::Tagged => hash(rules, &format2::store(parts).digest().to_le_bytes()),
    })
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
    let find_rules = |name: &str, fingerprint| match library.pinned(name, fingerprint) {
        Ok(game) => Ok(game.rules.clone()),
        Err(error) => Err(error.under("state")),
    };
    read_state_under(find_rules, state, cancel)
}

/// As [`read_state`], under the rules that `find_rules` gives for the state's ruleset and fingerprint.
pub(crate) fn read_state_under(
    find_rules: impl FnOnce(&str, Fingerprint) -> Result<Arc<Rules>, Error>,
    state: &[u8],
    cancel: Cancel<'_>,
) -> Result<World, Error> {
    let (format, body) = open(state)?;
    let rules = find_rules(body.ruleset, Fingerprint(body.fingerprint))?;
    if body.unpacked_bytes > MOST_UNPACKED_BYTES {
        return Err(damaged("it is larger than any match"));
    }
    let plain = lz4_flex::block::decompress(body.packed, body.unpacked_bytes).map_err(damaged)?;
    cancel.check()?;
    let parts = match format {
        Format::Positional => format1::decode(&plain)?,
        Format::Tagged => format2::decode(&plain)?,
    };
    drop(plain);
    cancel.check()?;
    let world = World::from_parts_cancellable(rules, parts, cancel).map_err(damaged)?;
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
    let (_, body) = read_body(checked).ok()?;
    Some((library.pinned(body.ruleset, Fingerprint(body.fingerprint)).ok()?, body.unpacked_bytes))
}

/// The format and the body of a state whose checksum is sound.
fn open(state: &[u8]) -> Result<(Format, Body<'_>), Error> {
    if state.is_empty() {
        return Err(Error::new(Reason::InvalidField, "state", "is missing"));
    }
    let rest =
        state.strip_prefix(MAGIC).ok_or_else(|| damaged("it does not begin as the referee's states do"))?;
    let (checksum, checked) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
    if u64::from_le_bytes(*checksum) != xxh3_64(checked) {
        return Err(damaged("its checksum does not match, so it was changed or cut short"));
    }
    read_body(checked)
}

fn read_body(checked: &[u8]) -> Result<(Format, Body<'_>), Error> {
    let (number, body) = checked.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
    let format = match u16::from_le_bytes(*number) {
        0 => return Err(damaged("it has no format")),
        1 => Format::Positional,
        2 => Format::Tagged,
        later => {
            return Err(too_new(format_args!("it is in format {later}, and this release reads up to 2")));
        }
    };
    Ok((format, postcard::from_bytes(body).map_err(damaged)?))
}

fn hash(rules: &Rules, bytes: &[u8]) -> Fingerprint {
    Fingerprint(xxh3_64_with_seed(bytes, rules.fingerprint.0))
}

/// By default serde would write them one by one.
fn as_bytes<S: serde::Serializer>(bytes: &&[u8], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_bytes(bytes)
}
