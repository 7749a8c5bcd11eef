//! Walks a record, or takes one request, and gathers all that the page shows.

use std::collections::BTreeSet;

use anyhow::Result;
use rakip_engine::Cancel;
use rakip_proto::v1;
use rakip_wire::{Library, Replay, plan_turn, read_commands, read_view_and_host};
use rayon::prelude::*;
use serde::Serialize;

use super::board::Boards;
use super::calls::{Call, Frame, Told};
use super::plots::{Deed, History, Moment, Plots};
use super::reels::{FRAMES_PER_REEL, Reel};
use super::setting::Setting;
use crate::output;
use crate::standings::Standings;

/// A page's data. The `index` and the `boards` are read when the page opens, and the rest when a frame needs it.
pub struct Story {
    pub index: Index,
    pub boards: Box<[u8]>,
    pub thoughts: Vec<Box<[u8]>>,
    pub requests: Vec<Box<[u8]>>,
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
    frames: Vec<Frame>,
    /// A single request has none.
    plots: Option<Plots>,
}

impl Story {
    pub fn of_record(record: &v1::Record) -> Result<Self> {
        let mut replay = Replay::new(record)?;
        let game = replay.game()?;
        let mut story = Self::new(Setting::new(&game, replay.world().position())?);
        let mut library = Library::default();
        library.add(game);
        let (mut boards, mut history) = (Boards::default(), History::default());
        let bar = output::bar(record.calls.len() as u64).with_message("planning each call again");

        boards.record_world(replay.world(), None)?;
        history.note_world(replay.world().position());
        let mut calls = Vec::new();
        loop {
            // The next calls are replayed while the last ones are planned again.
            let (next, told) = rayon::join(
                || next_reel(&mut replay, &mut boards, &mut history),
                || story.tell(&library, calls),
            );
            for told in told? {
                story.index.add(told, &mut history);
                bar.inc(1);
            }
            calls = next?;
            if calls.is_empty() {
                break;
            }
        }

        let (world, index) = (replay.world(), &mut story.index);
        let entry = |it: &v1::RosterEntry| (it.seat, it.personality.clone(), it.difficulty.clone());
        index.roster = record.roster.iter().map(entry).collect();
        let planned = record.calls.iter().filter(|call| call.request.is_some());
        index.recorded_revisions = planned.map(|call| call.planner_revision).collect();
        index.frames.push(Frame { turn: world.status().turn, ..Frame::default() });
        index.result = Some(Standings::new(world, &record.roster)?.result());
        index.plots = Some(history.draw(world.status().turn)?);
        index.winners = world.winners().iter().map(|seat| seat.0).collect();
        story.boards = boards.finish()?;
        Ok(story)
    }

    pub fn of_request(library: &Library, request: &v1::PlanTurnRequest) -> Result<Self> {
        // It is first answered as it stands, so that what the service would refuse is refused here.
        let response = plan_turn(library, request)?;
        let (game, view, host) = read_view_and_host(library, request, Cancel::NEVER)?;
        let mut story = Self::new(Setting::new(game, &view)?);
        story.boards = Boards::of_view(&view).finish()?;
        let commands = read_commands(&view, &response.commands)?;
        let call = Call { view, commands, happened: Vec::new(), request: Some(request.clone()), host };
        for told in story.tell(library, vec![call])? {
            story.index.add(told, &mut History::default());
        }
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
            frames: Vec::new(),
            plots: None,
        };
        Self { index, boards: Box::default(), thoughts: Vec::new(), requests: Vec::new() }
    }

    /// Tells `calls`, and packs them as one reel of thoughts and one of requests.
    fn tell(&mut self, library: &Library, calls: Vec<Call>) -> Result<Vec<Told>> {
        let all: Vec<Told> = calls.into_par_iter().map(|call| call.tell(library)).collect::<Result<_>>()?;
        let pack = |json: fn(&Told) -> &[u8]| {
            let mut reel = Reel::default();
            all.iter().try_for_each(|told| reel.push_json(json(told)))?;
            reel.finish()
        };
        if !all.is_empty() {
            let (thoughts, requests) =
                rayon::join(|| pack(|told| &told.thought), || pack(|told| &told.request));
            self.thoughts.push(thoughts?);
            self.requests.push(requests?);
        }
        Ok(all)
    }
}

impl Index {
    fn add(&mut self, Told { frame, win_percent, deeds, .. }: Told, history: &mut History) {
        let at = Moment { frame: self.frames.len(), turn: frame.turn, seat: frame.seat };
        if let Some(chance) = win_percent {
            history.note_plan(at, chance, frame.powers.iter().map(|&(rival, percent, _)| (rival, percent)));
        }
        let before = self.frames.iter().rfind(|it| it.seat == frame.seat && it.player.is_some());
        if frame.wake_up && !before.is_some_and(|before| before.wake_up) {
            history.note_deed(at, Deed::Wakes);
        }
        for deed in deeds {
            history.note_deed(at, deed);
        }
        self.disputed_calls += usize::from(frame.disputed);
        self.frames.push(frame);
    }
}

/// The next few calls of a record. The world after each is noted on the way.
fn next_reel(replay: &mut Replay<'_>, boards: &mut Boards, history: &mut History) -> Result<Vec<Call>> {
    let mut calls = Vec::new();
    while calls.len() < FRAMES_PER_REEL
        && let Some(call) = Call::next_of(replay)?
    {
        boards.record_world(replay.world(), Some(call.view.seat()))?;
        history.note_world(replay.world().position());
        calls.push(call);
    }
    Ok(calls)
}
