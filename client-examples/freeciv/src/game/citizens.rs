//! What a city makes, and whether it keeps order, for any arrangement of its citizens and any tax rates.

use super::tiles::TileEffects;
use super::{Realm, Scene};
use crate::protocol::Set;
use crate::protocol::numbers::{building_kind, effect, output, unit_flag};
use crate::protocol::ruleset::Outputs;
use crate::protocol::state::{City, Rates};

/// What a city adds each turn, after all that it pays.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Harvest {
    /// Toward its next citizen. Food that a granary keeps counts, and so does a citizen who comes by celebrating.
    pub food: i64,
    pub shields: i64,
    pub gold: i64,
    pub science: i64,
}

impl std::ops::Add for Harvest {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            food: self.food + other.food,
            shields: self.shields + other.shields,
            gold: self.gold + other.gold,
            science: self.science + other.science,
        }
    }
}

impl std::ops::Sub for Harvest {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + Self { food: -other.food, shields: -other.shields, gold: -other.gold, science: -other.science }
    }
}

impl std::iter::Sum for Harvest {
    fn sum<I: Iterator<Item = Self>>(harvests: I) -> Self {
        harvests.fold(Self::default(), |sum, harvest| sum + harvest)
    }
}

/// How much a food, a shield and a trade count when tiles are ranked.
#[derive(Debug, Clone, Copy)]
pub struct Taste(pub [i64; 3]);

impl Taste {
    /// That of the server, which arranges a city's citizens whenever it grows.
    pub const SERVERS: Self = Self([10, 5, 2]);

    pub fn of(self, harvest: Harvest) -> i64 {
        let [food, shields, trade] = self.0;
        food * harvest.food + shields * harvest.shields + trade * (harvest.gold + harvest.science)
    }
}

/// The citizens who work none of the tiles are specialists of the usual kind.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Arrangement {
    pub tiles: Vec<usize>,
    pub harvest: Harvest,
}

/// A tile's outputs as a rule, and while its city celebrates.
type TileOutputs = [Outputs; 2];

/// One city, with its effects added up.
pub struct Town {
    size: i64,
    centre: TileOutputs,
    tiles: Vec<(usize, TileOutputs)>,
    specialist: Outputs,
    percents: Outputs,
    waste_percents: Outputs,
    waste_saved_percents: Outputs,
    /// What its citizens eat, and its units and buildings cost.
    costs: Outputs,
    mood: Mood,
    size_cap: i64,
    food_kept_percent: i64,
    /// The food for which a citizen who comes by celebrating stands. 0 if none does.
    food_by_celebrating: i64,
    is_in_anarchy: bool,
}

struct Mood {
    born_content: i64,
    born_angry: i64,
    luxury_per_citizen: i64,
    /// By buildings and by soldiers.
    calmed: i64,
    /// By soldiers abroad.
    upset: i64,
    made_happy: i64,
    forced_content: i64,
    size_to_celebrate: i64,
}

impl Town {
    /// `city` as it is.
    pub fn of(realm: &Realm<'_>, city: &City) -> Self {
        Self::new(realm, city, city.size, city.buildings)
    }

    /// `city` as it would be with this size and these buildings.
    pub fn new(realm: &Realm<'_>, city: &City, size: i64, buildings: Set) -> Self {
        let (game, scene) =
            (realm.game, Scene { city: Some((size, buildings)), ..Scene::of_tile(realm.game, city.tile) });
        let sum = |kind| realm.sum(kind, &scene);
        let for_each =
            |kind| -> Outputs { std::array::from_fn(|output| realm.sum(kind, &scene.for_output(output))) };
        let effects = TileEffects::new(realm, &scene);
        let tiles =
            realm.workable_tiles(city).map(|tile| (tile, effects.outputs(tile, game.land(tile)))).collect();
        let at_least =
            |outputs: Outputs| std::array::from_fn(|at| outputs[at].max(game.info.least_in_a_centre[at]));
        let (first, second) = (for_each(effect::OUTPUT_PERCENT), for_each(effect::SECOND_OUTPUT_PERCENT));
        let specialist = Scene { specialist: Some(game.rules.basics.usual_specialist), ..scene };
        let celebrates = sum(effect::GROWS_BY_CELEBRATING) > 0;
        let food_kept_percent = sum(effect::FOOD_KEPT_PERCENT).clamp(0, 75);
        Self {
            size,
            centre: effects.outputs(city.tile, game.land(city.tile)).map(at_least),
            tiles,
            specialist: std::array::from_fn(|at| {
                realm.sum(effect::SPECIALIST_OUTPUT, &specialist.for_output(at))
            }),
            percents: std::array::from_fn(|at| ((100 + first[at]) * (100 + second[at]) / 100).max(0)),
            waste_percents: waste_percents(realm, city, for_each),
            waste_saved_percents: for_each(effect::WASTE_SAVED_PERCENT),
            costs: costs(realm, city, &scene),
            mood: Mood::of(realm, city, &scene),
            size_cap: realm.size_cap(&scene),
            food_kept_percent,
            food_by_celebrating: if celebrates { game.granary(size) } else { 0 },
            is_in_anarchy: realm.government == game.info.anarchy,
        }
    }

