//! Picks the city that the army goes for: one that is winnable, valuable and near.

use rakip_engine::{City, Tile};

use super::assault::Force;
use super::{Desk, Muster};
use crate::brief::Brief;
use crate::perceive::{Origin, Way};
use crate::{Army, Choice, Obstacle, Ratio, Score, Subject, TermName, Topic};

const EVEN: i32 = 100;
/// Ratios past this are all overwhelming alike.
const MOST_RATIO: i32 = 200;
const MOST_IMPATIENCE_PERCENT: i32 = 1000;

pub(super) fn choose(desk: &mut Desk<'_>, muster: &Muster<'_>) -> Option<Army> {
    let (brief, view) = (desk.brief, desk.brief.start);
    if muster.free.is_empty() || desk.facts.homes.is_empty() || desk.facts.rival_cities.is_empty() {
        return None;
    }
    let force = Force::of(view, muster.free.iter().copied());
    let ratios: Vec<Ratio> = view.seats().map(|rival| Ratio::against(view, rival)).collect();
    let mut ballot = desk.orders.ballot(Topic::Target, Subject::Seat);
    for city in desk.facts.rival_cities.iter().filter_map(|&tile| view.city_at(tile)) {
        if brief.work.affords(16) {
            ballot.weigh(Choice::Tile(city.tile), score(desk, &force, city, ratios[city.owner.index()]));
        }
    }
    let best = match ballot.worthwhile() {
        Some((Choice::Tile(target), score)) => Some((view.city_at(target)?, score.clone())),
        _ => None,
    };
    desk.orders.note(ballot, best.is_some());
    let (city, score) = best?;
    let kept =
        brief.memory.campaign.filter(|campaign| campaign.target == city.tile).map(|campaign| campaign.rally);
    let usable = |&rally: &Tile| view.rules().move_cost(view.land(rally).terrain).is_some();
    let rally = kept.filter(usable).unwrap_or_else(|| rally_tile(desk, city.tile));
    Some(Army { target: city.tile, owner: city.owner, rally, waiting: None, score })
}

fn score(desk: &mut Desk<'_>, force: &Force, city: &City, ratio: Ratio) -> Result<Score, Obstacle> {
    let (brief, view, weights) = (desk.brief, desk.orders.view(), desk.brief.weights);
    if !view.hostile(brief.seat, city.owner) {
        return Err(Obstacle::Truce);
    }
    let present = brief.memory.campaign.filter(|campaign| campaign.target == city.tile);
    let rounds_percent = match present {
        Some(campaign) if campaign.assaulting => weights.abandon_rounds_percent,
        // The same band keeps one loss from disbanding the army.
        Some(_) => weights.assault_rounds_percent * (100 + weights.target_tolerance_percent) / 100,
        None => weights.assault_rounds_percent,
    };
    if !force.has_captor || force.damage_percent(view, city, rounds_percent) < weights.winnable_percent.into()
    {
        return Err(Obstacle::Unwinnable);
    }
    let steps =
        desk.routes.from(brief, Origin::Homes, Way::Direct).to(city.tile).ok_or(Obstacle::Unreachable)?;
    let realm = if view.length().conquest { view.city_count(city.owner) as i32 } else { 1 };
    let ratio = match ratio {
        Ratio::Percent(percent) => percent.min(MOST_RATIO),
        // What is out of sight is no sign of weakness.
        Ratio::UnderFog | Ratio::Unarmed => EVEN,
    };
    let worth = Score::of(TermName::CityWorth, weights.city_worth + city.population * weights.citizen_worth)
        .plus(TermName::Capital, if city.capital { weights.capital_worth * realm } else { 0 })
        .plus(TermName::Weakness, (ratio - EVEN) * weights.weakness_worth)
        .percent(TermName::Odds, odds_percent(force.advantage_percent(view, city)));
    let second_front = desk.facts.fronts.would_be_second(city.owner) && present.is_none();
    let score = brief
        .with_appetite(worth, weights.conquest_appetite * (100 + impatience_percent(brief)) / 100)
        .minus(TermName::Distance, steps * weights.target_distance_cost)
        .minus(TermName::SecondFront, if second_front { weights.second_front_cost } else { 0 });
    Ok(score.percent(
        TermName::Loyalty,
        100 + if present.is_some() { weights.target_tolerance_percent } else { 0 },
    ))
}

/// Only conquest wins a conquest match, so in the end no city is too far for a seat with any appetite.
fn impatience_percent(brief: &Brief<'_>) -> i32 {
    let length = brief.start.length();
    let late_turns = if length.conquest { brief.start.turn().saturating_sub(length.wake_after) } else { 0 };
    (i32::from(late_turns) * brief.weights.impatience_percent).min(MOST_IMPATIENCE_PERCENT)
}

/// Rises with the advantage, ever more slowly: 66 when even, 100 at two to one, and never 200.
fn odds_percent(advantage_percent: i64) -> i64 {
    200 * advantage_percent / (advantage_percent + 200)
}

/// The tile at the rally distance on the way home from `target`, or further if that is under another city's walls.
fn rally_tile(desk: &mut Desk<'_>, target: Tile) -> Tile {
    let (brief, grid) = (desk.brief, desk.brief.start.grid());
    let facts = desk.facts;
    let exposed =
        |tile| facts.frontier(brief, tile).is_some_and(|distance| distance <= brief.weights.gather_radius);
    let mut distances = desk.routes.from(brief, Origin::Homes, Way::Direct);
    distances.to(target);
    let mut rally = target;
    while (grid.distance(rally, target) < brief.weights.rally_distance || exposed(rally))
        && let Some(nearer) = distances.back_from(rally)
    {
        rally = nearer;
    }
    rally
}
