use std::io::Write;

use fastrand::Rng;
use flate2::{Compression, write::ZlibEncoder};

use super::frames::{MOST_BLOCK_BYTES, ProtocolError};
use super::state::{Land, Unit};
use super::{News, Packet, Reader, Request, Set, Step};

/// The reply to a join, after which a packet's type has two bytes.
const WELCOME: [u8; 9] = [0, 9, 5, 1, 0, 0, 0, 0, 7];
const TYPES: [u16; 46] = [
    1, 5, 6, 8, 15, 16, 17, 25, 30, 31, 32, 50, 51, 59, 60, 62, 63, 64, 66, 88, 96, 98, 100, 102, 115, 126,
    140, 141, 144, 145, 146, 150, 151, 152, 155, 165, 167, 175, 177, 220, 223, 228, 232, 235, 246, 999,
];

fn packet(kind: u16, body: &[u8]) -> Vec<u8> {
    [&(body.len() as u16 + 4).to_be_bytes()[..], &kind.to_be_bytes(), body].concat()
}

fn block(packets: &[u8], is_long: bool) -> Vec<u8> {
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(packets).unwrap();
    let zlib = zlib.finish().unwrap();
    if is_long {
        [&[255, 255][..], &(zlib.len() as u32 + 6).to_be_bytes(), &zlib].concat()
    } else {
        [&(zlib.len() as u16 + 2 + 16_385).to_be_bytes()[..], &zlib].concat()
    }
}

/// What comes after the welcome, if the bytes arrive in pieces of this size.
fn read(bytes: &[u8], piece: usize) -> Result<Vec<Packet>, ProtocolError> {
    let (mut reader, mut packets) = (Reader::default(), Vec::new());
    for piece in [&WELCOME, bytes].concat().chunks(piece) {
        reader.push(piece);
        while let Some(packet) = reader.next()? {
            packets.push(packet);
        }
    }
    assert_eq!(packets.remove(0), Packet::Joined { connection: 7 });
    Ok(packets)
}

/// Changes some fields of `land`, and gives the delta that says so.
fn change(rng: &mut Rng, tile: u32, land: &mut Land) -> Vec<u8> {
    let (mut changed, mut values) = (0_u16, Vec::new());
    for (field, width) in [2, 1, 1, 1, 2, 1, 1, 16].into_iter().enumerate() {
        if rng.bool() {
            continue;
        }
        let value: Vec<u8> = (0..width).map(|_| rng.u8(..)).collect();
        match field {
            1 => land.sight = value[0],
            2 => land.owner = value[0],
            4 => land.worked_by = u16::from_be_bytes([value[0], value[1]]),
            5 => land.terrain = value[0],
            7 => land.extras = Set::from_bytes(&value),
            _ => {}
        }
        changed |= 1 << field;
        values.extend(value);
    }
    packet(15, &[&changed.to_le_bytes()[..], &tile.to_be_bytes(), &values].concat())
}

#[test]
fn deltas_add_up_however_they_are_packed_and_cut() {
    for seed in 0..200 {
        let (mut rng, mut lands) = (Rng::with_seed(seed), [Land::default(); 4]);
        let (mut bytes, mut expected) = (Vec::new(), Vec::new());
        for _ in 0..rng.usize(1..8) {
            let mut run = Vec::new();
            for _ in 0..rng.usize(0..10) {
                let tile = rng.usize(..lands.len());
                run.extend(change(&mut rng, tile as u32, &mut lands[tile]));
                expected.push(Packet::News(News::Land(tile, lands[tile])));
                if rng.bool() {
                    run.extend(packet(rng.u16(300..), &vec![rng.u8(..); rng.usize(..50)]));
                }
            }
            bytes.extend(if rng.bool() { run } else { block(&run, rng.bool()) });
        }
        assert_eq!(read(&bytes, rng.usize(1..200)), Ok(expected), "seed {seed}");
    }
}

#[test]
fn a_unit_that_comes_back_starts_from_nothing() {
    let seen = |changed: u8, values: &[u8]| packet(64, &[&[changed, 0, 0, 9][..], values].concat());
    let bytes =
        [seen(0b1001, &[3, 5]), seen(0b0001, &[4]), packet(62, &[1, 0, 9]), seen(0b0001, &[4])].concat();
    let unit = |owner, kind| Packet::News(News::Unit(Unit { id: 9, owner, kind, ..Unit::default() }));
    assert_eq!(
        read(&bytes, 3),
        Ok(vec![unit(3, 5), unit(4, 5), Packet::News(News::UnitGone(9)), unit(4, 0)])
    );
}

#[test]
fn it_inflates_no_more_than_its_limit() {
    let filler = packet(999, &[0; 4_092]);
    let of_size = |bytes: usize| block(&filler.repeat(bytes / filler.len()), true);
    assert_eq!(read(&of_size(MOST_BLOCK_BYTES), 1 << 16), Ok(Vec::new()));
    assert_eq!(read(&of_size(MOST_BLOCK_BYTES + 4_096), 1 << 16), Err(ProtocolError::TooLarge));
    // A length is refused before its bytes have come.
    assert_eq!(read(&[255; 6], 1), Err(ProtocolError::TooLarge));
}

#[test]
fn each_fault_is_named() {
    assert_eq!(read(&[0, 1], 1), Err(ProtocolError::Length(1)));
    assert_eq!(read(&packet(15, &[255, 3, 0]), 1), Err(ProtocolError::CutShort(15)));
    for inside in [&[0, 9, 0][..], &block(&packet(88, &[]), false)] {
        assert_eq!(read(&block(inside, false), 9), Err(ProtocolError::DamagedBlock));
    }
    assert_eq!(read(&[64, 6, 1, 2, 3], 9), Err(ProtocolError::DamagedBlock));
}

#[test]
fn no_bytes_make_it_panic() {
    let mut whole_streams = 0;
    for seed in 0..1_000 {
        let (mut rng, mut bytes) = (Rng::with_seed(seed), WELCOME.to_vec());
        for _ in 0..20 {
            let zeros = rng.u8(..);
            let mut body: Vec<u8> =
                (0..rng.usize(..60)).map(|_| if rng.u8(..) < zeros { 0 } else { rng.u8(..) }).collect();
            // Most have room for any fields that they claim.
            body.extend(if rng.u8(..) < 250 { [255, 0].repeat(1_500) } else { Vec::new() });
            bytes.extend(packet(*rng.choice(&TYPES).unwrap(), &body));
        }
        whole_streams += usize::from(crate::read_stream(&bytes).is_ok());
    }
    assert!((100..1_000).contains(&whole_streams), "{whole_streams}");
}

#[test]
fn a_request_holds_all_of_its_fields() {
    let written = |request: Request| {
        let mut bytes = Vec::new();
        request.write(&mut bytes);
        bytes
    };
    assert_eq!(written(Request::EndTurn { turn: 258 }), [0, 7, 0, 52, 1, 1, 2]);
    assert_eq!(written(Request::Chat("a\0b".into())), [0, 8, 0, 26, 1, b'a', b'b', 0]);
    let steps = Request::Steps { unit: 9, from: 1, to: 2, steps: vec![Step::Move { direction: 4 }] };
    assert_eq!(
        written(steps),
        packet(73, &[231, 7, 0, 9, 0, 0, 0, 1, 0, 1, 0, 4, 0, 255, 255, 44, 0, 0, 0, 2])
    );
}
