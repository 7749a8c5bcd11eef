//! A difficulty that slides along the ladder of tiers, as `opponents.toml` gives it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rakip_engine::{Faults, Invalid, Yields, names};
use serde::Deserialize;

use super::rungs::Steering;
use super::{Knobs, Slide, Tier};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct SlidingEntry {
    /// Its name.
    name: String,
    /// A line for a set-up screen.
    #[serde(default)]
    description: String,
    /// The tier as which it counts when a match is recorded.
    counts_as: String,
    /// The knobs at place 0. One that is left out is as in the easiest tier.
    #[serde(default)]
    floor: BTreeMap<String, i32>,
    /// How the scores move its place on the ladder.
    steering: Steering,
}

impl SlidingEntry {
    /// Nothing if there is no ladder. `rises` tells whether a knob's greater values are the harder ones, unless its
    /// row is faulty.
    pub fn compile(
        &self,
        ladder: &[Tier],
        earlier: &[Tier],
        rises: impl Fn(&str) -> Option<bool>,
        faults: &Faults,
    ) -> Option<Tier> {
        let easiest = ladder.first()?;
        let taken = ladder.iter().chain(earlier).map(|tier| tier.name.as_str());
        faults.attempt("", || names::check_new(&self.name, taken));
        let tier_names: Vec<String> = ladder.iter().map(|tier| tier.name.clone()).collect();
        let known = tier_names.iter().map(String::as_str);
        let rank = faults.attempt("counts_as", || names::find("tier", &self.counts_as, known));
        let mut floor = easiest.knobs;
        for (name, &value) in &self.floor {
            faults
                .under("floor")
                .attempt(name, || lower(&mut floor, name, value, rises(name), &easiest.name));
        }
        let rungs = std::iter::once(floor).chain(ladder.iter().map(|tier| tier.knobs)).collect();
        let slide = Slide { steering: self.steering, rungs, tier_names };
        faults.check_range("steering.start", self.steering.start, 0..=slide.top());
        Some(Tier {
            name: self.name.clone(),
            description: self.description.clone(),
            start_bonus: Yields::default(),
            knobs: slide.knobs_at(self.steering.start),
            rank: rank.unwrap_or(0),
            slide: Some(Arc::new(slide)),
        })
    }
}

fn lower(
    floor: &mut Knobs,
    name: &str,
    value: i32,
    rises: Option<bool>,
    easiest: &str,
) -> Result<(), Invalid> {
    let above = *floor.entry(name)?.0;
    floor.set(name, value)?;
    let Some(rises) = rises else { return Ok(()) };
    let easier = if rises { value <= above } else { value >= above };
    Invalid::check(easier, "", format_args!("{value} is harder than {easiest:?} ({above})"))
}
