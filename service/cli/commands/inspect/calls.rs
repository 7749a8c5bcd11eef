//! One call of a match, and what the page tells of it. No call depends on another, so they are told side by side.

use anyhow::{Context, Result};
use rakip_arena::Happened;
use rakip_engine::{Cancel, Command, Seat, View};
use rakip_planner::Host;
use rakip_proto::v1;
use rakip_wire::{Library, Replay, encode_json, plan_turn, read_commands};
use serde::Serialize;

use super::plots::Deed;
use super::thought::{Played, Thought};

pub struct Call {
    /// What its seat knew before it.
    pub view: View,
    pub commands: Vec<Command>,
    /// Empty for a single request, whose commands nobody has applied.
    pub happened: Vec<Happened>,
    pub request: Option<v1::PlanTurnRequest>,
    /// Only a single request has one.
    pub host: Option<Host>,
}

/// The match just before a call, or after the last one.
#[derive(Default, Serialize)]
pub struct Frame {
    pub turn: u16,
    /// Who calls; 0 after the last call.
    pub seat: u8,
    /// The personality and the difficulty, if the call was planned.
    pub player: Option<(String, String)>,
    pub disputed: bool,
    pub wake_up: bool,
    /// Each rival, with the ratio in percent if the fog allows one, and whether any of its units is in sight.
    pub powers: Vec<(u8, Option<i32>, bool)>,
    /// The cities that are given a queue, each with its items.
    pub queues: Vec<(u16, Vec<usize>)>,
    /// The tiles on which cities are founded.
    pub founds: Vec<u16>,
}

pub struct Told {
    pub frame: Frame,
    pub win_percent: Option<i32>,
    pub deeds: Vec<Deed>,
    /// These two are JSON.
    pub thought: Vec<u8>,
    pub request: Vec<u8>,
}

impl Call {
    /// Applies the next call of a record, if it has one.
    pub fn next_of(replay: &mut Replay<'_>) -> Result<Option<Self>> {
        let (before, request) = (replay.world().clone(), replay.next_request());
        let Some(call) = replay.step()? else { return Ok(None) };
        let view = before.view(Seat(call.seat.try_into()?)).context("the seat is not in the match")?;
        let commands = read_commands(before.position(), &call.commands)?;
        // A list of engine revision 1 may be refused today. It has no dice, so its view tells what it did.
        let happened = match before.after(view.seat(), &commands, &[view.seat()], Cancel::NEVER) {
            Ok((_, seen)) => Happened::list(&view, &commands, &seen.concat()),
            Err(_) => Vec::new(),
        };
        Ok(Some(Self { view, commands, happened, request, host: None }))
    }

    /// Plans its request again, for the reasons.
    pub fn tell(self, library: &Library) -> Result<Told> {
        let Self { view, commands, happened, request, host } = self;
        let played = Played { commands: &commands, happened: &happened, host: host.as_ref() };
        let frame = Frame { turn: view.turn(), seat: view.seat().0, ..Frame::default() };
        let mut told =
            Told { frame, win_percent: None, deeds: Vec::new(), thought: Vec::new(), request: Vec::new() };
        let thought = match request {
            Some(request) => told.note_plan(library, &view, played, request)?,
            None => {
                told.request.extend(b"null");
                let cause = "The record holds no request for this call, so it has no reasons.";
                Thought::unplanned(&view, played, cause.into())
            }
        };
        told.note_orders(&view, &commands, &thought);
        told.thought = serde_json::to_vec(&thought)?;
        Ok(told)
    }
}

impl Told {
    fn note_plan(
        &mut self,
        library: &Library,
        view: &View,
        played: Played<'_>,
        mut request: v1::PlanTurnRequest,
    ) -> Result<Thought> {
        encode_json(&request, &mut self.request)?;
        request.set_explain(v1::Explain::Full);
        let response = match plan_turn(library, &request) {
            Ok(response) => response,
            Err(error) => {
                (self.frame.player, self.frame.disputed) =
                    (Some((request.personality, request.difficulty)), true);
                let cause = format!("Today's planner refuses this call's request: {error}");
                return Ok(Thought::unplanned(view, played, cause));
            }
        };
        let thought = Thought::compare(view, played, &response)?;
        let indicator = response.indicator.unwrap_or_default();
        for power in &indicator.powers {
            let ratio = power.ratio.unwrap_or_default();
            self.frame.powers.push((
                power.seat as u8,
                ratio.percent,
                ratio.kind() != v1::RatioKind::UnderFog,
            ));
        }
        (self.frame.wake_up, self.frame.disputed) = (indicator.wake_up, thought.disputed);
        self.frame.player = Some((indicator.personality, request.difficulty));
        self.win_percent = response.explanation.and_then(|explanation| explanation.win_percent);
        Ok(thought)
    }

    fn note_orders(&mut self, view: &View, commands: &[Command], thought: &Thought) {
        for (command, order) in commands.iter().zip(&thought.orders) {
            if let Command::AcceptTruce { from } = command {
                self.deeds.push(Deed::Truce(from.0));
            } else if let Command::SetQueue { city, items } = command {
                let items = items.iter().map(|&item| view.rules().item_index(item));
                self.frame.queues.push((city.0, items.collect()));
            } else if let Command::FoundCity { .. } = command {
                self.frame.founds.extend(order.tiles.first());
            } else if let Some(loser) = order.captures_from {
                self.deeds.push(Deed::Captures(loser));
            }
        }
    }
}
