//! The personalities of `opponents.toml`, each a change to what the file gives them all.

use std::collections::BTreeMap;
use std::sync::Arc;

use rakip_engine::{CommandKind, Invalid, Rules, limits, names};
use serde::Deserialize;

use super::items::find_situation;
use super::worklists::WorklistsEntry;
use super::{ItemPreference, Personality, Preferences, TraitEffects, Traits, Weights, roles};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PersonalityEntry {
    pub name: String,
    pub description: String,
    pub traits: Traits,
    pub never: Vec<String>,
    pub weights: BTreeMap<String, i32>,
    pub branches: BTreeMap<String, i32>,
    pub items: BTreeMap<String, ItemEntry>,
    pub roles: BTreeMap<String, ItemEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ItemEntry {
    weight: Option<i32>,
    #[serde(default)]
    when: BTreeMap<String, i32>,
    only_when: Option<Vec<String>>,
    never_when: Option<Vec<String>>,
}

/// A personality with no weight set, for the entries to change.
pub(super) fn blank(
    rules: Arc<Rules>,
    shared: &PersonalityEntry,
    traits: TraitEffects,
    worklists: &WorklistsEntry,
) -> Result<Personality, Invalid> {
    let branches: Vec<(String, i32)> = shared.branches.keys().map(|name| (name.clone(), 0)).collect();
    let known: Vec<&str> = rules.research.iter().filter_map(|node| node.branch.as_deref()).collect();
    for (name, _) in &branches {
        names::find("branch", name, known.iter().copied()).map_err(|fault| fault.under("branches"))?;
    }
    let place = |branch: &String| branches.iter().position(|(name, _)| names::same(name, branch));
    let branch_of = rules.research.iter().map(|node| node.branch.as_ref().and_then(place)).collect();
    let items = vec![ItemPreference::default(); rules.items().count()];
    let worklists = Arc::new(worklists.compile(&rules).map_err(|fault| fault.under("worklists"))?);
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
    Ok(Personality { name, description, weights: Weights::default(), preferences: Arc::new(preferences) })
}

impl Personality {
    pub(super) fn changed_by(&self, entry: &PersonalityEntry) -> Result<Self, Invalid> {
        let (mut weights, mut preferences) = (self.weights, Preferences::clone(&self.preferences));
        let rules = preferences.rules.clone();
        for (name, &value) in &entry.weights {
            weights.set(name, value).map_err(|fault| fault.under(format_args!("weights.{name}")))?;
        }
        weights = preferences.traits.apply(entry.traits, weights).map_err(|fault| fault.under("traits"))?;
        for (name, &value) in &entry.branches {
            let index = preferences.find_branch(name).map_err(|fault| fault.under("branches"))?;
            preferences.branches[index].1 = not_negative(format_args!("branches.{name}"), value)?;
        }
        for (name, item) in &entry.items {
            let changed = rules
                .find_item(name)
                .and_then(|found| item.change(&mut preferences.items[rules.item_index(found)]));
            changed.map_err(|fault| fault.under(format_args!("items.{name}")))?;
        }
        for (name, role) in &entry.roles {
            let changed = names::find("role", name, roles::NAMES.iter().copied())
                .and_then(|found| role.change(&mut preferences.roles[found]));
            changed.map_err(|fault| fault.under(format_args!("roles.{name}")))?;
        }
        preferences.listed_percents =
            (0..roles::NAMES.len()).map(|role| preferences.median_listed_percent(role)).collect();
        for name in &entry.never {
            match command_kind(name) {
                Some(kind) => preferences.never.push(kind),
                None => {
                    let item = rules.find_item(name).map_err(|fault| fault.under("never"))?;
                    preferences.items[rules.item_index(item)].never = true;
                }
            }
        }
        Ok(Self {
            name: entry.name.clone(),
            description: entry.description.clone(),
            weights,
            preferences: Arc::new(preferences),
        })
    }
}

impl ItemEntry {
    fn change(&self, preference: &mut ItemPreference) -> Result<(), Invalid> {
        preference.weight =
            self.weight.map(|weight| not_negative("weight", weight)).transpose()?.or(preference.weight);
        for (name, &percent) in &self.when {
            let situation = find_situation(name).map_err(|fault| fault.under("when"))?;
            preference.when.retain(|&(other, _)| other != situation);
            preference.when.push((situation, not_negative(format_args!("when.{name}"), percent)?));
        }
        preference.when.sort_unstable();
        let lists = [
            ("only_when", &self.only_when, &mut preference.only_when),
            ("never_when", &self.never_when, &mut preference.never_when),
        ];
        for (field, names, situations) in lists {
            if let Some(names) = names {
                let found: Result<_, _> = names.iter().map(|name| find_situation(name)).collect();
                *situations = found.map_err(|fault| fault.under(field))?;
            }
        }
        Ok(())
    }
}

pub(super) fn command_kind(name: &str) -> Option<CommandKind> {
    CommandKind::ALL.iter().copied().find(|kind| names::same(kind.code(), name))
}

fn not_negative(field: impl std::fmt::Display, value: i32) -> Result<i32, Invalid> {
    Invalid::check_range(field, value, 0..=limits::RULE_NUMBER)
}
