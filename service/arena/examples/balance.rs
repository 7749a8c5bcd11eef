//! Prints how the personalities fare in three-way matches, with seats rotated and no start bonus.
//!
//! `cargo run --release -p rakip-arena --example balance -- TIER MATCHES [FIRST_SEED] [RULES_DIR]`
#![allow(clippy::wildcard_enum_match_arm, reason = "a test picks out the cases that it is about")]

#[path = "../tests/matches/habits.rs"]
mod habits;

use std::fs::read_to_string;

use habits::{Failure, PERSONALITIES, Part};
use rakip_arena::SeatReport;
use rakip_engine::{CommandKind, Item};
use rakip_planner::Game;

fn main() -> Result<(), Failure> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [tier, matches, rest @ ..] = &arguments[..] else {
        return Err("usage: balance TIER MATCHES [FIRST_SEED] [RULES_DIR]".into());
    };
    let first_seed: u64 = rest.first().map_or(Ok(0), |seed| seed.parse())?;
    let game = match rest.get(1) {
        Some(dir) => Game::parse(
            &read_to_string(format!("{dir}/rules.toml"))?,
            Some(&read_to_string(format!("{dir}/opponents.toml"))?),
        )?,
        None => Game::standard()?,
    };
    let played = habits::play(&game, tier, first_seed..first_seed + matches.parse::<u64>()?)?;
    println!("| Mean for a match | {} |\n|---|---|---|---|", PERSONALITIES.join(" | "));
    for (title, [first, second, third]) in habits::table(&game, &played) {
        println!("| {title} | {first:.2} | {second:.2} | {third:.2} |");
    }
    print_table_wide(&game, &played);
    Ok(())
}

fn print_table_wide(game: &Game, played: &[[Part; 3]]) {
    let seats = || played.iter().flatten().map(|part| &part.report);
    let percent_of_matches = |happened: &dyn Fn(&SeatReport) -> bool| {
        100.0 * played.iter().filter(|parts| parts.iter().any(|part| happened(&part.report))).count() as f64
            / played.len() as f64
    };
    let percent_of_unit_turns = |count: fn(&SeatReport) -> u32| {
        100.0 * seats().map(|seat| f64::from(count(seat))).sum::<f64>()
            / seats().map(|seat| f64::from(seat.unit_turns)).sum::<f64>()
    };
    let mut cities: Vec<u32> = seats().map(|seat| seat.after_turn(32).cities).collect();
    cities.sort_unstable();
    let used = |item: &Item| {
        seats().any(|seat| {
            seat.researched.contains(item)
                || !matches!(item, Item::Research(_)) && seat.queued.contains_key(item)
        })
    };
    let buildable = |item: &Item| !matches!(*item, Item::Unit(kind) if game.rules.unit(kind).cost.is_none());
    let unused: Vec<&str> = game
        .rules
        .items()
        .filter(buildable)
        .filter(|item| !used(item))
        .map(|item| game.rules.item_name(item))
        .collect();
    println!("\nmedian cities on turn 32: {}", cities.get(cities.len() / 2).unwrap_or(&0));
    println!("matches with a rival's city taken: {:.1}%", percent_of_matches(&|seat| seat.cities_taken > 0));
    println!(
        "matches with a truce: {:.1}%",
        percent_of_matches(&|seat| seat.gave(CommandKind::AcceptTruce) > 0)
    );
    println!("unit-turns shuttling: {:.3}%", percent_of_unit_turns(|seat| seat.shuttle_turns));
    println!("unit-turns idle: {:.3}%", percent_of_unit_turns(|seat| seat.idle_turns));
    println!("never used: {unused:?}");
}
