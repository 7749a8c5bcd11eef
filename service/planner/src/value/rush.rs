//! What it is worth to buy the head of a queue: turns saved, less the points that the gold would score.

use rakip_engine::{City, Command, CommandKind, Item};

use crate::turn::Turn;
use crate::value::final_points::points_of;
use crate::value::prices::points_of_gold;
use crate::{Obstacle, ReasonCode, Score, TermName};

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
        .minus(
            TermName::GoldForgone,
            input.scale.yields(price * i64::from(weights.gold_rate * kept_percent)) / 100,
        );
    Ok((ReasonCode::Rush, score))
}
