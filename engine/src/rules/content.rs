//! The named entries of a ruleset. A field that refers to another entry is read as a name and resolved to an id.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::abilities::Abilities;
use super::costs::Moves;
use super::{
    Ability, BuildingId, ClassBonuses, ClassId, Effects, MovementClass, NodeId, ResearchId, Role, TerrainId,
};
use crate::Yields;
use crate::id_set::IdSet;
use crate::yields::GoldOrYields;

/// How long a match runs, and how it is won.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Length {
    /// Its name.
    pub name: String,
    /// The last turn.
    pub turns: u16,
    /// The late game begins after this turn.
    #[serde(default)]
    pub wake_after: u16,
    /// A seat that loses its capital is out, and only the last seat left wins.
    #[serde(default)]
    pub conquest: bool,
    /// Used when a match names no length.
    #[serde(default)]
    pub default: bool,
    /// Each level of repeating research multiplies its seat's units' strengths by this much more.
    #[serde(default)]
    pub escalation_percent: i32,
}

/// A kind of terrain.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// Its name.
    pub name: String,
    /// Its character in a view's rows.
    pub symbol: char,
    /// The parts of a move that entering it takes. Without one it blocks.
    #[serde(skip)]
    pub move_cost: Option<u8>,
    /// The moves that entering it takes. Without one it blocks every class that gives it no cost of its own.
    #[serde(rename = "move_cost")]
    pub(super) written_cost: Option<Moves>,
    /// Ships sail on it, and a land unit on it is afloat.
    #[serde(default)]
    pub water: bool,
    /// Raises the defence of a unit or city on it.
    #[serde(default)]
    pub defence_percent: i32,
    /// What a citizen who works it brings in.
    #[serde(default)]
    pub income: Yields,
    /// Its share of a generated map.
    #[serde(default)]
    pub map_percent: usize,
    /// The usual size of one patch of it, in tiles.
    #[serde(default)]
    pub patch: usize,
}

impl Terrain {
    /// The character of a tile that was never seen.
    pub const UNKNOWN_SYMBOL: char = '?';
}

/// A kind of resource node.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// Its name.
    pub name: String,
    /// A generated map puts one a short way from every start.
    #[serde(default)]
    pub strategic: bool,
    /// Added to its tile's income.
    #[serde(default)]
    pub income: Yields,
    /// How many a generated map has for each seat.
    #[serde(default)]
    pub per_seat: usize,
    /// Where a generated map may put it.
    #[serde(skip)]
    pub terrain: Vec<TerrainId>,
    /// Where a generated map may put it.
    #[serde(rename = "terrain")]
    pub(super) terrain_names: Vec<String>,
}

/// A kind of unit.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct UnitKind {
    /// Its name.
    pub name: String,
    /// What it is for.
    pub role: Role,
    /// Its cost in production. Without one it cannot be built.
    pub cost: Option<i32>,
    /// Added to the cost for each city that the seat has.
    #[serde(default)]
    pub cost_per_city: i32,
    /// Its full health.
    pub health: i32,
    /// Its strength when it attacks, before research.
    #[serde(default)]
    pub attack: i32,
    /// Its strength when it is attacked, before research.
    pub defence: i32,
    /// How far it attacks and strikes back.
    #[serde(default = "adjacent")]
    pub range: i32,
    /// Raises its attack against a city.
    #[serde(default)]
    pub city_attack_percent: i32,
    /// Health that it gives each friendly neighbour at upkeep.
    #[serde(default)]
    pub heals: i32,
    /// Its moves in a turn. Once the rules are read they are counted in parts of a move.
    #[cfg_attr(feature = "schema", schemars(description = "Its moves in a turn."))]
    pub moves: u8,
    /// The land units that this ship carries.
    #[serde(default)]
    pub capacity: usize,
    /// Its city loses so many citizens when it is finished. It waits until the city has more than that.
    #[serde(default)]
    pub citizen_cost: i32,
    /// No zone of control halts it.
    #[serde(default)]
    pub ignores_zones: bool,
    /// An attack takes one of its moves, and leaves it the rest.
    #[serde(default)]
    pub moves_after_attack: bool,
    /// It cannot attack in a turn in which it has moved.
    #[serde(default)]
    pub moves_or_attacks: bool,
    /// Its class.
    #[serde(skip)]
    pub class: Option<ClassId>,
    /// Its class is one of ships.
    #[serde(skip)]
    pub ship: bool,
    /// Its class.
    #[serde(rename = "class")]
    pub(super) class_name: Option<String>,
    /// Its sight radius.
    pub sight: i32,
    /// A node that must lie in the seat's territory.
    #[serde(skip)]
    pub needs_node: Option<NodeId>,
    /// Research that the seat must have.
    #[serde(skip)]
    pub needs_research: Option<ResearchId>,
    /// What each costs a turn: so much gold, or a table of yields.
    #[serde(default, deserialize_with = "GoldOrYields::read")]
    #[cfg_attr(feature = "schema", schemars(with = "GoldOrYields"))]
    pub upkeep: Yields,
    /// The research after which it can no longer be built.
    #[serde(skip)]
    pub obsolete_with: Option<ResearchId>,
    #[serde(skip)]
    pub(super) abilities: Abilities,
    #[serde(skip)]
    pub(super) movement_class: MovementClass,
    /// The research after which it can no longer be built.
    #[serde(rename = "obsolete_with")]
    pub(super) obsolete_name: Option<String>,
    /// A node that must lie in the seat's territory.
    #[serde(rename = "needs_node")]
    pub(super) node_name: Option<String>,
    /// Research that the seat must have.
    #[serde(rename = "needs_research")]
    pub(super) research_name: Option<String>,
}

