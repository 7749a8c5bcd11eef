//! Income, costs and draws: one set of functions for upkeep and for a planner's what-ifs.

use crate::rules::{BuildingId, Effects};
use crate::{City, Item, Land, Position, Seat, Tile, YieldId, Yields, limits};

impl Position {
    /// What a citizen on `tile` brings in.
    #[inline]
    pub fn tile_income(&self, tile: Tile) -> Yields {
        self.land_income(self.land(tile))
    }

    /// The same for `land`, which may be a what-if copy.
    #[inline]
    pub fn land_income(&self, land: &Land) -> Yields {
        let rules = &self.rules;
        let ground =
            rules.terrain.get(land.terrain.index()).map(|terrain| terrain.income).unwrap_or_default();
        let mut income = land.node.map_or(ground, |node| ground + rules.nodes[node.index()].income);
        if let Some(improvement) = land.improvement {
            income += rules.improvements[improvement.index()].income;
        }
        if let Some(roads) = &rules.roads
            && land.road
        {
            income += roads.income;
        }
        match &rules.pollution {
            Some(pollution) if land.polluted => {
                Yields::from_fn(|id| income[id] * pollution.income_percent / 100)
            }
            _ => income,
        }
    }

    /// What `building` would yield in a city on `tile`, before percentages.
    pub fn building_income(&self, tile: Tile, building: BuildingId) -> Yields {
        self.rules.buildings[building.index()].effects.income + self.nearby_income(tile, building)
    }

    /// The income of `city`, which may be a what-if copy: its centre, a tile for each citizen, and effects.
    /// In a local economy, its food and production are what upkeep leaves. Any yield may be negative.
    pub fn city_income(&self, city: &City) -> Yields {
        self.city_economy(city).income
    }

    /// The food that `city` brings in beyond what its citizens eat.
    pub fn food_surplus(&self, city: &City) -> i64 {
        let city_economy = self.city_economy(city);
        city_economy.food_surplus(city_economy.income)
    }

    /// The food for the next citizen of `city`.
    pub fn growth_cost(&self, city: &City) -> i32 {
        self.rules.economy.growth_cost + self.rules.economy.growth_cost_per_citizen * city.population
    }

    /// The percent chance that `city` pollutes a tile at upkeep.
    pub fn pollution_chance(&self, city: &City) -> i32 {
        self.pollution_chance_under(city, &self.city_effects(city))
    }

    pub(super) fn pollution_chance_under(&self, city: &City, effects: &Effects) -> i32 {
        let Some(rules) = &self.rules.pollution else { return 0 };
        let chance = ((city.population - rules.above_population) * rules.percent_per_citizen).clamp(0, 100);
        (chance * (100 - effects.clean_percent.min(100)) / 100).min(100)
    }

    /// The share of production that the head of the queue of `city` turns into gold, if it is coinage.
    pub fn coinage_percent(&self, city: &City) -> Option<i32> {
        let Item::Building(id) = *city.queue.first()? else { return None };
        self.rules.buildings[id.index()].coinage_percent
    }

    /// The income of all the cities of `seat`.
    pub fn income(&self, seat: Seat) -> Yields {
        self.cities_of(seat).fold(Yields::default(), |sum, city| sum + self.city_income(city))
    }

    /// The most citizens that `city` can have.
    pub fn population_cap(&self, city: &City) -> i32 {
        self.population_cap_under(&self.city_effects(city))
    }

    pub(super) fn population_cap_under(&self, effects: &Effects) -> i32 {
        (self.rules.city.population_cap + effects.population_cap).clamp(1, limits::RULE_NUMBER)
    }

    /// The most production that `city` can draw in a turn: from the pool, or in a local economy its own.
    pub fn draw_limit(&self, city: &City) -> i32 {
        if self.rules.economy.local {
            return self.city_income(city)[YieldId::PRODUCTION].max(0);
        }
        self.draw_from_pool(city, &self.city_effects(city))
    }

    pub(super) fn draw_from_pool(&self, city: &City, effects: &Effects) -> i32 {
        (self.rules.economy.draw + self.rules.economy.draw_per_citizen * city.population + effects.draw)
            .max(0)
    }

    /// What `item` costs `seat` now, in production or in the research yield; 0 for a unit that cannot be built.
    pub fn cost(&self, seat: Seat, item: Item) -> i32 {
        match item {
            Item::Unit(id) => {
                let kind = self.rules.unit(id);
                let cities = if kind.cost_per_city == 0 { 0 } else { self.city_count(seat) as i32 };
                kind.cost.map_or(0, |cost| cost + kind.cost_per_city * cities)
            }
            Item::Building(id) => self.rules.buildings[id.index()].cost,
            Item::Research(id) => {
                let node = &self.rules.research[id.index()];
                let cost =
                    i64::from(node.cost + node.cost_per_level * i32::from(self.holdings(seat).level(id)));
                let more_cities = self.city_count(seat).saturating_sub(1) as i64;
                limits::stock(
                    cost * (100 + more_cities * i64::from(self.rules.economy.research_percent_per_city))
                        / 100,
                )
            }
        }
    }

    /// The production that the head of the queue of `city` still needs.
    pub fn head_needs(&self, city: &City) -> i32 {
        match city.queue.first() {
            Some(&head) if !city.rushed && self.coinage_percent(city).is_none() => {
                (self.cost(city.owner, head) - city.progress).max(0)
            }
            _ => 0,
        }
    }

    /// The production that the whole queue of `city` still needs.
    pub fn queue_needs(&self, city: &City) -> i64 {
        let later: i64 = city.queue.iter().skip(1).map(|&item| i64::from(self.cost(city.owner, item))).sum();
        i64::from(self.head_needs(city)) + later
    }

    /// The gold that finishes the head of the queue of `city`.
    pub fn rush_price(&self, city: &City) -> i64 {
        i64::from(self.head_needs(city)) * i64::from(self.rules.economy.rush_gold_per_production)
    }

    /// What each city of `seat` draws for its queue from a `pool` of production, in the order of its cities.
    ///
    /// A pool that is too small is shared in proportion to what each could draw.
    pub fn draws(&self, seat: Seat, pool: i32) -> Vec<i32> {
        self.draws_within(seat, pool, |city| self.draw_limit(city))
    }

    /// As [`Position::draws`], for a caller that has each city's `draw_limit` at hand.
    pub fn draws_within(&self, seat: Seat, pool: i32, draw_limit: impl Fn(&City) -> i32) -> Vec<i32> {
        let wants: Vec<i32> =
            self.cities_of(seat).map(|city| draw_limit(city).min(self.head_needs(city))).collect();
        let wanted: i64 = wants.iter().copied().map(i64::from).sum();
        if wanted <= i64::from(pool) || self.rules.economy.local {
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

    #[inline]
    pub(super) fn nearby_income(&self, tile: Tile, building: BuildingId) -> Yields {
        let Some(nearby) = &self.rules.buildings[building.index()].nearby else { return Yields::default() };
        let beside = self.grid.neighbours(tile).iter();
        let matches = beside.filter(|&&tile| nearby.terrain_set.contains(self.land(tile).terrain.0)).count();
        nearby.income.times(nearby.most.min(matches as i32))
    }
}
