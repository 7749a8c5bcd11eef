//! Answers and offers truces.

use rakip_engine::{Command, CommandKind, Seat, YieldId};

use crate::act::orders::{carry_out, give};
use crate::knowledge::host::purpose::Purpose;
use crate::knowledge::routes::{Origin, Way};
use crate::options::hosted::best_for;
use crate::turn::Turn;
use crate::value::truce::{grounds_to_accept, seeks_peace, urge_to_offer};
use crate::{Actor, Choice, Obstacle, Reason, ReasonCode, Subject, Topic};

pub(crate) fn bargain(turn: &mut Turn<'_>) {
    let (seat, at_start) = (turn.input.seat, turn.at_start);
    if at_start.rules().truce.is_none() {
        return;
    }
    for rival in at_start.rivals(seat) {
        let relation = at_start.relation(seat, rival);
        if relation.offer_received.is_some() {
            answer(turn, rival);
        } else if relation.met
            && (at_start.at_war(seat, rival) || may_renew(turn, rival))
            && relation.offer_made.is_none()
        {
            offer(turn, rival);
        }
    }
}

/// Only a host can offer a pact while a truce holds.
fn may_renew(turn: &Turn<'_>, rival: Seat) -> bool {
    seeks_peace(turn.input, rival)
        && turn.at_start.turns_of_peace(turn.input.seat, rival)
            <= turn.input.weights.truce_notice_turns as u16
        && best_for(turn, Actor::Seat, Purpose::Truce(rival)).is_some()
}

fn answer(turn: &mut Turn<'_>, rival: Seat) {
    let (input, accept) = (turn.input, Command::AcceptTruce { from: rival });
    let permitted = input.permit_by_request(CommandKind::AcceptTruce, || accept.clone());
    let grounds = permitted.and_then(|()| grounds_to_accept(input, &turn.now, rival));
    let mut ranking = turn.log.ranking(Topic::Truce, Subject::Rival(rival));
    ranking.weigh(Choice::Truce(rival), grounds.clone().map(|(_, score)| score));
    match grounds {
        Ok((code, score)) if score.total() > 0 => {
            carry_out(turn, ranking, accept, Reason::new(code, score).toward(rival));
        }
        too_weak => {
            turn.log.note(ranking, false);
            let code =
                too_weak.as_ref().err().map_or(ReasonCode::DeclineTruce, |&obstacle| why_declined(obstacle));
            let score = too_weak.map(|(_, score)| score).unwrap_or_default();
            give(turn, Command::DeclineTruce { from: rival }, Reason::new(code, score).toward(rival));
        }
    }
}

fn offer(turn: &mut Turn<'_>, rival: Seat) {
    let input = turn.input;
    let treasury = i64::from(turn.now.holdings(input.seat).stock[YieldId::GOLD]);
    let gold = (treasury * i64::from(input.weights.truce_gold_percent) / 100) as i32;
    let command = Command::OfferTruce { to: rival, gold };
    let permitted = input.permit(CommandKind::OfferTruce, || command.clone());
    let mut ranking = turn.log.ranking(Topic::Truce, Subject::Rival(rival));
    let mut urge = permitted.and_then(|()| urge_to_offer(input, &turn.now, rival));
    if urge.is_ok() && !seeks_peace(input, rival) && !could_come(turn, rival) {
        urge = Err(Obstacle::OutOfReach);
    }
    ranking.weigh(Choice::Truce(rival), urge);
    match ranking.worthwhile() {
        Some((_, score)) => {
            let reason = Reason::new(ReasonCode::OfferTruce, score.clone()).toward(rival);
            carry_out(turn, ranking, command, reason);
        }
        None => turn.log.note(ranking, false),
    }
}

/// Whether land, seen or not, leads from some soldier of `rival` to the seat's cities.
fn could_come(turn: &mut Turn<'_>, rival: Seat) -> bool {
    let view = turn.at_start;
    let mut soldiers = view.units_of(rival).iter().filter(|unit| view.kind(unit).fights());
    view.city_count(view.seat()) == 0
        || soldiers.any(|soldier| {
            soldier.aboard
                || turn.routes.from(Origin::OwnCities, Way::Direct, soldier.kind).to(soldier.tile).is_some()
        })
}

fn why_declined(obstacle: Obstacle) -> ReasonCode {
    let codes = [
        (Obstacle::NotCrushed, ReasonCode::DeclineNotCrushed),
        (Obstacle::Never, ReasonCode::DeclineAlways),
        (Obstacle::LeadsConquest, ReasonCode::DeclineLeading),
        (Obstacle::Assaulting, ReasonCode::DeclineAssaulting),
        (Obstacle::ByRequest, ReasonCode::DeclineExcluded),
    ];
    codes.iter().find(|&&(cause, _)| cause == obstacle).map_or(ReasonCode::DeclineTruce, |&(_, code)| code)
}
