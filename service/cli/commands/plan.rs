//! `rakip plan`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use rakip_engine::Cancel;
use rakip_proto::v1;
use rakip_wire::{Library, from_json, plan_turn, read_view_and_host, to_json};

use crate::rulesets::Rulesets;
use crate::{input, output, words};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A PlanTurnRequest in proto JSON, or - for standard input
    file: PathBuf,
    /// Print the PlanTurnResponse in proto JSON, as the service would give it
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rulesets: Rulesets,
}

pub fn run(args: &Args) -> Result<()> {
    let rulesets = args.rulesets.read()?;
    output::print(input::read(&args.file, |bytes| {
        let not_text = "it is not text in UTF-8 (`rakip replay --request` takes a request from a record)";
        let mut request = from_json(str::from_utf8(bytes).context(not_text)?)?;
        rulesets.name_in(&mut request)?;
        // Even for words, the request is first answered as it stands, so that a bad `explain` is refused.
        let response = plan_turn(&rulesets.library, &request)?;
        if args.json { Ok(to_json(&response)?) } else { in_words(&rulesets.library, request) }
    })?)
}

fn in_words(library: &Library, mut request: v1::PlanTurnRequest) -> Result<String> {
    request.set_explain(v1::Explain::Full);
    let (game, view, host) = read_view_and_host(library, &request, Cancel::NEVER)?;
    let difficulty = &game.opponents.tier(&request.difficulty)?.name;
    words::plan::report(&view, host.as_ref(), difficulty, &plan_turn(library, &request)?)
}
