//! Values for the page, compressed and in Base64.

use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

/// A page unpacks one reel at a time, which must take less than a step should.
pub const FRAMES_PER_REEL: usize = 8;

/// A value for each frame, as lines of JSON that are packed a few frames at a time.
#[derive(Default)]
pub struct Reels {
    packed: Vec<String>,
    open: Vec<String>,
}

impl Reels {
    pub fn push(&mut self, value: &impl Serialize) -> Result<()> {
        if self.open.len() == FRAMES_PER_REEL {
            self.packed.push(pack(&std::mem::take(&mut self.open).join("\n"))?);
        }
        self.open.push(serde_json::to_string(value)?);
        Ok(())
    }

    pub fn all(&self) -> Result<Vec<String>> {
        Ok([self.packed.clone(), vec![pack(&self.open.join("\n"))?]].concat())
    }
}

pub fn pack(text: &str) -> Result<String> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(text.as_bytes())?;
    Ok(BASE64_STANDARD.encode(packer.finish()?))
}
