//! The grounds for a truce, by the strength that is in sight.

use rakip_engine::{CommandKind, Seat, View};

use crate::knowledge::fronts::Fronts;
use crate::knowledge::input::TurnInput;
use crate::knowledge::power::power_ratio;
use crate::{Obstacle, Ratio, ReasonCode, Score, TermName};

/// Even strength, as a ratio in percent. Grounds for accepting are on the same scale.
const EVEN: i32 = 100;

/// So that two fronts are just enough.
const GROUNDS_PER_FRONT: i32 = EVEN / 2;

pub(crate) fn grounds_to_accept(
    input: &TurnInput<'_>,
    fronts: Fronts,
    rival: Seat,
) -> Result<(ReasonCode, Score), Obstacle> {
    let (weights, ratio) = (input.weights, power_ratio(input.at_start, rival));
    let besieging = input
        .memory
        .assault()
        .and_then(|campaign| input.at_start.city_at(campaign.target))
        .is_some_and(|city| city.owner == rival);
    let percent = if let Ratio::Percent(percent) = ratio { percent } else { i32::MAX };
    if percent < weights.crushed_percent {
        return Ok((ReasonCode::AcceptCrushed, Score::of(TermName::Deficit, EVEN - percent)));
    }
    if input.profile.never(CommandKind::AcceptTruce) {
        return Err(Obstacle::Never);
    }
    let (code, grounds) = if is_winning_the_war(input) {
        return Err(Obstacle::NoDeficit);
    } else if percent < EVEN {
        (ReasonCode::AcceptWeaker, Score::of(TermName::Deficit, EVEN * EVEN / percent.max(1)))
    } else if fronts.count() >= 2 && !besieging {
        (ReasonCode::AcceptFronts, Score::of(TermName::Fronts, fronts.count() * GROUNDS_PER_FRONT))
    } else {
        return Err(Obstacle::NoDeficit);
    };
    Ok((
        code,
        grounds
            .percent(TermName::Leaning, weights.truce_accept_percent)
            .minus(TermName::Reluctance, EVEN - 1),
    ))
}

pub(crate) fn urge_to_offer(input: &TurnInput<'_>, now: &View, rival: Seat) -> Result<Score, Obstacle> {
    let (view, weights) = (input.at_start, input.weights);
    let Ratio::Percent(ratio @ ..EVEN) = power_ratio(view, rival) else {
        return Err(Obstacle::NoDeficit);
    };
    if is_winning_the_war(input) {
        return Err(Obstacle::NoDeficit);
    }
    let declined_on = view.relation(input.seat, rival).declined_on;
    if declined_on.is_some_and(|turn| i32::from(view.turn().saturating_sub(turn)) <= weights.truce_cooldown) {
        return Err(Obstacle::Cooldown);
    }
    let other_fronts = Fronts::survey(input, now).count_without(rival);
    Ok(Score::of(TermName::Deficit, EVEN - ratio)
        .percent(TermName::Leaning, weights.truce_appetite)
        .plus(TermName::Fronts, other_fronts * weights.truce_front_worth)
        .minus(TermName::Reluctance, weights.truce_reluctance))
}

/// With one rival left in a conquest match, a truce only gives the seat that trails time to catch up.
fn is_winning_the_war(input: &TurnInput<'_>) -> bool {
    let view = input.at_start;
    let score = |seat| view.seat_state(seat).score;
    let mut rivals = view.rivals(input.seat);
    view.length().conquest
        && rivals.next().is_some_and(|rival| score(rival) < score(input.seat))
        && rivals.next().is_none()
}
