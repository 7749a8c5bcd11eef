//! Plays a record again, checking every call against its hash.

use rakip_engine::{Cancel, Fingerprint, Rules, Seat, World};
use rakip_planner::Game;
use rakip_proto::v1;

use super::format::{check_format, damaged};
use crate::field::{Under, given};
use crate::state::read_state_under;
use crate::{Error, Reason, referee, state_hash, write_view};

/// Replays all of `record`, and gives the world that it ends in. The match need not be over.
pub fn verify(record: &v1::Record) -> Result<World, Error> {
    let mut replay = Replay::new(record)?;
    while replay.step()?.is_some() {}
    Ok(replay.world)
}

/// The first request that was planned for `seat` on `turn`, with its view and its options.
pub fn rebuild_request(record: &v1::Record, turn: u16, seat: Seat) -> Result<v1::PlanTurnRequest, Error> {
    let mut replay = Replay::new(record)?;
    while let Some(call) = replay.next_call().filter(|_| replay.world.status().turn <= turn) {
        let wanted = replay.world.status().turn == turn && call.seat == u32::from(seat.0);
        let request = wanted.then(|| replay.next_request()).flatten();
        replay.step()?;
        if let Some(request) = request {
            return Ok(request);
        }
    }
    let reached = replay.world.status().turn;
    let end = if reached < turn { format!(": it ends on turn {reached}") } else { String::new() };
    let cause = format_args!("the record has no planned call of seat {seat} on turn {turn}{end}");
    Err(Error::new(Reason::InvalidField, "", cause))
}

/// A record, part of the way through.
#[derive(Debug, Clone)]
pub struct Replay<'a> {
    record: &'a v1::Record,

    world: World,
    applied: usize,
}

impl<'a> Replay<'a> {
    /// The match before its first call, under the rules that the record holds.
    pub fn new(record: &'a v1::Record) -> Result<Self, Error> {
        check_format(record.format)?;
        if record.engine_revision == 0 {
            return Err(damaged("engine_revision", "is missing"));
        }
        let rules = given(&record.rules_toml).ok_or_else(|| damaged("rules_toml", "is missing"))?;
        let rules = Rules::parse(rules).map_err(|fault| damaged("rules_toml", fault))?;
        let own_rules = |_: &str, fingerprint| {
            if fingerprint != rules.fingerprint {
                return Err(damaged("rules_toml", "these are not the rules that its state is pinned to"));
            }
            Ok(rules)
        };
        let world = read_state_under(own_rules, &record.state, Cancel::NEVER).map_err(|error| {
            if matches!(error.reason, Reason::StateTooNew | Reason::RecordDamaged) {
                return error;
            }
            damaged("state", format_args!("its first state {}", error.cause))
        })?;
        Ok(Self { record, world, applied: 0 })
    }

    /// The record's ruleset with its opponents, which only planning needs. They are parsed on each call.
    pub fn game(&self) -> Result<Game, Error> {
        Game::parse(&self.record.rules_toml, given(&self.record.opponents_toml))
            .map_err(|fault| damaged("opponents_toml", fault))
    }

    /// The match after the calls that were applied so far.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The call that [`Replay::step`] applies next.
    pub fn next_call(&self) -> Option<&'a v1::Call> {
        self.record.calls.get(self.applied)
    }

    /// The request behind that call, if it was planned.
    pub fn next_request(&self) -> Option<v1::PlanTurnRequest> {
        let call = self.next_call()?;
        let request = call.request.clone()?;
        let view = self.world.view(Seat(call.seat.try_into().ok()?))?;
        Some(v1::PlanTurnRequest { view: Some(write_view(&view)), ..request })
    }

    /// Applies and checks the next call. Gives nothing at the end of the record.
    pub fn step(&mut self) -> Result<Option<&'a v1::Call>, Error> {
        let Some(call) = self.next_call() else { return Ok(None) };
        let turn = self.world.status().turn;
        self.apply(call).map_err(|error| {
            let Error { field, cause, .. } = error.under(format_args!("calls[{}]", self.applied));
            damaged(field, format_args!("on turn {turn}, {cause}{}", self.revision_hint()))
        })?;
        self.applied += 1;
        Ok(Some(call))
    }

    fn apply(&mut self, call: &v1::Call) -> Result<(), Error> {
        let recorded: Fingerprint = call.state_hash.parse().under("state_hash")?;
        let (seat, commands) = referee::read_call(&self.world, call.seat, call.step, &call.commands)?;
        if let Err(rejected) = self.world.apply_recorded(seat, &commands) {
            let rejection = referee::write_refusal(&self.world, seat, rejected)?;
            let cause = format_args!("this command is rejected: {}", rejection.sentence);
            return Err(Error::new(
                Reason::RecordDamaged,
                format_args!("commands[{}]", rejection.index()),
                cause,
            ));
        }
        let found = state_hash(&self.world)?;
        if found != recorded {
            let cause = format_args!("the commands give state {found}, and the record says {recorded}");
            return Err(Error::new(Reason::RecordDamaged, "state_hash", cause));
        }
        Ok(())
    }

    fn revision_hint(&self) -> String {
        let (theirs, ours) = (self.record.engine_revision, rakip_engine::REVISION);
        if theirs <= ours {
            return String::new();
        }
        format!("; or it needs engine revision {theirs}, which wrote it, and this is revision {ours}")
    }
}
