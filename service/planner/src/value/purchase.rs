//! What a host's option is worth for its cost, on the same scale as the items that a city could build.

use rakip_engine::{Item, YieldId};

use crate::knowledge::host::menu::Entry;
use crate::turn::Turn;
use crate::value::item::SCALE;
use crate::value::option_prices::OptionPrices;
use crate::value::preview::PreviewValue;
use crate::value::unlisted::MOST_UNLISTED_VALUE;
use crate::{Actor, Obstacle, Score, TermName};

/// `by_ruleset` gives the score of one of the ruleset's items at its usual cost.
pub(crate) fn score_for_cost(
    turn: &Turn<'_>,
    entry: &Entry<'_>,
    by_ruleset: impl FnOnce(Item) -> Result<Score, Obstacle>,
) -> Result<Score, Obstacle> {
    let (input, preview) = (turn.input, entry.preview);
    let prices = &turn.hosted.as_ref().ok_or(Obstacle::NotOffered)?.prices;
    let value = PreviewValue::of(turn, prices, entry);
    let usual_cost = preview
        .item()
        .map_or(0, |item| prices.production(input.scale.yields(turn.now.cost(input.seat, item))));
    let cost = [value.cost, usual_cost, cost_in_turns(turn, prices, entry)]
        .into_iter()
        .find(|&cost| cost > 0)
        .unwrap_or(1);
    let Some(item) = preview.item().filter(|_| usual_cost > 0) else {
        return by_preview(turn, prices, entry, &value, cost);
    };
    let is_listed = input.profile.listed_weight(item).is_some();
    let score = match by_ruleset(item) {
        Err(Obstacle::NoWeight) if !is_listed => return by_preview(turn, prices, entry, &value, cost),
        Ok(_) if !is_listed && matches!(item, Item::Building(_)) && value.income + value.points > 0 => {
            return by_preview(turn, prices, entry, &value, cost);
        }
        verdict => verdict?,
    };
    // A weight in `opponents.toml` stands for the item's income and points.
    let is_weighed = is_listed && !matches!(item, Item::Unit(_));
    let beyond = value.benefit() - if is_weighed { value.income + value.points } else { 0 };
    let side_effects = as_a_building(turn, merit_percent(turn, beyond, cost)).total();
    Ok(score.percent(TermName::Price, usual_cost * 100 / cost).plus(TermName::SideEffects, side_effects))
}

/// What its previews alone would score, were it to cost so much production.
pub(crate) fn score_at_a_cost(turn: &Turn<'_>, entry: &Entry<'_>, production: i64) -> i64 {
    let Some(prices) = turn.hosted.as_ref().map(|hosted| &hosted.prices) else { return 0 };
    let cost = prices.production(turn.input.scale.yields(production));
    as_a_building(turn, merit_percent(turn, PreviewValue::of(turn, prices, entry).benefit(), cost)).total()
}

fn by_preview(
    turn: &Turn<'_>,
    prices: &OptionPrices,
    entry: &Entry<'_>,
    value: &PreviewValue,
    cost: i64,
) -> Result<Score, Obstacle> {
    let (input, preview) = (turn.input, entry.preview);
    if value.benefit() == 0 && preview.product.is_some() && i64::from(preview.turns) <= input.turns_left() {
        let share_left = input.turns_left() * 100 / i64::from(turn.now.length().turns);
        return Ok(as_a_building(turn, input.weights.unknown_item_percent.into())
            .percent(TermName::TurnsLeft, share_left));
    }
    // What is not spent is worth only the points that it scores, once there is nothing better to buy.
    let per_point = turn.now.rules().score.gold_per_point.max(1);
    let if_kept = if value.points > 0 {
        prices.points(preview.cost[YieldId::GOLD]) / i64::from(per_point)
    } else {
        value.cost
    };
    if value.benefit() <= if_kept {
        return Err(Obstacle::NotWorthwhile);
    }
    Ok(as_a_building(turn, merit_percent(turn, value.benefit(), cost).max(1)))
}

/// An order has no price, and takes all that its city makes in its turns.
fn cost_in_turns(turn: &Turn<'_>, prices: &OptionPrices, entry: &Entry<'_>) -> i64 {
    let city = if let Actor::City(tile) = entry.option.actor { turn.now.city_at(tile) } else { None };
    let each_turn = city.map_or(1, |city| city.production.max(1));
    prices.production(turn.input.scale.yields(i64::from(each_turn) * i64::from(entry.preview.turns.max(1))))
}

/// Against what an ordinary building brings for its cost.
fn merit_percent(turn: &Turn<'_>, benefit: i64, cost: i64) -> i64 {
    let weights = turn.input.weights;
    let par = cost * i64::from(weights.par_payoff) / i64::from(weights.purchase_worth);
    (benefit.saturating_mul(100) / par.max(1)).clamp(-MOST_MERIT_PERCENT, MOST_MERIT_PERCENT)
}

/// A host's hints may tell apart options that are all far better than the ordinary.
const MOST_MERIT_PERCENT: i64 = 100 * MOST_UNLISTED_VALUE;

fn as_a_building(turn: &Turn<'_>, merit_percent: i64) -> Score {
    Score::of(TermName::RoleWeight, turn.input.profile.building_percent())
        .times(TermName::Scale, SCALE / 100)
        .percent(TermName::Merit, merit_percent)
        .percent(
            TermName::Leaning,
            turn.input.weights.civil_percent * turn.input.weights.investment_percent / 100,
        )
}
