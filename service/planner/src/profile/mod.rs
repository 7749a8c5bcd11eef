//! Personalities and tiers, as data. No code branches on their names.

#[macro_use]
mod table;

mod adaptive;
mod content;
mod file;
mod items;
mod knobs;
mod ladder;
mod personality;
mod retired;
mod roles;
mod rungs;
#[cfg(feature = "schema")]
mod schema;
mod slide;
mod traits;
mod weights;
mod worklists;

use std::sync::Arc;

use rakip_engine::{CommandKind, Fingerprint, Invalid, Item, Rules, Yields, limits, names};

pub(crate) use adaptive::adapt;
pub(crate) use items::{ItemPreference, Situations};
pub(crate) use knobs::Knobs;
pub(crate) use roles::only_fortifies;
pub(crate) use rungs::{RUNG, Slide};
pub use table::Setting;
use traits::TraitEffects;
pub use traits::Traits;
pub(crate) use weights::Weights;
use worklists::Worklists;

/// The text of the `opponents.toml` of ruleset `standard`.
pub const STANDARD: &str = include_str!("../../rulesets/standard/opponents.toml");

/// The text of the `opponents.toml` of ruleset `classic`.
pub(crate) const CLASSIC: &str = include_str!("../../rulesets/classic/opponents.toml");

/// The text of the `opponents.toml` of ruleset `empires`.
pub(crate) const EMPIRES: &str = include_str!("../../rulesets/empires/opponents.toml");

/// The personalities and tiers of one ruleset.
#[derive(Debug)]
pub struct Opponents {
    /// The pool from which mixed seats are dealt.
    pub personalities: Vec<Personality>,
    /// The ladder: the tiers whose knobs are fixed, easiest first.
    pub tiers: Vec<Tier>,
    /// The tiers that slide along the ladder to keep a match close.
    pub sliding_tiers: Vec<Tier>,
    /// The digest of this content. It pins nothing, so tuning strands no match.
    pub fingerprint: Fingerprint,
    /// The text that was parsed; empty for a ruleset that has no `opponents.toml`.
    pub text: String,
    /// What `opponents.toml` holds that this release ignores.
    pub warnings: Vec<Invalid>,
    /// What every personality starts from.
    neutral: Personality,
}

/// A named set of weights.
#[derive(Debug, Clone)]
pub struct Personality {
    /// Its name.
    pub name: String,
    /// A line for a set-up screen.
    pub description: String,
    weights: Weights,
    preferences: Arc<Preferences>,
}

/// A named set of knobs.
#[derive(Debug, Clone)]
pub struct Tier {
    /// Its name.
    pub name: String,
    /// A line for a set-up screen.
    pub description: String,
    /// What a seat of this tier starts with beyond the others, unless the match switches that off.
    pub start_bonus: Yields,
    /// The index in [`Opponents::tiers`] of the tier that it is, or that it counts as.
    pub rank: usize,
    knobs: Knobs,
    slide: Option<Arc<Slide>>,
}

/// The parts of a personality that are too large to copy for each request.
#[derive(Debug, Clone)]
pub(crate) struct Preferences {
    rules: Arc<Rules>,
    /// By [`Rules::item_index`].
    items: Vec<ItemPreference>,
    /// In the order of [`roles::NAMES`]. A weight here is in percent of an item's cost.
    roles: Vec<ItemPreference>,
    /// For each role, the median of the same percent among its listed items.
    listed_percents: Vec<Option<i64>>,
    worklists: Arc<Worklists>,
    branches: Vec<(String, i32)>,
    /// The index in `branches` of each research node's branch.
    branch_of: Vec<Option<usize>>,
    never: Vec<CommandKind>,
    traits: Arc<TraitEffects>,
}

/// A personality at a tier, with any changes that a request makes: all that decides how a seat plays.
#[derive(Debug, Clone)]
pub struct Profile {
    /// The personality's name as the ruleset spells it; [`Profile::NEUTRAL`] if there is none.
    pub personality: String,
    /// The tier's name as the ruleset spells it.
    pub difficulty: String,
    pub(crate) weights: Weights,
    pub(crate) knobs: Knobs,
    /// If there is one, each turn takes its knobs from here.
    pub(crate) slide: Option<Arc<Slide>>,
    preferences: Arc<Preferences>,
}

