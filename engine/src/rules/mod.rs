//! A ruleset: `rules.toml`, checked once and compiled into tables.

mod abilities;
mod check;
mod classes;
mod content;
mod costs;
mod effects;
mod ids;
mod landform;
mod link;
mod lookup;
mod moves;
mod numbers;
mod parse;
#[cfg(feature = "schema")]
mod schema;
mod settings;
mod warnings;
mod works;

use serde::Deserialize;

pub use abilities::{Ability, Role};
pub use classes::{AfloatRules, Class, ClassBonuses, DiceRules, StackRules};
pub use content::{Building, Length, Nearby, Node, Research, Terrain, UnitKind};
pub use effects::Effects;
pub use ids::{
    BuildingId, ClassId, ImprovementId, Item, LengthId, MovementClass, NodeId, ResearchId, TerrainId,
    UnitKindId,
};
pub use landform::Landform;
pub use parse::{CLASSIC, Draft, EMPIRES, STANDARD};
pub use settings::{
    BanditRules, CityRules, CombatRules, EconomyRules, GridRules, MapRules, RuinRules, ScoreRules,
    StartRules, TruceRules, VillageRules,
};

pub use works::{Improvement, PollutionRules, RoadRules, Work};

use crate::{Fingerprint, Grid, Invalid, Wrap, YieldId, Yields};
use costs::MoveTable;

/// The rules of one game. Only [`Rules::parse`] gives rules that the engine can rely on.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// What views, states and requests call this ruleset.
    pub name: String,
    /// The game's yields beyond food, production and gold. Each goes to its seat's store.
    #[serde(default, rename = "yields")]
    pub own_yields: Vec<String>,
    /// The board's geometry.
    pub grid: GridRules,
    /// What each seat starts with.
    pub start: StartRules,
    /// How maps are generated.
    pub map: MapRules,
    /// Cities.
    pub city: CityRules,
    /// Growth, production and gold.
    pub economy: EconomyRules,
    /// Damage and healing.
    pub combat: CombatRules,
    /// Fights by rounds of dice, if the game has them.
    pub dice: Option<DiceRules>,
    /// How many units share a tile. Without it, one.
    #[serde(default)]
    pub stacks: StackRules,
    /// How land units fight while they are afloat.
    #[serde(default)]
    pub afloat: AfloatRules,
    /// Classes of unit.
    #[serde(default)]
    pub classes: Vec<Class>,
    /// Truces, if the game has them.
    pub truce: Option<TruceRules>,
    /// Bandits, if the game has them.
    pub bandits: Option<BanditRules>,
    /// Neutral villages, if the game has them.
    pub villages: Option<VillageRules>,
    /// Roads, if the game has them.
    pub roads: Option<RoadRules>,
    /// Pollution, if the game has it.
    pub pollution: Option<PollutionRules>,
    /// What workers build on tiles.
    #[serde(default)]
    pub improvements: Vec<Improvement>,
    /// Ruins.
    #[serde(default)]
    pub ruins: RuinRules,
    /// What scores points.
    pub score: ScoreRules,
    /// The match lengths on offer.
    pub lengths: Vec<Length>,
    /// Kinds of terrain.
    pub terrain: Vec<Terrain>,
    /// Kinds of resource node.
    #[serde(default)]
    pub nodes: Vec<Node>,
    /// Kinds of unit.
    pub units: Vec<UnitKind>,
    /// Kinds of building.
    #[serde(default)]
    pub buildings: Vec<Building>,
    /// The research tree.
    #[serde(default)]
    pub research: Vec<Research>,
    /// The digest of this content, which pins a match to it.
    #[serde(skip)]
    pub fingerprint: Fingerprint,
    /// The text that was parsed.
    #[serde(skip)]
    pub text: String,
    /// The parts into which a move is divided. Every cost and every unit's moves are counted in them.
    #[serde(skip)]
    pub move_parts: u8,
    /// What follows from the rest, and is asked often.
    #[serde(skip)]
    pub features: Features,
    /// By movement class.
    #[serde(skip)]
    move_tables: Vec<MoveTable>,
}

