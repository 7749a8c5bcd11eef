//! Picks the sites of new cities.

use rakip_engine::rules::{Ability, UnitKindId};
use rakip_engine::{Command, CommandKind, Tile, Unit, View};

use crate::knowledge::host::purpose::Purpose;
use crate::knowledge::input::TurnInput;
use crate::knowledge::routes::{Origin, Way};
use crate::options::hosted::admit;
use crate::ranking::Ranking;
use crate::turn::Turn;
use crate::value::preview::side_effects;
use crate::value::site::SiteValues;
use crate::{Actor, Choice, Obstacle, Score, Subject, Task, TermName, Topic};

/// The best site for `settler`, with its score.
pub(crate) fn choose_site(
    turn: &mut Turn<'_>,
    values: &SiteValues<'_>,
    settler: &Unit,
) -> Option<(Tile, Score)> {
    let (input, now, seas) = (turn.input, &turn.now, &values.facts.seas);
    let kept = input.memory.goal(settler, Task::Settle);
    let last_walk = i64::from(input.steps_a_turn(settler.kind)) * input.turns_left().max(1);
    let mut offered = Vec::new();
    for entry in input.menu.map_or(&[][..], |menu| menu.of(Actor::Unit(settler.id))) {
        if let Purpose::Found(site) = entry.purpose
            && admit(turn, entry).is_ok()
        {
            offered.push((site, side_effects(turn, entry)));
        }
    }
    let noted = input.memory.host.iter().flat_map(|notes| &notes.refused_sites);
    let refused: Vec<Tile> =
        noted.chain(turn.choices().into_iter().flat_map(|it| &it.refused_sites)).copied().collect();
    let weigh = |ranking: &mut Ranking, site: Tile, steps: i32| {
        let offer = offered.iter().find(|&&(tile, _)| tile == site);
        if now.check_site(input.seat, site).is_err() && offer.is_none() {
            return;
        }
        let steps = if offer.is_some() { 0 } else { steps };
        let mut permitted =
            if offer.is_none() && refused.contains(&site) { Err(Obstacle::NotOffered) } else { Ok(()) };
        if permitted.is_ok() && (site == settler.tile || offer.is_some()) {
            permitted = input.permit(CommandKind::FoundCity, || Command::FoundCity { unit: settler.id });
        }
        if i64::from(steps) > last_walk {
            permitted = Err(Obstacle::TooLate);
        }
        let loyalty = if kept == Some(site) { input.weights.site_loyalty } else { 0 };
        let delay = if input.knobs.prices == 1 && offer.is_none() {
            moves_until_founded(input, now, settler, site, steps)
        } else {
            steps
        };
        let verdict = permitted.and_then(|()| values.score(now, site, delay));
        let crossing = if settler.aboard || seas.are_joined(settler.tile, site) {
            0
        } else {
            input.weights.crossing_cost
        };
        let verdict = verdict.map(|score| {
            score
                .minus(TermName::Crossing, crossing)
                .plus(TermName::Loyalty, loyalty)
                .plus(TermName::SideEffects, offer.map_or(0, |&(_, worth)| worth))
        });
        ranking.weigh(Choice::Tile(site), verdict);
    };
    let mut ranking = turn.log.ranking(Topic::Site, Subject::Unit(settler.id));
    let way = if seas.can_cross { Way::Overseas } else { Way::Wary };
    let mut distances = turn.routes.from(Origin::Tile(settler.tile), way, settler.kind);
    // Every turn without a capital is lost for good, and after the last turn there is no other.
    let has_no_city = now.city_count(input.seat) == 0;
    let capital_turns = input.weights.capital_turns + 1 - i32::from(now.turn());
    if has_no_city && capital_turns <= 0 || input.turns_left() == 0 {
        weigh(&mut ranking, settler.tile, 0);
    }
    if ranking.best().is_none() {
        let mut cursor = 0;
        while let Some((site, steps)) = distances.next_out(&mut cursor) {
            // A settler with no site in its usual range walks on to the nearest that there is.
            let usual_range = if has_no_city && capital_turns > 0 {
                capital_turns * input.steps_a_turn(settler.kind)
            } else {
                input.weights.settle_distance
            };
            let far_enough = steps > usual_range && ranking.best().is_some();
            if far_enough || !input.work.affords(32) {
                break;
            }
            weigh(&mut ranking, site, steps);
        }
    }
    let best = ranking.best_tile();
    turn.log.note(ranking, best.is_some());
    best
}

/// The moves of all the whole turns that it takes. A site whose surroundings are out of sight takes one more.
fn moves_until_founded(input: &TurnInput<'_>, view: &View, settler: &Unit, site: Tile, steps: i32) -> i32 {
    let moves = input.steps_a_turn(settler.kind);
    let is_in_sight = view.grid().within(site, view.rules().city.spacing).all(|tile| view.sees(tile));
    ((steps + moves - 1) / moves + i32::from(!is_in_sight)) * moves
}

/// Whether a new settler at `origin` would have a site within its usual range. Unseen land may hold one, but does not count.
pub(crate) fn knows_a_site(turn: &mut Turn<'_>, origin: Origin) -> bool {
    knows_a_site_by_land(turn, origin)
        || turn.facts.seas.can_cross && finds_a_site(turn, origin, Way::Overseas)
}

/// The same, without taking a ship.
pub(crate) fn knows_a_site_by_land(turn: &mut Turn<'_>, origin: Origin) -> bool {
    finds_a_site(turn, origin, Way::Direct)
}

fn finds_a_site(turn: &mut Turn<'_>, origin: Origin, way: Way) -> bool {
    let (input, now, rules) = (turn.input, &turn.now, turn.at_start.rules());
    let Some(settler) = rules.units.iter().position(|kind| kind.can(Ability::FoundCity)) else {
        return false;
    };
    let mut distances = turn.routes.from(origin, way, UnitKindId(settler as u8));
    // One city's settler may walk on through the land of the others.
    let range = if origin == Origin::OwnCities {
        input.weights.settle_distance
    } else {
        2 * input.weights.settle_distance
    };
    let mut cursor = 0;
    while let Some((tile, steps)) = distances.next_out(&mut cursor) {
        if steps > range || !input.work.affords(16) {
            break;
        }
        if steps > rules.city.spacing && now.check_site(input.seat, tile).is_ok() {
            return true;
        }
    }
    false
}
