//! Values for the page, as gzipped JSON.

use std::io::{BufWriter, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

/// A page unpacks one reel at a time, which must take less than a step should.
pub const FRAMES_PER_REEL: usize = 8;
/// Higher levels take twice the time, and save little.
const LEVEL: Compression = Compression::new(3);

/// A line of JSON for each frame, packed a few frames at a time.
#[derive(Default)]
pub struct Reels {
    packed: Vec<Vec<u8>>,
    open: Vec<u8>,
    frames: usize,
}

impl Reels {
    pub fn push(&mut self, json: &[u8]) -> Result<()> {
        if self.frames > 0 && self.frames.is_multiple_of(FRAMES_PER_REEL) {
            self.close()?;
        }
        self.open.extend(json);
        self.open.push(b'\n');
        self.frames += 1;
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Vec<u8>>> {
        self.close()?;
        Ok(self.packed)
    }

    fn close(&mut self) -> Result<()> {
        let mut packer = GzEncoder::new(Vec::new(), LEVEL);
        packer.write_all(&self.open)?;
        self.packed.push(packer.finish()?.as_slice().into());
        self.open.clear();
        Ok(())
    }
}

/// A large value, whose JSON is never held whole.
pub fn pack(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut packer = BufWriter::new(GzEncoder::new(Vec::new(), LEVEL));
    serde_json::to_writer(&mut packer, value)?;
    Ok(packer.into_inner()?.finish()?)
}
