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
    /// At 0 it has fallen, and a melee attack takes it. Where cities have no health, that of its soldiers together.
    pub health: i32,
    /// Its full health, as of its last upkeep.
    pub max_health: i32,
    /// Its defence without a garrison, as of its last upkeep. Where cities have no health, the percent of their own
    /// defence with which its soldiers defend it.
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
    /// The buildings that defend it against some classes, built or supplied, as of its last upkeep. Public.
    pub fortifications: Vec<BuildingId>,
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
        city.health = if rules.cities_have_health() { city.max_health } else { 0 };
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
        let Some(health) = rules.city.health else {
            self.defence =
                (100 + rules.city.cover_percent + effects.city_defence_percent).clamp(1, limits::STRENGTH);
            self.max_health = self.health.max(1);
            return;
        };
        let defence = i64::from(rules.city.defence_per_citizen) * i64::from(self.population);
        let defence = limits::strength(defence + i64::from(rules.city.defence));
        self.defence = limits::raised(defence, effects.city_defence_percent).max(1);
        self.max_health = limits::strength(i64::from(health + effects.city_health)).max(1);
        self.health = self.health.min(self.max_health);
    }

    /// Works out its fortifications from its buildings, and from those that are `supplied` to it.
    pub fn refresh_fortifications(&mut self, rules: &Rules, supplied: &[BuildingId]) {
        let fortifies = |id: &&BuildingId| !rules.buildings[id.index()].defence_against.0.is_empty();
        self.fortifications = self.buildings.iter().chain(supplied).filter(fortifies).copied().collect();
        self.fortifications.sort_unstable();
        self.fortifications.dedup();
    }

    pub(crate) fn effects(&self, rules: &Rules, research: &Effects) -> Effects {
        self.buildings.iter().fold(*research, |sum, id| sum.with(&rules.buildings[id.index()].effects, 1))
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
            fortifications: self.fortifications.clone(),
            ..Self::default()
        }
    }
}
