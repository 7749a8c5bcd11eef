//! What one city's income is made of. It is worked out once, and then answers any number of what-ifs.

use smallvec::SmallVec;

use crate::rules::{BuildingId, Effects};
use crate::{City, Position, Tile, Yields, limits};

/// A city's land and effects, as of the position that it was taken from.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Estate {
    /// As [`Position::city_income`].
    pub income: Yields,
    /// As [`Position::draw_limit`].
    pub draw_limit: i32,
    /// As [`Position::population_cap`].
    pub population_cap: i32,
    /// As [`Position::pollution_chance`].
    pub pollution_chance: i32,
    plots: SmallVec<[Plot; 24]>,
    /// What the centre, the effects and the buildings' surroundings bring in, before percentages.
    unworked: Yields,
    harvest: Yields,
    percent: Yields,
    eaten: i64,
}

/// A tile that a city's citizens may work.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Plot {
    /// The tile.
    pub tile: Tile,
    /// What a citizen on it brings in.
    pub income: Yields,
    /// A citizen works it: it is assigned, or among the best of the rest.
    pub worked: bool,
}

impl Estate {
    /// The tiles that its citizens may work.
    pub fn plots(&self) -> &[Plot] {
        &self.plots
    }

    /// Its income if the plots that its citizens work brought in `harvest`.
    pub fn income_from(&self, harvest: Yields) -> Yields {
        (self.unworked + harvest).zip(self.percent, limits::raised)
    }

    /// The food in `income` beyond what its citizens eat.
    pub fn food_surplus(&self, income: Yields) -> i64 {
        i64::from(income.food) - self.eaten
    }
}

impl Position {
    /// The estate of `city`, which may be a what-if copy.
    #[doc(hidden)]
    pub fn estate(&self, city: &City) -> Estate {
        let (effects, economy) = (self.city_effects(city), &self.rules.economy);
        let mut plots = SmallVec::new();
        self.for_each_workable(city, |tile| {
            plots.push(Plot { tile, income: self.tile_income(tile), worked: false })
        });
        let harvest = put_to_work(city, &mut plots, economy.work_weights);
        let buildings = city.buildings.iter().copied().chain(self.supplied_to(city));
        let centre = self.tile_income(city.tile) + self.rules.city.income + effects.income;
        let unworked = buildings.fold(centre, |sum, building| sum + self.nearby_income(city.tile, building));
        let income = (unworked + harvest).zip(effects.income_percent, limits::raised);
        Estate {
            income,
            draw_limit: if economy.local { income.production } else { self.draw_from_pool(city, &effects) },
            population_cap: self.population_cap_under(&effects),
            pollution_chance: self.pollution_chance_under(city, &effects),
            plots,
            unworked,
            harvest,
            percent: effects.income_percent,
            eaten: i64::from(city.population) * i64::from(economy.food_per_citizen),
        }
    }

    /// The income of `city`, whose estate this is, with one more `building`.
    #[doc(hidden)]
    pub fn income_with(&self, city: &City, estate: &Estate, building: BuildingId) -> Yields {
        if self.supplied_to(city).any(|gift| gift == building) {
            return estate.income;
        }
        let Effects { income_percent, .. } = self.rules.buildings[building.index()].effects;
        let percent = estate.percent.zip(income_percent, |own, added| limits::strength((own + added).into()));
        (estate.unworked + estate.harvest + self.building_income(city.tile, building))
            .zip(percent, limits::raised)
    }

    /// The tiles that citizens of `city` may work: its seat's, in its radius, and nearer to no other of its cities.
    pub fn workable_tiles(&self, city: &City) -> Vec<Tile> {
        let mut tiles = Vec::with_capacity(24);
        self.for_each_workable(city, |tile| tiles.push(tile));
        tiles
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
                if tile != city.tile && self.land(tile).owner == city.owner {
                    let claim = (grid.distance(city.tile, tile), city.tile);
                    if sisters.iter().all(|&sister| claim < (grid.distance(sister, tile), sister)) {
                        visit(tile);
                    }
                }
            }
        }
    }
}

/// Marks the plots that the citizens work, and gives what they bring in. Of equal plots the first is worked.
fn put_to_work(city: &City, plots: &mut [Plot], weights: Yields) -> Yields {
    const PLACE_BITS: u32 = 8;
    const ASSIGNED: i64 = 1 << 48;
    const _: () = assert!(limits::TERRITORY < 1 << PLACE_BITS);
    // One number for each plot, the least for the first to be worked, sorts far faster than a tuple does.
    let rank = |(place, plot): (usize, &Plot)| {
        let assigned = if city.assigned.contains(&plot.tile) { ASSIGNED } else { 0 };
        -(assigned + plot.income.weighed(weights)) << PLACE_BITS | place as i64
    };
    let mut ranks: SmallVec<[i64; 24]> = plots.iter().enumerate().map(rank).collect();
    let citizens = city.population as usize;
    if citizens < ranks.len() {
        ranks.select_nth_unstable(citizens);
    }
    ranks.iter().take(citizens).fold(Yields::default(), |harvest, rank| {
        let plot = &mut plots[(rank & ((1 << PLACE_BITS) - 1)) as usize];
        plot.worked = true;
        harvest + plot.income
    })
}
