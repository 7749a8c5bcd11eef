//! A player's threat indicator. It shows the direction of an opponent's weights, and never its plan.

use rakip_engine::{Invalid, View};

use crate::knowledge::power::{is_awake, power_ratio};
use crate::{Opponents, Roster, Threat};

/// A line for each living computer seat of `roster` but the viewer's own, from the viewer's `view` alone.
pub fn assess_threats(view: &View, roster: &Roster, opponents: &Opponents) -> Result<Vec<Threat>, Invalid> {
    let mut threats: Vec<Threat> = Vec::new();
    for (index, entry) in roster.entries.iter().enumerate() {
        let in_roster = |fault: Invalid| fault.under(format_args!("roster[{index}]"));
        let seat = entry.seat;
        Invalid::check_range("seat", usize::from(seat.0), 1..=view.seats().count()).map_err(in_roster)?;
        let repeated = roster.entries[..index].iter().any(|other| other.seat == seat);
        Invalid::check(!repeated, "seat", format_args!("{seat} is listed twice")).map_err(in_roster)?;
        let profile = opponents.profile(&entry.personality, &entry.difficulty).map_err(in_roster)?;
        if view.is_rival(view.seat(), seat) && view.lives(seat) {
            let ratio = power_ratio(view, seat);
            let appetite = profile.weights.attack_appetite > 0 || profile.weights.conquest_appetite > 0;
            let (wake_up, targets_you) = (is_awake(view, seat, &profile), appetite && ratio.is_below(100));
            threats.push(Threat { seat, personality: profile.personality, ratio, wake_up, targets_you });
        }
    }
    threats.sort_by_key(|threat| threat.seat);
    Ok(threats)
}
