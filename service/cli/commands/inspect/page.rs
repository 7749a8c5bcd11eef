//! Packs a story and the page's scripts into one HTML file.
//!
//! All data travels as gzipped JSON in base64. So no name is ever part of the markup, and the page stays small.

use std::fmt::Display;

use anyhow::Result;
use askama::Template;
use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;

use super::reels::{FRAMES_PER_REEL, Reel};
use super::story::Story;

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
    "pieces.js",
    "plots.js",
    "rankings.js",
    "seats.js",
    "selection.js",
    "viewport.js"
];

#[derive(Template)]
#[template(path = "commands/inspect/page/page.html")]
pub struct Page {
    style: &'static str,
    frames_per_reel: usize,
    index: Box<[u8]>,
    boards: Box<[u8]>,
    thoughts: Vec<Box<[u8]>>,
    requests: Vec<Box<[u8]>>,
}

impl Page {
    pub fn new(Story { index, boards, thoughts, requests }: Story) -> Result<Self> {
        let mut reel = Reel::default();
        reel.push(&index)?;
        let style = concat!(include_str!("page/page.css"), include_str!("../../report/plot.css"));
        Ok(Self {
            style,
            frames_per_reel: FRAMES_PER_REEL,
            index: reel.finish()?,
            boards,
            thoughts,
            requests,
        })
    }
}

fn in_base64(bytes: &[u8]) -> impl Display {
    Base64Display::new(bytes, &BASE64_STANDARD)
}
