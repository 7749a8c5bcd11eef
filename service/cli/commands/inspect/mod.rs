//! `rakip inspect`.

mod board;
mod calls;
mod orders;
mod page;
mod plots;
mod ranking;
mod reels;
mod setting;
mod story;
mod thought;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use askama::Template;
use rakip_wire::{from_json, read_record};
use serde::de::IgnoredAny;

use crate::destination::Destination;
use crate::rulesets::Rulesets;
use crate::{input, output};
use page::Page;
use story::Story;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A record, or one PlanTurnRequest in proto JSON, or - for standard input
    file: PathBuf,
    /// The HTML page to write
    #[arg(short, long, value_name = "PAGE")]
    output: PathBuf,
    #[command(flatten)]
    rulesets: Rulesets,
}

pub fn run(args: &Args) -> Result<()> {
    let mut inputs = args.rulesets.files();
    inputs.push(args.file.clone());
    let destination = Destination::new("--output", &args.output, &inputs)?;
    let story = input::read(&args.file, |bytes| match request_text(bytes)? {
        Some(text) => {
            let (rulesets, mut request) = (args.rulesets.read()?, from_json(text)?);
            rulesets.name_in(&mut request)?;
            Story::of_request(&rulesets.library, &request)
        }
        None => Story::of_record(&read_record(bytes)?),
    })?;
    let calls = story.index.disputed_calls;
    let page = Page::new(story)?;
    let bytes = destination.write_with(|file| page.write_into(file))?;
    if calls > 0 {
        output::note(format_args!("note: today's planner differs from {calls} of the recorded calls"));
    }
    let name = output::escaped(args.output.display());
    output::print(format_args!("Wrote {name} ({} kB)", bytes.div_ceil(1_000)))
}

/// The text of a file that means to be a request: a JSON object with a `view` or a `seed`, which no record has.
fn request_text(bytes: &[u8]) -> Result<Option<&str>> {
    let text = str::from_utf8(bytes).unwrap_or_default().trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with('{') {
        return Ok(None);
    }
    let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(text).context("it is not valid JSON")?;
    Ok((keys.contains_key("view") || keys.contains_key("seed")).then_some(text))
}