    pub fn can_grow(&self) -> bool {
        self.size < self.size_cap
    }

    pub fn grows_by_celebrating(&self) -> bool {
        self.food_by_celebrating > 0 && self.size >= self.mood.size_to_celebrate && self.can_grow()
    }

    /// The same town, as if celebrating brought no citizens. That lasts only until it is full.
    pub fn in_the_long_run(self) -> Self {
        Self { food_by_celebrating: 0, ..self }
    }

    /// The best tiles by `taste`, but for as many as it is better to leave for entertaining.
    pub fn arrange(&self, taste: Taste, rates: Rates) -> Arrangement {
        let mut ranked: Vec<&(usize, TileOutputs)> = self.tiles.iter().collect();
        let food = if self.can_grow() { taste.0[0] } else { taste.0[0].min(taste.0[1]) };
        ranked.sort_by_key(|(_, [usual, _])| {
            -(food * usual[0] + taste.0[1] * usual[1] + taste.0[2] * usual[2])
        });
        ranked.truncate(self.size as usize);
        let mut sums = vec![self.centre];
        for (index, (_, outputs)) in ranked.iter().enumerate() {
            sums.push(add(sums[index], *outputs));
        }
        let mut best = (i64::MIN, 0, Harvest::default());
        for workers in (0..=ranked.len()).rev() {
            let (harvest, order) = self.harvest(&sums[workers], workers as i64, rates);
            // Hunger, and above all disorder, lose more than a turn shows.
            let worth =
                taste.of(harvest) + 20 * harvest.food.min(0) - if order == Order::Disorder { 100 } else { 0 };
            if worth > best.0 {
                best = (worth, workers, harvest);
            }
            if order == Order::Celebration
                || order == Order::Calm && (self.food_by_celebrating == 0 || harvest.food <= 0)
            {
                break;
            }
        }
        let mut tiles: Vec<usize> = ranked[..best.1].iter().map(|&&(tile, _)| tile).collect();
        tiles.sort_unstable();
        Arrangement { tiles, harvest: best.2 }
    }

    /// With citizens on these `tiles`.
    pub fn harvest_of(&self, tiles: &[usize], rates: Rates) -> Harvest {
        let worked = self.tiles.iter().filter(|(tile, _)| tiles.contains(tile));
        let sum = worked.fold(self.centre, |sum, &(_, outputs)| add(sum, outputs));
        self.harvest(&sum, tiles.len() as i64, rates).0
    }

    fn harvest(&self, from_tiles: &TileOutputs, workers: i64, rates: Rates) -> (Harvest, Order) {
        let specialists = (self.size - workers).max(0);
        let mut made = self.made(from_tiles[0], specialists, rates);
        let order = self.mood.order(self.size, specialists, made[output::LUXURY]);
        if order == Order::Celebration {
            made = self.made(from_tiles[1], specialists, rates);
        }
        let left = |output: usize| made[output] - self.costs[output];
        let mut harvest = Harvest {
            food: left(output::FOOD),
            shields: left(output::SHIELD),
            gold: left(output::GOLD),
            science: left(output::SCIENCE),
        };
        if order == Order::Disorder {
            let gold = -self.costs[output::GOLD];
            harvest =
                Harvest { food: harvest.food.min(0), shields: harvest.shields.min(0), gold, science: 0 };
        }
        if harvest.food > 0 {
            let by_celebrating = if order == Order::Celebration { self.food_by_celebrating } else { 0 };
            let by_eating = harvest.food * 100 / (100 - self.food_kept_percent);
            harvest.food = if self.can_grow() { by_eating + by_celebrating } else { 0 };
        }
        (harvest, order)
    }

    fn made(&self, from_tiles: Outputs, specialists: i64, rates: Rates) -> Outputs {
        let mut made: Outputs = std::array::from_fn(|at| from_tiles[at] + specialists * self.specialist[at]);
        let after_waste = |at: usize, amount: i64| {
            let raised = amount * self.percents[at] / 100;
            let waste = raised * self.waste_percents[at] / 100;
            raised - (waste - waste * self.waste_saved_percents[at] / 100).clamp(0, raised.max(0))
        };
        let rates = if self.is_in_anarchy { Rates { tax: 0, luxury: 100 } } else { rates };
        let shares = share_out(after_waste(output::TRADE, made[output::TRADE]), rates);
        for (at, share) in [output::SCIENCE, output::GOLD, output::LUXURY].into_iter().zip(shares) {
            made[at] += share;
        }
        std::array::from_fn(|at| after_waste(at, made[at]))
    }
}

