//! Power ratios and the wake-up: the direction of an opponent's weights, and never its plan.

use rakip_engine::{Invalid, Position, Seat, View};

use crate::{Opponents, Profile, Roster, Task};

/// The digest of a plan for a screen. It names no tile and no target.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Indicator {
    /// The personality that planned.
    pub personality: String,
    /// Whether its late-game wake-up is on.
    pub wake_up: bool,
    /// Its own view of its strength against each living rival.
    pub powers: Vec<Power>,
    /// How many units have each task. Tasks that nobody has are left out.
    pub tasks: Vec<(Task, usize)>,
}

/// A seat's strength against one rival.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Power {
    /// The rival.
    pub seat: Seat,
    /// The seat's attack strength over the rival's visible attack strength.
    pub ratio: Ratio,
}

/// A power ratio, as far as the fog allows one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ratio {
    /// None of the rival's units is in sight. That is not the same as no threat.
    UnderFog,
    /// Some of its units are in sight, and none of them fights.
    Unarmed,
    /// The ratio in percent, rounded down. Below 100 the seat is the weaker.
    Percent(i32),
}

impl Ratio {
    /// Whether there is a ratio, and it is below `percent`.
    pub fn is_below(self, percent: i32) -> bool {
        matches!(self, Self::Percent(ratio) if ratio < percent)
    }

    pub(crate) fn against(view: &View, rival: Seat) -> Self {
        let strength = |seat| view.units_of(seat).iter().map(|unit| view.attack_centi(unit)).sum::<i64>();
        match strength(rival) {
            0 if view.units_of(rival).is_empty() => Self::UnderFog,
            0 => Self::Unarmed,
            theirs => Self::Percent((strength(view.seat()) * 100 / theirs).min(i32::MAX.into()) as i32),
        }
    }
}

/// One opponent's line in a player's threat indicator.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threat {
    /// The opponent.
    pub seat: Seat,
    /// Its personality.
    pub personality: String,
    /// The player's attack strength over the opponent's visible attack strength.
    pub ratio: Ratio,
    /// Whether its late-game wake-up is on.
    pub wake_up: bool,
    /// It sees the player as a target: the ratio is below 1, and it has an appetite for attack.
    pub targets_you: bool,
}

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
        if seat != view.seat() && view.lives(seat) {
            let ratio = Ratio::against(view, seat);
            let appetite = profile.weights.attack_appetite > 0 || profile.weights.conquest_appetite > 0;
            let (wake_up, targets_you) = (awake(view, seat, &profile), appetite && ratio.is_below(100));
            threats.push(Threat { seat, personality: profile.personality, ratio, wake_up, targets_you });
        }
    }
    threats.sort_by_key(|threat| threat.seat);
    Ok(threats)
}

/// The wake-up rests on public facts only, so a player's indicator agrees with the opponent itself.
pub(crate) fn awake(position: &Position, seat: Seat, profile: &Profile) -> bool {
    let score = |seat| position.seat_state(seat).score;
    let behind = position.seats().any(|rival| position.lives(rival) && score(rival) > score(seat));
    profile.weights.wake_percent != 100 && position.turn() > position.length().wake_after && behind
}
