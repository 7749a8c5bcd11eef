//! The tables of `rules.toml` that hold single numbers.

use serde::Deserialize;

use super::{ResearchId, TerrainId, UnitKindId};
use crate::{Landform, Shape, YieldId, Yields};

/// The board's geometry.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct GridRules {
    /// Hex or square.
    pub shape: Shape,
    /// Whether the east edge touches the west edge.
    #[serde(default)]
    pub wrap: bool,
    /// Whether the south edge touches the north edge.
    #[serde(default)]
    pub wrap_y: bool,
}

/// What each seat starts with.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct StartRules {
    /// What its stores hold.
    #[serde(default)]
    pub stock: Yields,
    /// Its capital stands on the start tile from the first turn.
    #[serde(default)]
    pub city: bool,
    /// Its units. The first stands on the start tile.
    #[serde(skip)]
    pub units: Vec<UnitKindId>,
    /// Its units. The first stands on the start tile.
    #[serde(default, rename = "units")]
    pub(super) unit_names: Vec<String>,
}

/// How maps are generated.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MapRules {
    /// Sets the size of a map when a match names none.
    pub tiles_per_seat: usize,
    /// Ruins for each seat.
    #[serde(default)]
    pub ruins_per_seat: usize,
    /// Bandit camps for each seat.
    #[serde(default)]
    pub camps_per_seat: usize,
    /// Neutral villages for each seat.
    #[serde(default)]
    pub villages_per_seat: usize,
    /// No ruin, camp or village lies closer than this to a start.
    #[serde(default)]
    pub site_distance: i32,
    /// How the land lies when a match does not say. It needs a `sea`.
    #[serde(default)]
    pub landform: Landform,
    /// The terrain around the land. Without it the land reaches the edges.
    #[serde(skip)]
    pub sea: Option<TerrainId>,
    /// The terrain of the sea far from any land.
    #[serde(skip)]
    pub deep_sea: Option<TerrainId>,
    /// The water around the land. Without it the land reaches the edges.
    #[serde(rename = "sea")]
    pub(super) sea_name: Option<String>,
    /// The water that lies more than two tiles from any land.
    #[serde(rename = "deep_sea")]
    pub(super) deep_sea_name: Option<String>,
}

/// Cities.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CityRules {
    /// A seat with this many cities founds no more. It may still take them.
    pub quota: Option<usize>,
    /// No city is founded within this distance of another.
    pub spacing: i32,
    /// The radius that a city claims and works.
    pub territory: i32,
    /// Of its territory it works only the tiles whose straight distance, squared, is at most this.
    pub work_radius_squared: Option<i32>,
    /// A city's sight radius.
    pub sight: i32,
    /// How many buildings a city holds. Without it there is no limit.
    pub slots: Option<i32>,
    /// The most citizens, before effects.
    pub population_cap: i32,
    /// Full health, before effects. Without it a city has only its soldiers, and is taken by walking in.
    pub health: Option<i32>,
    /// In a city with no health, raises the defence of its soldiers, before effects.
    #[serde(default)]
    pub cover_percent: i32,
    /// Strength when attacked, before effects. Only a city with health has one.
    #[serde(default)]
    pub defence: i32,
    /// Added to the defence for each citizen.
    #[serde(default)]
    pub defence_per_citizen: i32,
    /// The share of its garrison's defence that a city adds to its own.
    #[serde(default)]
    pub garrison_percent: i32,
    /// Health regained at upkeep, unless an enemy soldier stands beside it.
    #[serde(default)]
    pub healing: i32,
    /// Added to the income of the centre tile.
    #[serde(default)]
    pub income: Yields,
    /// The share of full health that a captured city starts with.
    #[serde(default)]
    pub captured_health_percent: i32,
    /// Gold that the captor takes for each citizen, as far as the loser has it.
    #[serde(default)]
    pub plunder_per_citizen: i32,
}

