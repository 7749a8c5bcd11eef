//! What one more of each yield is worth to the seat this turn, from what limits it now.
//!
//! A price is in hundredths of a final point, on the usual scale. None depends on which tiles citizens work or on a
//! city that was just founded, so asking again in mid-turn moves no citizen twice.

use rakip_engine::rules::Ability;
use rakip_engine::{City, CommandKind, Item, YieldId, Yields};

use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;

#[derive(Clone, Copy)]
pub(crate) struct Prices {
    /// In a local economy food has a price in each city, which [`Prices::in_city`] gives.
    seat: Yields,
    /// One more production that a city may draw in a turn.
    pub draw: i64,
    /// From 0, while the cities could draw all of the pool, to 100 when it only piles up.
    pub glut: i64,
    /// From 0, when more food is coming than cities have room for, to 100.
    pub food_scarcity: i64,
    /// The turns over which an investment pays back.
    pub turns: i64,
}

impl Prices {
    pub fn of(input: &TurnInput<'_>, view: &PlannedView<'_>) -> Self {
        let (weights, local) = (input.weights, view.rules().economy.local);
        let turns = input.turns_left().min(weights.payoff_turns.into());
        // With no pool, all that a city makes is put to use.
        let glut = if local { 0 } else { glut_percent(input, view) };
        let production = i64::from(weights.production_worth) * (100 - glut) / 100;
        let mut prices = Self {
            seat: Yields::new(0, production as i32, gold_price(input) as i32),
            draw: i64::from(weights.draw_worth) * glut / 100,
            glut,
            food_scarcity: 100,
            turns,
        };
        for (id, _) in view.rules().yields().skip(YieldId::BASIC.len()) {
            prices.seat[id] = price_in_points(input, view.rules().score.yields_per_point[id]) as i32;
        }
        if let Some(id) = view.rules().economy.research_yield {
            let science = i64::from(weights.production_worth * weights.science_percent)
                * i64::from(input.knobs.research_percent);
            prices.seat[id] = prices.seat[id].max(((science + 5_000) / 10_000) as i32);
        }
        let research = view.rules().economy.research_yield.map(|id| (id, weights.research_fading_turns));
        for (id, turns) in [YieldId::PRODUCTION, YieldId::GOLD]
            .map(|id| (id, weights.fading_turns))
            .into_iter()
            .chain(research)
        {
            if input.turns_left() < turns.into() && !view.length().conquest {
                let percent = 25 + 75 * input.turns_left() / i64::from(turns);
                prices.seat[id] = ((i64::from(prices.seat[id]) * percent + 50) / 100) as i32;
            }
        }
        if !local {
            prices.price_pooled_food(input, view);
        }
        prices
    }

    /// Gold that saves units from being disbanded is as good as production.
    pub fn when_short_of_gold(mut self, input: &TurnInput<'_>) -> Self {
        self.seat[YieldId::GOLD] = self.seat[YieldId::GOLD].max(input.weights.production_worth);
        self
    }

    /// With no regard to any one city. Food is priced as for one that has room to grow.
    pub fn in_the_mean_city(&self, input: &TurnInput<'_>, view: &PlannedView<'_>) -> Yields {
        let (mut prices, cities) = (self.seat, view.city_count(input.seat).max(1) as i64);
        if view.rules().economy.local {
            let growth_costs: i64 =
                view.cities_of(input.seat).map(|city| i64::from(view.growth_cost(city))).sum();
            prices[YieldId::FOOD] = self.food_price(input, growth_costs / cities, 100);
        }
        prices
    }

    pub fn in_city(&self, input: &TurnInput<'_>, view: &PlannedView<'_>, city: &City) -> Yields {
        let mut prices = self.seat;
        if view.rules().economy.local {
            let has_room = city.population < view.economy_of(city).population_cap;
            prices[YieldId::FOOD] =
                self.food_price(input, view.growth_cost(city).into(), if has_room { 100 } else { 0 });
            let lacks_only_production = |item: &Item| {
                let Item::Unit(kind) = *item else { return false };
                let kind = view.rules().unit(kind);
                kind.can(Ability::FoundCity) && kind.citizen_cost < city.population
            };
            if city.queue.first().is_some_and(lacks_only_production) {
                prices[YieldId::PRODUCTION] =
                    prices[YieldId::PRODUCTION] * input.weights.settler_production_percent / 100;
            }
        }
        prices
    }

