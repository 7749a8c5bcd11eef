//! What it is worth to buy the head of a queue: turns saved, less the points that the gold would score.

use rakip_engine::{City, Command, CommandKind, Item};

use crate::knowledge::host::purpose::Purpose;
use crate::options::builds::{is_settler, unit_kind};
use crate::options::hosted::best_for;
use crate::turn::Turn;
use crate::value::final_points::points_of;
use crate::value::prices::points_of_gold;
use crate::{Actor, Obstacle, ReasonCode, Score, TermName};

/// What a gold is worth when it is earned. With a lower `gold_rate` the seat buys at a loss.
const GOLD_POINTS: i64 = 10;

/// `item` is the head of the city's queue, and `draw` the production that it would get each turn.
pub(crate) fn rush_score(
    turn: &Turn<'_>,
    city: &City,
    item: Item,
    draw: i32,
    price: i64,
) -> Result<(ReasonCode, Score), Obstacle> {
    let (input, now, weights) = (turn.input, &turn.now, turn.input.weights);
    input.permit(CommandKind::Rush, || Command::Rush { city: city.tile })?;
    let turns_saved = i64::from((now.head_needs(city) - 1).max(0) / draw.max(1));
    if turns_saved == 0 {
        return Err(Obstacle::DueAnyway);
    }
    let conquest = now.length().conquest;
    let is_last_chance = !conquest && turns_saved > input.turns_left();
    if is_last_chance && points_of(now, item) > 0 {
        let score = Score::of(TermName::Points, input.scale.centipoints(points_of(now, item)))
            .minus(TermName::GoldForgone, points_of_gold(input, price));
        return Ok((ReasonCode::RushForPoints, score));
    }
    // A turn saved is worth less as the turns in which to use it run out.
    let threatened = turn.facts.is_threatened(city.tile);
    let useful_turns = if threatened { 1 } else { i64::from(weights.soldier_turns) };
    let kept_percent = if conquest { weights.conquest_gold_percent } else { 100 };
    let score = Score::of(TermName::TurnsSaved, turns_saved * i64::from(weights.turn_worth))
        .percent(TermName::Urgency, if threatened { weights.urgent_rush_percent } else { 100 })
        .percent(TermName::TurnsLeft, (input.turns_left() * 100 / useful_turns).min(100))
        .plus(TermName::Income, earned_sooner(turn, city, item, turns_saved.min(input.turns_left())))
        .minus(
            TermName::GoldForgone,
            input.scale.yields(price * i64::from(weights.gold_rate * kept_percent)) / 100,
        );
    Ok((ReasonCode::Rush, score))
}

/// With a host that previews it, what `item` brings in over the `turns` that are saved. Gold counts `GOLD_POINTS`.
fn earned_sooner(turn: &Turn<'_>, city: &City, item: Item, turns: i64) -> i64 {
    let (Some(hosted), Some(entry)) = (&turn.hosted, best_for(turn, Actor::City(city.tile), Purpose::Rush))
    else {
        return 0;
    };
    let mut each_turn = hosted.prices.yields(entry.preview.income);
    let is_ready = unit_kind(turn.now.rules(), item).is_some_and(|kind| kind.citizen_cost < city.population);
    if is_settler(turn.now.rules(), item) && is_ready {
        let weights = turn.input.weights;
        each_turn +=
            hosted.prices.production(weights.new_city_worth.into()) / i64::from(weights.purchase_worth);
    }
    turn.input.scale.yields(each_turn * turns * GOLD_POINTS / hosted.prices.gold(1).max(1))
}
