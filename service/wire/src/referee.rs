//! The methods of `RefereeService` that hold a whole match.

use rakip_engine::{
    Board, Cancel, Command, Event, Invalid, Landform, Rejected, Rejection, Rules, Seat, World, limits,
};
use rakip_planner::Roster;
use rakip_proto::v1;

use crate::board::read_map;
use crate::command::COMMANDS;
use crate::field::{self, Under, at_most, each, given, required};
use crate::opponent::read_seats;
use crate::report::{write_event, write_rejection};
use crate::state::{read_state_cancellable, write_state_cancellable};
use crate::view::read_length;
use crate::{Error, Library, Reason, read_commands, write_roster, write_status, write_view};

/// `RefereeService/NewMatch`.
pub fn new_match(library: &Library, request: &v1::NewMatchRequest) -> Result<v1::NewMatchResponse, Error> {
    answer_new_match(library, request, Cancel::NEVER)
}

pub(crate) fn answer_new_match(
    library: &Library,
    request: &v1::NewMatchRequest,
    cancel: Cancel<'_>,
) -> Result<v1::NewMatchResponse, Error> {
    at_most("viewers", request.viewers.len(), limits::SEATS)?;
    let (seed, seats) = (required("seed", request.seed)?, read_seats(&request.seats)?);
    let game = library.find(&request.ruleset, &request.fingerprint)?;
    let length = read_length(&game.rules, &request.length)?;
    let board = read_board(&game.rules, request)?;
    Board::check_seats(seats.len())?;
    let roster = Roster::deal(&game.opponents, seed, &seats)?;
    let mut setup = roster.setup(&game.opponents, seed, length, seats.len(), !request.no_start_bonus)?;
    setup.teams = request.seats.iter().map(|seat| seat.team).collect();
    if !request.match_token.is_empty() {
        setup.match_token.clone_from(&request.match_token);
    }
    let world = World::new(game.rules.clone(), board.map(&game.rules, seed, seats.len(), cancel)?, &setup)?;
    let viewers = read_viewers(&world, &request.viewers)?;
    let state = write_state_cancellable(&world, cancel)?;
    Ok(v1::NewMatchResponse {
        state: state.bytes,
        status: Some(write_status(&world)),
        roster: write_roster(&roster),
        state_hash: state.hash.to_string(),
        difficulty: roster.tier.unwrap_or_default(),
        ruleset: game.rules.name.clone(),
        fingerprint: game.rules.fingerprint.to_string(),
        viewers: viewers
            .into_iter()
            .map(|seat| write_viewer(&world, seat, &[], cancel))
            .collect::<Result<_, _>>()?,
    })
}

/// `RefereeService/ApplyCommands`.
pub fn apply_commands(
    library: &Library,
    request: &v1::ApplyCommandsRequest,
) -> Result<v1::ApplyCommandsResponse, Error> {
    answer_apply_commands(library, request, Cancel::NEVER)
}

pub(crate) fn answer_apply_commands(
    library: &Library,
    request: &v1::ApplyCommandsRequest,
    cancel: Cancel<'_>,
) -> Result<v1::ApplyCommandsResponse, Error> {
    at_most("commands", request.commands.len(), COMMANDS)?;
    at_most("viewers", request.viewers.len(), limits::SEATS)?;
    let world = read_state_cancellable(library, &request.state, cancel)?;
    let viewers = read_viewers(&world, &request.viewers)?;

    let mut response = v1::ApplyCommandsResponse::default();
    let (seat, commands) = read_call(&world, request.seat, request.step, &request.commands)?;
    cancel.check()?;
    let world = match world.after(seat, &commands, &viewers, cancel) {
        Ok((world, events)) => {
            for (viewer, events) in viewers.into_iter().zip(events) {
                response.viewers.push(write_viewer(&world, viewer, &events, cancel)?);
            }
            world
        }
        Err(rejected) => {
            // Refusals are rare, so reading the state again costs less than a copy in every call.
            let world = read_state_cancellable(library, &request.state, cancel)?;
            response.rejection = Some(write_refusal(&world, seat, rejected)?);
            world
        }
    };
    let state = write_state_cancellable(&world, cancel)?;
    (response.state, response.state_hash) = (state.bytes, state.hash.to_string());
    response.status = Some(write_status(&world));
    Ok(response)
}

