//! The tiers and knobs of `opponents.toml`.

use std::collections::BTreeMap;

use rakip_engine::{Invalid, YieldId, Yields, limits, names};
use serde::Deserialize;

use super::slide::SlidingEntry;
use super::table::{all_known, lacks};
use super::{Knobs, Tier};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TierEntry {
    name: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    start_bonus: Yields,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct KnobRow {
    harder: Direction,
    #[serde(default)]
    strict: bool,
    values: Vec<i32>,
}

#[derive(Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Direction {
    Up,
    Down,
}

pub(super) fn tiers(entries: &[TierEntry], rows: &BTreeMap<String, KnobRow>) -> Result<Vec<Tier>, Invalid> {
    Invalid::check_range("tiers", entries.len(), 1..=limits::CONTENT)?;
    all_known("knobs", Knobs::NAMES, rows)?;
    let mut tiers: Vec<Tier> = Vec::new();
    for (index, TierEntry { name, description, start_bonus }) in entries.iter().enumerate() {
        let gift = [start_bonus[YieldId::FOOD], start_bonus[YieldId::PRODUCTION], start_bonus[YieldId::GOLD]]
            .iter()
            .all(|&amount| amount >= 0);
        names::check_new(name, tiers.iter().map(|tier| tier.name.as_str()))
            .and_then(|()| Invalid::check(gift, "start_bonus", "is negative"))
            .map_err(|fault| fault.under(format_args!("tiers[{index}]")))?;
        let (name, description) = (name.clone(), description.clone());
        tiers.push(Tier {
            name,
            description,
            start_bonus: *start_bonus,
            rank: index,
            knobs: Knobs::default(),
            slide: None,
        });
    }
    for (name, row) in rows {
        set_knob(&mut tiers, name, row).map_err(|fault| fault.under(format_args!("knobs.{name}")))?;
    }
    Ok(tiers)
}

pub(super) fn sliding_tiers(
    entries: &[SlidingEntry],
    rows: &BTreeMap<String, KnobRow>,
    ladder: &[Tier],
) -> Result<Vec<Tier>, Invalid> {
    Invalid::check_range("sliding_tiers", entries.len(), 0..=limits::CONTENT)?;
    let rises =
        |knob: &str| rows.iter().any(|(name, row)| names::same(name, knob) && row.harder == Direction::Up);
    let mut tiers = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let tier = entry.compile(ladder, &tiers, rises);
        tiers.push(tier.map_err(|fault| fault.under(format_args!("sliding_tiers[{index}]")))?);
    }
    Ok(tiers)
}

fn set_knob(tiers: &mut [Tier], name: &str, row: &KnobRow) -> Result<(), Invalid> {
    Invalid::check(row.values.len() == tiers.len(), "values", "needs one value for each tier")?;
    for (tier, &value) in tiers.iter_mut().zip(&row.values) {
        tier.knobs.set(name, value)?;
    }
    let range = Knobs::default().entry(name)?.1;
    let hardest = if row.harder == Direction::Up { *range.end() } else { *range.start() };
    for (values, pair) in row.values.windows(2).zip(tiers.windows(2)) {
        let gain = if row.harder == Direction::Up { values[1] - values[0] } else { values[0] - values[1] };
        let (easier, harder) = (&pair[0].name, &pair[1].name);
        let cause = format_args!("{harder:?} ({}) must be harder than {easier:?} ({})", values[1], values[0]);
        Invalid::check(gain >= i32::from(row.strict && values[0] != hardest), "values", cause)?;
    }
    Ok(())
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
