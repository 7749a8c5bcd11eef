//! `rakip replay`.

use std::path::PathBuf;

use anyhow::Result;
use rakip_engine::Seat;
use rakip_proto::v1;
use rakip_wire::{Replay, read_record, rebuild_request, to_json, verify};
use serde::Serialize;

use crate::standings::Standings;
use crate::{input, output, rulesets};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A record, in binary or in proto JSON, or - for standard input
    file: PathBuf,
    /// Print the first request of this seat on this turn, as JSON that `rakip plan` takes
    #[arg(long, value_name = "TURN:SEAT", value_parser = turn_and_seat)]
    request: Option<(u16, Seat)>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Verified {
    verified: bool,
    calls: usize,
    #[serde(flatten)]
    standings: Standings,
}

pub fn run(args: &Args) -> Result<()> {
    output::print(input::read(&args.file, |bytes| {
        let record = read_record(bytes)?;
        match args.request {
            Some((turn, seat)) => request(&record, turn, seat),
            None => verdict(&record, args.json),
        }
    })?)
}

fn verdict(record: &v1::Record, json: bool) -> Result<String> {
    let (calls, standings) = (record.calls.len(), Standings::new(&verify(record)?, &record.roster)?);
    if json {
        return Ok(serde_json::to_string_pretty(&Verified { verified: true, calls, standings })?);
    }
    Ok(format!("Verified: each of the {calls} calls gives the recorded state.\n\n{standings}"))
}

fn request(record: &v1::Record, turn: u16, seat: Seat) -> Result<String> {
    let request = rebuild_request(record, turn, seat)?;
    match rulesets::shipped(&Replay::new(record)?.game()?)? {
        rulesets::Shipped::Nothing => output::note(
            "note: the record has a ruleset of its own; give `rakip plan` its folder with --rules",
        ),
        rulesets::Shipped::RulesOnly => output::note(
            "note: the record's opponents.toml is not this release's, so `rakip plan` may plan otherwise",
        ),
        rulesets::Shipped::RulesAndOpponents => {}
    }
    let ours = rakip_planner::REVISION;
    let mut revisions =
        record.calls.iter().filter(|call| call.request.is_some()).map(|call| call.planner_revision);
    if let Some(theirs) = revisions.find(|&revision| revision != ours) {
        output::note(format_args!(
            "note: planner revision {theirs} played this match; {ours} may plan otherwise"
        ));
    }
    Ok(to_json(&request)?)
}

fn turn_and_seat(text: &str) -> Result<(u16, Seat), &'static str> {
    let read = || {
        let (turn, seat) = text.split_once(':')?;
        Some((turn.trim().parse().ok()?, Seat(seat.trim().parse().ok()?)))
    };
    read()
        .filter(|&(turn, seat)| turn > 0 && seat.0 > 0)
        .ok_or("expected a turn and a seat, both from 1, as in 31:2")
}
