//! Packs a story and the page's scripts into one HTML file.
//!
//! All data travels as gzipped JSON in base64. So no name is ever part of the markup, and the page stays small.

use std::io::Write;

use anyhow::Result;
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::story::Story;

/// A page unpacks one reel at a time, which must take less than a step should.
const FRAMES_PER_REEL: usize = 8;

macro_rules! modules {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("page/", $name)))),*] };
}

const MODULES: &[(&str, &str)] = &modules![
    "board.js",
    "data.js",
    "dom.js",
    "glyphs.js",
    "legend.js",
    "main.js",
    "overlays.js",
    "panel.js",
    "plots.js",
    "rankings.js",
    "viewport.js"
];

/// A value for each frame, as lines of JSON that are packed a few frames at a time.
#[derive(Default)]
pub struct Reels {
    packed: Vec<String>,
    open: Vec<String>,
}

#[derive(Template)]
#[template(path = "commands/inspect/page/page.html")]
struct Page {
    style: &'static str,
    modules: Vec<(&'static str, String)>,
    frames_per_reel: usize,
    index: String,
    thoughts: Vec<String>,
    requests: Vec<String>,
}

pub fn render(story: &Story) -> Result<String> {
    let page = Page {
        style: include_str!("page/page.css"),
        modules: MODULES.iter().map(|&(name, source)| (name, BASE64_STANDARD.encode(source))).collect(),
        frames_per_reel: FRAMES_PER_REEL,
        index: pack(&serde_json::to_string(&story.index)?)?,
        thoughts: story.thoughts.all()?,
        requests: story.requests.all()?,
    };
    Ok(page.render()?)
}

impl Reels {
    pub fn push(&mut self, value: &impl Serialize) -> Result<()> {
        if self.open.len() == FRAMES_PER_REEL {
            self.packed.push(pack(&std::mem::take(&mut self.open).join("\n"))?);
        }
        self.open.push(serde_json::to_string(value)?);
        Ok(())
    }

    fn all(&self) -> Result<Vec<String>> {
        Ok([self.packed.clone(), vec![pack(&self.open.join("\n"))?]].concat())
    }
}

fn pack(text: &str) -> Result<String> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(text.as_bytes())?;
    Ok(BASE64_STANDARD.encode(packer.finish()?))
}
