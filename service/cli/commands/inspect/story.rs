//! Walks a record, or takes one request, and gathers all that the page shows.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use rakip_arena::Happened;
use rakip_engine::{Cancel, Command, Position, Seat, View, World};
use rakip_proto::v1;
use rakip_wire::{Library, Replay, encode_json, plan_turn, read_commands, read_view_and_host};
use serde::Serialize;

use super::board::Board;
use super::plots::{Deed, History, Moment, Plots};
use super::reels::Reels;
use super::setting::Setting;
use super::thought::{Played, Thought};
use crate::output;
use crate::standings::Standings;

/// A page's data. The `index` is read when the page opens, and the rest when a frame needs it.
pub struct Story {
    pub index: Index,
    pub thoughts: Reels,
    pub requests: Reels,
    history: History,
}

#[derive(Serialize)]
pub struct Index {
    setting: Setting,
    /// The result of the match. A single request has none.
    result: Option<String>,
    /// The seat that won, with its allies.
    winners: Vec<u8>,
    /// The computer seats, each with its personality and difficulty.
    roster: Vec<(u32, String, String)>,
    planner_revision: u32,
    recorded_revisions: BTreeSet<u32>,
    pub disputed_calls: usize,
    /// The world, and then each seat's view. A single request has only its own view.
    boards: Vec<Option<Board>>,
    frames: Vec<Frame>,
    /// A single request has none.
    plots: Option<Plots>,
}

/// The match just before a call, or after the last one.
#[derive(Default, Serialize)]
struct Frame {
    turn: u16,
    /// Who calls; 0 after the last call.
    seat: u8,
    /// The personality and the difficulty, if the call was planned.
    player: Option<(String, String)>,
    disputed: bool,
    wake_up: bool,
    /// Each rival, with the ratio in percent if the fog allows one, and whether any of its units is in sight.
    powers: Vec<(u32, Option<i32>, bool)>,
    /// The cities that are given a queue, each with its items.
    queues: Vec<(u16, Vec<usize>)>,
    /// The tiles on which cities are founded.
    founds: Vec<u16>,
}

impl Story {
    pub fn of_record(record: &v1::Record) -> Result<Self> {
        let mut replay = Replay::new(record)?;
        let game = replay.game()?;
        let mut story = Self::new(Setting::new(&game, replay.world().position())?);
        let entry = |it: &v1::RosterEntry| (it.seat, it.personality.clone(), it.difficulty.clone());
        story.index.roster = record.roster.iter().map(entry).collect();
        let mut library = Library::default();
        library.add(game);
        let bar = output::bar(record.calls.len() as u64).with_message("planning each call again");
        loop {
            story.draw_world(replay.world());
            let (before, request) = (replay.world().clone(), replay.next_request());
            let Some(call) = replay.step()? else { break };
            let view = before.view(Seat(call.seat.try_into()?)).context("the seat is not in the match")?;
            let commands = read_commands(before.position(), &call.commands)?;
            // A list of engine revision 1 may be refused today. It has no dice, so its view tells what it did.
            let happened = match before.after(view.seat(), &commands, &[view.seat()], Cancel::NEVER) {
                Ok((_, seen)) => Happened::list(&view, &commands, &seen.concat()),
                Err(_) => Vec::new(),
            };
            let played = Played { commands: &commands, happened: &happened, host: None };
            match request {
                Some(request) => {
                    story.index.recorded_revisions.insert(call.planner_revision);
                    story.add_planned(&view, played, &request, explained(&library, &request))?;
                }
                None => {
                    let cause = "The record holds no request for this call, so it has no reasons.";
                    story.add(
                        &view,
                        Frame::default(),
                        &commands,
                        Thought::unplanned(&view, played, cause.into()),
                        None,
                    )?;
                }
            }
            bar.inc(1);
        }
        story.index.frames.push(Frame { turn: replay.world().status().turn, ..Frame::default() });
        story.index.result = Some(Standings::new(replay.world(), &record.roster)?.result());
        story.index.plots = Some(std::mem::take(&mut story.history).draw(replay.world().status().turn)?);
        story.index.winners = replay.world().winners().iter().map(|seat| seat.0).collect();
        Ok(story)
    }

    pub fn of_request(library: &Library, request: &v1::PlanTurnRequest) -> Result<Self> {
        // It is first answered as it stands, so that what the service would refuse is refused here.
        plan_turn(library, request)?;
        let (game, view, host) = read_view_and_host(library, request, Cancel::NEVER)?;
        let response = explained(library, request)?;
        let mut story = Self::new(Setting::new(game, &view)?);
        story.draw(view.seat(), &view, Some(&view));
        let commands = read_commands(&view, &response.commands)?;
        story.add_planned(
            &view,
            Played { commands: &commands, happened: &[], host: host.as_ref() },
            request,
            Ok(response),
        )?;
        Ok(story)
    }

