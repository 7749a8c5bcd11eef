//! What an item would add to the final score, in hundredths of a point. Incomes are the engine's what-ifs.

use rakip_engine::rules::{Ability, Effects};
use rakip_engine::{City, Item, YieldId, Yields};

use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;

const POINT: i64 = 100;

/// What the seat is short of, which sets the worth of a little more of each thing.
pub(crate) struct Outlook {
    income: Yields,
    pub cities: i64,
    pub soldiers: i64,
    /// The worth of one of each yield. Food is worth little with no room to grow, and production with a pool that piles up.
    rates: Yields,
    draw_worth: i64,
    room_worth: i64,
    pub turns_left: i64,
}

impl Outlook {
    pub fn of(input: &TurnInput<'_>, view: &PlannedView<'_>, soldiers: i32, short_of_gold: bool) -> Self {
        let (seat, weights, economy) = (input.seat, input.weights, &view.rules().economy);
        let turns_left = i64::from(view.length().turns - view.turn()).min(weights.payoff_turns.into());
        let (income, holdings) = (view.own_income(), view.holdings(seat));
        let sum = |of: &dyn Fn(&City) -> i64| view.cities_of(seat).map(of).sum::<i64>();
        let per_turn = |stock: i32, income: i32| i64::from(income) + i64::from(stock) / turns_left.max(1);
        let fed = |city: &City| {
            let room = i64::from((view.economy_of(city).population_cap - city.population).max(0));
            room * i64::from(view.growth_cost(city))
        };
        let food_coming =
            i64::from(holdings.stock[YieldId::FOOD]) + i64::from(income[YieldId::FOOD]) * turns_left;
        let pool_coming = per_turn(holdings.stock[YieldId::PRODUCTION], income[YieldId::PRODUCTION]);
        // With no pool, all that a city makes is put to use.
        let (food_scarce, pool_scarce) = match economy.local {
            true => (100, 100),
            false => (
                scarcity(sum(&fed), food_coming / 2),
                scarcity(sum(&|city| view.economy_of(city).draw_limit.into()), pool_coming),
            ),
        };
        let share = |worth: i32, percent: i64| i64::from(worth) * percent / 100;
        let rates = Yields::new(
            share(weights.food_worth, food_scarce) as i32,
            share(weights.production_worth, pool_scarce) as i32,
            if short_of_gold { weights.gold_worth.max(weights.production_worth) } else { weights.gold_worth },
        );
        let (draw_worth, room_worth) = (
            share(weights.draw_worth, 100 - pool_scarce),
            share(weights.room_percent, 100 - food_scarce / 2),
        );
        Self {
            income,
            cities: view.city_count(seat) as i64,
            soldiers: soldiers.into(),
            rates,
            draw_worth,
            room_worth,
            turns_left,
        }
    }

    /// Nothing for a unit other than a settler: those score no points, and are judged by the army's needs.
    pub fn final_points(
        &self,
        input: &TurnInput<'_>,
        view: &PlannedView<'_>,
        city: &City,
        item: Item,
    ) -> Option<i64> {
        let (rules, weights, city_economy) = (view.rules(), input.weights, view.economy_of(city));
        let turns = self.turns_left - turns_to_build(view, city, item);
        let (direct, effects, cities, income) = match item {
            Item::Unit(kind) if rules.unit(kind).can(Ability::FoundCity) => {
                let points = i64::from(rules.score.city) * POINT + i64::from(weights.new_city_worth) * turns;
                return Some(if turns > i64::from(weights.settle_distance) / 2 { points } else { 0 });
            }
            Item::Unit(_) => return None,
            Item::Building(id) => {
                let gain = view.income_with(city, city_economy, id).weighed(self.rates)
                    - city_economy.income.weighed(self.rates);
                (0, &rules.buildings[id.index()].effects, 1, gain)
            }
            Item::Research(id) => {
                let effects = &rules.research[id.index()].effects;
                (rules.score.research, effects, self.cities, self.income_of_research(effects))
            }
        };
        let citizen = i64::from(rules.score.citizen) * POINT * turns.min(weights.growth_turns.into())
            / i64::from(weights.growth_turns);
        // Where food stays in its city, room is worth something only to one that is about to need it.
        let cramped = city.population + 1 >= city_economy.population_cap;
        let (citizen, income) = match (rules.economy.local, cramped) {
            (true, true) => (
                citizen * 2,
                income + i64::from(effects.population_cap * self.rates[YieldId::PRODUCTION]) / 2,
            ),
            (true, false) => (citizen / 4, income),
            (false, _) => (citizen, income),
        };
        let cleaned = i64::from(city_economy.pollution_chance) * i64::from(effects.clean_percent.min(100));
        let each_turn = income
            + cleaned * cities * i64::from(self.rates[YieldId::PRODUCTION]) / 1000
            + i64::from(effects.draw) * cities * self.draw_worth
            + i64::from(effects.attack_percent + effects.defence_percent)
                * self.soldiers
                * i64::from(weights.strength_worth)
                / 100;
        let at_the_end = i64::from(direct + effects.score) * POINT
            + i64::from(effects.population_cap) * cities * citizen * self.room_worth / 100;
        Some(if turns < 0 { 0 } else { each_turn.min(i32::MAX.into()) * turns + at_the_end })
    }

    /// How much of its use a new soldier would still get, in percent.
    pub fn use_percent(&self, input: &TurnInput<'_>, turns_to_build: i64) -> i64 {
        ((self.turns_left - turns_to_build).max(0) * 100 / i64::from(input.weights.soldier_turns)).min(100)
    }

    fn income_of_research(&self, effects: &Effects) -> i64 {
        let raised = |income: i32, percent: i32, rate: i32| {
            i64::from(income) * i64::from(percent) / 10 * i64::from(rate) / 10
        };
        let (income, percent, rates) = (self.income, effects.income_percent, self.rates);
        effects.income.weighed(rates) * self.cities
            + raised(income[YieldId::FOOD], percent[YieldId::FOOD], rates[YieldId::FOOD])
            + raised(income[YieldId::PRODUCTION], percent[YieldId::PRODUCTION], rates[YieldId::PRODUCTION])
            + raised(income[YieldId::GOLD], percent[YieldId::GOLD], rates[YieldId::GOLD])
    }
}

/// The turns after this one that `item` takes at the city's full draw.
pub(crate) fn turns_to_build(view: &PlannedView<'_>, city: &City, item: Item) -> i64 {
    i64::from((view.cost(city.owner, item) - 1).max(0) / view.economy_of(city).draw_limit.max(1))
}

/// From 0 when there is twice what can be used, to 100 when there is no more than can be.
fn scarcity(demand: i64, supply: i64) -> i64 {
    (200 * demand / supply.max(1) - 100).clamp(0, 100)
}
