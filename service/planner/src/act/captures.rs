//! Takes the rivals' cities that the soldiers at hand can take this very turn, whatever their tasks.

use std::cmp::Reverse;

use rakip_engine::rules::Ability;
use rakip_engine::{City, Command, CommandKind, Target, Tile, Unit};

use crate::act::attacks::{close_in_and_attack, reason_for_attack};
use crate::options::at_hand::SoldiersAtHand;
use crate::options::stops::{find_reach, may_move, permit_stop};
use crate::options::strikes::{strike_from, struck};
use crate::turn::Turn;
use crate::value::single_attack::kept_percent;
use crate::{Choice, Score, Subject, TermName, Topic};

/// More than can stand beside any city.
const MOST_STANDS: usize = 12;

/// A soldier that could attack the city.
struct Striker {
    unit: Unit,
    damage: i32,
    /// The tiles that it could do so from, the nearest first.
    stands: Vec<Tile>,
}

/// Those that cannot wait: a capital in a conquest match, and a city whose owner offers a truce.
pub(crate) fn take_urgent_cities(turn: &mut Turn<'_>) {
    let view = turn.at_start;
    take_cities(turn, |city| {
        city.capital && view.length().conquest
            || view.relation(view.seat(), city.owner).offer_received.is_some()
    });
}

/// Takes each city on which a soldier stands, if the host now offers that.
pub(crate) fn finish_captures(turn: &mut Turn<'_>) {
    for soldier in turn.units_that_can(Ability::Attack) {
        if turn.at_start.occupies(soldier) && turn.unit(soldier.id).is_some() {
            strike(turn, soldier, soldier.tile, soldier.tile);
        }
    }
}

pub(crate) fn take_other_cities(turn: &mut Turn<'_>) {
    take_cities(turn, |_| true);
}

fn take_cities(turn: &mut Turn<'_>, is_wanted: impl Fn(&City) -> bool) {
    let (input, now) = (turn.input, &turn.now);
    if input.knobs.openings == 0 || !input.moves_to_attack() {
        return;
    }
    let damage_is_sure = now.rules().dice.is_none() && now.rules().cities_have_health();
    let is_fair_game = |city: &&City| {
        let is_spared =
            city.health > 0 && (input.is_too_early_for(city) || input.weights.conquest_appetite == 0);
        now.is_rival(input.seat, city.owner)
            && now.at_war(input.seat, city.owner)
            && now.sees(city.tile)
            && (city.health == 0 || damage_is_sure)
            && !is_spared
            && !now.is_occupied(city.tile)
    };
    let cities: Vec<City> =
        now.cities().iter().filter(is_fair_game).filter(|city| is_wanted(city)).cloned().collect();
    if cities.is_empty() {
        return;
    }
    let soldiers = SoldiersAtHand::of(turn);
    for city in cities.iter().take_while(|_| input.work.affords(input.at_start.units_of(input.seat).len())) {
        let strikers = strikers(turn, &soldiers, city);
        for (unit, from) in storming_party(turn, city, strikers).unwrap_or_default() {
            // A city that would be lost again is weighed like any other attack.
            if kept_percent(turn, &unit, city) < 100 {
                break;
            }
            strike(turn, &unit, from, city.tile);
        }
    }
}

