//! A ruleset with no `opponents.toml` plays the same, whatever the scale of its numbers.

use std::collections::BTreeMap;

use rakip_arena::{Match, MatchSpec};
use rakip_engine::Seat;
use rakip_planner::{Explain, Game, SeatChoice};
use rayon::prelude::*;
use toml::Value;

use crate::variety::shipped_games;

/// The keys that hold an amount of a yield, or a table of such amounts.
const AMOUNTS: [&str; 22] = [
    "cost",
    "cost_per_city",
    "cost_per_level",
    "upkeep",
    "income",
    "stock",
    "rewards",
    "camp_reward",
    "annex_gold",
    "draw",
    "draw_per_citizen",
    "growth_cost",
    "growth_cost_per_citizen",
    "granary_release",
    "food_per_citizen",
    "plunder_per_citizen",
    "gold_per_point",
    "food",
    "production",
    "gold",
    "science",
    "culture",
];

fn multiply(value: &mut Value, factor: i64) {
    if let Value::Integer(number) = value {
        *number *= factor;
    }
}

fn multiply_amounts(value: &mut Value) {
    match value {
        Value::Array(entries) => entries.iter_mut().for_each(multiply_amounts),
        Value::Table(table) => {
            for (key, entry) in table
                .iter_mut()
                .filter(|(key, _)| !["income_percent", "work_weights"].contains(&key.as_str()))
            {
                multiply(entry, if AMOUNTS.contains(&key.as_str()) { 10 } else { 1 });
                multiply_amounts(entry);
            }
        }
        _ => {}
    }
}

/// Tiles and gold cannot score more than a point each, so in both versions they score next to nothing.
fn multiply_scores(rules: &mut Value, factor: i64) {
    for key in ["city", "citizen", "research"] {
        multiply(&mut rules["score"][key], factor);
    }
    for key in ["tiles_per_point", "gold_per_point"] {
        rules["score"][key] = (10_000 / factor).into();
    }
    if let Some(others) = rules["score"].get_mut("yields_per_point").and_then(Value::as_table_mut) {
        others.iter_mut().for_each(|(_, amount)| *amount = (10_000 / factor).into());
    }
    for building in rules["buildings"].as_array_mut().unwrap() {
        if let Some(score) = building.get_mut("effects").and_then(|effects| effects.get_mut("score")) {
            multiply(score, factor);
        }
    }
}

/// Each item's share of all that was queued, and Master's share of the wins against Hard.
fn play(rules: &Value) -> (BTreeMap<String, f64>, f64) {
    let game = Game::parse(&toml::to_string(rules).unwrap(), None).unwrap();
    let duel = |seed| {
        let spec = MatchSpec::new(seed, ["master", "hard"].map(|tier| SeatChoice::computer("", tier)).into());
        let length = game.rules.find_length("short").ok();
        Match::of_planners(&game, &MatchSpec { start_bonus: false, length, ..spec }, Explain::None)
            .unwrap()
            .report(|_, _| {})
            .unwrap()
    };
    let matches = std::env::var("RAKIP_MATCHES").map_or(16, |count| count.parse().unwrap());
    let reports: Vec<_> = (0..matches).into_par_iter().map(duel).collect();
    let queued = || reports.iter().flat_map(|report| &report.seats).flat_map(|seat| &seat.queued);
    let total: u32 = queued().map(|(_, count)| count).sum();
    let mut shares: BTreeMap<String, f64> =
        game.rules.items().map(|item| (game.rules.item_name(item).to_owned(), 0.0)).collect();
    for (&item, &count) in queued() {
        *shares.get_mut(game.rules.item_name(item)).unwrap() += f64::from(count) / f64::from(total);
    }
    let wins = reports.iter().filter(|report| report.outcome.winner == Some(Seat(1))).count();
    (shares, wins as f64 / reports.len() as f64)
}

fn check_alike(name: &str, plain: &Value, scaled: &Value) {
    let ((shares, wins), (scaled_shares, scaled_wins)) = (play(plain), play(scaled));
    let moved = shares.iter().map(|(item, share)| (share - scaled_shares[item]).abs()).sum::<f64>() / 2.0;
    println!("{name}: {:.1}% of builds differ; wins {wins:.3} and {scaled_wins:.3}", 100.0 * moved);
    assert!(moved < 0.08 && (wins - scaled_wins).abs() < 0.2, "{name}: {shares:.3?}\n{scaled_shares:.3?}");
}

#[test]
fn costs_and_yields_may_be_ten_times_as_large() {
    for game in shipped_games() {
        let plain: Value = toml::from_str(&game.rules.text).unwrap();
        let mut scaled = plain.clone();
        multiply_amounts(&mut scaled);
        check_alike(&game.rules.name, &plain, &scaled);
    }
}

#[test]
fn scores_may_be_a_hundred_times_as_large() {
    for game in shipped_games() {
        let mut plain: Value = toml::from_str(&game.rules.text).unwrap();
        let mut scaled = plain.clone();
        multiply_scores(&mut plain, 1);
        multiply_scores(&mut scaled, 100);
        check_alike(&game.rules.name, &plain, &scaled);
    }
}
