//! Prints how the personalities fare in three-way matches, with seats rotated and no start bonus.
//!
//! `cargo run --release -p rakip-arena --example balance -- TIER MATCHES [FIRST_SEED] [RULES_DIR]`

use std::error::Error;
use std::fs::read_to_string;

use rakip_arena::{Match, MatchSpec, Report, SeatReport};
use rakip_engine::{CommandKind, Item};
use rakip_planner::{Explain, Game, SeatChoice};
use rayon::prelude::*;

type Failure = Box<dyn Error + Send + Sync>;

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];

/// A match, and the seat index of each personality.
struct Played(Report, [usize; 3]);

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
    let seeds = (first_seed..first_seed + matches.parse::<u64>()?).into_par_iter();
    let played: Vec<Played> = seeds.map(|seed| play(&game, tier, seed)).collect::<Result<_, _>>()?;
    print_personalities(&game, &played);
    print_table_wide(&game, &played);
    Ok(())
}

fn play(game: &Game, tier: &str, seed: u64) -> Result<Played, Failure> {
    let seat_of = ORDERS[(seed % 6) as usize];
    let mut seats = vec![SeatChoice::External; 3];
    for (personality, seat) in game.opponents.personalities.iter().zip(seat_of) {
        seats[seat] = SeatChoice::computer(&personality.name, tier);
    }
    let mut spec = MatchSpec::new(seed, seats);
    spec.start_bonus = false;
    Ok(Played(Match::of_planners(game, &spec, Explain::None)?.report(|_, _| {})?, seat_of))
}

fn print_personalities(game: &Game, played: &[Played]) {
    let names: Vec<&str> =
        game.opponents.personalities.iter().map(|personality| personality.name.as_str()).collect();
    println!("| Mean for a match | {} |\n|---|---|---|---|", names.join(" | "));
    let print_row = |title: &str, measure: &dyn Fn(&Report, usize) -> f64| {
        let mean = |who: usize| {
            played.iter().map(|Played(report, seat)| measure(report, seat[who])).sum::<f64>()
                / played.len() as f64
        };
        println!("| {title} | {:.2} | {:.2} | {:.2} |", mean(0), mean(1), mean(2));
    };
    let row = |title: &str, measure: &dyn Fn(&SeatReport) -> u32| {
        print_row(title, &|report, seat| measure(&report.seats[seat]).into())
    };
    print_row("wins, %", &|report, seat| {
        f64::from(report.outcome.winner.is_some_and(|winner| winner.index() == seat)) * 100.0
    });
    row("final score", &|seat| seat.score as u32);
    for turn in [20, 32, 65] {
        row(&format!("cities on turn {turn}"), &|seat| seat.after_turn(turn).cities);
        row(&format!("soldiers on turn {turn}"), &|seat| seat.after_turn(turn).soldiers);
    }
    row("rivals' cities taken", &|seat| seat.cities_taken);
    row("cities lost", &|seat| seat.cities_lost);
    row("villages taken", &|seat| seat.villages_taken);
    row("units destroyed", &|seat| seat.kills);
    row("settlers lost", &|seat| seat.settlers_lost);
    row("attacked two rivals in one turn, %", &|seat| u32::from(seat.most_fronts > 1) * 100);
    for kind in [CommandKind::Fortify, CommandKind::Rush, CommandKind::OfferTruce, CommandKind::AcceptTruce] {
        row(&format!("`{}` commands", kind.name()), &|seat| seat.gave(kind));
    }
    for item in game.rules.items() {
        let name = game.rules.item_name(item);
        match item {
            Item::Research(_) => row(&format!("`{name}` researched, %"), &|seat| {
                u32::from(seat.researched.contains(&item)) * 100
            }),
            _ => row(&format!("`{name}` queued"), &|seat| seat.queued.get(&item).copied().unwrap_or(0)),
        }
    }
}

fn print_table_wide(game: &Game, played: &[Played]) {
    let seats = || played.iter().flat_map(|played| &played.0.seats);
    let percent_of_matches = |happened: &dyn Fn(&SeatReport) -> bool| {
        100.0 * played.iter().filter(|played| played.0.seats.iter().any(happened)).count() as f64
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
