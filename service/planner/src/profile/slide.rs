//! A difficulty that slides along the ladder of tiers, as `opponents.toml` gives it.

use std::collections::BTreeMap;
use std::sync::Arc;

use rakip_engine::{Invalid, Yields, names};
use serde::Deserialize;

use super::rungs::Steering;
use super::{Knobs, Slide, Tier};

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
