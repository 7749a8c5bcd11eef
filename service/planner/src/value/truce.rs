//! The grounds for a truce, by the strength that is in sight.

use rakip_engine::{CommandKind, Seat, View};

use crate::knowledge::danger::Danger;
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
    now: &View,
    rival: Seat,
) -> Result<(ReasonCode, Score), Obstacle> {
    let (weights, ratio, fronts) =
        (input.weights, power_ratio(input.at_start, rival), Fronts::survey(input, now));
    let besieging = is_besieging(input, rival);
    let percent = if let Ratio::Percent(percent) = ratio { percent } else { i32::MAX };
    if percent < weights.crushed_percent {
        return Ok((ReasonCode::AcceptCrushed, Score::of(TermName::Deficit, EVEN - percent)));
    }
    if input.profile.never(CommandKind::AcceptTruce) {
        return Err(if weights.crushed_percent > 0 { Obstacle::NotCrushed } else { Obstacle::Never });
    }
    if weights.truce_accept_percent > 0 && could_take_the_capital(input, now, rival) {
        return Ok((
            ReasonCode::AcceptForCapital,
            Score::of(TermName::Capital, weights.capture_worth.max(1)),
        ));
    }
    if seeks_peace(input, rival) {
        return Ok((ReasonCode::AcceptToBuild, Score::of(TermName::Peace, weights.peace_worth)));
    }
    let (code, grounds) = if is_winning_the_war(input) {
        return Err(Obstacle::LeadsConquest);
    } else if percent < EVEN {
        (ReasonCode::AcceptWeaker, Score::of(TermName::Deficit, EVEN * EVEN / percent.max(1)))
    } else if fronts.count() >= 2 && !besieging {
        (ReasonCode::AcceptFronts, Score::of(TermName::Fronts, fronts.count() * GROUNDS_PER_FRONT))
    } else {
        return Err(if fronts.count() >= 2 { Obstacle::Assaulting } else { Obstacle::NoDeficit });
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
    let peace = if seeks_peace(input, rival) { weights.peace_worth } else { 0 };
    let ratio = match power_ratio(view, rival) {
        Ratio::Percent(ratio @ ..EVEN) => ratio,
        Ratio::Percent(_) | Ratio::UnderFog | Ratio::Unarmed if peace > 0 => EVEN,
        Ratio::Percent(_) | Ratio::UnderFog | Ratio::Unarmed => return Err(Obstacle::NoDeficit),
    };
    if is_winning_the_war(input) {
        return Err(Obstacle::LeadsConquest);
    }
    let declined_on = view.relation(input.seat, rival).declined_on;
    if declined_on.is_some_and(|turn| i32::from(view.turn().saturating_sub(turn)) <= weights.truce_cooldown) {
        return Err(Obstacle::Cooldown);
    }
    let other_fronts = Fronts::survey(input, now).count_without(rival);
    Ok(Score::of(TermName::Deficit, EVEN - ratio)
        .percent(TermName::Leaning, weights.truce_appetite)
        .plus(TermName::Fronts, other_fronts * weights.truce_front_worth)
        .plus(TermName::Peace, peace)
        .minus(TermName::Reluctance, weights.truce_reluctance))
}

/// Whether it would rather build than fight `rival`, whichever is the stronger.
pub(crate) fn seeks_peace(input: &TurnInput<'_>, rival: Seat) -> bool {
    input.weights.peace_worth > 0 && !input.at_start.length().conquest && !is_besieging(input, rival)
}

fn is_besieging(input: &TurnInput<'_>, rival: Seat) -> bool {
    let target = input.memory.assault().and_then(|campaign| input.at_start.city_at(campaign.target));
    target.is_some_and(|city| city.owner == rival)
}

/// Whether the soldiers of `rival` that are in sight have a part in a reply that could take the capital.
fn could_take_the_capital(input: &TurnInput<'_>, now: &View, rival: Seat) -> bool {
    let Some(capital) = now.cities_of(input.seat).find(|city| city.capital && city.taken_from.is_none())
    else {
        return false;
    };
    let danger = Danger::map(input, now);
    danger.could_take(input, now, capital) && danger.attackers(capital.tile).any(|enemy| enemy.owner == rival)
}

/// With one rival left in a conquest match, a truce only gives the seat that trails time to catch up.
fn is_winning_the_war(input: &TurnInput<'_>) -> bool {
    let view = input.at_start;
    let Some(rival) = view.rivals(input.seat).next() else { return false };
    view.length().conquest
        && view.team_score(rival) < view.team_score(input.seat)
        && view.rivals(input.seat).all(|other| view.standing(rival, other).gives_passage())
}