/// Growth, production and gold.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct EconomyRules {
    /// Food and production stay in their city. The seat's stores then hold only rewards.
    #[serde(default)]
    pub local: bool,
    /// What each citizen eats a turn, in a local economy.
    #[serde(default)]
    pub food_per_citizen: i32,
    /// Food for a new citizen.
    pub growth_cost: i32,
    /// Added to that for each citizen that the city has.
    #[serde(default)]
    pub growth_cost_per_citizen: i32,
    /// Food that the granary gives back in a turn when a city can take it.
    #[serde(default)]
    pub granary_release: i32,
    /// Production that a city may draw from the pool in a turn.
    #[serde(default)]
    pub draw: i32,
    /// Added to that for each citizen.
    #[serde(default)]
    pub draw_per_citizen: i32,
    /// The price of rushing.
    pub rush_gold_per_production: i32,
    /// The most items in a queue.
    pub queue_length: usize,
    /// Units that a seat may have or queue. Without it only the engine's limit holds.
    pub unit_cap: Option<usize>,
    /// Added to that for each city.
    #[serde(default)]
    pub unit_cap_per_city: usize,
    /// How citizens who have no assigned tile rank the free ones.
    #[serde(default)]
    pub work_weights: Yields,
    /// Raises the cost of research for each city that the seat has beyond its first.
    #[serde(default)]
    pub research_percent_per_city: i32,
    /// The yield that pays for research. Without one, research is built in a city's queue.
    #[serde(skip)]
    pub research_yield: Option<YieldId>,
    /// The yield that pays for research, which `set_research` then chooses. Without one, cities build research.
    #[serde(rename = "research_yield")]
    pub(super) research_yield_name: Option<String>,
    /// The repeating research that a city with an empty queue feeds.
    #[serde(skip)]
    pub idle_research: Option<ResearchId>,
    /// The repeating research that a city with an empty queue feeds.
    #[serde(rename = "idle_research")]
    pub(super) idle_research_name: Option<String>,
}

/// Damage and healing.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CombatRules {
    /// The damage of an attack between equal strengths. It scales with their ratio. With dice, that of one round.
    pub damage: i32,
    /// The damage of striking back between equal strengths.
    #[serde(default)]
    pub counter_damage: i32,
    /// No blow does less. A game with dice needs none.
    #[serde(default)]
    pub least_damage: i32,
    /// The strength of a unit with no health left. It rises evenly to all of it at full health. By default, 100.
    #[serde(default = "all_of_it")]
    pub wounded_strength_percent: i32,
    /// Raises the defence of a fortified unit.
    #[serde(default)]
    pub fortify_percent: i32,
    /// What a unit that neither moved nor attacked heals outside its territory.
    #[serde(default)]
    pub healing: i32,
    /// The same inside its territory.
    #[serde(default)]
    pub territory_healing: i32,
    /// The same in one of its cities.
    #[serde(default)]
    pub city_healing: i32,
    /// Added for a fortified unit.
    #[serde(default)]
    pub fortify_healing: i32,
    /// A melee unit that clears a tile moves onto it, unless that would take it out of a city.
    #[serde(default)]
    pub victor_advances: bool,
}

/// Truces.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TruceRules {
    /// How long one lasts, the turn of its acceptance included.
    pub turns: u16,
}

/// Bandits.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BanditRules {
    /// How far a bandit goes from its camp.
    pub leash: i32,
    /// The most bandits of one camp.
    pub per_camp: usize,
    /// A camp that is short of bandits gains one each time this many turns pass.
    pub respawn_turns: u16,
    /// What a seat gets for ending its turn with a unit on a camp, which clears it.
    #[serde(default)]
    pub camp_reward: Yields,
    /// Their kind of unit.
    #[serde(skip)]
    pub unit: UnitKindId,
    /// Their kind of unit.
    #[serde(rename = "unit")]
    pub(super) unit_name: String,
}

/// Neutral villages.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct VillageRules {
    /// Its citizens.
    pub population: i32,
    /// Its full health.
    pub health: i32,
    /// Its strength when attacked.
    pub defence: i32,
    /// The price of annexing one.
    pub annex_gold: i32,
}

/// Ruins.
#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RuinRules {
    /// A seat that ends its turn with a unit on a ruin gets one of these.
    #[serde(default)]
    pub rewards: Vec<Yields>,
}

/// What scores points. Buildings and research add their `score` effects.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ScoreRules {
    /// Points for a city.
    #[serde(default)]
    pub city: i32,
    /// Points for a citizen.
    #[serde(default)]
    pub citizen: i32,
    /// Tiles of territory that make a point. Without it, land scores nothing.
    #[serde(default = "never_enough")]
    pub tiles_per_point: i32,
    /// Points for a research node or level.
    #[serde(default)]
    pub research: i32,
    /// Gold that makes a point. Without it, gold scores nothing.
    #[serde(default = "never_enough")]
    pub gold_per_point: i32,
    /// So much of each of the ruleset's own yields, kept in store, makes a point.
    #[serde(default)]
    pub yields_per_point: Yields,
}

fn all_of_it() -> i32 {
    100
}

/// More than any seat can hold.
fn never_enough() -> i32 {
    i32::MAX
}