fn add(one: TileOutputs, other: TileOutputs) -> TileOutputs {
    [0, 1].map(|mood| std::array::from_fn(|at| one[mood][at] + other[mood][at]))
}

/// Science, gold and luxury. What does not divide goes to the largest remainder, and of equals to the smallest share.
fn share_out(trade: i64, rates: Rates) -> [i64; 3] {
    let exact = [rates.science(), rates.tax, rates.luxury].map(|rate| trade * i64::from(rate));
    let (mut shares, mut order) = (exact.map(|hundredths| hundredths / 100), [0, 1, 2]);
    order.sort_by_key(|&at| (-(exact[at] % 100), shares[at]));
    for at in order.into_iter().take((trade - shares.iter().sum::<i64>()).max(0) as usize) {
        shares[at] += 1;
    }
    shares
}

fn waste_percents(realm: &Realm<'_>, city: &City, for_each: impl Fn(u8) -> Outputs) -> Outputs {
    let board = &realm.game.board;
    let distance = realm.seats_of_government.iter().map(|&seat| board.distance(seat, city.tile)).min();
    let [flat, by_steps, by_share] =
        [effect::WASTE, effect::WASTE_BY_DISTANCE, effect::WASTE_BY_SHARE_OF_MAP].map(for_each);
    std::array::from_fn(|at| match distance {
        _ if by_steps[at] <= 0 && by_share[at] <= 0 => flat[at].max(0),
        Some(steps) => {
            (flat[at] + by_steps[at] * steps / 100 + by_share[at] * steps / 2 / board.longest_side()).max(0)
        }
        None => 100,
    })
}

fn costs(realm: &Realm<'_>, city: &City, scene: &Scene<'_>) -> Outputs {
    let (game, mut costs) = (realm.game, [0; output::COUNT]);
    for unit in game.own_units().filter(|unit| unit.home == city.id) {
        costs = std::array::from_fn(|at| costs[at] + game.rules.units[unit.kind].upkeep[at]);
    }
    for (at, cost) in costs.iter_mut().enumerate().filter(|(_, cost)| **cost > 0) {
        let sum = |kind| realm.sum(kind, &scene.for_output(at));
        *cost = (*cost * sum(effect::UPKEEP_FACTOR) - sum(effect::FREE_UNIT_UPKEEP)).max(0);
    }
    let ((size, buildings), free) =
        (scene.city.unwrap_or_default(), realm.sum(effect::FREE_BUILDING_UPKEEP, scene));
    let paid_for = buildings.members().map(|id| &game.rules.buildings[id]);
    let paid_for = paid_for.filter(|it| it.kind > building_kind::SMALL_WONDER && it.upkeep > free);
    costs[output::GOLD] += paid_for.map(|building| building.upkeep).sum::<i64>();
    costs[output::FOOD] += size * game.info.food_per_citizen;
    costs
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Disorder,
    Calm,
    Celebration,
}

impl Mood {
    fn of(realm: &Realm<'_>, city: &City, scene: &Scene<'_>) -> Self {
        let (game, sum) = (realm.game, |kind| realm.sum(kind, scene));
        let (limit, step) = (sum(effect::EMPIRE_SIZE), sum(effect::EMPIRE_SIZE_STEP));
        let mut content = sum(effect::BORN_CONTENT);
        if limit + step > 0 && realm.city_count > limit {
            content -= 1 + (realm.city_count - limit - 1).checked_div(step).unwrap_or(0);
        }
        let (factor, calm) = (sum(effect::UNREST_FACTOR), sum(effect::CALM_PER_SOLDIER_ABROAD));
        let (mut garrison, mut upset) = (0, -sum(effect::FREE_SOLDIERS_ABROAD));
        for unit in game.own_units().filter(|unit| unit.tile == city.tile || unit.home == city.id) {
            let kind = &game.rules.units[unit.kind];
            garrison += i64::from(unit.tile == city.tile && game.rules.is_soldier(kind));
            let is_abroad =
                kind.attack > 0 && game.land(unit.tile).owner != game.me && game.city_at(unit.tile).is_none();
            if unit.home == city.id && (is_abroad || kind.flags.has(unit_flag::ALWAYS_ABROAD)) {
                upset += (kind.unrest * factor - calm).max(0);
            }
        }
        let policing = Some(sum(effect::MARTIAL_LAW_SOLDIERS)).filter(|&most| most > 0).unwrap_or(garrison);
        Self {
            born_content: content.max(0),
            born_angry: if game.info.has_angry_citizens == 0 { 0 } else { (-content).max(0) },
            luxury_per_citizen: game.info.luxury_per_citizen.max(1),
            calmed: (sum(effect::CONTENT) + garrison.min(policing) * sum(effect::MARTIAL_LAW)).max(0),
            upset: upset.max(0),
            made_happy: sum(effect::HAPPY).max(0),
            forced_content: if sum(effect::NO_UNHAPPY) > 0 {
                1_000
            } else {
                sum(effect::FORCED_CONTENT).max(0)
            },
            size_to_celebrate: game.info.size_to_celebrate,
        }
    }

