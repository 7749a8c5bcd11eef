//! What one city's income is made of. It is worked out once, and then answers any number of what-ifs.

use smallvec::SmallVec;

use crate::rules::BuildingId;
use crate::{City, Position, Tile, YieldId, Yields, limits};

/// A city's land and effects, as of the position that it was taken from.
#[derive(Debug, Clone)]
pub struct CityEconomy {
    /// As [`Position::city_income`].
    pub income: Yields,
    /// As [`Position::draw_limit`].
    pub draw_limit: i32,
    /// As [`Position::population_cap`].
    pub population_cap: i32,
    /// As [`Position::pollution_chance`].
    pub pollution_chance: i32,
    tiles: SmallVec<[WorkableTile; 24]>,
    /// What the centre, the effects and the buildings' surroundings bring in, before percentages.
    unworked: Yields,
    harvest: Yields,
    percent: Yields,
    /// What upkeep takes of its food and production.
    paid: Yields,
    eaten: i64,
}

/// A tile that a city's citizens may work.
#[derive(Debug, Clone, Copy)]
pub struct WorkableTile {
    /// The tile.
    pub tile: Tile,
    /// What a citizen on it brings in.
    pub income: Yields,
    /// A citizen works it: it is assigned, or among the best of the rest.
    pub worked: bool,
}

impl CityEconomy {
    /// The tiles that its citizens may work.
    pub fn tiles(&self) -> &[WorkableTile] {
        &self.tiles
    }

    /// Its income if the tiles that its citizens work brought in `harvest`.
    pub fn income_from(&self, harvest: Yields) -> Yields {
        (self.unworked + harvest).raised(self.percent) - self.paid
    }

    /// The food in `income` beyond what its citizens eat.
    pub fn food_surplus(&self, income: Yields) -> i64 {
        i64::from(income[YieldId::FOOD]) - self.eaten
    }

    /// Its income as the rules have it, with which what-ifs are to be compared.
    pub fn income_by_the_rules(&self) -> Yields {
        self.income_from(self.harvest)
    }

    /// Takes the city to add `surplus` each turn, whatever the rules say. In a `local` economy that is also what it draws.
    pub fn assume_surplus(&mut self, surplus: Yields, local: bool) {
        self.income = surplus;
        self.income[YieldId::FOOD] =
            limits::signed(i64::from(surplus[YieldId::FOOD]) + self.eaten, limits::STRENGTH);
        if local {
            self.draw_limit = surplus[YieldId::PRODUCTION].max(0);
        }
    }
}

impl Position {
    /// The economy of `city`, which may be a what-if copy.
    pub fn city_economy(&self, city: &City) -> CityEconomy {
        let (effects, economy) = (self.city_effects(city), &self.rules.economy);
        let mut tiles = SmallVec::new();
        self.for_each_workable(city, |tile| {
            tiles.push(WorkableTile { tile, income: self.tile_income(tile), worked: false })
        });
        let harvest = put_to_work(city, &mut tiles, economy.work_weights);
        let buildings = city.buildings.iter().copied().chain(self.supplied_to(city));
        let centre = self.tile_income(city.tile) + self.rules.city.income + effects.income;
        let unworked = buildings.fold(centre, |sum, building| sum + self.nearby_income(city.tile, building));
        let paid = self.local_upkeep(city);
        let income = (unworked + harvest).raised(effects.income_percent) - paid;
        CityEconomy {
            income,
            draw_limit: if economy.local {
                income[YieldId::PRODUCTION].max(0)
            } else {
                self.draw_from_pool(city, &effects)
            },
            population_cap: self.population_cap_under(&effects),
            pollution_chance: self.pollution_chance_under(city, &effects),
            tiles,
            unworked,
            harvest,
            percent: effects.income_percent,
            paid,
            eaten: i64::from(city.population) * i64::from(economy.food_per_citizen),
        }
    }

    /// The income of `city`, whose economy this is, with one more `building` and less that one's upkeep.
    pub fn income_with(&self, city: &City, city_economy: &CityEconomy, building: BuildingId) -> Yields {
        if self.supplied_to(city).any(|gift| gift == building) {
            return city_economy.income;
        }
        let built = &self.rules.buildings[building.index()];
        let percent = city_economy.percent + built.effects.income_percent;
        let made = city_economy.unworked + city_economy.harvest + self.building_income(city.tile, building);
        made.raised(percent) - city_economy.paid - built.upkeep
    }

    /// The tiles that citizens of `city` may work: its seat's, in its radius, and nearer to no other of its cities.
    pub fn workable_tiles(&self, city: &City) -> Vec<Tile> {
        let mut tiles = Vec::with_capacity(24);
        self.for_each_workable(city, |tile| tiles.push(tile));
        tiles
    }

    /// Whether a city on `centre` could work `tile`, as far as the shape of its radius goes.
    #[inline]
    pub fn is_in_work_radius(&self, centre: Tile, tile: Tile) -> bool {
        self.rules
            .city
            .work_radius_squared
            .is_none_or(|most| self.grid.distance_squared(centre, tile) <= most.into())
    }

    #[inline]
    fn for_each_workable(&self, city: &City, mut visit: impl FnMut(Tile)) {
        let (grid, radius) = (&self.grid, self.rules.city.territory);
        let mut sisters = SmallVec::<[Tile; 8]>::new();
        for other in grid.in_rows_near(self.cities(), |other| other.tile, city.tile, 2 * radius) {
            let near = || grid.distance(city.tile, other.tile) <= 2 * radius;
            if other.owner == city.owner && other.tile != city.tile && near() {
                sisters.push(other.tile);
            }
        }
        for span in grid.spans(city.tile, radius) {
            for tile in span.map(|index| Tile(index as u16)) {
                if tile != city.tile
                    && self.land(tile).owner == city.owner
                    && self.is_in_work_radius(city.tile, tile)
                {
                    let claim = (grid.distance(city.tile, tile), city.tile);
                    if sisters.iter().all(|&sister| {
                        claim < (grid.distance(sister, tile), sister) || !self.is_in_work_radius(sister, tile)
                    }) {
                        visit(tile);
                    }
                }
            }
        }
    }
}

/// Marks the tiles that the citizens work, and gives what they bring in. Of equal tiles the first is worked.
fn put_to_work(city: &City, tiles: &mut [WorkableTile], weights: Yields) -> Yields {
    const INDEX_BITS: u32 = 8;
    const ASSIGNED: i64 = 1 << 48;
    const _: () = assert!(limits::TERRITORY < 1 << INDEX_BITS);
    // One number for each tile, the least for the first to be worked, sorts far faster than a tuple does.
    let rank = |(index, workable): (usize, &WorkableTile)| {
        let assigned = if city.assigned.contains(&workable.tile) { ASSIGNED } else { 0 };
        -(assigned + workable.income.weighed(weights)) << INDEX_BITS | index as i64
    };
    let mut ranks: SmallVec<[i64; 24]> = tiles.iter().enumerate().map(rank).collect();
    let citizens = city.population as usize;
    if citizens < ranks.len() {
        ranks.select_nth_unstable(citizens);
    }
    ranks.iter().take(citizens).fold(Yields::default(), |harvest, rank| {
        let workable = &mut tiles[(rank & ((1 << INDEX_BITS) - 1)) as usize];
        workable.worked = true;
        harvest + workable.income
    })
}
