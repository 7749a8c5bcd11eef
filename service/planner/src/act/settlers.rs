//! Walks settlers to their sites, and founds.

use rakip_engine::rules::Ability;
use rakip_engine::{Command, Tile, Unit};

use crate::act::movement::move_toward;
use crate::act::orders::give;
use crate::knowledge::census::missing_nodes;
use crate::knowledge::chance::Chance;
use crate::knowledge::duties::Duty;
use crate::options::stops::may_move;
use crate::strategy::expansion::choose_site;
use crate::turn::Turn;
use crate::value::site::SiteValues;
use crate::{Reason, ReasonCode, Score, Subject, Task};

pub(crate) fn settle(turn: &mut Turn<'_>) {
    let input = turn.input;
    let mut settlers: Vec<&Unit> = turn.units_that_can(Ability::FoundCity).collect();
    if settlers.is_empty() {
        return;
    }
    // Those already on their way keep their claims.
    settlers.sort_by_key(|settler| input.memory.goal(settler, Task::Settle).is_none());
    let mut values = SiteValues {
        input,
        facts: turn.facts.clone(),
        missing: missing_nodes(&turn.now),
        claimed: Vec::new(),
    };
    for settler in settlers {
        if !input.work.affords(turn.at_start.cities().len()) {
            return;
        }
        let is_wanted = turn.now.foundings_left(input.seat) > values.claimed.len();
        let choice = if is_wanted { choose_site(turn, &values, settler) } else { None };
        let Some((site, score)) = choice else {
            shelter(turn, settler);
            continue;
        };
        if !go_and_found(turn, settler, site, score) {
            values.claimed.push(site);
        }
    }
}

/// Whether the city was founded.
fn go_and_found(turn: &mut Turn<'_>, settler: &Unit, site: Tile, score: Score) -> bool {
    let duty = Duty::at(Task::Settle, site, 0);
    turn.duties.assign(settler.id, duty);
    if turn.is_passenger(settler) {
        return false;
    }
    move_toward(turn, settler, duty, ReasonCode::SeekSite);
    if !may_move(settler) || turn.unit(settler.id).is_none_or(|now| now.tile != site) {
        return false;
    }
    let capital = turn.now.city_count(turn.input.seat) == 0;
    let code = if capital { ReasonCode::FoundCapital } else { ReasonCode::FoundCity };
    // The engine refuses until the whole spacing radius is in sight, which it is on the turn after arriving.
    (capital || turn.passes_roll(Chance::Attention, Subject::Unit(settler.id)))
        && give(turn, Command::FoundCity { unit: settler.id }, Reason::new(code, score).at(site))
}

fn shelter(turn: &mut Turn<'_>, settler: &Unit) {
    let home =
        turn.facts.nearest_city(turn.input, settler.tile).map(|(index, _)| turn.facts.cities[index].tile);
    let duty = Duty::at(Task::Shelter, home.unwrap_or(settler.tile), 1);
    turn.duties.assign(settler.id, duty);
    if !turn.is_passenger(settler) {
        move_toward(turn, settler, duty, ReasonCode::Shelter);
    }
}
