//! One unit's move toward its goal.

use rakip_engine::rules::Role;
use rakip_engine::{City, Command, CommandKind, Sight, Tile, Unit, View};
use smallvec::SmallVec;

use super::{Desk, may_move};
use crate::brief::{Brief, Chance};
use crate::duties::Duty;
use crate::perceive::{Origin, Way};
use crate::{Choice, Reason, ReasonCode, Score, Subject, Task, TermName, Topic};

pub(super) type Tiles = SmallVec<[Tile; 64]>;

/// The distance of a tile from which no known land leads to the goal: worse than any real one.
const NO_ROUTE: i32 = 1 << 16;
/// No job is worth a worker: it gives up this many steps to end its move out of an enemy's reach.
const WORKER_DETOUR: i32 = 100;

/// Moves `unit` to the best tile for its duty, which may be the one that it stands on.
pub(super) fn stride(desk: &mut Desk<'_>, unit: &Unit, duty: Duty, code: ReasonCode) {
    let (brief, danger) = (desk.brief, &desk.facts.danger);
    let (view, weights) = (desk.orders.view(), brief.weights);
    let Some(goal) = duty.goal else { return };
    // Army units march on whatever stands in their way.
    let wary =
        !view.kind(unit).role.fights() || matches!(duty.task, Task::Recover | Task::Explore | Task::Watch);
    let arrived = |tile| view.grid().distance(tile, goal) <= duty.radius;
    if !may_move(unit) || arrived(unit.tile) && !(wary && danger.covers(unit.tile)) || !brief.work.affords(1)
    {
        return;
    }
    view.reach(unit, &mut desk.routes.reach);
    let tiles = candidate_tiles(brief, view, unit, desk.routes.reach.steps().iter().map(|step| step.tile));
    let way = if wary { Way::Wary } else { Way::Direct };
    let (mut distances, reach) = desk.routes.with_reach(brief, Origin::Tile(goal), way);
    let walk = |tile| Command::Move { unit: unit.id, path: reach.path_to(tile) };
    let came_from = brief.memory.came_from(unit);
    let mut ballot = desk.orders.ballot(Topic::Move, Subject::Unit(unit.id));
    for tile in tiles {
        let mut there = *unit;
        (there.tile, there.fortified) = (tile, unit.fortified && tile == unit.tile);
        let steps =
            if arrived(tile) { 0 } else { (distances.to(tile).unwrap_or(NO_ROUTE) - duty.radius).max(1) };
        let mut score = Score::default().minus(TermName::Distance, steps * weights.step_worth);
        if wary {
            let harm = brief.harm(unit, danger.to_unit(view, &there, 0));
            let camp_cost =
                if danger.near_camp(tile) && view.city_at(tile).is_none() { weights.step_worth } else { 0 };
            score = score.minus(TermName::Danger, harm * i64::from(weights.caution_percent) / 100);
            score = score.minus(TermName::CampNear, camp_cost);
            if view.kind(unit).role == Role::Worker && danger.covers(tile) && view.city_at(tile).is_none() {
                score = score.minus(TermName::Danger, WORKER_DETOUR * weights.step_worth);
            }
        } else if danger.covers(tile) {
            let terrain = view.rules().terrain.get(view.land(tile).terrain.index());
            score = score.plus(
                TermName::Cover,
                terrain.map_or(0, |terrain| terrain.defence_percent) * weights.cover_worth,
            );
        }
        if duty.task == Task::Explore && view.land(goal).site.is_none() {
            score = score.plus(
                TermName::Reveal,
                unseen_around(brief, tile, view.kind(unit).sight) * weights.reveal_worth,
            );
        }
        if tile == unit.tile {
            ballot.weigh(Choice::Tile(tile), Ok(score));
            continue;
        }
        let returning = came_from == Some(tile) && tile != goal;
        score = score.minus(TermName::Backtrack, if returning { weights.backtrack_cost } else { 0 });
        score = score.minus(TermName::Effort, weights.step_worth / 2);
        ballot
            .weigh(Choice::Tile(tile), desk.orders.permit(CommandKind::Move, || walk(tile)).map(|()| score));
    }
    match ballot.best() {
        Some((Choice::Tile(tile), score)) if tile != unit.tile => {
            let (command, reason) = (walk(tile), Reason::new(code, score.clone()).at(goal));
            let fallen = |city: &City| city.health == 0 && view.hostile(brief.seat, city.owner);
            let critical = matches!(duty.task, Task::Attack | Task::Defend)
                || desk.facts.homes.is_empty()
                || view.city_at(goal).is_some_and(fallen);
            if critical || desk.orders.dares(brief, Chance::Attention, Subject::Unit(unit.id)) {
                desk.orders.carry_out(ballot, command, reason);
            } else {
                desk.orders.note(ballot, false);
            }
        }
        _ => desk.orders.note(ballot, true),
    }
}

/// The unit's own tile, then the empty tiles of its `reach`: all of them, or the tier's sample.
pub(super) fn candidate_tiles(
    brief: &Brief<'_>,
    view: &View,
    unit: &Unit,
    reach: impl Iterator<Item = Tile>,
) -> Tiles {
    let mut tiles: Tiles = reach.filter(|&tile| tile == unit.tile || view.unit_at(tile).is_none()).collect();
    brief.work.spend(tiles.len());
    let most = most_candidates(brief);
    if tiles.len() > most {
        brief.dice("candidate_tiles", Subject::Unit(unit.id)).shuffle(&mut tiles[1..]);
        tiles.truncate(most);
    }
    tiles
}

/// With more tiles than this, the unit's own included, the tier takes a sample.
pub(super) fn most_candidates(brief: &Brief<'_>) -> usize {
    brief.knobs.candidate_tiles as usize + 1
}

pub(super) fn unseen_around(brief: &Brief<'_>, tile: Tile, radius: i32) -> i32 {
    let view = brief.start;
    brief.work.spend((radius * radius) as usize);
    let unseen = |span| {
        view.sight()
            .get(span)
            .map_or(0, |row: &[Sight]| row.iter().filter(|&&sight| sight == Sight::Unseen).count())
    };
    view.grid().spans(tile, radius).map(unseen).sum::<usize>() as i32
}
