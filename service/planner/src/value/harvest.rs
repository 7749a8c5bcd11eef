//! What a city's income is worth to its governor.

use std::cmp::Reverse;

use rakip_engine::{City, CityEconomy, View, WorkableTile, YieldId, Yields};

use crate::Governor;
use crate::knowledge::planned_view::PlannedView;

/// What comes of one assignment of citizens. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HarvestValue {
    /// The food that the store could not make up.
    pub famine: i64,
    pub grows_unwanted: bool,
    /// The food taken from the store.
    pub deficit: i64,
    /// It would build nothing, or could not pay for its units.
    pub stalls: bool,
    pub worth: Reverse<i64>,
    /// All yields alike, which breaks ties.
    pub total: Reverse<i64>,
}

pub(crate) struct HarvestValues<'a> {
    view: &'a View,
    city: &'a City,
    economy: &'a CityEconomy,
    avoid_growth: bool,
    /// A host's figure for production is what is left after upkeep.
    may_stall: bool,
    /// The worth of each yield.
    pub weights: Yields,
}

impl<'a> HarvestValues<'a> {
    pub fn new(view: &'a PlannedView<'_>, city: &'a City, governor: Governor) -> Self {
        let (rules, economy) = (&view.rules().economy, view.economy_of(city));
        let is_full = rules.local && city.population >= economy.population_cap;
        let mut weights = governor.weights.unwrap_or(rules.work_weights);
        if governor.avoid_growth || governor.weights.is_none() && is_full {
            weights[YieldId::FOOD] = weights[YieldId::FOOD].min(0);
        }
        Self {
            view,
            city,
            economy,
            avoid_growth: governor.avoid_growth,
            may_stall: rules.local && view.has_surplus_of(city),
            weights,
        }
    }

    pub fn of_income(&self, income: Yields) -> HarvestValue {
        let local = self.view.rules().economy.local;
        let surplus = if local { self.economy.food_surplus(income) } else { 0 };
        let store = i64::from(self.city.food) + surplus;
        let grows = local
            && self.city.population < self.economy.population_cap
            && store >= self.view.growth_cost(self.city).into();
        HarvestValue {
            famine: (-store).max(0),
            grows_unwanted: self.avoid_growth && grows,
            deficit: (-surplus).max(0),
            stalls: self.may_stall && income[YieldId::PRODUCTION] <= 0,
            worth: Reverse(income.weighed(self.weights)),
            total: Reverse(income.total()),
        }
    }

    /// If the citizens worked `tiles`.
    pub fn of_tiles<'t>(&self, tiles: impl Iterator<Item = &'t WorkableTile>) -> HarvestValue {
        let harvest = tiles.fold(Yields::default(), |sum, tile| sum + tile.income);
        self.of_income(self.economy.income_from(harvest))
    }
}
