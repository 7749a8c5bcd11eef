//! `rakip replay`.

use std::path::PathBuf;

use anyhow::{Result, bail};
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
    /// Print a request of this seat on this turn, as JSON that `rakip plan` takes. CALL counts from 1, the default
    #[arg(long, value_name = "TURN:SEAT[:CALL]", value_parser = moment)]
    request: Option<Moment>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// One call of a match. With dice or zones of control, a seat's turn may take several.
#[derive(Debug, Clone, Copy)]
struct Moment {
    turn: u16,
    seat: Seat,
    call: u32,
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
            Some(moment) => request(&record, moment),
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

fn request(record: &v1::Record, moment: Moment) -> Result<String> {
    let request = if moment.call == 1 {
        rebuild_request(record, moment.turn, moment.seat)?
    } else {
        later_request(record, moment)?
    };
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

fn later_request(record: &v1::Record, Moment { turn, seat, call }: Moment) -> Result<v1::PlanTurnRequest> {
    let (mut replay, mut calls) = (Replay::new(record)?, 0);
    while let Some(next) = replay.next_call().filter(|_| replay.world().status().turn <= turn) {
        let is_counted = replay.world().status().turn == turn && next.seat == u32::from(seat.0);
        let request = if is_counted { replay.next_request() } else { None };
        replay.step()?;
        if let Some(request) = request {
            calls += 1;
            if calls == call {
                return Ok(request);
            }
        }
    }
    bail!(
        "--request: the record has no call {call} of seat {seat} on turn {turn}; its planned calls are {calls}"
    )
}

fn moment(text: &str) -> Result<Moment, &'static str> {
    let read = || {
        let (turn, rest) = text.split_once(':')?;
        let (seat, call) = rest.split_once(':').unwrap_or((rest, "1"));
        let (turn, seat, call) =
            (turn.trim().parse().ok()?, seat.trim().parse().ok()?, call.trim().parse().ok()?);
        (turn > 0 && seat > 0 && call > 0).then_some(Moment { turn, seat: Seat(seat), call })
    };
    read().ok_or("expected a turn and a seat, both from 1, as in 31:2; or also a call, as in 31:2:3")
}
