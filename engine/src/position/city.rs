use crate::rules::{BuildingId, Effects};
use crate::{Item, Rules, Seat, Tile, limits};

/// A city or a neutral village. In a view, a foreign one is a snapshot without its inner affairs.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct City {
    /// Where it stands, which is also how commands name it.
    pub tile: Tile,
    /// Its seat; [`Seat::NEUTRAL`] for a village.
    pub owner: Seat,
    /// It is its seat's capital.
    pub capital: bool,
    /// Its citizens.
    pub population: i32,
    /// At 0 it has fallen, and a melee attack takes it.
    pub health: i32,
    /// Its full health, as of its last upkeep.
    pub max_health: i32,
    /// Its defence without a garrison, as of its last upkeep.
    pub defence: i32,
    /// Its production income, as of its last upkeep.
    pub production: i32,
    /// For a foreign city in a view, the defence of the unit that was last seen in it.
    pub garrison: i32,
    /// For a city out of sight, the turn on which it was last seen.
    pub last_seen: Option<u16>,
    /// Whom it was taken from this turn. It takes no orders until its next upkeep.
    pub taken_from: Option<Seat>,
    /// Its buildings, in ruleset order.
    pub buildings: Vec<BuildingId>,
    /// What it builds, head first.
    pub queue: Vec<Item>,
    /// Production already spent on the head of the queue.
    pub progress: i32,
    /// Its own store of food, in a local economy.
    pub food: i32,
    /// Tiles that its citizens work before any others, in reading order.
    pub assigned: Vec<Tile>,
    /// Its queue was set this turn.
    pub ordered: bool,
    /// The head of its queue was bought this turn.
    pub rushed: bool,
}

impl City {
    /// A city of one citizen at full health.
    pub fn new(rules: &Rules, research: &Effects, owner: Seat, tile: Tile) -> Self {
        let mut city = Self { tile, owner, population: 1, ..Self::default() };
        city.refresh_strength(rules, research);
        city.health = city.max_health;
        city
    }

    /// A neutral village, if the ruleset has them.
    pub fn village(rules: &Rules, tile: Tile) -> Option<Self> {
        let village = rules.villages.as_ref()?;
        let (population, health, defence) = (village.population, village.health, village.defence);
        Some(Self { tile, population, health, max_health: health, defence, ..Self::default() })
    }

    /// Works out its defence and full health from its citizens, its buildings and its seat's `research`.
    pub fn refresh_strength(&mut self, rules: &Rules, research: &Effects) {
        let effects = self.effects(rules, research);
        let defence = i64::from(rules.city.defence_per_citizen) * i64::from(self.population);
        let defence = limits::strength(defence + i64::from(rules.city.defence));
        self.defence = limits::raised(defence, effects.city_defence_percent);
        self.max_health = limits::strength(i64::from(rules.city.health + effects.city_health));
        self.health = self.health.min(self.max_health);
    }

    pub(crate) fn effects(&self, rules: &Rules, research: &Effects) -> Effects {
        self.buildings.iter().fold(*research, |sum, id| sum.with(&rules.buildings[id.index()].effects, 1))
    }

    /// A what-if copy with only what a fight reads, and a garrison of the given defence.
    #[must_use]
    pub fn with_garrison(&self, garrison: i32) -> Self {
        // A city that is out of sight is defended by its `garrison`, whoever stands on its tile.
        Self { last_seen: Some(1), ..self.seen_from_outside(garrison) }
    }

    /// The city as another seat sees it, with a garrison of the given defence.
    pub(crate) fn seen_from_outside(&self, garrison: i32) -> Self {
        let Self { tile, owner, capital, population, health, max_health, defence, production, .. } = *self;
        Self {
            tile,
            owner,
            capital,
            population,
            health,
            max_health,
            defence,
            production,
            garrison,
            ..Self::default()
        }
    }
}
