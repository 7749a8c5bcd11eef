//! What an item would add to the final score, in hundredths of a point. Incomes are the engine's what-ifs.

use rakip_engine::rules::{Ability, Effects};
use rakip_engine::{City, Item, View, YieldId, Yields};

use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;
use crate::value::prices::Prices;

/// Room in a city that is not about to need it keeps this share of its worth.
const DISTANT_ROOM_PERCENT: i64 = 25;

/// The seat as a whole, as far as it sets the worth of an item.
pub(crate) struct Outlook {
    income: Yields,
    pub cities: i64,
    pub soldiers: i64,
    /// The sum over its cities of [`room_percent`].
    room_percents: i64,
    pub prices: Prices,
    pub turns_left: i64,
}

impl Outlook {
    pub fn of(input: &TurnInput<'_>, view: &PlannedView<'_>, soldiers: i32, short_of_gold: bool) -> Self {
        let mut prices = Prices::of(input, view);
        if short_of_gold {
            prices = prices.when_short_of_gold(input);
        }
        Self {
            income: view.own_income(),
            cities: view.city_count(input.seat) as i64,
            soldiers: soldiers.into(),
            room_percents: view.cities_of(input.seat).map(|city| room_percent(view, city)).sum(),
            prices,
            turns_left: prices.turns,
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
        let (scale, prices) = (input.scale, self.prices.in_city(input, view, city));
        let turns = self.turns_left - turns_to_build(view, city, item);
        let (effects, cities, room_percents, income) = match item {
            Item::Unit(kind) if rules.unit(kind).can(Ability::FoundCity) => {
                let points = scale.centipoints(rules.score.city) + i64::from(weights.new_city_worth) * turns;
                let walk = weights.settle_distance / input.steps_a_turn(kind);
                return Some(if turns > walk.into() { points } else { 0 });
            }
            Item::Unit(_) => return None,
            Item::Building(id) => {
                let gain = view.income_with(city, city_economy, id).weighed(prices)
                    - city_economy.income_by_the_rules().weighed(prices);
                (&rules.buildings[id.index()].effects, 1, room_percent(view, city), gain)
            }
            Item::Research(id) => {
                let effects = &rules.research[id.index()].effects;
                (effects, self.cities, self.room_percents, self.income_of_research(effects, prices))
            }
        };
        if turns < 0 {
            return Some(0);
        }
        let cleaned = i64::from(city_economy.pollution_chance) * i64::from(effects.clean_percent.min(100));
        let strength = i64::from(effects.attack_percent + effects.defence_percent);
        let each_turn = scale.yields(income + i64::from(effects.draw) * cities * self.prices.draw)
            + cleaned * cities * i64::from(prices[YieldId::PRODUCTION]) / 1000
            + strength * self.soldiers * i64::from(weights.strength_worth) / 100;
        let room = i64::from(effects.population_cap) * room_percents / 100;
        let room = if effects.population_cap > 0 { room.max(1) } else { room };
        Some(
            each_turn.clamp(i32::MIN.into(), i32::MAX.into()) * turns
                + scale.centipoints(points_of(view, item))
                + room * self.room_for_one(input, turns).min(i32::MAX.into()),
        )
    }

    /// How much of its use a new soldier would still get, in percent.
    pub fn use_percent(&self, input: &TurnInput<'_>, turns_to_build: i64) -> i64 {
        ((self.turns_left - turns_to_build).max(0) * 100 / i64::from(input.weights.soldier_turns)).min(100)
    }

    /// The worth of room for one more citizen, who takes some of the `turns` to come and has yet to be fed.
    fn room_for_one(&self, input: &TurnInput<'_>, turns: i64) -> i64 {
        let growth_turns = i64::from(input.weights.growth_turns);
        let citizen =
            self.prices.citizen(input, turns - growth_turns / 2) * turns.min(growth_turns) / growth_turns;
        citizen * i64::from(input.weights.room_percent) / 100 * (100 - self.prices.food_scarcity / 2) / 100
    }

    fn income_of_research(&self, effects: &Effects, prices: Yields) -> i64 {
        let mut worth = effects.income.weighed(prices) * self.cities;
        for id in YieldId::ALL {
            let raised_deci = i64::from(self.income[id]) * i64::from(effects.income_percent[id]) / 10;
            worth += raised_deci * i64::from(prices[id]) / 10;
        }
        worth
    }
}

/// The points that `item` scores as soon as it is finished, as the ruleset counts them.
pub(crate) fn points_of(view: &View, item: Item) -> i32 {
    let rules = view.rules();
    match item {
        Item::Unit(_) => 0,
        Item::Building(id) => rules.buildings[id.index()].effects.score,
        Item::Research(id) => rules.score.research + rules.research[id.index()].effects.score,
    }
}

/// How much of the worth of a higher cap `city` would get.
fn room_percent(view: &PlannedView<'_>, city: &City) -> i64 {
    if city.population + 1 >= view.economy_of(city).population_cap { 100 } else { DISTANT_ROOM_PERCENT }
}

/// The turns after this one that `item` takes at the city's full draw, or at the seat's income for research.
pub(crate) fn turns_to_build(view: &PlannedView<'_>, city: &City, item: Item) -> i64 {
    if let (Item::Research(_), Some(paid_in)) = (item, view.rules().economy.research_yield) {
        let short = view.cost(city.owner, item) - view.holdings(city.owner).stock[paid_in];
        return i64::from((short - 1).max(0) / view.own_income()[paid_in].max(1));
    }
    i64::from((view.cost(city.owner, item) - 1).max(0) / view.economy_of(city).draw_limit.max(1))
}
