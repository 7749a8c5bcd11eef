//! A difficulty that slides along the ladder of tiers: its entry in `opponents.toml`, and its knobs at each place.

use std::collections::BTreeMap;
use std::sync::Arc;

use rakip_engine::{Invalid, Yields, limits, names};
use serde::Deserialize;

use super::{Knobs, Tier};

/// Places from one rung to the next. The floor is at 0, and the easiest tier one rung above it.
pub(crate) const RUNG: i32 = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SlidingEntry {
    name: String,
    #[serde(default)]
    description: String,
    counts_as: String,
    #[serde(default)]
    floor: BTreeMap<String, i32>,
    steering: Steering,
}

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
    rungs: Vec<Knobs>,
    tier_names: Vec<String>,
}

impl SlidingEntry {
    /// `rises` tells whether a knob's greater values are the harder ones.
    pub fn compile(
        &self,
        ladder: &[Tier],
        earlier: &[Tier],
        rises: impl Fn(&str) -> bool,
    ) -> Result<Tier, Invalid> {
        names::check_new(&self.name, ladder.iter().chain(earlier).map(|tier| tier.name.as_str()))?;
        let tier_names: Vec<String> = ladder.iter().map(|tier| tier.name.clone()).collect();
        let rank = names::find("tier", &self.counts_as, tier_names.iter().map(String::as_str))
            .map_err(|fault| fault.under("counts_as"))?;
        let mut floor = ladder[0].knobs;
        for (name, &value) in &self.floor {
            lower(&mut floor, name, value, rises(name), &ladder[0].name)
                .map_err(|fault| fault.under(format_args!("floor.{name}")))?;
        }
        let rungs = std::iter::once(floor).chain(ladder.iter().map(|tier| tier.knobs)).collect();
        let slide = Slide { steering: self.steering, rungs, tier_names };
        self.steering.check(slide.top()).map_err(|fault| fault.under("steering"))?;
        Ok(Tier {
            name: self.name.clone(),
            description: self.description.clone(),
            start_bonus: Yields::default(),
            knobs: slide.knobs_at(self.steering.start),
            rank,
            slide: Some(Arc::new(slide)),
        })
    }
}

fn lower(floor: &mut Knobs, name: &str, value: i32, rises: bool, easiest: &str) -> Result<(), Invalid> {
    let above = *floor.entry(name)?.0;
    floor.set(name, value)?;
    let easier = if rises { value <= above } else { value >= above };
    Invalid::check(easier, "", format_args!("{value} is harder than {easiest:?} ({above})"))
}

impl Steering {
    fn check(&self, top: i32) -> Result<(), Invalid> {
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