fn strikers(turn: &mut Turn<'_>, soldiers: &SoldiersAtHand, city: &City) -> Vec<Striker> {
    let (input, at_start, grid) = (turn.input, turn.at_start, turn.at_start.grid());
    let wins_the_match =
        city.capital && at_start.length().conquest && at_start.rivals(input.seat).count() == 1;
    let mut strikers = Vec::new();
    for unit in soldiers.near(turn, city.tile).into_iter().filter(Unit::may_attack) {
        let range = at_start.kind(&unit).range;
        let guards_the_capital =
            at_start.length().conquest && at_start.city_at(unit.tile).is_some_and(|it| it.capital);
        let must_stay = !wins_the_match && (guards_the_capital || turn.facts.holds_post(&unit));
        let attack = || Command::Attack { unit: unit.id, target: city.tile };
        if grid.distance(unit.tile, city.tile) > turn.steps_left(&unit) + range
            || must_stay
            || !turn.now.cargo_of(&unit).is_empty()
            || input.permit(CommandKind::Attack, attack).is_err()
            || !input.work.affords(turn.reach.steps().len())
        {
            continue;
        }
        find_reach(turn, &unit);
        let steps = if may_move(&unit) && !turn.duties.is_pinned(unit.id) {
            turn.reach.steps()
        } else {
            &turn.reach.steps()[..1]
        };
        let will_do = |&tile: &Tile| {
            (grid.distance(tile, city.tile) <= range || tile == unit.tile && turn.hosted.is_some())
                && strike_from(turn, &unit, tile, city.tile).is_some()
                && turn.now.can_stop(&unit, tile)
                && permit_stop(input, &turn.reach, &unit, tile).is_ok()
        };
        let stands: Vec<Tile> =
            steps.iter().map(|step| step.tile).filter(will_do).take(MOST_STANDS).collect();
        if !stands.is_empty() {
            let previewed =
                strike_from(turn, &unit, stands[0], city.tile).filter(|strike| strike.entry.is_some());
            let damage = match previewed.map(|strike| strike.forecast.likeliest()) {
                Some(effect) if effect.captures => city.health.max(1),
                Some(effect) => effect.damage,
                None => turn.now.mean_damage(&unit, Target::City(city)),
            };
            strikers.push(Striker { unit, damage, stands });
        }
    }
    strikers
}

/// The fewest attacks that take `city`, each with its stand, in order. Nothing if all of them would not.
fn storming_party(turn: &Turn<'_>, city: &City, mut strikers: Vec<Striker>) -> Option<Vec<(Unit, Tile)>> {
    let is_captor = |striker: &Striker| turn.now.can(&striker.unit, Ability::Capture);
    // Those who cannot take a city shoot from afar, and so suffer least.
    strikers.sort_by_key(|striker| (is_captor(striker), Reverse(striker.damage)));
    let captor = strikers.remove(strikers.iter().position(is_captor)?);
    strikers.insert(0, captor);

    let (mut party, mut health) = (Vec::<(Unit, Tile)>::new(), city.health.max(1));
    for (index, striker) in strikers.iter().enumerate() {
        if !turn.input.work.affords(strikers.len() * striker.stands.len()) {
            return None;
        }
        // The stand that the fewest of the others could use.
        let rivals =
            |tile: &&Tile| strikers[index + 1..].iter().filter(|other| other.stands.contains(tile)).count();
        let free = striker.stands.iter().filter(|&&tile| party.iter().all(|&(_, taken)| taken != tile));
        let Some(&stand) = free.min_by_key(rivals) else { continue };
        party.push((striker.unit, stand));
        health -= striker.damage.max(i32::from(city.health == 0));
        if health <= 0 {
            party.rotate_left(1);
            return Some(party);
        }
    }
    None
}

fn strike(turn: &mut Turn<'_>, unit: &Unit, from: Tile, target: Tile) {
    let Some(strike) = strike_from(turn, unit, from, target) else { return };
    let there = unit.on_tile(from);
    let Some(victim) = struck(&turn.now, &there, target, strike.forecast.likeliest()) else { return };
    let value = turn.values.attack(&there, victim, &strike.forecast);
    let score = Score::of(TermName::Assault, value.assault)
        .plus(TermName::Capture, value.capture)
        .plus(TermName::SideEffects, strike.side_effects)
        .minus(TermName::Retaliation, value.retaliation);
    let mut ranking = turn.log.ranking(Topic::Attack, Subject::Unit(unit.id));
    ranking.weigh(Choice::Attack { from, target }, Ok(score.clone()));
    if strike.side_effects < 0 && score.total() <= 0 {
        return turn.log.note(ranking, false);
    }
    if let Some(reason) = reason_for_attack(turn, unit, from, target, score) {
        close_in_and_attack(turn, unit, from, target, reason, Some(ranking));
    }
}
