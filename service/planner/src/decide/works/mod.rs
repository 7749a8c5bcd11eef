//! The auto-settler: gives each worker the most pressing job that nobody else has, and keeps it safe.

mod choice;
mod chores;
mod roads;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rakip_engine::rules::Role;
use rakip_engine::{Command, Tile, Unit};

use self::choice::{Offers, Pick, Step};
use super::Desk;
use super::stride::stride;
use crate::duties::Duty;
use crate::{Governor, Reason, ReasonCode, Task};

/// Sets all of the seat's workers to work.
pub(crate) fn employ_all(desk: &mut Desk<'_>) {
    let workers: Vec<Unit> = desk.units_of_role(Role::Worker).copied().collect();
    employ(desk, &workers, &[]);
}

/// Sets `workers` to work. A city's tiles are judged by its governor's weights, if it has any.
pub(crate) fn employ(desk: &mut Desk<'_>, workers: &[Unit], governors: &[Governor]) {
    let mut free = Vec::new();
    for worker in workers {
        let view = desk.orders.view();
        let busy = worker.job.is_some_and(|job| view.check_work(worker.owner, worker.tile, job.work).is_ok());
        if busy && is_safe(desk, worker.tile) {
            desk.duties.assign(worker.id, Duty::at(Task::Work, worker.tile, 0));
        } else {
            free.push(worker);
        }
    }
    if free.is_empty() {
        return;
    }
    let chores = chores::survey(desk, governors).into_iter();
    let mut offers = Offers::new(desk, chores.filter(|chore| is_safe(desk, chore.tile)));
    let mut picks: Vec<Option<Pick>> = free.iter().map(|worker| offers.choose(desk, worker)).collect();
    // The best placed worker goes first, so that none walks past another to a job. One whose job was taken
    // chooses again only when its turn comes: a far one would else do so after every job that is given out.
    let entry = |index: usize, pick: &Option<Pick>| Reverse((pick.as_ref().map(Pick::rank), index));
    let mut waiting: BinaryHeap<_> =
        picks.iter().enumerate().map(|(index, pick)| entry(index, pick)).collect();
    while let Some(Reverse((_, index))) = waiting.pop()
        && desk.brief.work.affords(1)
    {
        match picks[index].take() {
            None => shelter(desk, free[index]),
            Some(pick) if offers.take(pick.chore.tile) => go_to_work(desk, free[index], pick),
            Some(_) => {
                picks[index] = offers.choose(desk, free[index]);
                waiting.push(entry(index, &picks[index]));
            }
        }
    }
}

fn is_safe(desk: &Desk<'_>, tile: Tile) -> bool {
    !desk.facts.danger.covers(tile) && !desk.facts.danger.near_camp(tile)
}

fn go_to_work(desk: &mut Desk<'_>, worker: &Unit, Pick { chore, step, score }: Pick) {
    let duty = Duty::at(Task::Work, chore.tile, 0);
    desk.duties.assign(worker.id, duty);
    stride(desk, worker, duty, ReasonCode::SeekWork);
    let code = match step {
        Step::Clean => ReasonCode::CleanPollution,
        Step::Connect => ReasonCode::ConnectCities,
        Step::Worked => ReasonCode::ImproveWorked,
        Step::NearestCity => ReasonCode::ImproveNearby,
        Step::OtherCity(_) => ReasonCode::ImproveElsewhere,
        Step::Replace => ReasonCode::ReplaceImprovement,
    };
    if desk.unit(worker.id).is_some_and(|worker| worker.tile == chore.tile) {
        let command = Command::Improve { unit: worker.id, work: chore.work };
        desk.orders.give(command, Reason::new(code, score).at(chore.tile));
    }
}

/// Waits beside the nearest city, and leaves the city's own tile to a soldier unless it has to hide there.
fn shelter(desk: &mut Desk<'_>, worker: &Unit) {
    let (view, home) = (desk.orders.view(), desk.facts.nearest_home(desk.brief, worker.tile));
    let city = home.map_or(worker.tile, |(home, _)| desk.facts.homes[home].tile);
    let open = |tile: &&Tile| {
        is_safe(desk, **tile)
            && view.unit_at(**tile).is_none()
            && view.step_cost(worker.owner, **tile).is_some()
    };
    let outside =
        view.city_at(worker.tile).and_then(|_| view.grid().neighbours(worker.tile).iter().find(open));
    let duty = outside.map_or(Duty::at(Task::Shelter, city, 1), |&tile| Duty::at(Task::Shelter, tile, 0));
    desk.duties.assign(worker.id, duty);
    stride(desk, worker, duty, ReasonCode::Shelter);
}
