//! What a rival's city is worth as the army's target: it should be winnable, valuable and near.

use rakip_engine::City;

use crate::knowledge::input::TurnInput;
use crate::turn::Turn;
use crate::value::force::Force;
use crate::{Obstacle, Ratio, Score, TermName};

const EVEN: i32 = 100;
/// Ratios past this are all overwhelming alike.
const MOST_RATIO: i32 = 200;
const MOST_IMPATIENCE_PERCENT: i32 = 1000;

/// Whether `force` could take `city`.
pub(crate) fn check_winnable(turn: &Turn<'_>, force: &Force<'_>, city: &City) -> Result<(), Obstacle> {
    let (now, weights) = (&turn.now, turn.input.weights);
    if !now.at_war(turn.input.seat, city.owner) {
        return Err(Obstacle::Truce);
    }
    let rounds_percent = match turn.input.memory.campaign.filter(|campaign| campaign.target == city.tile) {
        Some(campaign) if campaign.assaulting => weights.abandon_rounds_percent,
        // The same band keeps one loss from disbanding the army.
        Some(_) => weights.assault_rounds_percent * (100 + weights.target_tolerance_percent) / 100,
        None => weights.assault_rounds_percent,
    };
    if force.damage_percent(now, city, rounds_percent) < weights.winnable_percent.into() {
        return Err(Obstacle::Unwinnable);
    }
    Ok(())
}

/// `steps` lead from the seat's nearest city to `city`, and `ratio` is the seat's power against its owner.
pub(crate) fn target_score(
    turn: &Turn<'_>,
    force: &Force<'_>,
    city: &City,
    steps: i32,
    ratio: Ratio,
) -> Score {
    let (input, now, weights) = (turn.input, &turn.now, turn.input.weights);
    let is_present_target = input.memory.campaign.is_some_and(|campaign| campaign.target == city.tile);
    let as_capital = if now.length().conquest {
        weights.conquest_capital_worth * now.city_count(city.owner) as i32
    } else {
        weights.capital_worth
    };
    let is_open = now.sees(city.tile) && matches!(ratio, Ratio::Unarmed | Ratio::UnderFog);
    let step_cost =
        weights.target_distance_cost * if is_open { weights.open_target_percent } else { 100 } / 100;
    let ratio = match ratio {
        Ratio::Percent(percent) => percent.min(MOST_RATIO),
        // What is out of sight is no sign of weakness.
        Ratio::UnderFog | Ratio::Unarmed => EVEN,
    };
    let worth = Score::of(TermName::CityWorth, weights.city_worth + city.population * weights.citizen_worth)
        .plus(TermName::Capital, if city.capital { as_capital } else { 0 })
        .plus(TermName::Weakness, (ratio - EVEN) * weights.weakness_worth)
        .percent(TermName::Odds, odds_percent(force.advantage_percent(now, city)));
    let appetite = weights.conquest_appetite * (100 + impatience_percent(input)) / 100;
    let score = turn
        .values
        .with_appetite(worth, appetite)
        .percent(TermName::Abroad, turn.values.abroad_percent)
        .minus(TermName::Distance, steps * step_cost);
    if is_present_target {
        score.percent(TermName::Loyalty, 100 + weights.target_tolerance_percent)
    } else if turn.facts.fronts.would_be_second(city.owner) {
        score.minus(TermName::SecondFront, weights.second_front_cost)
    } else {
        score
    }
}

/// Only conquest wins a conquest match, so in the end no city is too far for a seat with any appetite.
fn impatience_percent(input: &TurnInput<'_>) -> i32 {
    let length = input.at_start.length();
    let late_turns =
        if length.conquest { input.at_start.turn().saturating_sub(length.wake_after) } else { 0 };
    (i32::from(late_turns) * input.weights.impatience_percent).min(MOST_IMPATIENCE_PERCENT)
}

/// Rises with the advantage, ever more slowly: 66 when even, 100 at two to one, and never 200.
fn odds_percent(advantage_percent: i64) -> i64 {
    200 * advantage_percent / (advantage_percent + 200)
}
