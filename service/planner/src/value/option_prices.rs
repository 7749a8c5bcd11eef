//! What the yields and the points in a host's previews are worth, in the points by which attacks and moves are scored.

use rakip_engine::{YieldId, Yields, limits};

use crate::knowledge::host::menu::Menu;
use crate::knowledge::host::purpose::Purpose;
use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;
use crate::value::prices::Prices;

/// A price is that of this many of a yield, which keeps its precision.
const LOT: i64 = 100;
/// No yield buys more than this many times its amount in production, or less than this part of it.
const MOST_RATE: i64 = 10_000;

pub(crate) struct OptionPrices {
    yields: [i64; limits::YIELDS],
    /// One production on the usual scale.
    production: i64,
    /// A final point of the ruleset's score.
    point: i64,
    /// The turns over which an income counts.
    pub turns: i64,
}

impl OptionPrices {
    pub fn of(input: &TurnInput<'_>, view: &PlannedView<'_>, menu: &Menu<'_>) -> Self {
        let (weights, usual) = (input.weights, Prices::of(input, view));
        let of_seat = usual.in_the_mean_city(input, view);
        // As much as a unit that costs it is worth to destroy.
        let production = i64::from(weights.damage_worth + weights.kill_worth).max(1);
        let from_centipoints =
            |centi: i64| centi.saturating_mul(production) / i64::from(weights.purchase_worth);
        let lot_of_production = input.scale.yields(production * LOT);
        let rush_price = i64::from(view.rules().economy.rush_gold_per_production.max(1));
        // A host that says what its cities make has an economy like the ruleset's, whose prices then hold.
        let least = if menu.host.surpluses().is_empty() { lot_of_production / rush_price } else { 1 };
        let yields = YieldId::ALL.map(|id| match rate_percent(input, view, menu, id) {
            Some(percent) => lot_of_production.saturating_mul(percent) / 100,
            None => least.max(from_centipoints(input.scale.yields(i64::from(of_seat[id]) * LOT))),
        });
        Self { yields, production, point: from_centipoints(input.scale.centipoints(1)), turns: usual.turns }
    }

    pub fn yields(&self, amounts: Yields) -> i64 {
        if amounts == Yields::default() {
            return 0;
        }
        let worth = |id: &YieldId| i128::from(amounts[*id]) * i128::from(self.yields[id.index()]);
        let in_lots =
            YieldId::ALL.iter().map(worth).sum::<i128>().clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        within_a_score((in_lots / LOT).into())
    }

    pub fn gold(&self, amount: i32) -> i64 {
        self.yields(Yields::new(0, 0, amount))
    }

    pub fn points(&self, points: i32) -> i64 {
        within_a_score(i128::from(points) * i128::from(self.point))
    }

    /// `amount` is on the usual scale.
    pub fn production(&self, amount: i64) -> i64 {
        within_a_score(i128::from(amount) * i128::from(self.production))
    }
}

fn within_a_score(points: i128) -> i64 {
    points.clamp((-i32::MAX).into(), i32::MAX.into()) as i64
}

/// The production that a hundred of a yield buys, by what the host charges for the ruleset's items. Nothing if no
/// purchase costs that yield.
fn rate_percent(input: &TurnInput<'_>, view: &PlannedView<'_>, menu: &Menu<'_>, id: YieldId) -> Option<i64> {
    let (mut is_paid, mut by_rules, mut by_host) = (false, 0_i64, 0_i64);
    for entry in
        menu.entries.iter().filter(|entry| entry.purpose == Purpose::Purchase && entry.preview.cost[id] > 0)
    {
        is_paid = true;
        let cost = entry.preview.item().map_or(0, |item| view.cost(input.seat, item));
        if cost > 0 {
            by_rules += i64::from(cost);
            by_host += entry.preview.cost.total();
        }
    }
    let percent = (by_rules * 100).checked_div(by_host).unwrap_or(100);
    is_paid.then_some(percent.clamp(1, MOST_RATE * 100))
}