    fn order(&self, size: i64, specialists: i64, luxury: i64) -> Order {
        const ANGRY: usize = 0;
        const UNHAPPY: usize = 1;
        const CONTENT: usize = 2;
        const HAPPY: usize = 3;
        let workers = size - specialists;
        let (content, angry) =
            ((size.min(self.born_content) - specialists).max(0), self.born_angry.min(workers));
        let mut citizens = [angry, workers - content - angry, content, 0];
        // Each cause moves citizens up or down the scale in its own order, at one of its points for each step.
        let mut spend = |mut points: i64, moves: &[(usize, usize)]| {
            for &(from, to) in moves {
                let steps = from.abs_diff(to) as i64;
                let moved = citizens[from].min(points / steps).max(0);
                (citizens[from], citizens[to]) = (citizens[from] - moved, citizens[to] + moved);
                points -= moved * steps;
            }
            points
        };
        let calming = [(ANGRY, UNHAPPY), (UNHAPPY, CONTENT)];
        let delight = [(ANGRY, UNHAPPY), (CONTENT, HAPPY), (UNHAPPY, HAPPY), (UNHAPPY, CONTENT)];
        spend(luxury / self.luxury_per_citizen, &delight);
        spend(self.calmed, &calming);
        spend(self.upset, &[(CONTENT, UNHAPPY), (HAPPY, UNHAPPY), (HAPPY, CONTENT)]);
        let spare = spend(self.made_happy, &[(CONTENT, HAPPY), (UNHAPPY, HAPPY)]);
        spend(spare + self.forced_content, &calming);
        let unrest = citizens[UNHAPPY] + 2 * citizens[ANGRY];
        if citizens[HAPPY] < unrest {
            Order::Disorder
        } else if size >= self.size_to_celebrate && unrest == 0 && 2 * citizens[HAPPY] >= size {
            Order::Celebration
        } else {
            Order::Calm
        }
    }
}

impl Realm<'_> {
    pub fn size_cap(&self, city: &Scene<'_>) -> i64 {
        if self.sum(effect::NO_SIZE_CAP, city) > 0 { i64::MAX } else { self.sum(effect::SIZE_CAP, city) }
    }

    /// Those that `city` works or could, but for its centre.
    pub fn workable_tiles(&self, city: &City) -> impl Iterator<Item = usize> {
        let game = self.game;
        let strangers: Vec<usize> =
            game.units.values().filter(|unit| game.is_enemy(unit.owner)).map(|unit| unit.tile).collect();
        game.board.around(city.tile, city.radius_squared).into_iter().filter(move |&tile| {
            let is_free = || {
                let scene = Scene { city: Some((city.size, city.buildings)), ..Scene::of_tile(game, tile) };
                game.land(tile).worked_by == 0
                    && game.sees(tile)
                    && !game.is_foreign(tile)
                    && !strangers.contains(&tile)
                    && self.sum(effect::WORKABLE, &scene) > 0
            };
            tile != city.tile && (game.land(tile).worked_by == city.id || is_free())
        })
    }

    /// What `city` makes as it is arranged now.
    pub fn present_harvest(&self, city: &City, town: &Town) -> Harvest {
        let modelled = town.harvest_of(&self.game.worked_tiles(city), self.game.player().rates);
        let usual = city.specialists.get(usize::from(self.game.rules.basics.usual_specialist));
        let has_others = city.specialists.iter().map(|&count| u32::from(count)).sum::<u32>()
            > usual.map_or(0, |&count| count.into());
        let [food, shields, _, gold, _, science] = city.surplus;
        match (city.is_in_disorder(), has_others) {
            (true, _) => {
                Harvest { food: food.min(0), shields, gold: gold.min(-town.costs[output::GOLD]), science }
            }
            (false, true) => Harvest { science, gold: gold.max(modelled.gold), ..modelled },
            (false, false) => modelled,
        }
    }
}
