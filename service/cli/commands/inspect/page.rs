//! Packs a story and the page's scripts into one HTML file.
//!
//! All data travels as gzipped JSON in base64. So no name is ever part of the markup, and the page stays small.

use anyhow::Result;
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::reels::{FRAMES_PER_REEL, pack};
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
        style: concat!(include_str!("page/page.css"), include_str!("../../report/plot.css")),
        modules: MODULES.iter().map(|&(name, source)| (name, BASE64_STANDARD.encode(source))).collect(),
        frames_per_reel: FRAMES_PER_REEL,
        index: pack(&serde_json::to_string(&story.index)?)?,
        thoughts: story.thoughts.all()?,
        requests: story.requests.all()?,
    };
    Ok(page.render()?)
}