    /// A citizen's points, and what it brings in over `turns`.
    pub fn citizen(&self, input: &TurnInput<'_>, turns: i64) -> i64 {
        let rules = input.at_start.rules();
        let draw = input.scale.yields(i64::from(rules.economy.draw_per_citizen) * self.draw);
        let each_turn = i64::from(input.weights.citizen_turn_worth) + draw;
        input.scale.centipoints(rules.score.citizen) + each_turn * turns.max(0)
    }

    fn price_pooled_food(&mut self, input: &TurnInput<'_>, view: &PlannedView<'_>) {
        let (mut room, mut wanted, mut cities) = (0, 0, 0);
        for city in established_cities(view) {
            let citizens = i64::from((view.economy_of(city).population_cap - city.population).max(0));
            room += citizens;
            wanted += citizens * i64::from(view.growth_cost(city));
            cities += 1;
        }
        let holdings = view.holdings(input.seat);
        let without_citizens = cities * i64::from(view.rules().city.income[YieldId::FOOD]) * self.turns / 2;
        let coming =
            i64::from(holdings.stock[YieldId::FOOD]) + i64::from(holdings.granary) + without_citizens;
        self.food_scarcity = (200 * wanted / coming.max(1) - 100).clamp(0, 100);
        self.seat[YieldId::FOOD] = self.food_price(input, wanted / room.max(1), self.food_scarcity);
    }

    /// Its share of the next citizen, as far as it is scarce.
    fn food_price(&self, input: &TurnInput<'_>, growth_cost: i64, scarcity: i64) -> i32 {
        let weights = input.weights;
        let against_production = |percent: i32| i64::from(weights.production_worth * percent / 100);
        let share = self.citizen(input, self.turns) * 100 / input.scale.yields(growth_cost * 100).max(1);
        let scarce = share.min(against_production(weights.most_food_percent));
        let spare = against_production(weights.spare_food_percent).min(scarce);
        (spare + (scarce - spare) * scarcity / 100) as i32
    }
}

/// The hundredths of a point that `gold` scores if it is kept.
pub(crate) fn points_of_gold(input: &TurnInput<'_>, gold: i64) -> i64 {
    input.scale.centipoints(gold) / i64::from(input.at_start.rules().score.gold_per_point)
}

/// From 0, while the cities could draw all of the pool this turn, to 100 when they will never draw it all.
fn glut_percent(input: &TurnInput<'_>, view: &PlannedView<'_>) -> i64 {
    let draw: i64 = established_cities(view).map(|city| i64::from(view.economy_of(city).draw_limit)).sum();
    let spare = i64::from(view.holdings(input.seat).stock[YieldId::PRODUCTION]) - draw;
    let turns = input.turns_left().min(input.weights.pool_turns.into());
    (spare * 100 / (draw * turns).max(1)).clamp(0, 100)
}

/// The seat's cities, but for those that may have been founded this turn.
fn established_cities<'a>(view: &'a PlannedView<'_>) -> impl Iterator<Item = &'a City> {
    let is_new = |city: &City| {
        city.population == 1 && city.progress == 0 && city.queue.is_empty() && city.buildings.is_empty()
    };
    view.cities_of(view.seat()).filter(move |city| !is_new(city))
}

/// The price of a yield of which so much in store scores a point. Nothing scores in a conquest match.
fn price_in_points(input: &TurnInput<'_>, per_point: i32) -> i64 {
    const LOT: i64 = 1000;
    if per_point == 0 || input.at_start.length().conquest {
        return 0;
    }
    let price = input.scale.centipoints(LOT) / i64::from(per_point) / input.scale.yields(LOT).max(1);
    price.min(rakip_engine::limits::RULE_NUMBER.into())
}

/// The better of its uses: scoring and rushing.
fn gold_price(input: &TurnInput<'_>) -> i64 {
    let (view, weights) = (input.at_start, input.weights);
    let production = i64::from(weights.production_worth);
    let mut price = price_in_points(input, view.rules().score.gold_per_point);
    if input.permits_kind(CommandKind::Rush) && weights.turn_worth > 0 {
        let gold_per_production = i64::from(view.rules().economy.rush_gold_per_production.max(1));
        price = price.max(production * i64::from(weights.gold_use_percent) / 100 / gold_per_production);
    }
    let hoard = i64::from(weights.hoard_per_city) * view.city_count(input.seat) as i64;
    let gold = input.scale.yields(view.holdings(input.seat).stock[YieldId::GOLD]);
    if hoard > 0 && gold > hoard {
        price = (price * hoard / gold).max(1);
    }
    price.min(rakip_engine::limits::RULE_NUMBER.into())
}
