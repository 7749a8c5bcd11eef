//! The knobs of a sliding difficulty at each place on the ladder of tiers.

use rakip_engine::Invalid;
use serde::Deserialize;

use super::Knobs;

/// Places from one rung to the next. The floor is at 0, and the easiest tier one rung above it.
pub(crate) const RUNG: i32 = 100;

/// How the scores move the place. docs/profiles.md explains each number.
#[derive(Debug, Clone, Copy, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Steering {
    /// The place while the scores have always been level. The floor is 0, and each tier 100 more.
    pub start: i32,
    /// Points that keep the small scores of the opening from making a wide gap.
    pub score_padding: i32,
    /// Places for each percent of gap.
    pub gap_gain: i32,
    /// What each percent of gap adds to the history each turn, in percent of a place.
    pub drift_percent: i32,
    /// The trend is the gap's change in a turn, smoothed over this many turns.
    pub trend_turns: i32,
    /// The trend counts as the gap that it would add in this many turns.
    pub turns_ahead: i32,
}

#[derive(Debug, Clone)]
pub(crate) struct Slide {
    pub steering: Steering,
    /// The floor's knobs, then each tier's.
    pub(super) rungs: Vec<Knobs>,
    pub(super) tier_names: Vec<String>,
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
