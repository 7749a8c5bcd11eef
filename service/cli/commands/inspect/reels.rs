//! Lines of JSON for the page, in gzip.

use std::io::{BufWriter, Write};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

/// A page unpacks one reel at a time, which must take less than a step should.
pub const FRAMES_PER_REEL: usize = 8;
/// Higher levels take twice the time, and save little.
const LEVEL: Compression = Compression::new(3);

/// It packs as it goes, so no JSON is held for long.
pub struct Reel(BufWriter<GzEncoder<Vec<u8>>>);

impl Default for Reel {
    fn default() -> Self {
        Self(BufWriter::new(GzEncoder::new(Vec::new(), LEVEL)))
    }
}

impl Reel {
    pub fn push(&mut self, value: &impl Serialize) -> Result<()> {
        serde_json::to_writer(&mut self.0, value)?;
        Ok(self.0.write_all(b"\n")?)
    }

    pub fn push_json(&mut self, json: &[u8]) -> Result<()> {
        self.0.write_all(json)?;
        Ok(self.0.write_all(b"\n")?)
    }

    pub fn finish(self) -> Result<Box<[u8]>> {
        Ok(self.0.into_inner()?.finish()?.into())
    }
}
