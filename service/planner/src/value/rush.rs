//! What it is worth to buy the head of a queue: turns saved, less the points that the gold would score.

use rakip_engine::{City, Command, CommandKind};

use crate::turn::Turn;
use crate::{Obstacle, Score, TermName};

/// `draw` is the production that the city would get each turn.
pub(crate) fn rush_score(turn: &Turn<'_>, city: &City, draw: i32) -> Result<Score, Obstacle> {
    let (now, weights) = (&turn.now, turn.input.weights);
    turn.input.permit(CommandKind::Rush, || Command::Rush { city: city.tile })?;
    let turns_saved = (now.head_needs(city) - 1).max(0) / draw.max(1);
    if turns_saved == 0 {
        return Err(Obstacle::DueAnyway);
    }
    let threatened = turn.facts.is_threatened(city.tile);
    let kept_percent = if now.length().conquest { weights.conquest_gold_percent } else { 100 };
    Ok(Score::of(TermName::TurnsSaved, i64::from(turns_saved) * i64::from(weights.turn_worth))
        .percent(TermName::Urgency, if threatened { weights.urgent_rush_percent } else { 100 })
        .minus(
            TermName::GoldForgone,
            now.rush_price(city) * i64::from(weights.gold_rate * kept_percent) / 100,
        ))
}
