//! The auto-settler: gives each worker the most pressing job that nobody else has, and keeps it safe.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rakip_engine::rules::Ability;
use rakip_engine::{Command, CommandKind, Tile, Unit};

use crate::act::movement::move_toward;
use crate::act::orders::give;
use crate::knowledge::duties::Duty;
use crate::options::job::Need;
use crate::options::jobs::list_jobs;
use crate::strategy::jobs::{ChosenJob, JobBoard, Urgency};
use crate::turn::Turn;
use crate::{Choice, Governor, Reason, ReasonCode, Subject, Task, Topic};

/// Sets all of the seat's workers to work.
pub(crate) fn employ_all(turn: &mut Turn<'_>) {
    let workers: Vec<Unit> =
        turn.units_that_can(Ability::Improve).filter(|worker| !worker.aboard).copied().collect();
    employ(turn, &workers, &[]);
}

/// Sets `workers` to work. A city's tiles are judged by its governor's weights, if it has any.
pub(crate) fn employ(turn: &mut Turn<'_>, workers: &[Unit], governors: &[Governor]) {
    let mut free = Vec::new();
    for worker in workers {
        let view = &turn.now;
        let is_the_hosts = turn.input.menu_for(CommandKind::Improve).is_some();
        let busy = worker
            .job
            .is_some_and(|job| is_the_hosts || view.check_work(worker.owner, worker.tile, job.work).is_ok());
        if busy && is_safe(turn, worker.tile) {
            turn.duties.assign(worker.id, Duty::at(Task::Work, worker.tile, 0));
        } else {
            free.push(worker);
        }
    }
    if free.is_empty() {
        return;
    }
    let jobs = list_jobs(turn, governors).into_iter();
    let mut offers = JobBoard::new(turn, jobs.filter(|job| is_safe(turn, job.tile)));
    let mut picks: Vec<Option<ChosenJob>> = free.iter().map(|worker| offers.choose(turn, worker)).collect();
    // The best placed worker goes first, so that none walks past another to a job. One whose job was taken
    // chooses again only when its turn comes: a far one would else do so after every job that is given out.
    let entry = |index: usize, pick: &Option<ChosenJob>| Reverse((pick.as_ref().map(ChosenJob::rank), index));
    let mut waiting: BinaryHeap<_> =
        picks.iter().enumerate().map(|(index, pick)| entry(index, pick)).collect();
    while let Some(Reverse((_, index))) = waiting.pop()
        && turn.input.work.affords(1)
    {
        match picks[index].take() {
            None => shelter(turn, free[index]),
            Some(pick) if offers.take(pick.job.tile) => go_to_work(turn, free[index], pick),
            Some(_) => {
                picks[index] = offers.choose(turn, free[index]);
                waiting.push(entry(index, &picks[index]));
            }
        }
    }
}

fn is_safe(turn: &Turn<'_>, tile: Tile) -> bool {
    !turn.facts.danger.is_risky(tile)
}

fn go_to_work(turn: &mut Turn<'_>, worker: &Unit, ChosenJob { job, urgency, score, others }: ChosenJob) {
    let mut ranking = turn.log.ranking(Topic::Job, Subject::Unit(worker.id));
    for (tile, score) in [(job.tile, score.clone())].into_iter().chain(others) {
        ranking.weigh(Choice::Tile(tile), Ok(score));
    }
    turn.log.note(ranking, true);
    let duty = Duty::at(Task::Work, job.tile, 0);
    turn.duties.assign(worker.id, duty);
    move_toward(turn, worker, duty, ReasonCode::SeekWork);
    let code = match urgency {
        Urgency::Clean => ReasonCode::CleanPollution,
        Urgency::Connect | Urgency::ConnectLater => ReasonCode::ConnectCities,
        Urgency::Worked if job.need == Need::Attractive => ReasonCode::ImproveForCitizen,
        Urgency::Worked => ReasonCode::ImproveWorked,
        Urgency::NearestCity => ReasonCode::ImproveNearby,
        Urgency::OtherCity(_) => ReasonCode::ImproveElsewhere,
        Urgency::Replace => ReasonCode::ReplaceImprovement,
    };
    if turn.unit(worker.id).is_some_and(|worker| worker.tile == job.tile) {
        let command = Command::Improve { unit: worker.id, work: job.work };
        give(turn, command, Reason::new(code, score).at(job.tile));
    }
}

/// Waits beside the nearest city, and leaves the city's own tile to a soldier unless it has to hide there.
fn shelter(turn: &mut Turn<'_>, worker: &Unit) {
    let (view, nearest) = (&turn.now, turn.facts.nearest_city(turn.input, worker.tile));
    let city = nearest.map_or(worker.tile, |(index, _)| turn.facts.cities[index].tile);
    let open = |tile: &&Tile| {
        is_safe(turn, **tile)
            && view.has_room(worker.mover(), **tile)
            && view.step(worker.mover(), worker.tile, **tile).is_some()
    };
    let outside =
        view.city_at(worker.tile).and_then(|_| view.grid().neighbours(worker.tile).iter().find(open));
    let duty = outside.map_or(Duty::at(Task::Shelter, city, 1), |&tile| Duty::at(Task::Shelter, tile, 0));
    turn.duties.assign(worker.id, duty);
    move_toward(turn, worker, duty, ReasonCode::Shelter);
}
