use rakip_arena::{Board, MatchSpec};
use rakip_engine::{Seat, Sight, World, WorldParts, limits};
use rakip_planner::SeatChoice;
use rakip_wire::{Code, Reason, read_state, state_hash, write_state};
use xxhash_rust::xxh3::xxh3_64;

use crate::matches::worlds;
use crate::support::{LIBRARY, assert_fault, assert_invalid, game, strip_match};

/// A state with a sound checksum around any `format` and `body`.
fn sealed(format: u16, body: &[u8]) -> Vec<u8> {
    let checked = [&format.to_le_bytes(), body].concat();
    [b"RKPS".as_slice(), &xxh3_64(&checked).to_le_bytes(), &checked].concat()
}

/// A state of `format` that claims to unpack to `size` bytes.
fn forged(format: u16, plain: &[u8], size: usize) -> Vec<u8> {
    let body = ("standard", game().rules.fingerprint.0, size, lz4_flex::block::compress(plain));
    sealed(format, &postcard::to_allocvec(&body).unwrap())
}

/// `world` in `format`, before it is compressed.
fn plain(world: &World, format: u16) -> Vec<u8> {
    let parts = WorldParts { first_revision: format.into(), ..world.to_parts() };
    let state = write_state(&World::from_parts(game().rules.clone(), parts).unwrap()).unwrap().bytes;
    let (_, _, size, packed): (&str, u64, usize, &[u8]) = postcard::from_bytes(&state[14..]).unwrap();
    lz4_flex::block::decompress(packed, size).unwrap()
}

/// The first world of a match in `format`, with `more` bytes after it.
fn read_with(format: u16, more: &[u8]) -> Result<World, rakip_wire::Error> {
    let bytes = [&plain(worlds().next().unwrap(), format), more].concat();
    read_state(&LIBRARY, &forged(format, &bytes, bytes.len()))
}

#[test]
fn states_of_real_matches_read_back() {
    let mut hashes = Vec::new();
    for world in worlds().step_by(5) {
        let state = write_state(world).unwrap();
        assert_eq!(read_state(&LIBRARY, &state.bytes).unwrap().to_parts(), world.to_parts());
        assert_eq!(state.hash, state_hash(world).unwrap());
        assert!(!hashes.contains(&state.hash));
        hashes.push(state.hash);
    }
}

#[test]
fn any_changed_or_lost_byte_is_damage() {
    let state = strip_match().state;
    for index in 0..state.len() {
        let mut changed = state.clone();
        changed[index] ^= 2;
        assert_fault(read_state(&LIBRARY, &changed), Reason::StateDamaged, "state", "is damaged");
        assert_fault(
            read_state(&LIBRARY, &state[..index.max(1)]),
            Reason::StateDamaged,
            "state",
            "is damaged",
        );
    }
    assert_invalid(read_state(&LIBRARY, &[]), "state", "is missing");
    assert_eq!(Reason::StateDamaged.code(), Code::InvalidArgument);
}

#[test]
fn a_later_format_is_too_new_and_not_damaged() {
    assert_fault(read_state(&LIBRARY, &sealed(3, b"anything")), Reason::StateTooNew, "state", "format 3");
    assert_eq!(Reason::StateTooNew.code(), Code::FailedPrecondition);
}

#[test]
fn a_sound_checksum_does_not_excuse_the_content() {
    for format in [1, 2] {
        assert!(read_with(format, &[]).is_ok());
        let vast = forged(format, &plain(worlds().next().unwrap(), format), 1 << 40);
        assert_fault(read_state(&LIBRARY, &vast), Reason::StateDamaged, "state", "larger");
    }
    assert_fault(read_with(1, &[0]), Reason::StateDamaged, "state", "holds more");
    let mut bytes = plain(worlds().next().unwrap(), 2);
    let to_move = bytes.windows(2).rposition(|field| field == [15 << 3, 1]).unwrap();
    bytes[to_move + 1] = 9;
    assert_fault(
        read_state(&LIBRARY, &forged(2, &bytes, bytes.len())),
        Reason::StateDamaged,
        "state",
        "to_move",
    );
    let empty_units = [6 << 3 | 2, 0].repeat(limits::UNITS + 1);
    assert_fault(read_with(2, &empty_units), Reason::StateDamaged, "state", "too long");
}

#[test]
fn a_field_of_a_later_release_is_not_dropped() {
    let field_100_is_1 = [0xa0, 0x06, 1];
    assert_fault(read_with(2, &field_100_is_1), Reason::StateTooNew, "state", "fields");
}

#[test]
fn a_seat_has_no_more_than_its_share_of_the_units() {
    let mut spec = MatchSpec::new(1, vec![SeatChoice::External; limits::SEATS]);
    spec.board = Board::Sized(64, 64);
    let (world, _) = spec.start(game()).unwrap();
    let (position, model) = (world.position(), world.position().units_of(Seat(1))[0]);
    let with_units = |count: usize| {
        let mut parts = world.to_parts();
        let free = position.grid().tiles().filter(|&tile| position.can_enter(model.mover(), tile));
        parts.layout.units.retain(|unit| unit.owner != Seat(1));
        parts.layout.units.extend(free.zip(1..).take(count).map(|(tile, id)| {
            let mut unit = model;
            (unit.tile, unit.id.0) = (tile, id);
            unit
        }));
        parts.last_ids[1] = count as u64;
        parts.knowledge[0].sight.fill(Sight::Visible);
        let crowded = World::from_parts(game().rules.clone(), parts).unwrap();
        read_state(&LIBRARY, &write_state(&crowded).unwrap().bytes).map(drop)
    };
    with_units(256).unwrap();
    assert_fault(with_units(257), Reason::StateDamaged, "state", "seat 1 has more units");
}
