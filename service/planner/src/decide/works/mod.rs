//! The auto-settler: gives each worker the most pressing job that nobody else has, and keeps it safe.

mod chores;
mod roads;

use std::cmp::Reverse;

use rakip_engine::rules::Role;
use rakip_engine::{Command, CommandKind, Dice, Tile, Unit};

use self::chores::{Chore, Need};
use super::Desk;
use super::stride::stride;
use crate::duties::Duty;
use crate::perceive::{Origin, Way};
use crate::{Governor, Reason, ReasonCode, Score, Task, TermName};

/// Keeps precision when a gain is divided by its turns.
const SCALE: i32 = 100;

/// A job as one worker sees it.
struct Pick {
    chore: Chore,
    step: Step,
    score: Score,
}

/// The order in which jobs are taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Clean,
    Connect,
    Worked,
    NearestCity,
    /// With the city's place in the order that the seed gives them.
    OtherCity(u64),
    Replace,
}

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
    let mut chores = chores::survey(desk, governors);
    chores.retain(|chore| is_safe(desk, chore.tile));
    let mut picks: Vec<_> = free.into_iter().map(|worker| (worker, choose(desk, worker, &chores))).collect();
    // The best placed worker goes first, so that none walks past another to a job.
    while desk.brief.affords(picks.len())
        && let Some(first) = (0..picks.len()).min_by_key(|&index| picks[index].1.as_ref().map(Pick::rank))
    {
        let (worker, pick) = picks.remove(first);
        let Some(pick) = pick else {
            shelter(desk, worker);
            continue;
        };
        let taken = pick.chore.tile;
        go_to_work(desk, worker, pick);
        chores.retain(|chore| chore.tile != taken);
        for (other, pick) in &mut picks {
            if pick.as_ref().is_some_and(|pick| pick.chore.tile == taken) {
                *pick = choose(desk, other, &chores);
            }
        }
    }
}

impl Pick {
    fn rank(&self) -> (Step, Reverse<i64>) {
        (self.step, Reverse(self.score.total()))
    }
}

fn is_safe(desk: &Desk<'_>, tile: Tile) -> bool {
    !desk.facts.danger.covers(tile) && !desk.facts.danger.near_camp(tile)
}

/// Of the earliest step that has a job within reach, the job with the most gain for its turns.
fn choose(desk: &mut Desk<'_>, worker: &Unit, chores: &[Chore]) -> Option<Pick> {
    let (brief, view) = (desk.brief, desk.orders.view());
    if !brief.affords(chores.len() + view.cities().len()) {
        return None;
    }
    let cities = view.cities_of(brief.seat).map(|city| city.tile);
    let nearest = cities.min_by_key(|&city| view.grid().distance(city, worker.tile))?;
    let step = |chore: &Chore| match chore.need {
        Need::Clean => Step::Clean,
        Need::Connect => Step::Connect,
        Need::Worked => Step::Worked,
        Need::Replace => Step::Replace,
        Need::Spare if view.grid().distance(nearest, chore.tile) <= brief.weights.work_distance => {
            Step::NearestCity
        }
        // The turn is left out of the dice, or the worker would set off for another city every turn.
        Need::Spare => {
            Step::OtherCity(Dice::new(brief.request.seed, brief.seat, 0, "works", chore.city.0.into()).bits())
        }
    };
    let moves = i32::from(view.kind(worker).moves).max(1);
    let mut distances = desk.routes.from(brief, Origin::Tile(worker.tile), Way::Wary);
    let mut best: Option<Pick> = None;
    for &chore in chores {
        let (step, command) = (step(&chore), || Command::Improve { unit: worker.id, work: chore.work });
        if best.as_ref().is_some_and(|best| best.step < step)
            || chore.tile != worker.tile && view.unit_at(chore.tile).is_some()
            || desk.orders.permit(CommandKind::Improve, command).is_err()
        {
            continue;
        }
        let Some(walk) = distances.to(chore.tile) else { continue };
        let turns = i32::from(view.rules().work_turns(chore.work).unwrap_or(1));
        let score = Score::of(TermName::Gain, chore.gain)
            .times(TermName::Scale, SCALE * moves)
            .divided(TermName::Labour, turns * moves + walk);
        let pick = Pick { chore, step, score };
        if best.as_ref().is_none_or(|best| pick.rank() < best.rank()) {
            best = Some(pick);
        }
    }
    best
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
