//! `rakip match`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use prost::Message;
use rakip_arena::{Board, Match, MatchSpec, Planner, Player, Turn};
use rakip_engine::World;
use rakip_planner::{Entry, Explain, Game, SeatChoice};
use rakip_proto::v1;
use rakip_wire::{Library, Recorder, to_json, write_roster};

use crate::input::Rulesets;
use crate::remote::{Remarks, Service, request_of};
use crate::standings::Standings;
use crate::words::{map, orders};
use crate::{connection, output};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Decides the map, the mixed seats and every seat's dice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// 2 to 16 seats, separated by commas. The personality "mixed" is dealt by the seed
    #[arg(long, value_name = "PERSONALITY:DIFFICULTY", value_delimiter = ',', value_parser = seat)]
    #[arg(default_value = "mixed:normal,mixed:normal,mixed:normal")]
    seats: Vec<SeatChoice>,
    /// The match's length, such as short, standard, long or conquest [default: the ruleset's]
    #[arg(long, value_name = "NAME")]
    length: Option<String>,
    /// The ruleset to play
    #[arg(long, value_name = "NAME", default_value = Library::DEFAULT)]
    ruleset: String,
    #[command(flatten)]
    rulesets: Rulesets,
    /// The map's width and height [default: enough for the seats]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(usize, usize)>,
    /// Give no seat its difficulty's start bonus
    #[arg(long)]
    no_start_bonus: bool,
    /// Write a record for `rakip replay`: in proto JSON if the name ends in .json, and otherwise in binary
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Plan through a running service, such as http://127.0.0.1:50051
    #[arg(long, value_name = "URL")]
    remote: Option<String>,
    /// How often a call is made again after UNAVAILABLE or a broken connection
    #[arg(long, value_name = "N", default_value_t = 10, requires = "remote")]
    retries: u32,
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
    let library = args.rulesets.load()?;
    let game = library.find(&args.ruleset, "")?;
    let (world, roster) = args.spec(game)?.start(game)?;
    let connect = |url| Service::connect(url, &args.connection, args.retries, game, args.watch);
    let service = args.remote.as_deref().map(connect).transpose()?;
    let players = roster.entries.iter().map(|entry| player(game, entry, args.seed, service.as_ref()));
    let mut recorder = args.record.as_ref().map(|_| Recorder::new(game, &world, &roster)).transpose()?;
    let mut running = Match::new(world, players.collect::<Result<_>>()?);

    // With nobody left to watch, the match goes on only for the sake of its record.
    let show = |text: String| match output::print(text) {
        Err(error) if args.record.is_some() => output::unless_closed(error),
        shown => shown,
    };
    if args.watch {
        show(format!("{}\n\n{}", map::legend(&game.rules), board(running.world())))?;
    }
    while let Some(turn) = running.step()? {
        let remarks = service.as_ref().map_or_else(|| local_remarks(&turn), Service::take_remarks);
        let (seat, after) = (turn.before.seat, running.world());
        let entry = roster.entry(seat).context("a seat that is not in the roster has moved")?;
        if args.watch {
            show(narration(&turn, entry, &remarks, after))?;
        }
        if let Some(recorder) = &mut recorder {
            let request = request_of(entry, args.seed, turn.decided.incoming_memory);
            recorder.push_planned(seat, &turn.decided.commands, after, request, remarks.planner_revision)?;
        }
    }

    if let Some((file, recorder)) = args.record.as_ref().zip(recorder) {
        save(file, recorder.record())
            .with_context(|| format!("cannot write the record to {}", file.display()))?;
    }
    let standings = Standings::new(running.world(), &write_roster(&roster))?;
    if args.json {
        output::print(serde_json::to_string_pretty(&standings)?)
    } else {
        output::print(standings)
    }
}

impl Args {
    fn spec(&self, game: &Game) -> Result<MatchSpec> {
        let mut spec = MatchSpec::new(self.seed, self.seats.clone());
        let length = self.length.as_deref().map(|name| game.rules.find_length(name)).transpose();
        spec.length = length.map_err(|fault| fault.under("length"))?;
        spec.board = self.size.map_or(Board::Default, |(width, height)| Board::Sized(width, height));
        spec.start_bonus = !self.no_start_bonus;
        Ok(spec)
    }
}

fn player(game: &Game, entry: &Entry, seed: u64, service: Option<&Service>) -> Result<Box<dyn Player>> {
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

/// One seat's commands, and the board if they closed the round.
fn narration(turn: &Turn, entry: &Entry, remarks: &Remarks, after: &World) -> String {
    let (Entry { seat, personality, difficulty, .. }, status) = (entry, after.status());
    let commands = orders::table(&turn.view, &turn.decided.commands, &remarks.reasons);
    let closed = status.turn != turn.before.turn || status.outcome.is_some();
    let board = if closed { format!("\n{}", board(after)) } else { String::new() };
    format!("Turn {}, seat {seat} ({personality}, {difficulty})\n{commands}\n{board}", turn.before.turn)
}

fn board(world: &World) -> String {
    let (position, status) = (world.position(), world.status());
    let when = if status.outcome.is_some() { "The end".to_owned() } else { format!("Turn {}", status.turn) };
    let scores: Vec<_> = position.seats().map(|seat| position.seat_state(seat).score).collect();
    format!("== {when}; scores {scores:?}\n{}\n", map::of_world(position))
}

fn save(file: &Path, record: &v1::Record) -> Result<()> {
    let json = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    Ok(fs::write(file, if json { (to_json(record)? + "\n").into_bytes() } else { record.encode_to_vec() })?)
}

fn seat(text: &str) -> Result<SeatChoice, &'static str> {
    let (personality, difficulty) =
        text.split_once(':').ok_or("expected a personality and a difficulty, as in expansionist:hard")?;
    Ok(SeatChoice::computer(personality.trim(), difficulty.trim()))
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let read = || {
        let (width, height) = text.split_once(['x', 'X', '×'])?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    };
    read().ok_or("expected a width and a height, as in 32x24")
}
