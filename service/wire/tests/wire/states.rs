use rakip_engine::{Seat, World};
use rakip_wire::{Code, Reason, read_state, state_hash, write_state};
use xxhash_rust::xxh3::xxh3_64;

use crate::matches::worlds;
use crate::support::{LIBRARY, assert_fault, assert_invalid, game, strip_match};

/// A state with a sound checksum around any `format` and `body`.
fn sealed(format: u16, body: &[u8]) -> Vec<u8> {
    let checked = [&format.to_le_bytes(), body].concat();
    [b"RKPS".as_slice(), &xxh3_64(&checked).to_le_bytes(), &checked].concat()
}

/// A state of format 1 that claims to unpack to `size` bytes.
pub fn forged(parts: &[u8], size: usize) -> Vec<u8> {
    let body = ("standard", game().rules.fingerprint.0, size, lz4_flex::block::compress(parts));
    sealed(1, &postcard::to_allocvec(&body).unwrap())
}

pub fn plain(world: &World) -> Vec<u8> {
    postcard::to_allocvec(&world.to_parts()).unwrap()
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
    assert_fault(read_state(&LIBRARY, &sealed(2, b"anything")), Reason::StateTooNew, "state", "format 2");
    assert_eq!(Reason::StateTooNew.code(), Code::FailedPrecondition);
}

#[test]
fn a_sound_checksum_does_not_excuse_the_content() {
    let world = worlds().next().unwrap();
    let sound = plain(world);
    assert!(read_state(&LIBRARY, &forged(&sound, sound.len())).is_ok());
    assert_fault(read_state(&LIBRARY, &forged(&sound, 1 << 40)), Reason::StateDamaged, "state", "larger");
    let mut parts = world.to_parts();
    parts.to_move = Seat(9);
    let bytes = postcard::to_allocvec(&parts).unwrap();
    assert_fault(
        read_state(&LIBRARY, &forged(&bytes, bytes.len())),
        Reason::StateDamaged,
        "state",
        "to_move",
    );
}
