//! Small parties for what lies near: ruins, camps, villages and rivals' unguarded cities.

use std::cmp::Reverse;

use rakip_engine::rules::{Ability, Effects};
use rakip_engine::{City, Item, Seat, Site, Tile, Unit, UnitId, View};

use crate::knowledge::duties::Duty;
use crate::knowledge::routes::{Origin, Way};
use crate::knowledge::villages::is_open_village;
use crate::strategy::army::soldiers::Soldiers;
use crate::turn::Turn;
use crate::value::force::Force;
use crate::value::target::is_left_to_an_ally;
use crate::{Choice, Obstacle, Score, Subject, Task, TermName, Topic};

/// Sends a party to each prize that nearby soldiers are strong enough for, the best first.
pub(crate) fn raid(turn: &mut Turn<'_>, soldiers: &mut Soldiers<'_>) {
    let (input, at_start) = (turn.input, turn.at_start);
    if soldiers.free.is_empty() {
        return;
    }
    let mut ranking = turn.log.ranking(Topic::Raid, Subject::Seat);
    let mut worthwhile = Vec::new();
    for prize in prizes(turn).into_iter().take_while(|_| input.work.affords(soldiers.free.len())) {
        let verdict = party_for(turn, soldiers, prize).map(|party| prize_score(turn, prize, &party));
        worthwhile.extend(verdict.as_ref().map(|score| (prize, score.total())));
        ranking.weigh(Choice::Tile(prize), verdict);
    }
    turn.log.note(ranking, !worthwhile.is_empty());
    worthwhile.sort_by_key(|&(_, total)| Reverse(total));
    for (prize, _) in worthwhile {
        for soldier in party_for(turn, soldiers, prize).unwrap_or_default() {
            let radius = if at_start.city_at(prize).is_some() { at_start.kind(soldier).range } else { 0 };
            soldiers.assign(turn, soldier, Duty::at(Task::Raid, prize, radius));
        }
    }
}

fn prizes(turn: &Turn<'_>) -> Vec<Tile> {
    let (input, at_start) = (turn.input, turn.at_start);
    let mut prizes = Vec::new();
    if input.knobs.openings == 1 && input.moves_to_attack() && input.weights.conquest_appetite > 0 {
        let is_open = |city: &&City| {
            at_start.is_rival(input.seat, city.owner)
                && turn.now.at_war(input.seat, city.owner)
                && at_start.sees(city.tile)
        };
        prizes.extend(turn.now.cities().iter().filter(is_open).map(|city| city.tile));
    }
    if !village_would_displace_a_settler(turn) {
        prizes.extend(
            at_start
                .cities_of(Seat::NEUTRAL)
                .filter(|village| !is_open_village(at_start, village))
                .map(|village| village.tile),
        );
    }
    prizes.extend(at_start.grid().tiles().filter(|&tile| at_start.land(tile).site.is_some()));
    prizes
}

/// A raid under way keeps its party.
fn prize_score(turn: &Turn<'_>, prize: Tile, party: &[&Unit]) -> Score {
    let (input, at_start, weights) = (turn.input, turn.at_start, turn.input.weights);
    let worth = at_start
        .city_at(prize)
        .map_or(weights.ruin_worth, |city| weights.city_worth + city.population * weights.citizen_worth);
    let distance =
        party.iter().map(|soldier| at_start.grid().distance(soldier.tile, prize)).max().unwrap_or(0);
    let is_under_way = party.iter().any(|soldier| input.memory.goal(soldier, Task::Raid) == Some(prize));
    Score::of(TermName::Prize, worth)
        .plus(TermName::Loyalty, if is_under_way { weights.city_worth } else { 0 })
        .minus(TermName::Distance, distance * weights.step_worth)
}

/// A village counts against the quota, so it waits for the settlers that are on their way.
fn village_would_displace_a_settler(turn: &Turn<'_>) -> bool {
    let (input, at_start) = (turn.input, turn.at_start);
    let has_site = |settler: &&Unit| input.memory.goal(settler, Task::Settle).is_some();
    let mut settlers = turn.units_that_can(Ability::FoundCity).filter(has_site).count();
    for city in at_start.cities_of(input.seat) {
        if let Some(&Item::Unit(kind)) = city.queue.first()
            && at_start.rules().unit(kind).can(Ability::FoundCity)
        {
            settlers += 1;
        }
    }
    (1..=settlers).contains(&at_start.foundings_left(input.seat))
}