impl Opponents {
    /// The profile of a personality and a tier, named in any letter case.
    pub fn profile(&self, personality: &str, difficulty: &str) -> Result<Profile, Invalid> {
        let known = self.personalities.iter().map(|personality| personality.name.as_str());
        let index =
            names::find("personality", personality, known).map_err(|fault| fault.under("personality"))?;
        Ok(self.personalities[index].at(self.tier(difficulty)?))
    }

    /// The profile of a seat that has only the shared weights, for a personality that is given as traits.
    pub fn neutral_profile(&self, difficulty: &str) -> Result<Profile, Invalid> {
        Ok(self.neutral.at(self.tier(difficulty)?))
    }

    /// The shared weights, with no tier's lapses: an advisor weighs every tile and skips nothing.
    pub fn advisor_profile(&self) -> Result<Profile, Invalid> {
        let mut profile = self.neutral_profile(self.tiers.last().map_or("", |tier| &tier.name))?;
        (profile.knobs.candidate_tiles, profile.knobs.skip_chance) = (i32::MAX, 0);
        // The player, and not the opponent's prices, says what a city is for.
        (profile.knobs.prices, profile.knobs.replies) = (0, 1);
        Ok(profile)
    }

    /// The tier called `difficulty`, in any letter case.
    pub fn tier(&self, difficulty: &str) -> Result<&Tier, Invalid> {
        let index = names::find("difficulty", difficulty, self.all_tiers().map(|tier| tier.name.as_str()));
        let index = index.map_err(|fault| fault.under("difficulty"))?;
        Ok(self.tiers.get(index).unwrap_or_else(|| &self.sliding_tiers[index - self.tiers.len()]))
    }

    /// Every difficulty: the ladder, then the tiers that slide.
    pub fn all_tiers(&self) -> impl Iterator<Item = &Tier> + Clone {
        self.tiers.iter().chain(&self.sliding_tiers)
    }
}

impl Personality {
    /// Its weights. Those of items and branches are called `items.NAME` and `branches.NAME`.
    pub fn weights(&self) -> Vec<Setting> {
        [self.weights.settings(), self.preferences.settings()].concat()
    }

    /// The kinds of command that it never gives and the items that it never builds, by name.
    pub fn never(&self) -> Vec<&str> {
        let (preferences, rules) = (&self.preferences, &self.preferences.rules);
        let items = rules.items().zip(&preferences.items).filter(|(_, preference)| preference.never);
        preferences
            .never
            .iter()
            .map(|kind| kind.code())
            .chain(items.map(|(item, _)| rules.item_name(item)))
            .collect()
    }

    fn at(&self, tier: &Tier) -> Profile {
        let (personality, difficulty) = (self.name.clone(), tier.name.clone());
        Profile {
            personality,
            difficulty,
            weights: self.weights,
            knobs: tier.knobs,
            slide: tier.slide.clone(),
            preferences: self.preferences.clone(),
        }
    }
}

impl Tier {
    /// Whether it slides along the ladder.
    pub fn slides(&self) -> bool {
        self.slide.is_some()
    }

    /// Its knobs. Those of a tier that slides are the ones that it starts with.
    pub fn knobs(&self) -> Vec<Setting> {
        self.knobs.settings()
    }
}

const ITEM_PREFIX: &str = "items.";
const BRANCH_PREFIX: &str = "branches.";

/// Changes. None of them undoes what the personality never does.
impl Profile {
    /// The personality name of [`Opponents::neutral_profile`].
    pub const NEUTRAL: &str = "neutral";

    /// Its weights, named as in [`Personality::weights`].
    pub fn weights(&self) -> Vec<Setting> {
        [self.weights.settings(), self.preferences.settings()].concat()
    }

    /// Its knobs.
    pub fn knobs(&self) -> Vec<Setting> {
        self.knobs.settings()
    }

    /// Shifts the weights by `traits`. An error's field is the trait.
    pub fn apply_traits(&mut self, traits: Traits) -> Result<(), Invalid> {
        self.weights = self.preferences.traits.apply(traits, self.weights)?;
        Ok(())
    }

