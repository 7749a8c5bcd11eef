//! Income, costs and draws: one set of functions for upkeep and for a planner's what-ifs.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::rules::BuildingId;
use crate::{City, Item, Position, Seat, Tile, Yields, limits};

impl Position {
    /// What a citizen on `tile` brings in.
    #[inline]
    pub fn tile_income(&self, tile: Tile) -> Yields {
        let land = self.land(tile);
        let ground =
            self.rules.terrain.get(land.terrain.index()).map(|terrain| terrain.income).unwrap_or_default();
        land.node.map_or(ground, |node| ground + self.rules.nodes[node.index()].income)
    }

    /// What `building` would yield in a city on `tile`, before percentages.
    pub fn building_income(&self, tile: Tile, building: BuildingId) -> Yields {
        self.rules.buildings[building.index()].effects.income + self.nearby_income(tile, building)
    }

    /// The income of `city`, which may be a what-if copy: its centre, a tile for each citizen, and effects.
    pub fn city_income(&self, city: &City) -> Yields {
        let effects = self.city_effects(city);
        let mut tiles = self.workable(city);
        let weights = self.rules.economy.work_weights;
        tiles.sort_by_cached_key(|&tile| {
            (!city.assigned.contains(&tile), Reverse(self.tile_income(tile).weighed(weights)))
        });
        let worked = tiles.iter().take(city.population as usize).map(|&tile| self.tile_income(tile));
        let sites = city.buildings.iter().map(|&building| self.nearby_income(city.tile, building));
        let centre = self.tile_income(city.tile) + self.rules.city.income + effects.income;
        worked
            .chain(sites)
            .fold(centre, |sum, income| sum + income)
            .zip(effects.income_percent, limits::raised)
    }

    /// The income of all the cities of `seat`.
    pub fn income(&self, seat: Seat) -> Yields {
        self.cities_of(seat).fold(Yields::default(), |sum, city| sum + self.city_income(city))
    }

    /// The tiles that citizens of `city` may work: its seat's, in its radius, and nearer to no other of its cities.
    pub fn workable_tiles(&self, city: &City) -> Vec<Tile> {
        self.workable(city).into_vec()
    }

    /// The most citizens that `city` can have.
    pub fn population_cap(&self, city: &City) -> i32 {
        (self.rules.city.population_cap + self.city_effects(city).population_cap).min(limits::RULE_NUMBER)
    }

    /// The most production that `city` can draw from the pool in a turn.
    pub fn draw_limit(&self, city: &City) -> i32 {
        let economy = &self.rules.economy;
        economy.draw + economy.draw_per_citizen * city.population + self.city_effects(city).draw
    }

    /// What `item` costs `seat` now, in production; 0 for a unit that cannot be built.
    pub fn cost(&self, seat: Seat, item: Item) -> i32 {
        match item {
            Item::Unit(id) => {
                let kind = self.rules.unit(id);
                let cities = if kind.cost_per_city == 0 { 0 } else { self.cities_of(seat).count() as i32 };
                kind.cost.map_or(0, |cost| cost + kind.cost_per_city * cities)
            }
            Item::Building(id) => self.rules.buildings[id.index()].cost,
            Item::Research(id) => {
                let node = &self.rules.research[id.index()];
                node.cost + node.cost_per_level * i32::from(self.holdings(seat).level(id))
            }
        }
    }

    /// The production that the head of the queue of `city` still needs.
    pub fn head_needs(&self, city: &City) -> i32 {
        let head = city.queue.first().filter(|_| !city.rushed);
        head.map_or(0, |&item| (self.cost(city.owner, item) - city.progress).max(0))
    }

    /// The production that all the queues of `seat` still need.
    pub fn queues_need(&self, seat: Seat) -> i64 {
        let need = |city: &City| {
            let later: i64 = city.queue.iter().skip(1).map(|&item| i64::from(self.cost(seat, item))).sum();
            i64::from(self.head_needs(city)) + later
        };
        self.cities_of(seat).map(need).sum()
    }

    /// The gold that finishes the head of the queue of `city`.
    pub fn rush_price(&self, city: &City) -> i64 {
        i64::from(self.head_needs(city)) * i64::from(self.rules.economy.rush_gold_per_production)
    }

    /// What each city of `seat` draws for its queue from a `pool` of production, in the order of its cities.
    ///
    /// A pool that is too small is shared in proportion to what each could draw.
    pub fn draws(&self, seat: Seat, pool: i32) -> Vec<i32> {
        let wants: Vec<i32> =
            self.cities_of(seat).map(|city| self.draw_limit(city).min(self.head_needs(city))).collect();
        let wanted: i64 = wants.iter().copied().map(i64::from).sum();
        if wanted <= i64::from(pool) {
            return wants;
        }
        let mut draws: Vec<i32> =
            wants.iter().map(|&want| (i64::from(want) * i64::from(pool) / wanted) as i32).collect();
        let mut spare = pool - draws.iter().sum::<i32>();
        for (draw, want) in draws.iter_mut().zip(wants) {
            let extra = spare.min(want - *draw).min(1);
            *draw += extra;
            spare -= extra;
        }
        draws
    }

    fn nearby_income(&self, tile: Tile, building: BuildingId) -> Yields {
        let Some(nearby) = &self.rules.buildings[building.index()].nearby else { return Yields::default() };
        let beside = self.grid.neighbours(tile).iter();
        let matches = beside.filter(|&&tile| nearby.terrain.contains(&self.land(tile).terrain)).count();
        nearby.income.times(nearby.most.min(matches as i32))
    }

    fn workable(&self, city: &City) -> SmallVec<[Tile; 32]> {
        let radius = self.rules.city.territory;
        let mut sisters = SmallVec::<[Tile; 8]>::new();
        self.grid.within(city.tile, 2 * radius).for_each(|tile| {
            if tile != city.tile && self.city_at(tile).is_some_and(|other| other.owner == city.owner) {
                sisters.push(tile);
            }
        });
        let claim = |centre: Tile, tile: Tile| (self.grid.distance(centre, tile), centre);
        let nearest = |tile: Tile| sisters.iter().all(|&sister| claim(city.tile, tile) < claim(sister, tile));
        let own = |&tile: &Tile| tile != city.tile && self.land(tile).owner == city.owner && nearest(tile);
        self.grid.within(city.tile, radius).filter(own).collect()
    }
}
