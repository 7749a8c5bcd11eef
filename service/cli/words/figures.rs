//! The figures of tournaments and tuning runs.

use rakip_arena::{Elo, Rate, Venue};

pub fn venue(venue: &Venue) -> String {
    let Venue { ruleset, length, width, height, first_seed, .. } = venue;
    let bonus = if venue.start_bonus { "on" } else { "off" };
    format!(
        "Ruleset {ruleset}, length {length}, {width}x{height}, start bonus {bonus}, seeds from {first_seed}"
    )
}

pub fn rate(rate: Rate) -> String {
    format!("{:.1}% ({:.1} to {:.1})", 100.0 * rate.mean, 100.0 * rate.low, 100.0 * rate.high)
}

pub fn elo(elo: Elo) -> String {
    let [mean, low, high] = elo_figures(elo);
    format!("{mean} ({low} to {high})")
}

/// The mean, and the ends of its interval.
pub fn elo_figures(elo: Elo) -> [String; 3] {
    let signed = |value: Option<f64>, infinite: &str| {
        value.map_or(infinite.to_owned(), |value| format!("{value:+.0}"))
    };
    let mean = signed(elo.mean, if elo.low.is_some() { "+inf" } else { "-inf" });
    [mean, signed(elo.low, "-inf"), signed(elo.high, "+inf")]
}

/// A dash if there is no such figure.
pub fn number(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
}
