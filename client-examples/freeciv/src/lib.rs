//! Takes a seat in Freeciv 3.0, and has Rakip play it. The README says how the parts fit.
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod connection;
mod duel;
mod game;
mod join;
mod opponent;
mod options;
mod orders;
mod protocol;
mod seat;
mod translate;
mod words;

use clap::Parser;

/// Rakip plays Freeciv 3.0, knowing only what a person's client is told.
#[derive(Debug, Parser)]
#[command(name = "rakip-freeciv", version)]
enum Command {
    /// Take a seat on a running Freeciv server, beside people or AIs
    Join(join::Join),
    /// Play duels against Freeciv's AI, on servers that are started on loopback
    Duel(duel::Duel),
}

/// Runs the command line.
pub fn run() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Join(join) => join::run(&join),
        Command::Duel(duel) => duel::run(&duel),
    }
}

/// Takes in `bytes` as if a server had sent them, up to the first fault. The fuzz target calls it.
pub fn read_stream(bytes: &[u8]) -> anyhow::Result<()> {
    let (mut reader, mut game) = (protocol::Reader::default(), game::Game::default());
    reader.push(bytes);
    while let Some(packet) = reader.next()? {
        if let protocol::Packet::News(news) = packet {
            game.learn(news)?;
        }
    }
    Ok(())
}
