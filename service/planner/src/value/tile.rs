//! What it is worth to a unit to end its move on a tile.

use rakip_engine::rules::Ability;
use rakip_engine::{Grid, Sight, Site, Tile, Unit};

use crate::knowledge::danger::Danger;
use crate::knowledge::distances::Distances;
use crate::knowledge::duties::Duty;
use crate::knowledge::input::TurnInput;
use crate::knowledge::routes::Way;
use crate::turn::Turn;
use crate::{Score, Task, TermName};

/// The distance of a tile from which no known land leads to the goal: worse than any real one.
const NO_ROUTE: i32 = 1 << 16;
/// No job is worth a worker: it gives up this many steps to end its move out of an enemy's reach.
const WORKER_DETOUR: i32 = 100;

/// One unit on its way to a goal.
pub(crate) struct Journey<'a> {
    pub unit: &'a Unit,
    pub duty: Duty,
    pub goal: Tile,
    /// It keeps out of danger. Army units march on, whatever stands in their way.
    pub wary: bool,
    /// It is a soldier that keeps off tiles where it could be destroyed.
    fears_death: bool,
    came_from: Option<Tile>,
}

impl<'a> Journey<'a> {
    /// Nothing for a duty that leads nowhere.
    pub fn new(input: &TurnInput<'_>, unit: &'a Unit, duty: Duty) -> Option<Self> {
        let wary = !input.at_start.kind(unit).fights()
            || matches!(duty.task, Task::Recover | Task::Explore | Task::Watch);
        let fears_death = !wary && fears_death(input, duty);
        Some(Self {
            unit,
            duty,
            goal: duty.goal?,
            wary,
            fears_death,
            came_from: input.memory.came_from(unit),
        })
    }

    pub fn way(&self) -> Way {
        match (self.duty.task, self.wary) {
            (Task::Work, _) => Way::Safe,
            (_, true) => Way::Wary,
            (_, false) => Way::Direct,
        }
    }

    /// Whether the unit should leave its tile, even if it has arrived.
    pub fn must_flee(&self, turn: &Turn<'_>) -> bool {
        let danger = &turn.facts.danger;
        danger.covers(self.unit.tile)
            && (self.wary || self.fears_death && danger.is_fatal(turn.input, &turn.now, self.unit))
    }

    pub fn ends_on(&self, grid: &Grid, tile: Tile) -> bool {
        grid.distance(tile, self.goal) <= self.duty.radius
    }

    /// The steps that are left from `tile`.
    pub fn steps_left(&self, grid: &Grid, distances: &mut Distances<'_>, tile: Tile) -> i32 {
        if self.ends_on(grid, tile) {
            return 0;
        }
        (distances.to(tile).unwrap_or(NO_ROUTE) - self.duty.radius).max(1)
    }

    #[inline]
    pub fn tile_score(&self, turn: &Turn<'_>, tile: Tile, steps_left: i32) -> Score {
        let (input, weights, now) = (turn.input, turn.input.weights, &turn.now);
        let mut score = Score::default().minus(TermName::Distance, steps_left * weights.step_worth);
        if self.wary {
            score = self.less_danger(turn, score, tile);
        } else if turn.facts.danger.covers(tile) {
            let terrain = now.rules().terrain.get(now.land(tile).terrain.index());
            score =
                score.plus(TermName::Cover, terrain.map_or(0, |it| it.defence_percent) * weights.cover_worth);
            if self.fears_death && turn.facts.danger.is_fatal(input, now, &self.unit.on_tile(tile)) {
                score = score.minus(TermName::Fatal, turn.values.fatal(self.unit));
            }
        }
        if self.duty.task == Task::Explore && now.land(self.goal).site.is_none() {
            score = score.plus(
                TermName::Reveal,
                unseen_around(input, tile, now.kind(self.unit).sight) * weights.reveal_worth,
            );
        }
        if tile == self.unit.tile {
            return score;
        }
        if self.came_from == Some(tile) && tile != self.goal {
            score = score.minus(TermName::Backtrack, weights.backtrack_cost);
        }
        score.minus(TermName::Effort, weights.step_worth / 2)
    }

    #[inline]
    fn less_danger(&self, turn: &Turn<'_>, mut score: Score, tile: Tile) -> Score {
        let (weights, now, danger) = (turn.input.weights, &turn.now, &turn.facts.danger);
        let damage = danger.to_unit(turn.input, now, &self.unit.on_tile(tile), None);
        score = score.minus(
            TermName::Danger,
            turn.values.harm(self.unit, damage) * i64::from(weights.caution_percent) / 100,
        );
        if now.city_at(tile).is_some() {
            return score;
        }
        if danger.near_camp(tile) {
            score = score.minus(TermName::CampNear, weights.step_worth);
        }
        if now.can(self.unit, Ability::Improve) && danger.covers(tile) {
            score = score.minus(TermName::Danger, WORKER_DETOUR * weights.step_worth);
        }
        score
    }
}

/// Soldiers that march on a target go on, whatever the reply.
pub(crate) fn fears_death(input: &TurnInput<'_>, duty: Duty) -> bool {
    input.knobs.replies == 1 && !matches!(duty.task, Task::Attack | Task::Gather)
}

/// The tiles within `radius` of `tile` that the seat has never seen.
pub(crate) fn unseen_around(input: &TurnInput<'_>, tile: Tile, radius: i32) -> i32 {
    let view = input.at_start;
    input.work.spend((radius * radius) as usize);
    let mut unseen = 0;
    for span in view.grid().spans(tile, radius) {
        unseen += view.sight()[span].iter().filter(|&&sight| sight == Sight::Unseen).count();
    }
    unseen as i32
}

/// What `tile`, which is `steps` away, is worth as the goal of `explorer`.
pub(crate) fn exploration_score(
    input: &TurnInput<'_>,
    danger: &Danger,
    explorer: &Unit,
    tile: Tile,
    steps: i32,
) -> Score {
    let (at_start, weights) = (input.at_start, input.weights);
    let is_ruin = at_start.land(tile).site == Some(Site::Ruin);
    let is_kept = input.memory.goal(explorer, Task::Explore) == Some(tile);
    Score::of(
        TermName::Reveal,
        unseen_around(input, tile, at_start.kind(explorer).sight) * weights.reveal_worth,
    )
    .plus(TermName::Ruin, if is_ruin { weights.ruin_worth } else { 0 })
    .plus(TermName::Loyalty, if is_kept { weights.step_worth } else { 0 })
    .minus(TermName::Distance, steps * weights.step_worth / 2)
    .minus(TermName::CampNear, if danger.near_camp(tile) { weights.site_camp_cost } else { 0 })
}
