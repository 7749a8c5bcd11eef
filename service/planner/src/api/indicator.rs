//! What a screen may show of an opponent.

use rakip_engine::Seat;

use crate::Task;

/// The digest of a plan for a screen. It names no tile and no target.
#[derive(Debug, Clone, PartialEq, Eq)]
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
pub struct Power {
    /// The rival.
    pub seat: Seat,
    /// The seat's attack strength over the rival's visible attack strength.
    pub ratio: Ratio,
}

/// A power ratio, as far as the fog allows one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
}

/// One opponent's line in a player's threat indicator.
#[derive(Debug, Clone, PartialEq, Eq)]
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
