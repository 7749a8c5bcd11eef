//! Ways to damage a message.

use prost::encoding::{
    DecodeContext, WireType, decode_key, decode_varint, encode_key, encode_varint, skip_field,
};
use prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};
use rakip_engine::Dice;

const NUMBERS: &[i64] = &[
    0,
    1,
    2,
    3,
    4,
    5,
    8,
    9,
    11,
    12,
    16,
    17,
    100,
    101,
    255,
    256,
    10_000,
    10_001,
    65_535,
    65_536,
    1_000_000,
    1_000_000_000,
    i32::MAX as i64,
    i32::MIN as i64,
    u32::MAX as i64,
    i64::MAX,
    i64::MIN,
    -1,
];
const WORDS: &[&str] = &[
    "",
    "0",
    "?",
    "ğ",
    "\0\n",
    "scout",
    "pioneer",
    "siege",
    "bandit",
    "walls",
    "gaza",
    "easy",
    "HARD",
    "defensive",
    "mixed",
    "short",
    "standard",
    "skip_chance",
    "empires",
    "raft",
    "galley",
    "city_walls",
    "sailing",
    "science",
    "continents",
    "ffffffffffffffff",
];

/// Changes, adds or cuts bytes, with no regard for what they mean.
pub fn bytes(dice: &mut Dice, sound: &[u8]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..=dice.below(2) {
        if bytes.is_empty() {
            bytes.push(dice.bits() as u8);
            continue;
        }
        let at = dice.below(bytes.len());
        match dice.below(12) {
            0 => bytes.truncate(at),
            1 => drop(bytes.remove(at)),
            2 => bytes.insert(at, dice.bits() as u8),
            3 => drop(bytes.splice(at..=at, [0xff, 0xff, 0xff, 0xff, 0x07])),
            4 | 5 => bytes[at] = dice.bits() as u8,
            _ => bytes[at] ^= 1 << dice.below(3),
        }
    }
    bytes
}

/// Drops, repeats, changes or adds one field at any depth. The schema gives those that `sound` leaves out.
pub fn field(dice: &mut Dice, message: &MessageDescriptor, sound: &[u8]) -> Vec<u8> {
    let present = split(sound);
    let Some(entry) = dice.pick(&present).filter(|_| dice.chance(80)) else {
        let absent = message.fields().nth(dice.below(message.fields().len().max(1)));
        return [sound, &absent.map(|field| value(dice, &field, &[])).unwrap_or_default()].concat();
    };
    // A view holds most of a request's fields.
    let view = message.get_field_by_name("view").filter(|_| dice.chance(60));
    let entry =
        view.and_then(|view| present.iter().find(|entry| entry.number == view.number())).unwrap_or(entry);
    let new = match dice.below(12) {
        0 => Vec::new(),
        1 => sound[entry.start..entry.end].repeat(*dice.pick(&[2, 2, 3, 17]).unwrap()),
        _ => value(dice, &message.get_field(entry.number).unwrap(), entry.content),
    };
    [&sound[..entry.start], &new, &sound[entry.end..]].concat()
}

/// `field` with its key, and a value other than `old`.
fn value(dice: &mut Dice, field: &FieldDescriptor, old: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    let content = match field.kind() {
        Kind::Message(inner) => self::field(dice, &inner, old),
        Kind::String if old.is_ascii() && !old.is_empty() && dice.chance(50) => {
            let mut text = old.to_vec();
            text[dice.below(old.len())] = *dice.pick(b".?~^fgho0123v").unwrap();
            text
        }
        Kind::String => dice.pick(WORDS).unwrap().as_bytes().to_vec(),
        Kind::Bytes => bytes(dice, old),
        _ => {
            encode_key(field.number(), WireType::Varint, &mut out);
            encode_varint(*dice.pick(NUMBERS).unwrap() as u64, &mut out);
            return out;
        }
    };
    encode_key(field.number(), WireType::LengthDelimited, &mut out);
    encode_varint(content.len() as u64, &mut out);
    [out, content].concat()
}

struct Entry<'a> {
    number: u32,
    start: usize,
    end: usize,
    /// Empty unless the field has a length.
    content: &'a [u8],
}

fn split(message: &[u8]) -> Vec<Entry<'_>> {
    let (mut rest, mut entries) = (message, Vec::new());
    while !rest.is_empty() {
        let start = message.len() - rest.len();
        let (number, wire_type) = decode_key(&mut rest).unwrap();
        let content = if wire_type == WireType::LengthDelimited {
            let length = decode_varint(&mut rest).unwrap() as usize;
            rest.split_off(..length).unwrap()
        } else {
            skip_field(wire_type, number, &mut rest, DecodeContext::default()).unwrap();
            &[]
        };
        entries.push(Entry { number, start, end: message.len() - rest.len(), content });
    }
    entries
}
