//! Buys the heads of queues, those that gain most for their gold first.

use rakip_engine::{City, Command, CommandKind, Rejection, YieldId};

use crate::act::orders::carry_out;
use crate::knowledge::census::Census;
use crate::knowledge::host::purpose::Purpose;
use crate::knowledge::upkeep_forecast::UpkeepForecast;
use crate::options::hosted::best_for;
use crate::turn::Turn;
use crate::value::rush::rush_score;
use crate::{Actor, Choice, Obstacle, Reason, ReasonCode, Subject, Topic};

pub(crate) fn rush(turn: &mut Turn<'_>) {
    let (input, now) = (turn.input, &turn.now);
    let (seat, stock) = (input.seat, now.holdings(input.seat).stock);
    let price = |city: &City| match input.menu_for(CommandKind::Rush) {
        Some(_) => best_for(turn, Actor::City(city.tile), Purpose::Rush)
            .map_or(now.rush_price(city), |entry| entry.preview.cost[YieldId::GOLD].into()),
        None => now.rush_price(city),
    };
    let is_affordable = |city: &City| (1..=stock[YieldId::GOLD].into()).contains(&price(city));
    let may_buy = !input.profile.never(CommandKind::Rush) && now.cities_of(seat).any(is_affordable);
    if !may_buy || !input.work.affords(64 * now.cities().len()) {
        return;
    }
    let draws = now.draws_within(seat, (stock + now.own_income())[YieldId::PRODUCTION], |city| {
        now.economy_of(city).draw_limit
    });
    // Buying changes only the gold, so what upkeep needs of it stays the same.
    let forecast = UpkeepForecast::of(input, now, &Census::take(input, &turn.facts, now));
    let kept_for_upkeep =
        forecast.map_or(0, |forecast| i64::from(stock[YieldId::GOLD]) - forecast.spare(YieldId::GOLD, 0));
    let mut offers = Vec::new();
    for (city, draw) in now.cities_of(seat).zip(draws) {
        if let Some(&head) = city.queue.first()
            && !city.rushed
        {
            offers.push((city.tile, head, price(city), rush_score(turn, city, head, draw, price(city))));
        }
    }
    offers.sort_by_key(|(_, _, price, verdict)| {
        verdict.as_ref().map_or(i64::MAX, |(_, score)| -score.total() * 100_000 / price.max(&1))
    });
    for (tile, item, price, verdict) in offers {
        let code = verdict.as_ref().map_or(ReasonCode::Rush, |&(code, _)| code);
        let mut verdict = verdict.map(|(_, score)| score);
        let spare = i64::from(turn.now.holdings(seat).stock[YieldId::GOLD]) - kept_for_upkeep;
        if verdict.is_ok() && price > spare {
            verdict = Err(Obstacle::Rules(Rejection::NotEnoughGold));
        }
        let mut ranking = turn.log.ranking(Topic::Rush, Subject::City(tile));
        ranking.weigh(Choice::Item(item), verdict);
        match ranking.worthwhile() {
            Some((_, score)) => {
                let reason = Reason::new(code, score.clone()).at(tile).about(item);
                carry_out(turn, ranking, Command::Rush { city: tile }, reason);
            }
            None => turn.log.note(ranking, false),
        }
    }
}
