//! What a rival's city is worth as the army's target: it should be winnable, valuable and near.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Seat, Target, Tile, Unit, View};

use crate::knowledge::input::TurnInput;
use crate::turn::Turn;
use crate::value::force::Force;
use crate::{Obstacle, Ratio, Score, TermName};

const EVEN: i32 = 100;
/// Ratios past this are all overwhelming alike.
const MOST_RATIO: i32 = 200;
const MOST_ALLIES: usize = 4;
const MOST_IMPATIENCE_PERCENT: i32 = 1000;

/// Whether `force` could take `city`.
pub(crate) fn check_winnable(turn: &Turn<'_>, force: &Force<'_>, city: &City) -> Result<(), Obstacle> {
    let (now, weights) = (&turn.now, turn.input.weights);
    if !now.at_war(turn.input.seat, city.owner) {
        return Err(Obstacle::Truce);
    }
    if is_left_to_an_ally(now, city) {
        return Err(Obstacle::AllyFirst);
    }
    let rounds_percent = match turn.input.memory.campaign.filter(|campaign| campaign.target == city.tile) {
        Some(campaign) if campaign.assaulting => weights.abandon_rounds_percent,
        // The same band keeps one loss from disbanding the army.
        Some(_) => weights.assault_rounds_percent * (100 + weights.target_tolerance_percent) / 100,
        None => weights.assault_rounds_percent,
    };
    let allies = Force::of(allies_near(turn.input, city.tile));
    if force.damage_percent(now, city, rounds_percent) + allies.damage_percent(now, city, rounds_percent)
        < weights.winnable_percent.into()
    {
        return Err(Obstacle::Unwinnable);
    }
    Ok(())
}

/// Whether an ally's soldiers beside `city` should take it on their next turn, and none of the seat's own stand there.
pub(crate) fn is_left_to_an_ally(view: &View, city: &City) -> bool {
    let beside = view.grid().neighbours(city.tile).iter().flat_map(|&tile| view.units_at(tile));
    let captors = |is_wanted: &dyn Fn(Seat) -> bool| {
        beside
            .clone()
            .filter(|unit| is_wanted(unit.owner) && view.can(unit, Ability::Capture))
            .collect::<Vec<_>>()
    };
    let theirs = captors(&|owner| view.allies(view.seat()).any(|ally| ally == owner));
    let damage: i64 = theirs.iter().map(|unit| i64::from(view.mean_damage(unit, Target::City(city)))).sum();
    let is_alone_enough = city.owner == Seat::NEUTRAL && 2 * damage >= city.health.into() || city.health == 0;
    !theirs.is_empty() && is_alone_enough && captors(&|owner| owner == view.seat()).is_empty()
}

/// The allies' soldiers that could join an assault on `city`.
pub(crate) fn allies_near<'a>(input: &TurnInput<'a>, city: Tile) -> impl Iterator<Item = &'a Unit> + use<'a> {
    let (view, radius) = (input.at_start, input.weights.rally_distance + input.weights.gather_radius);
    input.work.spend(view.allies(input.seat).map(|ally| view.units_of(ally).len()).sum());
    let is_in_the_field = move |unit: &&Unit| {
        view.kind(unit).fights_on_land()
            && view.grid().distance(unit.tile, city) <= radius
            && view.city_at(unit.tile).is_none()
    };
    view.allies(input.seat).flat_map(|ally| view.units_of(ally)).filter(is_in_the_field)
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
    // With an ally to cover its back, it can march further.
    let distance_percent =
        if now.allies(input.seat).next().is_some() { weights.team_distance_percent } else { 100 };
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
        .minus(TermName::Distance, steps * step_cost * distance_percent / 100)
        .plus(
            TermName::AllyNear,
            allies_near(input, city.tile).take(MOST_ALLIES).count() as i32 * weights.ally_near_worth,
        );
    let score = over_the_sea(turn, force, city, score);
    if is_present_target {
        score.percent(TermName::Loyalty, 100 + weights.target_tolerance_percent)
    } else if turn.facts.fronts.would_be_second(city.owner) {
        score.minus(TermName::SecondFront, weights.second_front_cost)
    } else {
        score
    }
}

/// A crossing costs something until it is begun. After that it holds the army to its course, with or without memory.
fn over_the_sea(turn: &Turn<'_>, force: &Force<'_>, city: &City, score: Score) -> Score {
    let (seas, weights) = (&turn.facts.seas, turn.input.weights);
    if seas.has_own_city(city.tile) {
        return score;
    }
    let has_landed =
        force.soldiers.iter().any(|soldier| !soldier.aboard && seas.are_joined(soldier.tile, city.tile));
    let is_at_sea = force.soldiers.iter().any(|soldier| soldier.aboard);
    let score = match (has_landed, is_at_sea) {
        (true, _) => score.plus(TermName::Landed, 2 * weights.city_worth),
        (false, true) => score.plus(TermName::Landed, weights.city_worth),
        (false, false) => score.minus(TermName::Crossing, weights.crossing_cost),
    };
    let is_inland = !has_landed && !seas.is_on_the_sea(&turn.now, city.tile);
    score.minus(TermName::Inland, if is_inland { 2 * weights.crossing_cost } else { 0 })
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
