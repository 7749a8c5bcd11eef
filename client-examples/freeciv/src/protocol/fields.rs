//! Reads the fields of one packet.
//!
//! Most packets are deltas. They begin with a bit for each field, and hold only the fields whose bit is set: the others
//! are as in the last packet of that type and key. The bit of a boolean is its value.

use super::Set;

/// In a list of widths: a boolean, which has no bytes.
pub const FLAG: usize = 0;
/// In a list of widths: a text, which ends with a zero.
pub const TEXT: usize = usize::MAX;
/// No number of the game is taken to be larger, which keeps all sums and products of them in range.
const MOST: i64 = 1_000_000;

/// Reading past the end gives zeros, and is noted.
pub struct Bytes<'a> {
    rest: &'a [u8],
    pub ran_out: bool,
}

impl<'a> Bytes<'a> {
    pub fn new(rest: &'a [u8]) -> Self {
        Self { rest, ran_out: false }
    }

    pub fn take(&mut self, count: usize) -> &'a [u8] {
        self.ran_out |= count > self.rest.len();
        let (taken, rest) = self.rest.split_at(count.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn array<const N: usize>(&mut self) -> [u8; N] {
        self.take(N).try_into().unwrap_or([0; N])
    }

    pub fn u8(&mut self) -> u8 {
        self.array::<1>()[0]
    }

    pub fn u16(&mut self) -> u16 {
        u16::from_be_bytes(self.array())
    }

    pub fn i16(&mut self) -> i16 {
        i16::from_be_bytes(self.array())
    }

    pub fn i32(&mut self) -> i64 {
        i64::from(i32::from_be_bytes(self.array())).clamp(-MOST, MOST)
    }

    /// Without control characters, as it may be printed.
    pub fn text(&mut self) -> String {
        String::from_utf8_lossy(self.text_bytes()).replace(char::is_control, " ")
    }

    fn text_bytes(&mut self) -> &'a [u8] {
        let text = self.take(self.rest.iter().position(|&byte| byte == 0).unwrap_or(self.rest.len()));
        self.take(1);
        text
    }
}

/// A packet that comes as a delta. It reads its fields in order, and may stop after the last that it needs.
pub trait Delta: Default + Clone {
    /// Leaving out its key.
    const FIELDS: usize;
    /// The bytes of its key.
    const KEY: usize = 0;

    fn update(&mut self, fields: &mut Fields<'_, '_>);
}

pub struct Fields<'b, 'a> {
    changed: Set,
    next: u8,
    bytes: &'b mut Bytes<'a>,
}

impl<'b, 'a> Fields<'b, 'a> {
    pub fn new(changed: Set, bytes: &'b mut Bytes<'a>) -> Self {
        Self { changed, next: 0, bytes }
    }

    pub fn flag(&mut self) -> bool {
        self.next += 1;
        self.changed.has(self.next - 1)
    }

    pub fn field<T>(&mut self, value: &mut T, read: impl FnOnce(&mut Bytes<'a>) -> T) {
        if self.flag() {
            *value = read(self.bytes);
        }
    }

    /// Passes one field for each of the `widths`, which are in bytes.
    pub fn skip(&mut self, widths: &[usize]) {
        for &width in widths {
            match self.flag() {
                true if width == TEXT => self.bytes.text_bytes(),
                true => self.bytes.take(width),
                false => &[],
            };
        }
    }

    pub fn u8<T: From<u8>>(&mut self, value: &mut T) {
        self.field(value, |bytes| bytes.u8().into());
    }

    pub fn u16<T: From<u16>>(&mut self, value: &mut T) {
        self.field(value, |bytes| bytes.u16().into());
    }

    pub fn i16(&mut self, value: &mut i64) {
        self.field(value, |bytes| bytes.i16().into());
    }

    pub fn i32(&mut self, value: &mut i64) {
        self.field(value, Bytes::i32);
    }

    /// A tile's number. One that is none is past the end of any map.
    pub fn tile(&mut self, value: &mut usize) {
        self.field(value, |bytes| usize::try_from(bytes.i32()).unwrap_or(usize::MAX));
    }

    pub fn text(&mut self, value: &mut String) {
        self.field(value, Bytes::text);
    }

    pub fn set(&mut self, value: &mut Set, width: usize) {
        self.field(value, |bytes| Set::from_bytes(bytes.take(width)));
    }

    pub fn u8s<const N: usize>(&mut self, values: &mut [i64; N]) {
        self.field(values, |bytes| std::array::from_fn(|_| bytes.u8().into()));
    }

    pub fn i16s<const N: usize>(&mut self, values: &mut [i64; N]) {
        self.field(values, |bytes| std::array::from_fn(|_| bytes.i16().into()));
    }

    pub fn list<T>(&mut self, values: &mut Vec<T>, count: usize, read: impl Fn(&mut Bytes<'a>) -> T) {
        self.field(values, |bytes| (0..count).map(|_| read(bytes)).collect());
    }

    /// Two fields: a count, and then that many values.
    pub fn counted<T>(&mut self, values: &mut Vec<T>, read: impl Fn(&mut Bytes<'a>) -> T) {
        let mut count = values.len();
        self.u8(&mut count);
        self.list(values, count, read);
    }

    /// A list of bytes that comes as pairs of an index and a new value.
    pub fn changes(&mut self, mut change: impl FnMut(u8, u8)) {
        if !self.flag() {
            return;
        }
        loop {
            let index = self.bytes.u8();
            if index == u8::MAX || self.bytes.ran_out {
                return;
            }
            change(index, self.bytes.u8());
        }
    }
}
