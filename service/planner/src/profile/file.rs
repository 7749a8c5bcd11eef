//! Reads `opponents.toml`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rakip_engine::rules::Draft;
use rakip_engine::{Document, Faults, Invalid, Ranges, Rules, limits, names};
use serde::Deserialize;

use super::content::Content;
use super::ladder::{self, KnobRow, TierEntry};
use super::personality::{ItemEntry, PersonalityEntry, blank, command_kind};
use super::retired::drop_retired;
use super::slide::SlidingEntry;
use super::table::lacks;
use super::worklists::WorklistsEntry;
use super::{Opponents, Personality, Profile, STANDARD, TraitEffects};
use crate::MIXED;

/// Each weight and knob has a range of its own, which is checked once its name is known.
const BY_NAME: RangeInclusive<i32> = -limits::STRENGTH..=limits::STRENGTH;

pub(super) const RANGES: Ranges = Ranges {
    usual: 0..=limits::RULE_NUMBER,
    by_key: &[
        ("knobs.values", BY_NAME),
        ("weights", BY_NAME),
        ("traits", -limits::RULE_NUMBER..=limits::RULE_NUMBER),
        ("personalities.weights", BY_NAME),
        ("personalities.traits", 1..=5),
        ("sliding_tiers.floor", BY_NAME),
        ("sliding_tiers.steering.score_padding", 1..=limits::RULE_NUMBER),
        ("sliding_tiers.steering.gap_gain", 0..=1000),
        ("sliding_tiers.steering.drift_percent", 0..=1000),
        ("sliding_tiers.steering.trend_turns", 1..=100),
        ("sliding_tiers.steering.turns_ahead", 0..=100),
    ],
};

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    /// The difficulties whose knobs are fixed, easiest first.
    tiers: Vec<TierEntry>,
    /// The difficulties that slide along those tiers to keep a match close.
    #[serde(default)]
    sliding_tiers: Vec<SlidingEntry>,
    /// How well each tier plays. A knob that is left out is as in `standard`.
    #[serde(default)]
    knobs: BTreeMap<String, KnobRow>,
    /// What every personality starts from. A weight that is left out is as in `standard`.
    #[serde(default)]
    weights: BTreeMap<String, i32>,
    /// For each trait, the percent by which each step above 3 changes some weights.
    #[serde(default)]
    traits: TraitEffects,
    /// Kinds of command and items that nobody uses.
    #[serde(default)]
    never: Vec<String>,
    /// The weight of the research on each branch.
    #[serde(default)]
    branches: BTreeMap<String, i32>,
    /// What is thought of a unit, building or research node, by its name.
    #[serde(default)]
    items: BTreeMap<String, ItemEntry>,
    /// The same for the items of one role that have no entry. A weight here is in percent of an item's cost.
    #[serde(default)]
    roles: BTreeMap<String, ItemEntry>,
    /// Ready-made orders of building.
    #[serde(default)]
    worklists: WorklistsEntry,
    /// The personalities, each a change to the above.
    personalities: Vec<PersonalityEntry>,
}

impl Opponents {
    /// Reads and checks the text of an `opponents.toml` for `rules`. The error is its first fault.
    pub fn parse(rules: Arc<Rules>, text: &str) -> Result<Self, Invalid> {
        let faults = Faults::default();
        let opponents = Self::read(&Content { rules, has_all_names: true }, text, &faults)?;
        faults.first()?;
        Ok(opponents)
    }

    /// The same for rules that may have faults, going on past each of its own. If either has any, the result is of no use.
    pub(crate) fn draft(rules: &Draft, text: &str, faults: &Faults) -> Result<Self, Invalid> {
        if !rules.has_all_names {
            faults.give_up_on("yields");
        }
        Self::read(&Content { rules: rules.rules.clone(), has_all_names: rules.has_all_names }, text, faults)
    }

