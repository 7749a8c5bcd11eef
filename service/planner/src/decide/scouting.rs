//! Moves the units that stay out of the army: explorers and support.

use rakip_engine::rules::Role;
use rakip_engine::{City, Sight, Site, Tile, Unit};

use super::Desk;
use super::stride::{stride, unseen_around};
use crate::duties::Duty;
use crate::perceive::{Origin, Way};
use crate::{Choice, ReasonCode, Score, Subject, Task, TermName, Topic};

/// An explorer weighs this many of the nearest places at the edge of the known land.
const PLACES_WEIGHED: usize = 20;

pub(crate) fn scout(desk: &mut Desk<'_>) {
    let view = desk.brief.start;
    let explores =
        |(unit, duty): &(&Unit, Duty)| view.kind(unit).role == Role::Scout || duty.task == Task::Explore;
    let explorers: Vec<Unit> =
        desk.duties.iter().filter(explores).filter_map(|(unit, _)| desk.unit(unit.id)).collect();
    let raids = desk.duties.iter().filter(|(_, duty)| duty.task == Task::Raid);
    let mut claimed: Vec<Tile> = raids.filter_map(|(_, duty)| duty.goal).collect();
    for explorer in explorers {
        if !desk.brief.work.affords(claimed.len() + view.cities().len()) {
            return;
        }
        let (duty, code) = match choose_place(desk, &explorer, &claimed) {
            Some(place) if view.land(place).site.is_some() => {
                (Duty::at(Task::Explore, place, 0), ReasonCode::SeekRuin)
            }
            Some(place) => (Duty::at(Task::Explore, place, 0), ReasonCode::Explore),
            None => (lookout(desk, &explorer), ReasonCode::Watch),
        };
        claimed.extend(duty.goal);
        desk.duties.assign(explorer.id, duty);
        stride(desk, &explorer, duty, code);
    }
}

/// Support units go to the nearest wounded soldier, or else follow the army.
pub(crate) fn tend(desk: &mut Desk<'_>) {
    let (brief, grid) = (desk.brief, desk.brief.start.grid());
    let mut healers = desk.units_of_role(Role::Support).peekable();
    if healers.peek().is_none() {
        return;
    }
    let view = desk.orders.view();
    let urgency = |soldier: &Unit| match desk.duties.of(soldier.id).task {
        Task::Recover => 0,
        _ if soldier.health < view.kind(soldier).health => 1,
        Task::Attack | Task::Gather => 2,
        _ => 3,
    };
    let soldiers = view.units_of(brief.seat).iter().filter(|unit| view.kind(unit).role.fights());
    let patients: Vec<(Tile, i32)> =
        soldiers.map(|soldier| (soldier.tile, urgency(soldier) * brief.weights.rally_distance)).collect();
    for healer in healers.take_while(|_| brief.work.affords(patients.len())) {
        let patient = patients.iter().min_by_key(|&&(tile, delay)| grid.distance(healer.tile, tile) + delay);
        let duty = Duty::at(Task::Support, patient.map_or(healer.tile, |&(tile, _)| tile), 1);
        desk.duties.assign(healer.id, duty);
        stride(desk, healer, duty, ReasonCode::Tend);
    }
}

fn choose_place(desk: &mut Desk<'_>, explorer: &Unit, claimed: &[Tile]) -> Option<Tile> {
    let (brief, view, danger) = (desk.brief, desk.brief.start, &desk.facts.danger);
    let (weights, sight) = (brief.weights, view.kind(explorer).sight);
    let unseen = |tile: &Tile| view.sight()[tile.index()] == Sight::Unseen;
    let ruin = |tile: Tile| view.land(tile).site == Some(Site::Ruin);
    let edge = |tile: Tile| !unseen(&tile) && view.grid().neighbours(tile).iter().any(unseen);
    let free = |tile: Tile| {
        !danger.covers(tile) && claimed.iter().all(|&other| view.grid().distance(other, tile) > sight)
    };
    let kept = brief.memory.goal(explorer, Task::Explore);
    let mut ballot = desk.orders.ballot(Topic::Exploration, Subject::Unit(explorer.id));
    let mut distances = desk.routes.from(brief, Origin::Tile(explorer.tile), Way::Wary);
    let (mut cursor, mut weighed) = (0, 0);
    while weighed < PLACES_WEIGHED
        && let Some((place, steps)) = distances.next_out(&mut cursor)
    {
        if (ruin(place) || edge(place) && place != explorer.tile && view.land(place).site.is_none())
            && free(place)
        {
            let score =
                Score::of(TermName::Reveal, unseen_around(brief, place, sight) * weights.reveal_worth)
                    .plus(TermName::Ruin, if ruin(place) { weights.ruin_worth } else { 0 })
                    .plus(TermName::Loyalty, if kept == Some(place) { weights.step_worth } else { 0 })
                    .minus(TermName::Distance, steps * weights.step_worth / 2)
                    .minus(
                        TermName::CampNear,
                        if danger.near_camp(place) { weights.site_camp_cost } else { 0 },
                    );
            ballot.weigh(Choice::Tile(place), Ok(score));
            weighed += 1;
        }
    }
    let best = match ballot.best() {
        Some((Choice::Tile(place), _)) => Some(place),
        _ => None,
    };
    desk.orders.note(ballot, best.is_some());
    best
}

/// With nothing left to explore, the rival's city whose snapshot is oldest; or else where it stands.
fn lookout(desk: &Desk<'_>, explorer: &Unit) -> Duty {
    let (brief, view) = (desk.brief, desk.brief.start);
    let stale = |city: &&City| {
        city.last_seen
            .is_some_and(|turn| i32::from(view.turn().saturating_sub(turn)) >= brief.weights.watch_turns)
    };
    let cities = desk.facts.rival_cities.iter().filter_map(|&tile| view.city_at(tile)).filter(stale);
    let kept = brief.memory.goal(explorer, Task::Watch);
    let oldest = cities.min_by_key(|city| (kept != Some(city.tile), city.last_seen));
    Duty::at(Task::Watch, oldest.map_or(explorer.tile, |city| city.tile), view.kind(explorer).sight)
}