/// The fewest nearby soldiers that are enough for `prize`.
fn party_for<'a>(
    turn: &mut Turn<'_>,
    soldiers: &Soldiers<'a>,
    prize: Tile,
) -> Result<Vec<&'a Unit>, Obstacle> {
    let (input, at_start) = (turn.input, turn.at_start);
    let mut party = within_range(turn, soldiers, prize);
    if party.is_empty() {
        return Err(Obstacle::TooFar);
    }
    party.sort_by_key(|soldier| {
        (input.memory.goal(soldier, Task::Raid) != Some(prize), at_start.grid().distance(soldier.tile, prize))
    });
    let city = at_start.city_at(prize);
    if city.is_some_and(|city| is_left_to_an_ally(at_start, city)) {
        return Err(Obstacle::AllyFirst);
    }
    if let Some(city) = city.filter(|city| city.owner != Seat::NEUTRAL) {
        return party_for_city(turn, party, city);
    }
    let needed = opposition_centi(at_start, prize) * i64::from(input.weights.raid_advantage_percent) / 100
        + rivals_near_centi(turn, prize) * i64::from(input.weights.raid_caution_percent) / 100;
    let (mut strength, mut captor) = (0, city.is_none());
    for (index, soldier) in party.iter().enumerate() {
        strength +=
            if city.is_some() { at_start.city_attack_centi(soldier) } else { at_start.attack_centi(soldier) };
        captor |= at_start.can(soldier, Ability::Capture);
        if captor && strength >= needed {
            return Ok(party[..=index].to_vec());
        }
    }
    Err(Obstacle::Unwinnable)
}

/// A rival's city gets all who are near, since its owner will not stand by for long.
fn party_for_city<'a>(turn: &Turn<'_>, party: Vec<&'a Unit>, city: &City) -> Result<Vec<&'a Unit>, Obstacle> {
    let (input, at_start) = (turn.input, turn.at_start);
    if city.health > 0 && input.is_too_early_for(city) {
        return Err(Obstacle::TooEarly);
    }
    if city.health > 0 && (city.garrison > 0 || turn.facts.enemies_near(input, city.tile).next().is_some()) {
        return Err(Obstacle::Guarded);
    }
    let force = Force::of(party.iter().copied());
    let is_enough = force.damage_percent(at_start, city, input.weights.assault_rounds_percent) >= 100;
    if is_enough && force.captor(at_start).is_some() { Ok(party) } else { Err(Obstacle::Unwinnable) }
}

/// The free soldiers that would go as far as `prize`.
fn within_range<'a>(turn: &mut Turn<'_>, soldiers: &Soldiers<'a>, prize: Tile) -> Vec<&'a Unit> {
    let (input, at_start) = (turn.input, turn.at_start);
    let is_ruin = at_start.land(prize).site == Some(Site::Ruin);
    let is_rivals = at_start.city_at(prize).is_some_and(|city| city.owner != Seat::NEUTRAL);
    let is_near_home = turn.facts.nearest_city(input, prize).is_some_and(|(_, home)| {
        home <= input.weights.raid_distance
            && turn.facts.frontier(input, prize).is_none_or(|rival| home <= rival + 1)
    });
    let range = match (is_rivals, is_ruin, is_near_home) {
        (true, ..) => input.weights.opening_distance,
        // Ruins are mostly the scouts' work.
        (_, true, true) => input.weights.raid_distance / 2,
        (_, false, true) => input.weights.raid_distance,
        // A prize abroad would draw the army away piecemeal, unless it lies by the way.
        (_, true, false) => input.weights.raid_distance.min(2),
        (_, false, false) => return Vec::new(),
    };
    let mut party = soldiers.free.clone();
    party.retain(|soldier| {
        at_start.grid().distance(soldier.tile, prize) <= range
            && !soldier.aboard
            && turn
                .routes
                .from(Origin::Tile(prize), Way::Direct, soldier.kind)
                .steps_within(soldier.tile, (2 * range).into())
                .is_some()
    });
    party
}

/// The attack of the rivals' soldiers, seen or remembered, that could fall on a party at `prize`.
fn rivals_near_centi(turn: &Turn<'_>, prize: Tile) -> i64 {
    let (input, view, facts) = (turn.input, turn.at_start, &turn.facts);
    if input.knobs.replies == 0 {
        return 0;
    }
    input.work.spend(facts.hidden.len());
    let mut attack: i64 = facts.enemies_near(input, prize).map(|enemy| view.attack_centi(enemy)).sum();
    for sighting in &facts.hidden {
        if view.at_war(input.seat, sighting.owner)
            && view.grid().distance(sighting.tile, prize) <= input.weights.enemy_near_distance
        {
            attack += view.attack_centi(&sighting.unit(view));
        }
    }
    attack
}

fn opposition_centi(at_start: &View, prize: Tile) -> i64 {
    if let Some(village) = at_start.city_at(prize) {
        return at_start.city_defence_centi(village) * i64::from(village.health)
            / i64::from(village.max_health);
    }
    let (Some(Site::Camp), Some(rules)) = (at_start.land(prize).site, &at_start.rules().bandits) else {
        return 0;
    };
    if at_start.sees(prize) {
        let band = at_start.grid().within(prize, rules.leash).flat_map(|tile| at_start.units_at(tile));
        return band
            .filter(|unit| unit.owner == Seat::NEUTRAL)
            .map(|bandit| at_start.attack_centi(bandit))
            .sum();
    }
    let unseen =
        Unit::new(at_start.rules(), &Effects::default(), UnitId(0), Seat::NEUTRAL, rules.unit, prize);
    at_start.attack_centi(&unseen) * rules.per_camp as i64
}
