//! Classes of unit, and the tables for ships, stacks and dice.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::costs::Moves;
use super::{ClassId, ResearchId, TerrainId};

/// Kinds of unit that move alike, and against which the same bonuses count.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// Its name.
    pub name: String,
    /// Its units are ships. They are built in ports, and enter only ports and the terrain in `move_costs`.
    #[serde(default)]
    pub ships: bool,
    /// Its soldiers have zones of control, and its units halt in those of enemies.
    #[serde(default)]
    pub zones: bool,
    /// The terrain that its units enter only once their seat has some research.
    #[serde(skip)]
    pub needs_research: Vec<(TerrainId, ResearchId)>,
    /// Raises its attack on units of some classes.
    #[serde(skip)]
    pub attack_percent: ClassBonuses,
    /// Raises its defence against units of some classes.
    #[serde(skip)]
    pub defence_percent: ClassBonuses,
    #[serde(skip)]
    pub(super) costs: Vec<(TerrainId, Moves)>,
    /// By terrain: the moves that entering it takes, in place of its `move_cost`. 0 closes it.
    #[serde(default, rename = "move_costs")]
    pub(super) written_costs: BTreeMap<String, Moves>,
    /// By terrain: the research without which it is closed.
    #[serde(default, rename = "needs_research")]
    pub(super) research_names: BTreeMap<String, String>,
    /// By class: raises its attack on those units.
    #[serde(default, rename = "attack_percent")]
    pub(super) written_attack: BTreeMap<String, i32>,
    /// By class: raises its defence against those units.
    #[serde(default, rename = "defence_percent")]
    pub(super) written_defence: BTreeMap<String, i32>,
}

/// A percentage for each of some classes.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ClassBonuses(pub Vec<(ClassId, i32)>);

impl ClassBonuses {
    /// The percentage against a unit of `class`.
    #[inline]
    pub fn against(&self, class: Option<ClassId>) -> i32 {
        self.0.iter().find(|&&(listed, _)| Some(listed) == class).map_or(0, |&(_, percent)| percent)
    }
}

/// How land units fight while they are afloat.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct AfloatRules {
    /// The share of its attack with which one strikes the shore, from a ship or from the water.
    pub attack_percent: i32,
    /// The share of its defence that one keeps when it has taken to the water by itself.
    pub defence_percent: i32,
}

impl Default for AfloatRules {
    fn default() -> Self {
        Self { attack_percent: 100, defence_percent: 100 }
    }
}

/// How many units share a tile.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct StackRules {
    /// The most land units on a tile, and the most ships. Cargo does not count.
    pub size: usize,
    /// Outside a city, all on a tile are destroyed with its defender.
    #[serde(default)]
    pub dies_together: bool,
}

impl Default for StackRules {
    fn default() -> Self {
        Self { size: 1, dies_together: false }
    }
}

/// Fights by rounds of dice.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DiceRules {
    /// The rounds of an attack by a ranged or siege unit that cannot be answered. Any other goes on until one dies.
    pub volleys: i32,
}
