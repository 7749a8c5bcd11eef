//! `RefereeService/PlayOpponents`: the referee and the planner in one call.
//!
//! The planner is still given only a seat's view. What is saved is writing, sending and checking the state and
//! the view between the two.

use std::collections::BTreeMap;

use prost::Message;
use rakip_engine::{Cancel, Command, Event, Invalid, Seat, Status, World, limits};
use rakip_planner::{Game, Profile, Request};
use rakip_proto::v1;

use crate::error::internal;
use crate::field::{Under, at_most, each, required};
use crate::opponent::read_explain;
use crate::referee::{check_step, read_seat, read_viewers, write_viewer};
use crate::state::{read_state_cancellable, write_state_cancellable};
use crate::{Error, Library, state_hash, write_plan, write_status};

/// The turns that PlayOpponents plays at most, unless it is told otherwise.
pub const DEFAULT_TURNS: u32 = limits::SEATS as u32;
const MOST_TURNS: u32 = 64;
/// Play stops once the answer has grown by this much, since clients commonly refuse one of over 4 MiB.
const ENOUGH_BYTES: usize = 1 << 20;
/// About what an event takes in an answer.
const EVENT_BYTES: usize = 32;

struct Opponent<'a> {
    entry: &'a v1::RosterEntry,
    profile: Profile,
}

/// What is asked for, and the answer so far.
struct Playing<'a> {
    game: &'a Game,
    seed: u64,
    explain: i32,
    viewers: Vec<Seat>,
    /// For each of the viewers.
    events: Vec<Vec<Event>>,
    response: v1::PlayOpponentsResponse,
    answer_bytes: usize,
}

/// `RefereeService/PlayOpponents`.
pub fn play_opponents(
    library: &Library,
    request: &v1::PlayOpponentsRequest,
) -> Result<v1::PlayOpponentsResponse, Error> {
    answer_play_opponents(library, request, Cancel::NEVER)
}

pub(crate) fn answer_play_opponents(
    library: &Library,
    request: &v1::PlayOpponentsRequest,
    cancel: Cancel<'_>,
) -> Result<v1::PlayOpponentsResponse, Error> {
    at_most("memories", request.memories.len(), limits::SEATS)?;
    let mut turns_left =
        Invalid::check_range("max_turns", request.max_turns.unwrap_or(DEFAULT_TURNS), 1..=MOST_TURNS)?;
    let mut world = read_state_cancellable(library, &request.state, cancel)?;
    check_step(&world, request.step)?;
    let rules = world.position().rules();
    let game = library.pinned(&rules.name, rules.fingerprint)?;
    let opponents = read_roster(game, &world, &request.roster)?;
    for &number in request.memories.keys() {
        read_seat(&world, "", number).under(format_args!("memories[{number}]"))?;
    }
    read_explain(request.explain).under("explain")?;
    let is_unset = request.explain() == v1::Explain::Unspecified;
    let viewers = read_viewers(&world, &request.viewers)?;
    let mut playing = Playing {
        game,
        seed: required("seed", request.seed)?,
        explain: if is_unset { v1::Explain::None.into() } else { request.explain },
        events: vec![Vec::new(); viewers.len()],
        viewers,
        response: v1::PlayOpponentsResponse { memories: request.memories.clone(), ..Default::default() },
        answer_bytes: 0,
    };

    while turns_left > 0 && playing.answer_bytes < ENOUGH_BYTES {
        let status = world.status();
        let Some(opponent) = opponents.get(&status.seat).filter(|_| status.outcome.is_none()) else { break };
        let goes_on;
        (world, goes_on) = playing.play(world, opponent, cancel)?;
        if !goes_on {
            turns_left -= 1;
        }
    }
    playing.finish(&world, cancel)
}

fn read_roster<'a>(
    game: &Game,
    world: &World,
    roster: &'a [v1::RosterEntry],
) -> Result<BTreeMap<Seat, Opponent<'a>>, Invalid> {
    Invalid::check(!roster.is_empty(), "roster", "is missing")?;
    let profiles = each("roster", roster, limits::SEATS, |entry| {
        let seat = read_seat(world, "seat", entry.seat)?;
        let is_alone = roster.iter().filter(|other| other.seat == entry.seat).count() == 1;
        Invalid::check(is_alone, "seat", format_args!("seat {seat} is listed twice"))?;
        Ok((seat, game.opponents.profile(&entry.personality, &entry.difficulty)?))
    })?;
    let mut opponents = BTreeMap::new();
    for (entry, (seat, profile)) in roster.iter().zip(profiles) {
        opponents.insert(seat, Opponent { entry, profile });
    }
    Ok(opponents)
}

impl Playing<'_> {
    /// Makes one plan and applies it. Gives the world after it, and whether the seat's turn goes on.
    fn play(
        &mut self,
        world: World,
        opponent: &Opponent<'_>,
        cancel: Cancel<'_>,
    ) -> Result<(World, bool), Error> {
        let Status { seat, step, .. } = world.status();
        let number = u32::from(seat.0);
        let view = world.view(seat).ok_or_else(|| internal("the seat to move has no view"))?;
        let memory = self.response.memories.remove(&number).unwrap_or_default();
        let mut asked = Request::new(&view, &opponent.profile, self.seed);
        asked.memory = &memory;
        asked.explain = read_explain(self.explain)?;
        let plan = rakip_planner::plan_cancellable(&asked, &mut |_| true, cancel);
        let plan = plan.ok_or_else(|| internal("the plan was called off"))?;

        let commands: Vec<Command> = plan.orders.iter().map(|order| order.command.clone()).collect();
        let applied = world.after(seat, &commands, &self.viewers, cancel);
        let (world, seen) =
            applied.map_err(|it| internal(format_args!("seat {seat}'s plan was rejected: {it:?}")))?;
        cancel.check()?;
        for (events, more) in self.events.iter_mut().zip(seen) {
            self.answer_bytes += more.len() * EVENT_BYTES;
            events.extend(more);
        }

        let planned = write_plan(self.game, &view, plan);
        let request = v1::PlanTurnRequest {
            seed: Some(self.seed),
            personality: opponent.entry.personality.clone(),
            difficulty: opponent.entry.difficulty.clone(),
            memory,
            explain: self.explain,
            ..Default::default()
        };
        let call = v1::Call {
            step: Some(step),
            seat: number,
            commands: planned.commands,
            state_hash: state_hash(&world)?.to_string(),
            request: Some(request),
            planner_revision: planned.planner_revision,
        };
        self.answer_bytes +=
            call.encoded_len() + planned.explanation.as_ref().map_or(0, Message::encoded_len);
        self.response.calls.push(call);
        self.response.explanations.extend(planned.explanation);
        self.response.memories.insert(number, planned.memory);
        Ok((world, planned.ask_again))
    }

    fn finish(self, world: &World, cancel: Cancel<'_>) -> Result<v1::PlayOpponentsResponse, Error> {
        let Self { viewers, events, mut response, .. } = self;
        for (viewer, events) in viewers.into_iter().zip(events) {
            response.viewers.push(write_viewer(world, viewer, &events, cancel)?);
        }
        let state = write_state_cancellable(world, cancel)?;
        (response.state, response.state_hash) = (state.bytes, state.hash.to_string());
        response.status = Some(write_status(world));
        Ok(response)
    }
}
