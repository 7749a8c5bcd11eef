//! The tiers and knobs of `opponents.toml`.

use std::collections::BTreeMap;

use rakip_engine::{Faults, Yields, names};
use serde::Deserialize;

use super::slide::SlidingEntry;
use super::table::lacks;
use super::{Knobs, Tier};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct TierEntry {
    /// Its name.
    name: String,
    /// A line for a set-up screen.
    #[serde(default)]
    description: String,
    /// What a seat of this tier starts with beyond the others.
    #[serde(default)]
    start_bonus: Yields,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct KnobRow {
    /// The way in which it moves up the ladder.
    harder: Direction,
    /// Two tiers may tie only at the end of its range.
    #[serde(default)]
    strict: bool,
    /// One for each tier.
    values: Vec<i32>,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum Direction {
    Up,
    Down,
}

pub(super) fn tiers(entries: &[TierEntry], rows: &BTreeMap<String, KnobRow>, faults: &Faults) -> Vec<Tier> {
    let mut tiers: Vec<Tier> = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let earlier = tiers.iter().map(|tier| tier.name.as_str());
        faults.entry("tiers", index).attempt("", || names::check_new(&entry.name, earlier));
        tiers.push(Tier {
            name: entry.name.clone(),
            description: entry.description.clone(),
            start_bonus: entry.start_bonus,
            rank: index,
            knobs: Knobs::default(),
            slide: None,
        });
    }
    for (name, row) in rows {
        let own = faults.under("knobs").under(name);
        let Some(range) = own.attempt("", || Ok(Knobs::default().entry(name)?.1)) else { continue };
        if faults.was_read("tiers") {
            own.check(row.values.len() == tiers.len(), "values", "needs one value for each tier");
        }
        for (index, (tier, &value)) in tiers.iter_mut().zip(&row.values).enumerate() {
            own.entry("values", index).attempt("", || tier.knobs.set(name, value));
        }
        if own.are_sound(&["values", "harder"]) {
            let hardest = if row.harder == Direction::Up { *range.end() } else { *range.start() };
            check_order(&tiers, row, hardest, &own);
        }
    }
    tiers
}

pub(super) fn sliding_tiers(
    entries: &[SlidingEntry],
    rows: &BTreeMap<String, KnobRow>,
    ladder: &[Tier],
    faults: &Faults,
) -> Vec<Tier> {
    let rises = |knob: &str| {
        let (name, row) = rows.iter().find(|(name, _)| names::same(name, knob))?;
        faults.under("knobs").are_sound(&[name]).then_some(row.harder == Direction::Up)
    };
    let has_all_names = (0..ladder.len()).all(|index| faults.entry("tiers", index).was_read("name"));
    let mut tiers = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let own = faults.entry("sliding_tiers", index);
        if !has_all_names {
            own.give_up_on("counts_as");
        }
        tiers.extend(entry.compile(ladder, &tiers, rises, &own));
    }
    tiers
}

fn check_order(tiers: &[Tier], row: &KnobRow, hardest: i32, faults: &Faults) {
    for (values, pair) in row.values.windows(2).zip(tiers.windows(2)) {
        let gain = if row.harder == Direction::Up { values[1] - values[0] } else { values[0] - values[1] };
        let (easier, harder) = (&pair[0].name, &pair[1].name);
        let cause = format_args!("{harder:?} ({}) must be harder than {easier:?} ({})", values[1], values[0]);
        faults.check(gain >= i32::from(row.strict && values[0] != hardest), "values", cause);
    }
}

/// Adds the knobs that `rows` lacks. A tier takes after its namesake in `standard`, and else after the tier below it.
pub(super) fn fill_knobs(
    entries: &[TierEntry],
    rows: &mut BTreeMap<String, KnobRow>,
    standard_tiers: &[TierEntry],
    standard_rows: BTreeMap<String, KnobRow>,
) {
    let namesake =
        |tier: &TierEntry| standard_tiers.iter().position(|other| names::same(&other.name, &tier.name));
    let models: Vec<usize> = entries
        .iter()
        .scan(0, |model, tier| {
            *model = namesake(tier).unwrap_or(0).max(*model);
            Some(*model)
        })
        .collect();
    for (name, row) in standard_rows {
        if lacks(rows, &name) {
            let values = models.iter().map(|&model| row.values[model]).collect();
            rows.insert(name, KnobRow { values, strict: false, ..row });
        }
    }
}