    /// Sets one weight, named as in [`Personality::weights`]. One that was retired is ignored. An error has no field.
    pub fn set_weight(&mut self, name: &str, value: i32) -> Result<(), Invalid> {
        let in_range = || Invalid::check_range("", value, 0..=limits::RULE_NUMBER);
        let lowered = name.to_lowercase();
        if let Some(item) = lowered.strip_prefix(ITEM_PREFIX) {
            let index = self.preferences.rules.item_index(self.preferences.rules.find_item(item)?);
            Arc::make_mut(&mut self.preferences).items[index].weight = Some(in_range()?);
        } else if let Some(branch) = lowered.strip_prefix(BRANCH_PREFIX) {
            let index = self.preferences.find_branch(branch)?;
            Arc::make_mut(&mut self.preferences).branches[index].1 = in_range()?;
        } else if !retired::is_retired(name) {
            self.weights.set(name, value)?;
        }
        Ok(())
    }

    /// Sets one knob, which then does not slide. An error has no field.
    pub fn set_knob(&mut self, name: &str, value: i32) -> Result<(), Invalid> {
        self.knobs.set(name, value)?;
        self.slide.as_mut().map_or(Ok(()), |slide| Arc::make_mut(slide).pin(name, value))
    }
}

impl Profile {
    pub(crate) fn never(&self, kind: CommandKind) -> bool {
        self.preferences.never.contains(&kind)
    }

    /// Nothing if the profile was made for other rules that lack the item.
    pub(crate) fn preference(&self, item: Item) -> Option<&ItemPreference> {
        let rules = &self.preferences.rules;
        rules.has(item).then(|| &self.preferences.items[rules.item_index(item)])
    }

    /// The item's own weight, else its branch's.
    pub(crate) fn listed_weight(&self, item: Item) -> Option<i32> {
        self.preference(item).and_then(|_| self.preferences.listed_weight(item))
    }

    /// For an item that [`Self::preference`] knows, as are the next two.
    pub(crate) fn role_preference(&self, item: Item) -> &ItemPreference {
        &self.preferences.roles[roles::of(&self.preferences.rules, item)]
    }

    /// The weight of an ordinary item of this one's role, in percent of its list price.
    pub(crate) fn role_percent(&self, item: Item) -> i64 {
        let by_role = self.role_preference(item).weight.unwrap_or(self.weights.unlisted_item_percent);
        self.preferences.listed_percents[roles::of(&self.preferences.rules, item)].unwrap_or(by_role.into())
    }

    /// The same for an ordinary building.
    pub(crate) fn building_percent(&self) -> i64 {
        let role = roles::named("building");
        let by_role = self.preferences.roles[role].weight.unwrap_or(self.weights.unlisted_item_percent);
        self.preferences.listed_percents[role].unwrap_or(by_role.into())
    }

    pub(crate) fn list_price(&self, item: Item) -> Option<i32> {
        roles::list_price(&self.preferences.rules, item)
    }

    pub(crate) fn worklists(&self) -> &Worklists {
        &self.preferences.worklists
    }
}

impl Preferences {
    fn settings(&self) -> Vec<Setting> {
        let setting = |name, value, description| Setting {
            name,
            value,
            least: 0,
            most: limits::RULE_NUMBER,
            description,
        };
        let branches = self.branches.iter().map(|(name, weight)| {
            setting(format!("{BRANCH_PREFIX}{name}"), *weight, "The weight of the research on this branch.")
        });
        let items = self.rules.items().zip(&self.items).filter_map(|(item, preference)| {
            let name = format!("{ITEM_PREFIX}{}", self.rules.item_name(item));
            Some(setting(name, preference.weight?, "The weight of this item."))
        });
        branches.chain(items).collect()
    }

    fn listed_weight(&self, item: Item) -> Option<i32> {
        self.items[self.rules.item_index(item)].weight.or_else(|| match item {
            Item::Research(node) => Some(self.branches[self.branch_of[node.index()]?].1),
            Item::Unit(_) | Item::Building(_) => None,
        })
    }

    /// A weight of 0 bars one item, and says nothing of the others of its role.
    fn median_listed_percent(&self, role: usize) -> Option<i64> {
        let percent = |item| {
            let weight = self.listed_weight(item).filter(|&weight| weight > 0)?;
            Some(i64::from(weight) * 100 / i64::from(roles::list_price(&self.rules, item)?.max(1)))
        };
        let of_role = self.rules.items().filter(|&item| roles::of(&self.rules, item) == role);
        let mut percents: Vec<i64> = of_role.filter_map(percent).collect();
        percents.sort_unstable();
        percents.get(percents.len() / 2).copied()
    }

    fn find_branch(&self, name: &str) -> Result<usize, Invalid> {
        names::find("branch", name, self.branches.iter().map(|(name, _)| name.as_str()))
    }
}
