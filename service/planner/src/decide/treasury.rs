//! Trades gold, and the points that it would score, for turns.

use rakip_engine::{City, Command, CommandKind, Item, Rejection, Tile};

use super::Desk;
use super::budget::Budget;
use super::census::Census;
use crate::{Choice, Obstacle, Reason, ReasonCode, Score, Subject, TermName, Topic};

pub(crate) fn rush(desk: &mut Desk<'_>) {
    let (brief, view) = (desk.brief, desk.orders.view());
    let (seat, stock) = (brief.seat, view.holdings(brief.seat).stock);
    let affordable = |city: &City| (1..=stock.gold.into()).contains(&view.rush_price(city));
    let buys = !brief.profile.never(CommandKind::Rush) && view.cities_of(seat).any(affordable);
    if !buys || !brief.work.affords(64 * view.cities().len()) {
        return;
    }
    let draws = view
        .draws_within(seat, (stock + view.own_income()).production, |city| view.estate_of(city).draw_limit);
    // Buying changes only the purse, so what upkeep needs of it stays the same.
    let kept = Budget::of(brief, view, &Census::take(brief, desk.facts, view))
        .map_or(0, |budget| i64::from(stock.gold) - budget.spare(0));
    let mut offers: Vec<(Tile, Item, Result<Score, Obstacle>)> = view
        .cities_of(seat)
        .zip(draws)
        .filter(|(city, _)| !city.rushed)
        .filter_map(|(city, draw)| Some((city.tile, *city.queue.first()?, worth(desk, city, draw))))
        .collect();
    offers.sort_by_key(|(_, _, verdict)| verdict.as_ref().map_or(i64::MAX, |score| -score.total()));
    for (tile, item, verdict) in offers {
        let view = desk.orders.view();
        let spare = i64::from(view.holdings(seat).stock.gold) - kept;
        let funded = view.city_at(tile).is_some_and(|city| view.rush_price(city) <= spare);
        let verdict = verdict
            .and_then(|score| funded.then_some(score).ok_or(Obstacle::Rules(Rejection::NotEnoughGold)));
        let mut ballot = desk.orders.ballot(Topic::Rush, Subject::City(tile));
        ballot.weigh(Choice::Item(item), verdict);
        match ballot.worthwhile() {
            Some((_, score)) => {
                let reason = Reason::new(ReasonCode::Rush, score.clone()).at(tile).about(item);
                desk.orders.carry_out(ballot, Command::Rush { city: tile }, reason);
            }
            None => desk.orders.note(ballot, false),
        }
    }
}

fn worth(desk: &Desk<'_>, city: &City, draw: i32) -> Result<Score, Obstacle> {
    let (view, weights) = (desk.orders.view(), desk.brief.weights);
    desk.orders.permit(CommandKind::Rush, || Command::Rush { city: city.tile })?;
    let turns_saved = (view.head_needs(city) - 1).max(0) / draw.max(1);
    if turns_saved == 0 {
        return Err(Obstacle::DueAnyway);
    }
    let threatened = desk.facts.known_home(city.tile).is_some_and(|home| home.threatened);
    let kept_percent = if view.length().conquest { weights.conquest_gold_percent } else { 100 };
    Ok(Score::of(TermName::TurnsSaved, i64::from(turns_saved) * i64::from(weights.turn_worth))
        .percent(TermName::Urgency, if threatened { weights.urgent_rush_percent } else { 100 })
        .minus(
            TermName::GoldForgone,
            view.rush_price(city) * i64::from(weights.gold_rate * kept_percent) / 100,
        ))
}
