//! Reads all of a request for a plan but its view and its seed.

use std::collections::BTreeMap;

use rakip_engine::{Invalid, limits, names};
use rakip_planner::{Explain, Opponents, Profile, Request, Traits};
use rakip_proto::v1;

use super::exclusions::read_exclusions;
use super::host;
use crate::field::{ENTRIES, Under, at_most, unknown_value};

pub(super) fn check_sizes(request: &v1::PlanTurnRequest) -> Result<(), Invalid> {
    host::check_size(request.host.as_ref())?;
    at_most("weights", request.weights.len(), ENTRIES)?;
    at_most("knobs", request.knobs.len(), ENTRIES)?;
    let Some(exclusions) = &request.exclusions else { return Ok(()) };
    at_most("exclusions.kinds", exclusions.kinds.len(), ENTRIES)?;
    at_most("exclusions.commands", exclusions.commands.len(), ENTRIES)
}

pub(super) fn read_profile(opponents: &Opponents, request: &v1::PlanTurnRequest) -> Result<Profile, Invalid> {
    let mut profile = match request.traits {
        Some(_) if request.personality.is_empty() => opponents.neutral_profile(&request.difficulty)?,
        _ => opponents.profile(&request.personality, &request.difficulty)?,
    };
    if let Some(given) = request.traits {
        let mut traits = Traits::default();
        traits.aggressive = given.aggressive.unwrap_or(traits.aggressive);
        traits.brutal = given.brutal.unwrap_or(traits.brutal);
        traits.xenophobe = given.xenophobe.unwrap_or(traits.xenophobe);
        traits.militarist = given.militarist.unwrap_or(traits.militarist);
        profile.apply_traits(traits).under("traits")?;
    }
    set_each("weights", &request.weights, |name, value| profile.set_weight(name, value))?;
    set_each("knobs", &request.knobs, |name, value| profile.set_knob(name, value))?;
    Ok(profile)
}

pub(super) fn read_into<'a>(
    asked: &mut Request<'a>,
    request: &'a v1::PlanTurnRequest,
) -> Result<(), Invalid> {
    asked.memory = &request.memory;
    asked.explain = read_explain(request.explain).under("explain")?;
    if let Some(budget) = request.work_budget {
        asked.work_budget =
            Invalid::check_range("work_budget", budget.into(), 1..=Request::DEFAULT_WORK_BUDGET)?;
    }
    if let Some(given) = &request.exclusions {
        let listed = request.host.as_ref().map_or(&[][..], |host| &host.options);
        asked.exclusions = read_exclusions(asked.view, asked.host, listed, given).under("exclusions")?;
    }
    Ok(())
}

pub(super) fn set_each(
    field: &str,
    overrides: &BTreeMap<String, i32>,
    mut set: impl FnMut(&str, i32) -> Result<(), Invalid>,
) -> Result<(), Invalid> {
    for (index, (name, &value)) in overrides.iter().enumerate() {
        let shown = &name[..name.floor_char_boundary(2 * limits::NAME_BYTES)];
        let path = format_args!("{field}[{shown:?}]");
        set(name, value).under(path)?;
        let twice = overrides.keys().take(index).any(|other| names::same(other, name));
        Invalid::check(!twice, path, "is also given in another letter case")?;
    }
    Ok(())
}

/// prost's getters would read an unknown number as the first value.
pub(crate) fn read_explain(number: i32) -> Result<Explain, Invalid> {
    use v1::Explain as Level;
    match Level::try_from(number) {
        Ok(Level::None) => Ok(Explain::None),
        Ok(Level::Unspecified | Level::Summary) => Ok(Explain::Summary),
        Ok(Level::Full) => Ok(Explain::Full),
        Err(_) => Err(unknown_value(
            number,
            [Level::None, Level::Summary, Level::Full].map(|level| level.as_str_name()),
        )),
    }
}
