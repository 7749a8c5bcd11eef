//! What workers can do to a tile, and the pollution that they clean.

use serde::Deserialize;

use super::costs::Moves;
use super::{ImprovementId, ResearchId, TerrainId};
use crate::Yields;

/// A job for a worker, on the tile where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Work {
    /// Removes pollution.
    Clean,
    /// Builds a road.
    Road,
    /// Builds an improvement, in place of any other.
    Improve(ImprovementId),
}

/// `[roads]`.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RoadRules {
    /// The turns of work that one takes.
    pub turns: u8,
    /// The most that it costs to enter a tile with one, in parts of a move.
    #[serde(skip)]
    pub move_cost: u8,
    /// The most moves that it takes to enter a tile with one.
    #[serde(rename = "move_cost")]
    pub(super) written_cost: Moves,
    /// Added to the tile's yields.
    #[serde(default)]
    pub income: Yields,
}

/// `[pollution]`.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct PollutionRules {
    /// A city pollutes once it has more citizens than this.
    #[serde(default)]
    pub above_population: i32,
    /// The percent chance each turn, for each citizen beyond, that it spoils one of its tiles.
    pub percent_per_citizen: i32,
    /// The share of its yields that a polluted tile keeps.
    #[serde(default)]
    pub income_percent: i32,
    /// The turns of work that cleaning takes.
    pub turns: u8,
}

/// Something that a worker builds on a tile. A tile holds one.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Improvement {
    /// Its name.
    pub name: String,
    /// The turns of work that it takes.
    pub turns: u8,
    /// Added to the tile's yields.
    #[serde(default)]
    pub income: Yields,
    /// Where it can be built.
    #[serde(skip)]
    pub terrain: Vec<TerrainId>,
    /// The research that unlocks it.
    #[serde(skip)]
    pub needs_research: Option<ResearchId>,
    /// Where it can be built.
    #[serde(rename = "terrain")]
    pub(super) terrain_names: Vec<String>,
    /// The research that unlocks it.
    #[serde(rename = "needs_research")]
    pub(super) research_name: Option<String>,
}

impl Work {
    /// The names of the two jobs that are not improvements.
    pub(super) const RESERVED: [&str; 2] = ["clean", "road"];
}