/// Which mechanics a ruleset uses.
#[derive(Debug, Clone, Copy, Default)]
pub struct Features {
    /// Some unit is a ship.
    pub ships: bool,
    /// Some class has zones of control.
    pub zones: bool,
    /// A tile may hold several units.
    pub shared_tiles: bool,
    /// Land units can cross water, in ships or by themselves.
    pub crossings: bool,
    /// Some building has an upkeep.
    pub building_upkeep: bool,
    /// Some unit's upkeep is in a yield that stays in its city.
    pub local_unit_upkeep: bool,
    /// The most health of any soldier.
    pub most_health: i32,
    /// The file has a `[city]`, and does not take the default one.
    pub own_city: bool,
    /// The same for `[combat]`.
    pub own_combat: bool,
}

impl Rules {
    /// A board of this game's shape.
    pub fn board(&self, width: usize, height: usize) -> Result<Grid, Invalid> {
        Grid::new(self.grid.shape, self.wrap(), width, height)
    }

    /// Which edges of its boards touch.
    pub fn wrap(&self) -> Wrap {
        Wrap { x: self.grid.wrap, y: self.grid.wrap_y }
    }

    /// Every yield that the game has, with its name.
    pub fn yields(&self) -> impl Iterator<Item = (YieldId, &str)> + Clone {
        let names = YieldId::BASIC_NAMES.into_iter().chain(self.own_yields.iter().map(String::as_str));
        YieldId::ALL.into_iter().zip(names)
    }

    /// The name of a yield; empty if the game lacks it.
    pub fn yield_name(&self, id: YieldId) -> &str {
        self.yields().nth(id.index()).map_or("", |(_, name)| name)
    }

    /// Whether a yield stays in the city that made it, and does not go to the seat's store.
    #[inline]
    pub fn is_local(&self, id: YieldId) -> bool {
        self.economy.local && (id == YieldId::FOOD || id == YieldId::PRODUCTION)
    }

    /// Whether cities have health of their own. If not, they are taken by walking in.
    #[inline]
    pub fn cities_have_health(&self) -> bool {
        self.city.health.is_some()
    }

    /// Whether ships sail on `terrain`.
    #[inline]
    pub fn is_water(&self, terrain: TerrainId) -> bool {
        self.terrain.get(terrain.index()).is_some_and(|terrain| terrain.water)
    }

    /// Whether the units of `class` are ships.
    #[inline]
    pub fn sails(&self, class: MovementClass) -> bool {
        self.move_tables[usize::from(class.0)].ship
    }

    /// The terrain that is closed to `class` until its seat has some research.
    #[inline]
    pub fn gates(&self, class: MovementClass) -> &[(TerrainId, ResearchId)] {
        &self.move_tables[usize::from(class.0)].gates
    }

    /// The most tiles that a unit of `kind` could cross with so many `moves`, in parts.
    #[inline]
    pub fn most_steps(&self, kind: UnitKindId, moves: u8) -> i32 {
        let least_cost = self.move_tables[usize::from(self.movement_class(kind).0)].least_cost;
        if least_cost == 1 { moves.into() } else { moves.div_ceil(least_cost).into() }
    }

    /// The class of `kind`, if it has one.
    #[inline]
    pub fn class_of(&self, kind: UnitKindId) -> Option<&Class> {
        self.unit(kind).class.map(|id| &self.classes[id.index()])
    }

    /// The class by which units of `kind` move.
    #[inline]
    pub fn movement_class(&self, kind: UnitKindId) -> MovementClass {
        self.unit(kind).movement_class
    }

