//! Reads `opponents.toml`.

use std::collections::BTreeMap;
use std::sync::Arc;

use rakip_engine::{CommandKind, Document, Invalid, Rules, Yields, limits, names};
use serde::Deserialize;

use super::items::find_situation;
use super::slide::SlidingEntry;
use super::worklists::WorklistsEntry;
use super::{
    Knobs, Opponents, Personality, Profile, STANDARD, Taste, Tastes, Tier, TraitEffects, Traits, Weights,
    roles,
};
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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TierEntry {
    name: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    start_bonus: Yields,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct KnobRow {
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

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PersonalityEntry {
    name: String,
    description: String,
    traits: Traits,
    never: Vec<String>,
    weights: BTreeMap<String, i32>,
    branches: BTreeMap<String, i32>,
    items: BTreeMap<String, ItemEntry>,
    roles: BTreeMap<String, ItemEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ItemEntry {
    weight: Option<i32>,
    #[serde(default)]
    when: BTreeMap<String, i32>,
    only_when: Option<Vec<String>>,
    never_when: Option<Vec<String>>,
}

impl Opponents {
    /// Reads and checks the text of an `opponents.toml` for `rules`.
    pub fn parse(rules: Arc<Rules>, text: &str) -> Result<Self, Invalid> {
        let document = Document::parse(text, -limits::RULE_NUMBER, limits::RULE_NUMBER)?;
        let mut file: File = document.read()?;
        if text != STANDARD {
            file.fill_from(Document::parse(STANDARD, -limits::RULE_NUMBER, limits::RULE_NUMBER)?.read()?);
        }
        Self::compile(rules, file, &document, text)
    }

    /// The opponents of `standard`, less all that they say of content by name.
    pub fn default_for(rules: Arc<Rules>) -> Result<Self, Invalid> {
        let document = Document::parse(STANDARD, -limits::RULE_NUMBER, limits::RULE_NUMBER)?;
        let mut file: File = document.read()?;
        file.items.clear();
        file.branches.clear();
        for personality in &mut file.personalities {
            personality.items.clear();
            personality.branches.clear();
            personality.never.retain(|name| command_kind(name).is_some());
        }
        Self::compile(rules, file, &document, "")
    }

    fn compile(rules: Arc<Rules>, file: File, document: &Document, text: &str) -> Result<Self, Invalid> {
        let tiers = tiers(&file.tiers, &file.knobs)?;
        let sliding_tiers = sliding_tiers(&file, &tiers)?;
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
            neutral,
        })
    }
}

impl File {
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
        // A tier takes after its namesake, and else after the tier below it.
        let namesake =
            |tier: &TierEntry| standard.tiers.iter().position(|other| names::same(&other.name, &tier.name));
        let models: Vec<usize> = self
            .tiers
            .iter()
            .scan(0, |model, tier| {
                *model = namesake(tier).unwrap_or(0).max(*model);
                Some(*model)
            })
            .collect();
        for (name, row) in standard.knobs {
            if lacks(&self.knobs, &name) {
                let values = models.iter().map(|&model| row.values[model]).collect();
                self.knobs.insert(name, KnobRow { values, strict: false, ..row });
            }
        }
    }
}

fn lacks<T>(table: &BTreeMap<String, T>, name: &str) -> bool {
    !table.keys().any(|key| names::same(key, name))
}

fn tiers(entries: &[TierEntry], rows: &BTreeMap<String, KnobRow>) -> Result<Vec<Tier>, Invalid> {
    Invalid::check_range("tiers", entries.len(), 1..=limits::CONTENT)?;
    all_known("knobs", Knobs::NAMES, rows)?;
    let mut tiers: Vec<Tier> = Vec::new();
    for (index, TierEntry { name, description, start_bonus }) in entries.iter().enumerate() {
        let gift =
            [start_bonus.food, start_bonus.production, start_bonus.gold].iter().all(|&amount| amount >= 0);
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

fn sliding_tiers(file: &File, ladder: &[Tier]) -> Result<Vec<Tier>, Invalid> {
    Invalid::check_range("sliding_tiers", file.sliding_tiers.len(), 0..=limits::CONTENT)?;
    let rises = |knob: &str| {
        file.knobs.iter().any(|(name, row)| names::same(name, knob) && row.harder == Direction::Up)
    };
    let mut tiers = Vec::new();
    for (index, entry) in file.sliding_tiers.iter().enumerate() {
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

fn all_known<T>(table: &str, wanted: &[&str], given: &BTreeMap<String, T>) -> Result<(), Invalid> {
    for name in given.keys() {
        names::find("key", name, wanted.iter().copied()).map_err(|fault| fault.under(table))?;
    }
    Ok(())
}

fn blank(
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
    fn changed_by(&self, entry: &PersonalityEntry) -> Result<Self, Invalid> {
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

fn command_kind(name: &str) -> Option<CommandKind> {
    CommandKind::ALL.iter().copied().find(|kind| names::same(kind.name(), name))
}

fn not_negative(field: impl std::fmt::Display, value: i32) -> Result<i32, Invalid> {
    Invalid::check_range(field, value, 0..=limits::RULE_NUMBER)
}
