//! Reads `opponents.toml`.

use std::collections::BTreeMap;
use std::sync::Arc;

use rakip_engine::{Document, Invalid, Rules, limits, names};
use serde::Deserialize;

use super::ladder::{self, KnobRow, TierEntry};
use super::personality::{ItemEntry, PersonalityEntry, blank, command_kind};
use super::retired::drop_retired;
use super::slide::SlidingEntry;
use super::table::{all_known, lacks};
use super::worklists::WorklistsEntry;
use super::{Opponents, Personality, Profile, STANDARD, TraitEffects, Weights};
use crate::MIXED;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    tiers: Vec<TierEntry>,
    #[serde(default)]
    sliding_tiers: Vec<SlidingEntry>,
    #[serde(default)]
    knobs: BTreeMap<String, KnobRow>,
    #[serde(default)]
    weights: BTreeMap<String, i32>,
    #[serde(default)]
    traits: TraitEffects,
    #[serde(default)]
    never: Vec<String>,
    #[serde(default)]
    branches: BTreeMap<String, i32>,
    #[serde(default)]
    items: BTreeMap<String, ItemEntry>,
    #[serde(default)]
    roles: BTreeMap<String, ItemEntry>,
    #[serde(default)]
    worklists: WorklistsEntry,
    personalities: Vec<PersonalityEntry>,
}

impl Opponents {
    /// Reads and checks the text of an `opponents.toml` for `rules`.
    pub fn parse(rules: Arc<Rules>, text: &str) -> Result<Self, Invalid> {
        let document = document_of(text)?;
        let mut file: File = document.read(&rules.own_yields)?;
        if text != STANDARD {
            file.fill_from(document_of(STANDARD)?.read(&[])?);
        }
        Self::compile(rules, file, &document, text)
    }

    /// The opponents of `standard`, less all that they say of content by name.
    pub fn default_for(rules: Arc<Rules>) -> Result<Self, Invalid> {
        let document = document_of(STANDARD)?;
        let mut file: File = document.read(&[])?;
        file.items.clear();
        file.branches.clear();
        for personality in &mut file.personalities {
            personality.items.clear();
            personality.branches.clear();
            personality.never.retain(|name| command_kind(name).is_some());
        }
        Self::compile(rules, file, &document, "")
    }

    fn compile(rules: Arc<Rules>, mut file: File, document: &Document, text: &str) -> Result<Self, Invalid> {
        let warnings = file.drop_retired_weights();
        let tiers = ladder::tiers(&file.tiers, &file.knobs)?;
        let sliding_tiers = ladder::sliding_tiers(&file.sliding_tiers, &file.knobs, &tiers)?;
        all_known("weights", Weights::NAMES, &file.weights)?;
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
        let neutral = blank(rules, &shared, traits, &worklists)?.changed_by(&shared)?;
        Invalid::check_range("personalities", file.personalities.len(), 1..=limits::CONTENT)?;
        let mut personalities: Vec<Personality> = Vec::new();
        for (index, entry) in file.personalities.iter().enumerate() {
            let earlier =
                personalities.iter().map(|other| other.name.as_str()).chain([MIXED, Profile::NEUTRAL]);
            let personality = names::check_new(&entry.name, earlier).and_then(|()| neutral.changed_by(entry));
            personalities
                .push(personality.map_err(|fault| fault.under(format_args!("personalities[{index}]")))?);
        }
        Ok(Self {
            personalities,
            tiers,
            sliding_tiers,
            fingerprint: document.fingerprint(),
            text: text.to_owned(),
            warnings,
            neutral,
        })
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

fn document_of(text: &str) -> Result<Document, Invalid> {
    Document::parse(text, -limits::RULE_NUMBER, limits::RULE_NUMBER)
}
