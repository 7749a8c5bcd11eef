//! The figures of tournaments and tuning runs.

use rakip_arena::{Elo, Rate, Results, Venue};

pub fn venue(venue: &Venue) -> String {
    let Venue { ruleset, length, width, height, first_seed, .. } = venue;
    let bonus = if venue.start_bonus { "on" } else { "off" };
    let landform = venue.landform.as_ref().map(|name| format!(" {name}")).unwrap_or_default();
    let teams = if venue.team_size > 1 { format!(", teams of {}", venue.team_size) } else { String::new() };
    if let Some(host) = &venue.host {
        return format!("Ruleset {ruleset}, played by {host:?}{teams}, seeds from {first_seed}");
    }
    format!(
        "Ruleset {ruleset}, length {length}, {width}x{height}{landform}{teams}, start bonus {bonus}, seeds from {first_seed}"
    )
}

pub fn rate(rate: Rate) -> String {
    format!("{:.1}% ({:.1} to {:.1})", 100.0 * rate.mean, 100.0 * rate.low, 100.0 * rate.high)
}

pub fn elo(elo: Elo) -> String {
    let [figure, remark] = elo_figures(elo);
    format!("{figure} ({remark})")
}

/// The mean and its interval. A sweep has no finite mean, so it gets the end of the interval that there is.
pub fn elo_figures(elo: Elo) -> [String; 2] {
    match (elo.mean, elo.low, elo.high) {
        (Some(mean), Some(low), Some(high)) => [format!("{mean:+.0}"), format!("{low:+.0} to {high:+.0}")],
        (_, Some(low), _) => [format!("{low:+.0} or more"), "won every match".to_owned()],
        (.., Some(high)) => [format!("{high:+.0} or less"), "lost every match".to_owned()],
        _ => ["-".to_owned(), "no matches".to_owned()],
    }
}

/// Says, if there was a sweep, why its Elo is a bound beside ratings that are numbers.
pub fn sweep_note(results: &Results) -> Option<&'static str> {
    let note = "A duel in which one side won every match gives only a bound in Elo. \
                The entrants' ratings add one draw to each duel, which keeps them finite.";
    results.duels.iter().any(|duel| duel.elo.mean.is_none()).then_some(note)
}

/// A dash if there is no such figure.
pub fn number(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
}
