//! Records of matches: writing one, and reading one from a file's bytes.

mod format;
mod replay;

use prost::Message;
use rakip_engine::{Command, Seat, World};
use rakip_planner::{Game, Roster};
use rakip_proto::v1;
use serde::Deserialize;

pub use format::RECORD_FORMAT;
pub use replay::{Replay, rebuild_request, verify};

use crate::json::without_mark;
use crate::{Error, from_json, state_hash, write_command, write_roster, write_state};
use format::{check_format, damaged};

/// Writes down a match that is played in process.
#[derive(Debug, Clone)]
pub struct Recorder {
    record: v1::Record,
}

impl Recorder {
    /// A record that starts from `world`.
    pub fn new(game: &Game, world: &World, roster: &Roster) -> Result<Self, Error> {
        let record = v1::Record {
            format: RECORD_FORMAT,
            engine_revision: rakip_engine::REVISION,
            rules_toml: game.rules.text.clone(),
            opponents_toml: game.opponents.text.clone(),
            state: write_state(world)?.bytes,
            roster: write_roster(roster),
            calls: Vec::new(),
        };
        Ok(Self { record })
    }

    /// Adds the `commands` of `seat`, which were just applied and gave the world `after`.
    pub fn push(&mut self, seat: Seat, commands: &[Command], after: &World) -> Result<(), Error> {
        self.record.calls.push(call(seat, commands, after)?);
        Ok(())
    }

    /// As [`Recorder::push`], for commands that a planner gave in answer to `request`. Its view is not kept.
    pub fn push_planned(
        &mut self,
        seat: Seat,
        commands: &[Command],
        after: &World,
        request: v1::PlanTurnRequest,
        planner_revision: u32,
    ) -> Result<(), Error> {
        let request = Some(v1::PlanTurnRequest { view: None, ..request });
        self.record.calls.push(v1::Call { request, planner_revision, ..call(seat, commands, after)? });
        Ok(())
    }

    /// The record so far.
    pub fn record(&self) -> &v1::Record {
        &self.record
    }
}

/// Reads a record in binary or in proto JSON. [`verify`] checks what it says.
pub fn read_record(bytes: &[u8]) -> Result<v1::Record, Error> {
    // No binary record starts with a brace, which would open a group.
    let json = str::from_utf8(bytes).ok().map(without_mark).filter(|text| text.trim_start().starts_with('{'));
    let Some(json) = json else {
        let cause = |error| {
            damaged(
                "",
                format_args!(
                    "it is cut short, is JSON that is not in UTF-8, or is no record at all ({error})"
                ),
            )
        };
        return v1::Record::decode(bytes).map_err(cause);
    };
    // A later format may have fields that this release would refuse as unknown.
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }
    if let Ok(header) = serde_json::from_str::<Header>(json) {
        check_format(header.format)?;
    }
    from_json(json).map_err(|error| damaged(error.field, error.cause))
}

fn call(seat: Seat, commands: &[Command], after: &World) -> Result<v1::Call, Error> {
    Ok(v1::Call {
        step: Some(after.status().step.saturating_sub(1)),
        seat: seat.0.into(),
        commands: commands.iter().map(|command| write_command(after.position(), command, None)).collect(),
        state_hash: state_hash(after)?.to_string(),
        ..v1::Call::default()
    })
}
