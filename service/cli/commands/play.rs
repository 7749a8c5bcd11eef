//! `rakip match`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use prost::Message;
use rakip_arena::{Match, Planner, Player, Turn};
use rakip_engine::World;
use rakip_planner::{Explain, Game, RosterEntry};
use rakip_proto::v1;
use rakip_wire::{Recorder, to_json, write_roster};

use crate::destination::Destination;
use crate::person::Person;
use crate::remote::{Patience, Remarks, Service, request_of};
use crate::setup::Setup;
use crate::standings::Standings;
use crate::words::{map, orders};
use crate::{connection, output};

#[derive(Debug, clap::Args)]
#[command(mut_arg("retries", |flag| flag.requires("remote")), mut_arg("deadline", |flag| flag.requires("remote")))]
pub struct Args {
    #[command(flatten)]
    setup: Setup,
    /// Write a record for `rakip replay`: in proto JSON if the name ends in .json, and otherwise in binary
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Plan through a running service, such as http://127.0.0.1:50051
    #[arg(long, value_name = "URL")]
    remote: Option<String>,
    #[command(flatten)]
    patience: Patience,
    /// Print the board on every turn, and each seat's commands with their reasons
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    connection: connection::Args,
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(
        !(args.watch && args.setup.has_person()),
        "--watch would show a person what the fog hides; use --record, and inspect the match afterwards"
    );
    let inputs = [args.setup.rulesets.files(), args.connection.files()].concat();
    let destination =
        args.record.as_deref().map(|path| Destination::new("--record", path, &inputs)).transpose()?;
    let game = &args.setup.game()?;
    let (world, roster) = args.setup.spec(game, args.setup.seed)?.start(game)?;
    let connect = |url| Service::connect(url, &args.connection, args.patience, game, args.watch);
    let service = args.remote.as_deref().map(connect).transpose()?;
    let mut players = Vec::new();
    for seat in world.position().seats() {
        players.push(player(game, roster.entry(seat), args.setup.seed, service.as_ref())?);
    }
    let mut recorder = args.record.as_ref().map(|_| Recorder::new(game, &world, &roster)).transpose()?;
    let mut running = Match::new(world, players);

    // With nobody left to watch, the match goes on only for the sake of its record.
    let show = |text: String| match output::print(text) {
        Err(error) if args.record.is_some() => output::unless_closed(error),
        shown => shown,
    };
    if args.watch {
        show(format!("{}\n\n{}", map::legend(&game.rules), board(running.world())))?;
    }
    let mut call = 1;
    let ended = loop {
        let turn = match running.step() {
            Ok(Some(turn)) => turn,
            Ok(None) => break Ok(()),
            // A person's moves cannot be made again from the seed, so what was played is still recorded.
            Err(error) if args.setup.has_person() => break Err(error),
            Err(error) => return Err(error.into()),
        };
        let (seat, after) = (turn.before.seat, running.world());
        if let Some(entry) = roster.entry(seat) {
            let remarks = service.as_ref().map_or_else(|| local_remarks(&turn), Service::take_remarks);
            if args.watch {
                show(narration(&turn, call, entry, &remarks, after))?;
            }
            if let Some(recorder) = &mut recorder {
                let request = request_of(entry, args.setup.seed, turn.decided.incoming_memory.clone());
                recorder.push_planned(
                    seat,
                    &turn.decided.commands,
                    after,
                    request,
                    remarks.planner_revision,
                )?;
            }
        } else if let Some(recorder) = &mut recorder {
            recorder.push(seat, &turn.decided.commands, after)?;
        }
        call = if goes_on(&turn, after) { call + 1 } else { 1 };
    };

    if let Some((file, recorder)) = destination.zip(recorder) {
        save(&file, recorder.record())?;
    }
    ended?;
    let standings = Standings::new(running.world(), &write_roster(&roster))?;
    if args.json {
        output::print(serde_json::to_string_pretty(&standings)?)
    } else {
        output::print(standings)
    }
}

/// A seat with no `entry` in the roster is a person's.
fn player(
    game: &Game,
    entry: Option<&RosterEntry>,
    seed: u64,
    service: Option<&Service>,
) -> Result<Box<dyn Player>> {
    let Some(entry) = entry else { return Ok(Box::new(Person::default())) };
    if let Some(service) = service {
        return Ok(Box::new(service.player(entry, seed)));
    }
    let profile = game.opponents.profile(&entry.personality, &entry.difficulty)?;
    Ok(Box::new(Planner::new(profile, seed, Explain::None)))
}

fn local_remarks(turn: &Turn) -> Remarks {
    let orders = turn.decided.plan.iter().flat_map(|plan| &plan.orders);
    let reasons = orders.map(|order| order.reason.sentence(&turn.view)).collect();
    Remarks { planner_revision: rakip_planner::REVISION, reasons }
}

/// One seat's commands, and the board if they closed the round. `call` counts the seat's calls in this turn, from 1.
fn narration(turn: &Turn, call: u32, entry: &RosterEntry, remarks: &Remarks, after: &World) -> String {
    let (RosterEntry { seat, personality, difficulty, .. }, status) = (entry, after.status());
    let commands =
        orders::table(&turn.view, &turn.decided.commands, Some(&turn.happened()), &remarks.reasons);
    let closed = status.turn != turn.before.turn || status.outcome.is_some();
    let board = if closed { format!("\n{}", board(after)) } else { String::new() };
    let call = if call > 1 || goes_on(turn, after) { format!(", call {call}") } else { String::new() };
    format!("Turn {}, seat {seat} ({personality}, {difficulty}){call}\n{commands}\n{board}", turn.before.turn)
}

/// Whether the seat's turn is still open after this answer.
fn goes_on(turn: &Turn, after: &World) -> bool {
    let status = after.status();
    status.outcome.is_none() && (status.turn, status.seat) == (turn.before.turn, turn.before.seat)
}

fn board(world: &World) -> String {
    let (position, status) = (world.position(), world.status());
    let when = if status.outcome.is_some() { "The end".to_owned() } else { format!("Turn {}", status.turn) };
    let scores: Vec<_> = position.seats().map(|seat| position.seat_state(seat).score).collect();
    format!("== {when}; scores {scores:?}\n{}\n", map::of_world(position))
}

fn save(file: &Destination<'_>, record: &v1::Record) -> Result<()> {
    let json = file.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    if json { file.write(to_json(record)? + "\n") } else { file.write(record.encode_to_vec()) }
}
