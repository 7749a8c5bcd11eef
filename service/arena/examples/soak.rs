//! Plays many varied matches under each shipped ruleset, and fails on the first rejected command.
//!
//! `cargo run --release -p rakip-arena --example soak -- MATCHES`

#[path = "../tests/matches/variety.rs"]
mod variety;

use std::error::Error;

use rakip_arena::{Match, Report, SeatReport};
use rakip_engine::CommandKind;
use rakip_planner::{Explain, Game};
use rayon::prelude::*;

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let matches: u64 = std::env::args().nth(1).ok_or("usage: soak MATCHES")?.parse()?;
    variety::shipped_games().iter().try_for_each(|game| soak(game, matches))
}

fn soak(game: &Game, matches: u64) -> Result<(), Box<dyn Error + Send + Sync>> {
    println!("Ruleset {}", game.rules.name);
    let play = |seed: u64| -> Result<Report, Box<dyn Error + Send + Sync>> {
        let mut running = Match::of_planners(game, &variety::varied_match(game, seed), Explain::None)?;
        Ok(running.report(|_, _| {}).map_err(|error| format!("seed {seed}: {error}"))?)
    };
    let reports: Vec<Report> = (0..matches).into_par_iter().map(play).collect::<Result<_, _>>()?;
    println!("{matches} matches, no rejected command");
    let print = |what: &str, count: fn(&SeatReport) -> u32| {
        let totals =
            reports.iter().map(|report| report.seats.iter().map(|seat| u64::from(count(seat))).sum::<u64>());
        println!(
            "{what}: {} in {} matches",
            totals.clone().sum::<u64>(),
            totals.filter(|&total| total > 0).count()
        );
    };
    print("commands", |seat| seat.commands.values().sum());
    print("cities founded", |seat| seat.gave(CommandKind::FoundCity));
    print("attacks", |seat| seat.gave(CommandKind::Attack));
    print("rivals' cities taken", |seat| seat.cities_taken);
    print("truces", |seat| seat.gave(CommandKind::AcceptTruce));
    Ok(())
}
