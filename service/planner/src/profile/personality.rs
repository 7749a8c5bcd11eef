//! The personalities of `opponents.toml`, each a change to what the file gives them all.

use std::collections::BTreeMap;
use std::sync::Arc;

use rakip_engine::{CommandKind, Faults, names};
use serde::Deserialize;

use super::content::Content;
use super::items::find_situation;
use super::worklists::WorklistsEntry;
use super::{ItemPreference, Personality, Preferences, TraitEffects, Traits, Weights, roles};

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct PersonalityEntry {
    /// Its name.
    pub name: String,
    /// A line for a set-up screen.
    #[serde(default)]
    pub description: String,
    /// Its temperament, which shifts its weights.
    #[serde(default)]
    pub traits: Traits,
    /// More kinds of command and items that it never uses.
    #[serde(default)]
    pub never: Vec<String>,
    /// The weights in which it differs.
    #[serde(default)]
    pub weights: BTreeMap<String, i32>,
    /// Its weights for branches that `[branches]` lists.
    #[serde(default)]
    pub branches: BTreeMap<String, i32>,
    /// What it thinks of a unit, building or research node, by its name.
    #[serde(default)]
    pub items: BTreeMap<String, ItemEntry>,
    /// The same for the items of one role that have no entry.
    #[serde(default)]
    pub roles: BTreeMap<String, ItemEntry>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct ItemEntry {
    /// How much it is wanted.
    weight: Option<i32>,
    /// By situation: a multiplier in percent, while that holds.
    #[serde(default)]
    when: BTreeMap<String, i32>,
    /// Situations of which one must hold.
    only_when: Option<Vec<String>>,
    /// Situations of which none may hold.
    never_when: Option<Vec<String>>,
}

/// A personality with no weight set, for the entries to change.
pub(super) fn blank(
    content: &Content,
    shared: &PersonalityEntry,
    traits: TraitEffects,
    worklists: &WorklistsEntry,
    faults: &Faults,
) -> Personality {
    let rules = content.rules.clone();
    let branches: Vec<(String, i32)> = shared.branches.keys().map(|name| (name.clone(), 0)).collect();
    for (name, _) in &branches {
        content.check_branch(name, &faults.under("branches").under(name));
    }
    let place = |branch: &String| branches.iter().position(|(name, _)| names::same(name, branch));
    let branch_of = rules.research.iter().map(|node| node.branch.as_ref().and_then(place)).collect();
    let items = vec![ItemPreference::default(); rules.items().count()];
    let worklists = Arc::new(worklists.compile(content, &faults.under("worklists")));
    let roles = vec![ItemPreference::default(); roles::NAMES.len()];
    let preferences = Preferences {
        rules,
        items,
        roles,
        listed_percents: Vec::new(),
        worklists,
        branches,
        branch_of,
        never: Vec::new(),
        traits: Arc::new(traits),
    };
    let (name, description) = (String::new(), String::new());
    Personality { name, description, weights: Weights::default(), preferences: Arc::new(preferences) }
}

impl Personality {
    /// A change that is a fault is left out.
    pub(super) fn changed_by(&self, entry: &PersonalityEntry, content: &Content, faults: &Faults) -> Self {
        let (mut weights, mut preferences) = (self.weights, Preferences::clone(&self.preferences));
        for (name, &value) in &entry.weights {
            faults.under("weights").attempt(name, || weights.set(name, value));
        }
        weights =
            faults.attempt("traits", || preferences.traits.apply(entry.traits, weights)).unwrap_or(weights);
        for (name, &value) in &entry.branches {
            if let Some(index) = faults.under("branches").attempt(name, || preferences.find_branch(name)) {
                preferences.branches[index].1 = value;
            }
        }
        for (name, change) in &entry.items {
            let faults = faults.under("items").under(name);
            let place = content.item(name, &faults).map(|item| content.rules.item_index(item));
            change.apply(place.map(|index| &mut preferences.items[index]), &faults);
        }
        for (name, change) in &entry.roles {
            let faults = faults.under("roles").under(name);
            let place = faults.attempt("", || names::find("role", name, roles::NAMES.iter().copied()));
            change.apply(place.map(|index| &mut preferences.roles[index]), &faults);
        }
        preferences.listed_percents =
            (0..roles::NAMES.len()).map(|role| preferences.median_listed_percent(role)).collect();
        for (index, name) in entry.never.iter().enumerate() {
            if let Some(kind) = command_kind(name) {
                preferences.never.push(kind);
            } else if let Some(item) = content.item(name, &faults.entry("never", index)) {
                preferences.items[content.rules.item_index(item)].never = true;
            }
        }
        Self {
            name: entry.name.clone(),
            description: entry.description.clone(),
            weights,
            preferences: Arc::new(preferences),
        }
    }
}

impl ItemEntry {
    /// An entry with an unknown name has no `preference` to change, and is still checked.
    fn apply(&self, preference: Option<&mut ItemPreference>, faults: &Faults) {
        let mut unused = ItemPreference::default();
        let preference = preference.unwrap_or(&mut unused);
        preference.weight = self.weight.or(preference.weight);
        for (name, &percent) in &self.when {
            if let Some(situation) = faults.under("when").attempt(name, || find_situation(name)) {
                preference.when.retain(|&(other, _)| other != situation);
                preference.when.push((situation, percent));
            }
        }
        preference.when.sort_unstable();
        let lists = [
            ("only_when", &self.only_when, &mut preference.only_when),
            ("never_when", &self.never_when, &mut preference.never_when),
        ];
        for (key, names, situations) in lists {
            let Some(names) = names else { continue };
            situations.clear();
            for (index, name) in names.iter().enumerate() {
                situations.extend(faults.entry(key, index).attempt("", || find_situation(name)));
            }
        }
    }
}

pub(super) fn command_kind(name: &str) -> Option<CommandKind> {
    CommandKind::ALL.iter().copied().find(|kind| names::same(kind.code(), name))
}
