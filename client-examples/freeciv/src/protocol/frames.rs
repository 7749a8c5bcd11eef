//! Cuts the server's bytes into packets, and inflates those that come compressed.

use std::io::Read;

use flate2::bufread::ZlibDecoder;

/// A length from here up marks a compressed block, and is that much more than the block's own.
const COMPRESSED: usize = 16_385;
/// This length is followed by the true one, in four bytes.
const LONG_BLOCK: usize = 65_535;
/// No block is longer, before or after inflating. The server's own are under 1 MiB.
pub const MOST_BLOCK_BYTES: usize = 4 << 20;

/// What is wrong with a server's bytes.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProtocolError {
    /// A length that no packet can have.
    #[error("the server sent a packet of {0} bytes, which Freeciv 3.0 does not")]
    Length(usize),
    /// More than the limit.
    #[error("the server sent a block of more than {MOST_BLOCK_BYTES} bytes")]
    TooLarge,
    /// Not zlib, or not whole packets.
    #[error("the server sent a damaged compressed block")]
    DamagedBlock,
    /// A packet of this type lacks some of its fields.
    #[error("the server's packet of type {0} ends too early")]
    CutShort(u16),
    /// A packet of this type names one thing too many.
    #[error("the server sent packets of type {0} about more things than a game has")]
    TooMany(u16),
}

#[derive(Default)]
pub struct Frames {
    received: Buffer,
    inflated: Buffer,
}

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    used: usize,
}

impl Buffer {
    fn rest(&self) -> &[u8] {
        &self.bytes[self.used..]
    }

    fn length(&self) -> Option<usize> {
        self.rest().first_chunk().map(|&bytes| u16::from_be_bytes(bytes).into())
    }

    /// The next `length` bytes but for a `header`, if they have all come.
    fn take(&mut self, header: usize, length: usize) -> Result<Option<&[u8]>, ProtocolError> {
        if length <= header {
            return Err(ProtocolError::Length(length));
        }
        let taken = self.bytes[self.used..].get(header..length);
        self.used += taken.map_or(0, |_| length);
        Ok(taken)
    }
}

impl Frames {
    pub fn push(&mut self, bytes: &[u8]) {
        self.received.bytes.drain(..std::mem::take(&mut self.received.used));
        self.received.bytes.extend_from_slice(bytes);
    }

    /// The type and the fields of the next packet, or nothing until more has come.
    pub fn next(&mut self) -> Result<Option<&[u8]>, ProtocolError> {
        while self.inflated.rest().is_empty() {
            let Some(length) = self.received.length() else { return Ok(None) };
            if length < COMPRESSED {
                return self.received.take(2, length);
            }
            if !self.inflate(length)? {
                return Ok(None);
            }
        }
        let length = self.inflated.length().filter(|&length| length < COMPRESSED);
        let packet = self.inflated.take(2, length.ok_or(ProtocolError::DamagedBlock)?)?;
        packet.ok_or(ProtocolError::DamagedBlock).map(Some)
    }

    /// Says whether the whole block had come.
    fn inflate(&mut self, marked_length: usize) -> Result<bool, ProtocolError> {
        let (header, length) = match self.received.rest()[2..].first_chunk() {
            _ if marked_length != LONG_BLOCK => (2, marked_length - COMPRESSED),
            Some(&bytes) => (6, u32::from_be_bytes(bytes) as usize),
            None => return Ok(false),
        };
        if length > MOST_BLOCK_BYTES {
            return Err(ProtocolError::TooLarge);
        }
        let Some(block) = self.received.take(header, length)? else { return Ok(false) };
        self.inflated.bytes.clear();
        self.inflated.used = 0;
        let mut inflating = ZlibDecoder::new(block).take(MOST_BLOCK_BYTES as u64 + 1);
        match inflating.read_to_end(&mut self.inflated.bytes) {
            Ok(length) if length > MOST_BLOCK_BYTES => Err(ProtocolError::TooLarge),
            Ok(_) => Ok(true),
            Err(_) => Err(ProtocolError::DamagedBlock),
        }
    }
}