    fn new(setting: Setting) -> Self {
        let index = Index {
            setting,
            result: None,
            winners: Vec::new(),
            roster: Vec::new(),
            planner_revision: rakip_planner::REVISION,
            recorded_revisions: BTreeSet::new(),
            disputed_calls: 0,
            boards: Vec::new(),
            frames: Vec::new(),
            plots: None,
        };
        Self { index, thoughts: Reels::default(), requests: Reels::default(), history: History::default() }
    }

    fn draw_world(&mut self, world: &World) {
        self.history.note_world(world.position());
        self.draw(Seat::NEUTRAL, world.position(), None);
        for view in world.position().seats().filter_map(|seat| world.view(seat)) {
            self.draw(view.seat(), &view, Some(&view));
        }
    }

    fn draw(&mut self, viewer: Seat, position: &Position, fog: Option<&View>) {
        let Index { boards, frames, .. } = &mut self.index;
        boards.resize_with(position.seats().count() + 1, || None);
        let board = boards[usize::from(viewer.0)].get_or_insert_default();
        board.record(frames.len(), position, fog.map(View::sight));
    }

    fn add_planned(
        &mut self,
        view: &View,
        played: Played<'_>,
        request: &v1::PlanTurnRequest,
        today: Result<v1::PlanTurnResponse, rakip_wire::Error>,
    ) -> Result<()> {
        let mut frame = Frame::default();
        let mut personality = request.personality.clone();
        let thought = match today {
            Ok(response) => {
                let indicator = response.indicator.clone().unwrap_or_default();
                let power = |power: &v1::Power| {
                    let ratio = power.ratio.unwrap_or_default();
                    (power.seat, ratio.percent, ratio.kind() != v1::RatioKind::UnderFog)
                };
                frame.powers = indicator.powers.iter().map(power).collect();
                (frame.wake_up, personality) = (indicator.wake_up, indicator.personality);
                let chance = response.explanation.as_ref().map_or(0, |explanation| explanation.win_percent());
                let powers = frame.powers.iter().map(|&(rival, percent, _)| (rival as u8, percent));
                self.history.note_plan(self.moment(view), chance, powers);
                Thought::compare(view, played, &response)?
            }
            Err(error) => {
                frame.disputed = true;
                Thought::unplanned(
                    view,
                    played,
                    format!("Today's planner refuses this call's request: {error}"),
                )
            }
        };
        frame.player = Some((personality, request.difficulty.clone()));
        self.add(view, frame, played.commands, thought, Some(request))
    }

    fn add(
        &mut self,
        view: &View,
        mut frame: Frame,
        played: &[Command],
        thought: Thought,
        request: Option<&v1::PlanTurnRequest>,
    ) -> Result<()> {
        (frame.turn, frame.seat) = (view.turn(), view.seat().0);
        frame.disputed |= thought.disputed;
        self.note_deeds(view, &mut frame, played, &thought);
        self.index.disputed_calls += usize::from(frame.disputed);
        self.index.frames.push(frame);
        let mut json = Vec::new();
        match request {
            Some(request) => encode_json(request, &mut json)?,
            None => json.extend(b"null"),
        }
        self.requests.push(&json)?;
        self.thoughts.push(&serde_json::to_vec(&thought)?)
    }

    fn moment(&self, view: &View) -> Moment {
        Moment { frame: self.index.frames.len(), turn: view.turn(), seat: view.seat().0 }
    }

    /// Notes what happens in `frame`, which is about to be added.
    fn note_deeds(&mut self, view: &View, frame: &mut Frame, played: &[Command], thought: &Thought) {
        let at = self.moment(view);
        let before = self.index.frames.iter().rfind(|it| it.seat == frame.seat && it.player.is_some());
        if frame.wake_up && !before.is_some_and(|before| before.wake_up) {
            self.history.note_deed(at, Deed::Wakes);
        }
        for (command, order) in played.iter().zip(&thought.orders) {
            if let Command::AcceptTruce { from } = command {
                self.history.note_deed(at, Deed::Truce(from.0));
            } else if let Command::SetQueue { city, items } = command {
                frame
                    .queues
                    .push((city.0, items.iter().map(|&item| view.rules().item_index(item)).collect()));
            } else if let Command::FoundCity { .. } = command {
                frame.founds.extend(order.tiles.first());
            } else if let Some(loser) = order.captures_from {
                self.history.note_deed(at, Deed::Captures(loser));
            }
        }
    }
}

fn explained(
    library: &Library,
    request: &v1::PlanTurnRequest,
) -> Result<v1::PlanTurnResponse, rakip_wire::Error> {
    plan_turn(library, &v1::PlanTurnRequest { explain: v1::Explain::Full.into(), ..request.clone() })
}
