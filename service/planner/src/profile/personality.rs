//! The personalities of `opponents.toml`, each a change to what the file gives them all.

use std::collections::BTreeMap;
use std::sync::Arc;

use rakip_engine::{CommandKind, Invalid, Rules, limits, names};
use serde::Deserialize;

use super::items::find_situation;
use super::worklists::WorklistsEntry;
use super::{Personality, Taste, Tastes, TraitEffects, Traits, Weights, roles};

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
    let items = vec![Taste::default(); rules.items().count()];
    let worklists = Arc::new(worklists.compile(&rules).map_err(|fault| fault.under("worklists"))?);
    let roles = vec![Taste::default(); roles::NAMES.len()];
    let tastes = Tastes {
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
    Ok(Personality { name, description, weights: Weights::default(), tastes: Arc::new(tastes) })
}

impl Personality {
    pub(super) fn changed_by(&self, entry: &PersonalityEntry) -> Result<Self, Invalid> {
        let (mut weights, mut tastes) = (self.weights, Tastes::clone(&self.tastes));
        let rules = tastes.rules.clone();
        for (name, &value) in &entry.weights {
            weights.set(name, value).map_err(|fault| fault.under(format_args!("weights.{name}")))?;
        }
        weights = tastes.traits.apply(entry.traits, weights).map_err(|fault| fault.under("traits"))?;
        for (name, &value) in &entry.branches {
            let index = tastes.find_branch(name).map_err(|fault| fault.under("branches"))?;
            tastes.branches[index].1 = not_negative(format_args!("branches.{name}"), value)?;
        }
        for (name, item) in &entry.items {
            let changed = rules
                .find_item(name)
                .and_then(|found| item.change(&mut tastes.items[rules.item_index(found)]));
            changed.map_err(|fault| fault.under(format_args!("items.{name}")))?;
        }
        for (name, role) in &entry.roles {
            let changed = names::find("role", name, roles::NAMES.iter().copied())
                .and_then(|found| role.change(&mut tastes.roles[found]));
            changed.map_err(|fault| fault.under(format_args!("roles.{name}")))?;
        }
        tastes.listed_percents =
            (0..roles::NAMES.len()).map(|role| tastes.median_listed_percent(role)).collect();
        for name in &entry.never {
            match command_kind(name) {
                Some(kind) => tastes.never.push(kind),
                None => {
                    let item = rules.find_item(name).map_err(|fault| fault.under("never"))?;
                    tastes.items[rules.item_index(item)].never = true;
                }
            }
        }
        Ok(Self {
            name: entry.name.clone(),
            description: entry.description.clone(),
            weights,
            tastes: Arc::new(tastes),
        })
    }
}

impl ItemEntry {
    fn change(&self, taste: &mut Taste) -> Result<(), Invalid> {
        taste.weight = self.weight.map(|weight| not_negative("weight", weight)).transpose()?.or(taste.weight);
        for (name, &percent) in &self.when {
            let situation = find_situation(name).map_err(|fault| fault.under("when"))?;
            taste.when.retain(|&(other, _)| other != situation);
            taste.when.push((situation, not_negative(format_args!("when.{name}"), percent)?));
        }
        taste.when.sort_unstable();
        let lists = [
            ("only_when", &self.only_when, &mut taste.only_when),
            ("never_when", &self.never_when, &mut taste.never_when),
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
    CommandKind::ALL.iter().copied().find(|kind| names::same(kind.name(), name))
}

fn not_negative(field: impl std::fmt::Display, value: i32) -> Result<i32, Invalid> {
    Invalid::check_range(field, value, 0..=limits::RULE_NUMBER)
}
