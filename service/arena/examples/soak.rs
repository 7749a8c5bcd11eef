//! Plays many varied matches under each shipped ruleset, and fails on the first rejected command.
//!
//! `cargo run --release -p rakip-arena --example soak -- MATCHES [RULESET [LENGTH [FIRST_SEED]]]`
//!
//! With a length, all matches have that one.

#[path = "../tests/matches/variety.rs"]
mod variety;

use std::error::Error;
use std::ops::Range;

use rakip_arena::{Match, Report, SeatReport};
use rakip_engine::CommandKind;
use rakip_engine::rules::LengthId;
use rakip_planner::{Explain, Game};
use rayon::prelude::*;

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let matches: u64 =
        arguments.first().ok_or("usage: soak MATCHES [RULESET [LENGTH [FIRST_SEED]]]")?.parse()?;
    let first_seed: u64 = arguments.get(3).map_or(Ok(0), |seed| seed.parse())?;
    let mut games = variety::shipped_games();
    games.retain(|game| arguments.get(1).is_none_or(|name| *name == game.rules.name));
    if games.is_empty() {
        return Err("no such ruleset".into());
    }
    for game in &games {
        let length = arguments.get(2).map(|name| game.rules.find_length(name)).transpose()?;
        soak(game, first_seed..first_seed + matches, length)?;
    }
    Ok(())
}

fn soak(game: &Game, seeds: Range<u64>, length: Option<LengthId>) -> Result<(), Failure> {
    println!("Ruleset {}", game.rules.name);
    let play = |seed: u64| -> Result<Report, Failure> {
        let mut spec = variety::varied_match(game, seed);
        spec.length = length.or(spec.length);
        let mut running = Match::of_planners(game, &spec, Explain::None)
            .map_err(|error| format!("seed {seed}: {error}"))?;
        Ok(running.report(|_, _| {}).map_err(|error| format!("seed {seed}: {error}"))?)
    };
    let reports: Vec<Report> = seeds.into_par_iter().map(play).collect::<Result<_, _>>()?;
    println!("{} matches, no rejected command", reports.len());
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