/// `RefereeService/GetView`.
pub fn get_view(library: &Library, request: &v1::GetViewRequest) -> Result<v1::GetViewResponse, Error> {
    answer_get_view(library, request, Cancel::NEVER)
}

pub(crate) fn answer_get_view(
    library: &Library,
    request: &v1::GetViewRequest,
    cancel: Cancel<'_>,
) -> Result<v1::GetViewResponse, Error> {
    let world = read_state_cancellable(library, &request.state, cancel)?;
    let seat = read_seat(&world, "seat", request.seat)?;
    Ok(v1::GetViewResponse { view: world.view(seat).as_ref().map(write_view) })
}

/// The seat and the commands of one call, if it was made at the world's step.
pub(crate) fn read_call(
    world: &World,
    seat: u32,
    step: Option<u64>,
    commands: &[v1::Command],
) -> Result<(Seat, Vec<Command>), Error> {
    let seat = read_seat(world, "seat", seat)?;
    check_step(world, step)?;
    Ok((seat, read_commands(world.position(), commands)?))
}

pub(crate) fn check_step(world: &World, step: Option<u64>) -> Result<(), Error> {
    let (step, status) = (required("step", step)?, world.status());
    if step != status.step {
        let cause = format_args!("{step} is stale or mistaken: the state is at step {}", status.step);
        return Err(Error::new(Reason::StaleStep, "step", cause));
    }
    Ok(())
}

/// A command that the rules refuse is an answer. A call that has no place in the match is an error.
pub(crate) fn write_refusal(world: &World, seat: Seat, rejected: Rejected) -> Result<v1::Rejection, Error> {
    let status = world.status();
    if rejected.reason == Rejection::MatchOver {
        let cause = format_args!("the match is over, since turn {}", status.turn);
        return Err(Error::new(Reason::MatchOver, "state", cause));
    }
    if rejected.reason == Rejection::SeatOut {
        return Err(Error::new(Reason::SeatOut, "seat", format_args!("seat {seat} has lost or resigned")));
    }
    if rejected.reason == Rejection::OutOfTurn {
        let cause = format_args!("seat {seat} is out of turn: seat {} is to move", status.seat);
        return Err(Error::new(Reason::OutOfTurn, "seat", cause));
    }
    Ok(write_rejection(rejected))
}

pub(crate) fn read_seat(world: &World, name: &str, number: u32) -> Result<Seat, Invalid> {
    field::seat(name, number, world.position().seats().count())
}

/// In seat order, and each once.
pub(crate) fn read_viewers(world: &World, numbers: &[u32]) -> Result<Vec<Seat>, Invalid> {
    let mut viewers = each("viewers", numbers, limits::SEATS, |&number| read_seat(world, "", number))?;
    viewers.sort_unstable();
    viewers.dedup();
    Ok(viewers)
}

fn read_board(rules: &Rules, request: &v1::NewMatchRequest) -> Result<Board, Invalid> {
    let landform = given(&request.landform).map(Landform::find).transpose().under("landform")?;
    let size = match (request.width, request.height) {
        (None, None) => None,
        _ if request.map.is_some() => {
            return Err(Invalid::new("map", "has a size of its own, so leave `width` and `height` out"));
        }
        (width, height) => Some((required("width", width)? as usize, required("height", height)? as usize)),
    };
    let Some(map) = &request.map else { return Ok(Board::generated(landform, size)) };
    Invalid::check(landform.is_none(), "map", "has land of its own, so leave `landform` out")?;
    read_map(rules, map).map(Board::Supplied).under("map")
}

pub(crate) fn write_viewer(
    world: &World,
    seat: Seat,
    events: &[Event],
    cancel: Cancel<'_>,
) -> Result<v1::Viewer, Invalid> {
    cancel.check()?;
    Ok(v1::Viewer {
        seat: seat.0.into(),
        view: world.view(seat).as_ref().map(write_view),
        events: events.iter().map(|event| write_event(world.position(), event)).collect(),
    })
}