    /// The opponents of `standard`, less all that they say of content by name.
    pub fn default_for(rules: Arc<Rules>) -> Result<Self, Invalid> {
        let faults = Faults::default();
        let document = Document::parse(STANDARD, &faults);
        let mut file: File = document.read(&RANGES, &[], &faults)?;
        file.items.clear();
        file.branches.clear();
        for personality in &mut file.personalities {
            personality.items.clear();
            personality.branches.clear();
            personality.never.retain(|name| command_kind(name).is_some());
        }
        let opponents = Self::compile(&Content { rules, has_all_names: true }, file, &document, "", &faults);
        faults.first()?;
        Ok(opponents)
    }

    fn read(content: &Content, text: &str, faults: &Faults) -> Result<Self, Invalid> {
        let document = Document::parse(text, faults);
        let mut file: File = document.read(&RANGES, &content.rules.own_yields, faults)?;
        keep_count("tiers", 1, &mut file.tiers, faults);
        keep_count("sliding_tiers", 0, &mut file.sliding_tiers, faults);
        keep_count("personalities", 1, &mut file.personalities, faults);
        if text != STANDARD {
            let none = Faults::default();
            file.fill_from(Document::parse(STANDARD, &none).read(&RANGES, &[], &none)?);
        }
        Ok(Self::compile(content, file, &document, text, faults))
    }

    fn compile(content: &Content, mut file: File, document: &Document, text: &str, faults: &Faults) -> Self {
        let warnings = file.drop_retired_weights();
        let tiers = ladder::tiers(&file.tiers, &file.knobs, faults);
        let sliding_tiers = ladder::sliding_tiers(&file.sliding_tiers, &file.knobs, &tiers, faults);
        file.traits.drop_unknown_weights(&faults.under("traits"));
        let File { weights, never, branches, items, roles, traits, worklists, .. } = file;
        let shared = PersonalityEntry {
            name: Profile::NEUTRAL.into(),
            weights,
            never,
            branches,
            items,
            roles,
            ..Default::default()
        };
        let neutral =
            blank(content, &shared, traits, &worklists, faults).changed_by(&shared, content, faults);
        let mut personalities: Vec<Personality> = Vec::new();
        for (index, entry) in file.personalities.iter().enumerate() {
            let own = faults.entry("personalities", index);
            if !faults.are_sound(&["branches"]) {
                // The branch that it changes may be the one that is misspelt there.
                own.give_up_on("branches");
            }
            let earlier =
                personalities.iter().map(|other| other.name.as_str()).chain([MIXED, Profile::NEUTRAL]);
            own.attempt("", || names::check_new(&entry.name, earlier));
            personalities.push(neutral.changed_by(entry, content, &own));
        }
        Self {
            personalities,
            tiers,
            sliding_tiers,
            fingerprint: document.fingerprint(),
            text: text.to_owned(),
            warnings,
            neutral,
        }
    }
}

impl File {
    fn drop_retired_weights(&mut self) -> Vec<Invalid> {
        let mut warnings = Vec::new();
        drop_retired(&mut self.weights, "weights", &mut warnings);
        for (name, effects) in self.traits.by_name() {
            drop_retired(effects, &format!("traits.{name}"), &mut warnings);
        }
        for (index, personality) in self.personalities.iter_mut().enumerate() {
            drop_retired(&mut personality.weights, &format!("personalities[{index}].weights"), &mut warnings);
        }
        warnings
    }

    /// What a file leaves out is as in `standard`, so one that was written before a weight or a knob existed still opens.
    fn fill_from(&mut self, standard: Self) {
        for (name, value) in standard.weights {
            if lacks(&self.weights, &name) {
                self.weights.insert(name, value);
            }
        }
        for (name, entry) in standard.roles {
            if lacks(&self.roles, &name) {
                self.roles.insert(name, entry);
            }
        }
        ladder::fill_knobs(&self.tiers, &mut self.knobs, &standard.tiers, standard.knobs);
    }
}

/// Cuts a list that is too long. Nothing else is said of one whose length is a fault.
fn keep_count<T>(list: &str, least: usize, entries: &mut Vec<T>, faults: &Faults) {
    let (count, most) = (entries.len(), limits::CONTENT);
    if count < least || count > most {
        faults.add(list, format_args!("has {count} entries; {least} to {most} are allowed"));
        faults.give_up_on(list);
        entries.truncate(most);
    }
}
