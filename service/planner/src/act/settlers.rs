//! Walks settlers to their sites, and founds.

use rakip_engine::rules::Ability;
use rakip_engine::{Command, CommandKind, Tile, Unit};

use crate::act::movement::move_toward;
use crate::act::orders::{choose, give};
use crate::knowledge::census::missing_nodes;
use crate::knowledge::chance::Chance;
use crate::knowledge::duties::Duty;
use crate::knowledge::host::purpose::Purpose;
use crate::options::hosted::best_for;
use crate::options::stops::may_move;
use crate::strategy::expansion::choose_site;
use crate::turn::Turn;
use crate::value::site::SiteValues;
use crate::{Actor, Reason, ReasonCode, Score, Subject, Task};

pub(crate) fn settle(turn: &mut Turn<'_>) {
    let input = turn.input;
    let mut settlers: Vec<&Unit> = turn.units_that_can(Ability::FoundCity).collect();
    if settlers.is_empty() {
        return;
    }
    note_refused_sites(turn, &settlers);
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
    let offered = best_for(turn, Actor::Unit(settler.id), Purpose::Found(site));
    if offered.is_none() {
        move_toward(turn, settler, duty, ReasonCode::SeekSite);
        // With a host, the move may have been made in an earlier call.
        if !may_move(settler) && turn.hosted.is_none()
            || turn.unit(settler.id).is_none_or(|now| now.tile != site)
        {
            return false;
        }
    }
    let capital = turn.now.city_count(turn.input.seat) == 0;
    let code = if capital { ReasonCode::FoundCapital } else { ReasonCode::FoundCity };
    if !capital && !turn.passes_roll(Chance::Attention, Subject::Unit(settler.id)) {
        return false;
    }
    let reason = Reason::new(code, score).at(site);
    if let Some(entry) = offered {
        choose(turn, entry, reason, None);
        return true;
    }
    // The engine refuses until the whole spacing radius is in sight, which it is on the turn after arriving.
    give(turn, Command::FoundCity { unit: settler.id }, reason)
}

/// A host that offers a fresh settler no founding does not allow one on its tile.
fn note_refused_sites(turn: &mut Turn<'_>, settlers: &[&Unit]) {
    let (input, at_start) = (turn.input, turn.at_start);
    let (Some(menu), Some(hosted)) = (input.menu_for(CommandKind::FoundCity), &mut turn.hosted) else {
        return;
    };
    for settler in
        settlers.iter().filter(|_| input.memory.host.as_ref().is_some_and(|notes| notes.calls == 0))
    {
        let is_offered =
            menu.with(Actor::Unit(settler.id), Purpose::Found(settler.tile)).iter().any(|it| it.is_legal());
        let could_found = may_move(settler) && !settler.aboard && at_start.foundings_left(input.seat) > 0;
        if !is_offered && could_found && at_start.check_site(input.seat, settler.tile).is_ok() {
            hosted.choices.refused_sites.push(settler.tile);
        }
    }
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
