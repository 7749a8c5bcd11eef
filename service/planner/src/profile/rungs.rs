//! The knobs of a sliding difficulty at each place on the ladder of tiers.

use rakip_engine::{Invalid, limits};
use serde::Deserialize;

use super::Knobs;

/// Places from one rung to the next. The floor is at 0, and the easiest tier one rung above it.
pub(crate) const RUNG: i32 = 100;

/// How the scores move the place. docs/profiles.md explains each number.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Steering {
    pub start: i32,
    pub score_padding: i32,
    pub gap_gain: i32,
    pub drift_percent: i32,
    pub trend_turns: i32,
    pub turns_ahead: i32,
}

#[derive(Debug, Clone)]
pub(crate) struct Slide {
    pub steering: Steering,
    /// The floor's knobs, then each tier's.
    pub(super) rungs: Vec<Knobs>,
    pub(super) tier_names: Vec<String>,
}

impl Steering {
    pub(super) fn check(&self, top: i32) -> Result<(), Invalid> {
        for (field, value, range) in [
            ("start", self.start, 0..=top),
            ("score_padding", self.score_padding, 1..=limits::RULE_NUMBER),
            ("gap_gain", self.gap_gain, 0..=1000),
            ("drift_percent", self.drift_percent, 0..=1000),
            ("trend_turns", self.trend_turns, 1..=100),
            ("turns_ahead", self.turns_ahead, 0..=100),
        ] {
            Invalid::check_range(field, value, range)?;
        }
        Ok(())
    }
}

impl Slide {
    /// The place of the hardest tier.
    pub fn top(&self) -> i32 {
        self.tier_names.len() as i32 * RUNG
    }

    pub fn knobs_at(&self, place: i32) -> Knobs {
        let (below, above) = self.rungs_around(place);
        self.rungs[below].toward(&self.rungs[above], place % RUNG)
    }

    /// The tiers at or below, and at or above, `place`. The floor has no name.
    pub fn tiers_around(&self, place: i32) -> (Option<String>, Option<String>) {
        let name = |rung: usize| rung.checked_sub(1).map(|tier| self.tier_names[tier].clone());
        let (below, above) = self.rungs_around(place);
        (name(below), name(above))
    }

    /// Gives a knob one value at every place.
    pub fn pin(&mut self, name: &str, value: i32) -> Result<(), Invalid> {
        self.rungs.iter_mut().try_for_each(|knobs| knobs.set(name, value))
    }

    fn rungs_around(&self, place: i32) -> (usize, usize) {
        let place = place.clamp(0, self.top()) as usize;
        (place / RUNG as usize, place.div_ceil(RUNG as usize))
    }
}

impl Knobs {
    /// Every knob moved `percent` of the way to `other`, to the nearest whole number.
    fn toward(mut self, other: &Self, percent: i32) -> Self {
        for (knob, goal) in self.numbers().zip({ *other }.numbers()) {
            let way = (i64::from(*goal) - i64::from(*knob)) * i64::from(percent);
            *knob += (way + 50).div_euclid(100) as i32;
        }
        self
    }
}