    /// What a unit of `class` spends to enter `terrain` once its seat has any research that this needs. Nothing if it
    /// cannot, or the terrain is unknown.
    #[inline]
    pub fn terrain_cost(&self, class: MovementClass, terrain: TerrainId) -> Option<u8> {
        let cost = self.move_tables[usize::from(class.0)].costs[terrain.index()];
        (cost > 0).then_some(cost)
    }

    /// Whether cities, ruins, camps and workers' jobs can be on `terrain`.
    #[inline]
    pub fn is_land(&self, terrain: TerrainId) -> bool {
        self.terrain.get(terrain.index()).is_some_and(|terrain| terrain.move_cost.is_some())
    }

    /// A kind of unit.
    #[inline]
    pub fn unit(&self, kind: UnitKindId) -> &UnitKind {
        &self.units[kind.index()]
    }

    /// The length of a match that names none.
    pub fn default_length(&self) -> LengthId {
        LengthId(self.lengths.iter().position(|length| length.default).unwrap_or(0) as u8)
    }

    /// Every unit, building and research node, in tie-break order.
    pub fn items(&self) -> impl Iterator<Item = Item> + Clone + use<> {
        let units = (0..self.units.len() as u8).map(|id| Item::Unit(UnitKindId(id)));
        let buildings = (0..self.buildings.len() as u8).map(|id| Item::Building(BuildingId(id)));
        units.chain(buildings).chain((0..self.research.len() as u8).map(|id| Item::Research(ResearchId(id))))
    }

    /// The index of `item` in [`Rules::items`].
    #[inline]
    pub fn item_index(&self, item: Item) -> usize {
        match item {
            Item::Unit(id) => id.index(),
            Item::Building(id) => self.units.len() + id.index(),
            Item::Research(id) => self.units.len() + self.buildings.len() + id.index(),
        }
    }

    /// Whether this ruleset has `item`.
    pub fn has(&self, item: Item) -> bool {
        match item {
            Item::Unit(id) => id.index() < self.units.len(),
            Item::Building(id) => id.index() < self.buildings.len(),
            Item::Research(id) => id.index() < self.research.len(),
        }
    }

    /// What `item` costs each turn once it is built.
    #[inline]
    pub fn upkeep_of(&self, item: Item) -> Yields {
        match item {
            Item::Unit(id) => self.units[id.index()].upkeep,
            Item::Building(id) => self.buildings[id.index()].upkeep,
            Item::Research(_) => Yields::default(),
        }
    }

    /// The name of `item`.
    pub fn item_name(&self, item: Item) -> &str {
        match item {
            Item::Unit(id) => &self.units[id.index()].name,
            Item::Building(id) => &self.buildings[id.index()].name,
            Item::Research(id) => &self.research[id.index()].name,
        }
    }
}

impl Rules {
    /// Every job that the game has.
    pub fn works(&self) -> impl Iterator<Item = Work> + Clone + use<> {
        let fixed = [self.pollution.as_ref().map(|_| Work::Clean), self.roads.as_ref().map(|_| Work::Road)];
        fixed
            .into_iter()
            .flatten()
            .chain((0..self.improvements.len() as u8).map(|id| Work::Improve(ImprovementId(id))))
    }

    /// The turns that `work` takes, or nothing if the game has no such job.
    #[inline]
    pub fn work_turns(&self, work: Work) -> Option<u8> {
        match work {
            Work::Clean => self.pollution.as_ref().map(|pollution| pollution.turns),
            Work::Road => self.roads.as_ref().map(|roads| roads.turns),
            Work::Improve(id) => self.improvements.get(id.index()).map(|improvement| improvement.turns),
        }
    }

    /// "clean", "road" or the improvement's name.
    pub fn work_name(&self, work: Work) -> &str {
        match work {
            Work::Clean => Work::RESERVED[0],
            Work::Road => Work::RESERVED[1],
            Work::Improve(id) => {
                self.improvements.get(id.index()).map_or("", |improvement| &improvement.name)
            }
        }
    }
}
