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

/// A state of format 1 that claims to unpack to `size` bytes.
fn forged(parts: &[u8], size: usize) -> Vec<u8> {
    let body = ("standard", game().rules.fingerprint.0, size, lz4_flex::block::compress(parts));
    sealed(1, &postcard::to_allocvec(&body).unwrap())
}

fn plain(world: &World) -> Vec<u8> {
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
    let longer = [sound.as_slice(), &[0]].concat();
    assert_fault(
        read_state(&LIBRARY, &forged(&longer, longer.len())),
        Reason::StateDamaged,
        "state",
        "holds more",
    );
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

#[test]
fn a_list_past_its_limit_is_refused_while_it_is_read() {
    fn pad<T: Clone>(list: &mut Vec<T>, entry: T, most: usize) {
        list.resize(most + 1, entry);
    }
    let sound = worlds().last().unwrap().to_parts();
    let (land, unit) = (sound.layout.land[0], sound.layout.units[0]);
    let item = game().rules.items().next().unwrap();
    let changes: [&dyn Fn(&mut WorldParts); _] = [
        &|parts| pad(&mut parts.knowledge, Default::default(), limits::SEATS),
        &|parts| pad(&mut parts.knowledge[0].sight, Sight::Unseen, limits::TILES),
        &|parts| pad(&mut parts.knowledge[0].land, land, limits::TILES),
        &|parts| pad(&mut parts.knowledge[0].cities, Default::default(), limits::CITIES),
        &|parts| pad(&mut parts.last_ids, 0, limits::SEATS + 1),
        &|parts| pad(&mut parts.layout.land, land, limits::TILES),
        &|parts| pad(&mut parts.layout.units, unit, limits::UNITS),
        &|parts| pad(&mut parts.layout.cities, Default::default(), limits::CITIES),
        &|parts| pad(&mut parts.layout.cities[0].queue, item, limits::QUEUE),
        &|parts| pad(&mut parts.layout.cities[0].assigned, Default::default(), limits::TERRITORY),
        &|parts| pad(&mut parts.layout.seats, Default::default(), limits::SEATS),
        &|parts| pad(&mut parts.layout.seats[0].relations, Default::default(), limits::SEATS),
        &|parts| pad(&mut parts.layout.seats[0].holdings.research, 0, limits::CONTENT),
    ];
    for change in changes {
        let mut parts = sound.clone();
        change(&mut parts);
        let bytes = postcard::to_allocvec(&parts).unwrap();
        assert_fault(
            read_state(&LIBRARY, &forged(&bytes, bytes.len())),
            Reason::StateDamaged,
            "state",
            "too long",
        );
    }
}

#[test]
fn a_seat_has_no_more_than_its_share_of_the_units() {
    let mut spec = MatchSpec::new(1, vec![SeatChoice::External; limits::SEATS]);
    spec.board = Board::Sized(64, 64);
    let (world, _) = spec.start(game()).unwrap();
    let (position, model) = (world.position(), world.position().units_of(Seat(1))[0]);
    let with_units = |count: usize| {
        let mut parts = world.to_parts();
        let free = position.grid().tiles().filter(|&tile| position.step_cost(Seat(1), tile).is_some());
        parts.layout.units.retain(|unit| unit.owner != Seat(1));
        parts.layout.units.extend(free.zip(1..).take(count).map(|(tile, id)| {
            let mut unit = model;
            (unit.tile, unit.id.0) = (tile, id);
            unit
        }));
        parts.last_ids[1] = count as u64;
        parts.knowledge[0].sight.fill(Sight::Visible);
        let bytes = postcard::to_allocvec(&parts).unwrap();
        read_state(&LIBRARY, &forged(&bytes, bytes.len())).map(drop)
    };
    with_units(256).unwrap();
    assert_fault(with_units(257), Reason::StateDamaged, "state", "seat 1 has more units");
}