impl UnitKind {
    /// Whether its units have `ability`.
    #[inline]
    pub fn can(&self, ability: Ability) -> bool {
        self.abilities.has(ability)
    }

    /// Whether its units are soldiers or warships.
    #[inline]
    pub fn fights(&self) -> bool {
        self.can(Ability::Attack)
    }

    /// Whether its units are soldiers that fight on land.
    #[inline]
    pub fn fights_on_land(&self) -> bool {
        self.fights() && !self.ship
    }
}

fn adjacent() -> i32 {
    1
}

/// A kind of building.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Building {
    /// Its name.
    pub name: String,
    /// The family that it belongs to, if any.
    pub branch: Option<String>,
    /// Its cost in production.
    pub cost: i32,
    /// What it does for its city.
    #[serde(default)]
    pub effects: Effects,
    /// What it costs a turn: so much gold, or a table of yields.
    #[serde(default, deserialize_with = "GoldOrYields::read")]
    #[cfg_attr(feature = "schema", schemars(with = "GoldOrYields"))]
    pub upkeep: Yields,
    /// Raises the defence of its city against units of some classes. Rivals see such a building.
    #[serde(skip)]
    pub defence_against: ClassBonuses,
    /// By class: raises the defence of its city against those units. Rivals see such a building.
    #[serde(default, rename = "defence_against")]
    pub(super) written_defence: BTreeMap<String, i32>,
    /// A building that its city must have first.
    #[serde(skip)]
    pub needs_building: Option<BuildingId>,
    /// A building that its city must have first.
    #[serde(rename = "needs_building")]
    pub(super) building_name: Option<String>,
    /// Income that depends on the tiles beside its city.
    pub nearby: Option<Nearby>,
    /// One is built in the whole match.
    #[serde(default)]
    pub wonder: bool,
    /// Finishing it moves the capital to its city, and leaves no building.
    #[serde(default)]
    pub palace: bool,
    /// It is never finished. At the head of a queue it turns this percent of the city's production into gold.
    pub coinage_percent: Option<i32>,
    /// A building whose effects this wonder gives to all of its seat's cities.
    #[serde(skip)]
    pub supplies: Option<BuildingId>,
    /// If any are listed, one of them must lie beside the city.
    #[serde(skip)]
    pub needs_terrain: Vec<TerrainId>,
    /// A building whose effects this wonder gives to all of its seat's cities.
    #[serde(rename = "supplies")]
    pub(super) supplied_name: Option<String>,
    /// If any are listed, one of them must lie beside the city.
    #[serde(default, rename = "needs_terrain")]
    pub(super) terrain_names: Vec<String>,
    /// Research that the seat must have.
    #[serde(skip)]
    pub needs_research: Option<ResearchId>,
    /// Research that the seat must have.
    #[serde(rename = "needs_research")]
    pub(super) research_name: Option<String>,
}

impl Building {
    /// Whether it is left standing once finished, unlike a palace and coinage.
    pub fn stands(&self) -> bool {
        !self.palace && self.coinage_percent.is_none()
    }

    /// Whether only one of a seat's cities may queue it.
    pub fn is_unique(&self) -> bool {
        self.wonder || self.palace
    }

    /// The sum of its yields on a site halfway between the worst and the best, in hundredths.
    pub fn middle_income_centi(&self) -> i64 {
        let best_site = self.nearby.as_ref().map_or(0, |nearby| nearby.income.times(nearby.most).total());
        self.effects.income.total() * 100 + best_site * 50
    }
}

/// A building's income for each matching tile beside its city.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Nearby {
    /// The income for one tile.
    pub income: Yields,
    /// The most tiles that count.
    pub most: i32,
    /// The terrain that counts.
    #[serde(skip)]
    pub terrain: Vec<TerrainId>,
    /// The same, to look up: every building of every city asks at each upkeep.
    #[serde(skip)]
    pub(crate) terrain_set: IdSet,
    /// The terrain that counts.
    #[serde(rename = "terrain")]
    pub(super) terrain_names: Vec<String>,
}

/// A node of the research tree.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Research {
    /// Its name.
    pub name: String,
    /// The branch that it lies on, if any.
    pub branch: Option<String>,
    /// Its cost in production, or in the economy's `research_yield`.
    pub cost: i32,
    /// A seat takes one doctrine, which closes the others.
    #[serde(default)]
    pub doctrine: bool,
    /// It can be researched again and again, and each level gives its effects.
    #[serde(default)]
    pub repeats: bool,
    /// Added to the cost for each level that the seat has.
    #[serde(default)]
    pub cost_per_level: i32,
    /// What it does for the seat.
    #[serde(default)]
    pub effects: Effects,
    /// Nodes that the seat must have first.
    #[serde(skip)]
    pub requires: Vec<ResearchId>,
    /// Nodes that the seat must have first.
    #[serde(default, rename = "requires")]
    pub(super) required_names: Vec<String>,
}
