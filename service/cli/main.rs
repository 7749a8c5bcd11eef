//! The `rakip` command: the service, and tools to play, explain and verify matches.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::print_stdout, clippy::print_stderr)]

mod commands;
mod connection;
mod contest;
mod destination;
mod host_program;
mod input;
mod output;
mod person;
mod remote;
mod report;
mod retry;
mod rulesets;
mod setup;
mod standings;
mod words;

use std::process::ExitCode;

use clap::Parser;

use commands::{arena, health, inspect, load, plan, play, replay, rules, serve, tune};

/// A call makes hundreds of small allocations, on which the system's allocator spends an eighth of its time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Plays the computer seats of turn-based 4X games.
#[derive(Debug, Parser)]
#[command(name = "rakip", version)]
enum Command {
    /// Serve the opponent and the referee over gRPC
    Serve(serve::Args),
    /// Play one match between computer seats, or take a seat in it
    Match(play::Args),
    /// Plan one turn from a request in proto JSON, and explain it
    Plan(plan::Args),
    /// Apply a record again, and verify every call
    Replay(replay::Args),
    /// Write a record, or one request, as a page that shows what each seat saw and thought
    Inspect(inspect::Args),
    /// Play a tournament of duels, and say who is stronger
    Arena(arena::Args),
    /// Fit a personality's weights by self-play, and write an opponents.toml
    Tune(tune::Args),
    /// Check a ruleset, or write a shipped one out
    #[command(subcommand)]
    Rules(rules::Args),
    /// Measure a service under load
    Load(Box<load::Args>),
    /// Ask a service whether it is serving
    Health(health::Args),
}

fn main() -> ExitCode {
    let done = match Command::parse() {
        Command::Serve(args) => serve::run(&args),
        Command::Match(args) => play::run(&args),
        Command::Plan(args) => plan::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Arena(args) => arena::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Rules(args) => rules::run(&args),
        Command::Load(args) => load::run(&args),
        Command::Health(args) => health::run(&args),
    };
    match done.or_else(output::unless_closed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("error: {}", output::with_causes(&error)));
            ExitCode::FAILURE
        }
    }
}
