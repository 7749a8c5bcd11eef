//! Answers and offers truces, by the strength that is in sight.

use rakip_engine::{Command, CommandKind, Seat};

use crate::brief::Brief;
use crate::orders::Orders;
use crate::perceive::Fronts;
use crate::{Choice, Obstacle, Ratio, Reason, ReasonCode, Score, Subject, TermName, Topic};

/// Even strength, as a ratio in percent. Grounds for accepting are on the same scale.
const EVEN: i32 = 100;
/// So that two fronts are just enough.
const GROUNDS_PER_FRONT: i32 = EVEN / 2;

pub(crate) fn bargain(brief: &Brief<'_>, orders: &mut Orders<'_>) {
    let view = brief.start;
    for rival in view.seats().filter(|&rival| rival != brief.seat && view.lives(rival)) {
        let relation = view.relation(brief.seat, rival);
        if relation.offer_received.is_some() {
            answer(brief, orders, rival);
        } else if relation.met && relation.truce_turns == 0 && relation.offer_made.is_none() {
            offer(brief, orders, rival);
        }
    }
}

fn answer(brief: &Brief<'_>, orders: &mut Orders<'_>, rival: Seat) {
    let accept = Command::AcceptTruce { from: rival };
    let grounds = orders
        .permit_by_request(CommandKind::AcceptTruce, || accept.clone())
        .and_then(|()| grounds_to_accept(brief, Fronts::survey(brief, orders.view()), rival));
    let mut ballot = orders.ballot(Topic::Truce, Subject::Rival(rival));
    ballot.weigh(Choice::Truce(rival), grounds.clone().map(|(_, score)| score));
    match grounds {
        Ok((code, score)) if score.total() > 0 => {
            orders.carry_out(ballot, accept, Reason::new(code, score).toward(rival));
        }
        weak => {
            orders.note(ballot, false);
            let score = weak.map(|(_, score)| score).unwrap_or_default();
            orders.give(
                Command::DeclineTruce { from: rival },
                Reason::new(ReasonCode::DeclineTruce, score).toward(rival),
            );
        }
    }
}

fn grounds_to_accept(
    brief: &Brief<'_>,
    fronts: Fronts,
    rival: Seat,
) -> Result<(ReasonCode, Score), Obstacle> {
    let (weights, ratio) = (brief.weights, Ratio::against(brief.start, rival));
    let campaign = brief.memory.campaign.filter(|campaign| campaign.assaulting);
    let besieging = campaign
        .and_then(|campaign| brief.start.city_at(campaign.target))
        .is_some_and(|city| city.owner == rival);
    let (code, grounds) = match ratio {
        Ratio::Percent(ratio) if ratio < weights.crushed_percent => {
            return Ok((ReasonCode::AcceptCrushed, Score::of(TermName::Deficit, EVEN - ratio)));
        }
        _ if brief.profile.never(CommandKind::AcceptTruce) => return Err(Obstacle::Never),
        _ if is_winning_the_war(brief) => return Err(Obstacle::NoDeficit),
        Ratio::Percent(ratio) if ratio < EVEN => {
            (ReasonCode::AcceptWeaker, Score::of(TermName::Deficit, EVEN * EVEN / ratio.max(1)))
        }
        _ if fronts.count() >= 2 && !besieging => {
            (ReasonCode::AcceptFronts, Score::of(TermName::Fronts, fronts.count() * GROUNDS_PER_FRONT))
        }
        _ => return Err(Obstacle::NoDeficit),
    };
    Ok((
        code,
        grounds
            .percent(TermName::Leaning, weights.truce_accept_percent)
            .minus(TermName::Reluctance, EVEN - 1),
    ))
}

fn offer(brief: &Brief<'_>, orders: &mut Orders<'_>, rival: Seat) {
    let purse = i64::from(orders.view().holdings(brief.seat).stock.gold);
    let gold = (purse * i64::from(brief.weights.truce_gold_percent) / 100) as i32;
    let command = Command::OfferTruce { to: rival, gold };
    let mut ballot = orders.ballot(Topic::Truce, Subject::Rival(rival));
    let permitted = orders.permit(CommandKind::OfferTruce, || command.clone());
    ballot.weigh(Choice::Truce(rival), permitted.and_then(|()| urge_to_offer(brief, orders, rival)));
    match ballot.worthwhile() {
        Some((_, score)) => {
            let reason = Reason::new(ReasonCode::OfferTruce, score.clone()).toward(rival);
            orders.carry_out(ballot, command, reason);
        }
        None => orders.note(ballot, false),
    }
}

fn urge_to_offer(brief: &Brief<'_>, orders: &Orders<'_>, rival: Seat) -> Result<Score, Obstacle> {
    let (view, weights) = (brief.start, brief.weights);
    let Ratio::Percent(ratio @ ..EVEN) = Ratio::against(view, rival) else {
        return Err(Obstacle::NoDeficit);
    };
    if is_winning_the_war(brief) {
        return Err(Obstacle::NoDeficit);
    }
    let declined_on = view.relation(brief.seat, rival).declined_on;
    if declined_on.is_some_and(|turn| i32::from(view.turn().saturating_sub(turn)) <= weights.truce_cooldown) {
        return Err(Obstacle::Cooldown);
    }
    let other_fronts = Fronts::survey(brief, orders.view()).count_without(rival);
    Ok(Score::of(TermName::Deficit, EVEN - ratio)
        .percent(TermName::Leaning, weights.truce_appetite)
        .plus(TermName::Fronts, other_fronts * weights.truce_front_worth)
        .minus(TermName::Reluctance, weights.truce_reluctance))
}

/// With one rival left in a conquest match, a truce only gives the seat that trails time to catch up.
fn is_winning_the_war(brief: &Brief<'_>) -> bool {
    let view = brief.start;
    let score = |seat| view.seat_state(seat).score;
    let mut rivals = view.seats().filter(|&rival| rival != brief.seat && view.lives(rival));
    view.length().conquest
        && rivals.next().is_some_and(|rival| score(rival) < score(brief.seat))
        && rivals.next().is_none()
}
