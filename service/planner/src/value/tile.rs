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
/// Nor is a crossing worth the cargo.
const CONVOY_DETOUR: i64 = 100;

/// One unit on its way to a goal.
pub(crate) struct Journey<'a> {
    pub unit: &'a Unit,
    pub duty: Duty,
    pub goal: Tile,
    /// It keeps out of danger. Army units march on, whatever stands in their way.
    pub wary: bool,
    /// It is a soldier that keeps off tiles where it could be destroyed.
    pub fears_death: bool,
    pub came_from: Option<Tile>,
    /// Its own tile is no choice: it is to go ashore.
    pub must_leave: bool,
    /// It is a transport with cargo.
    pub laden: Option<Laden>,
}

/// What keeps a transport's cargo safe.
#[derive(Clone, Copy)]
pub(crate) struct Laden {
    /// A warship that moves after it, onto its tile.
    pub escort: Option<Unit>,
    /// A tile from which the cargo lands at once.
    pub beach: Option<Tile>,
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
            must_leave: false,
            laden: None,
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
            && !self.is_a_shield(turn, self.unit.tile)
            && (self.wary || self.fears_death && danger.is_fatal(turn.input, &turn.now, self.unit))
    }

    /// Whether on `tile` it would shield a city with no health, or the unit that it escorts. There it stands, whatever comes.
    fn is_a_shield(&self, turn: &Turn<'_>, tile: Tile) -> bool {
        let now = &turn.now;
        let mans_the_walls = !now.rules().cities_have_health()
            && now.kind(self.unit).fights_on_land()
            && now.city_at(tile).is_some();
        mans_the_walls || self.duty.task == Task::Escort && now.stack_size() > 1 && tile == self.goal
    }

    /// Whether it had better look for a tile of its own, even if it has arrived.
    pub fn is_crowded(&self, turn: &Turn<'_>) -> bool {
        turn.now.rules().stacks.dies_together
            && turn.input.knobs.replies == 1
            && self.risk_in_a_stack(turn, self.unit.tile) > 0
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
        if let Some(laden) = self.laden {
            score = score.minus(TermName::Danger, self.risk_to_cargo(turn, laden, tile));
        } else if self.is_a_shield(turn, tile) {
            score = score
                .plus(TermName::Cover, if turn.facts.danger.covers(tile) { weights.step_worth } else { 0 });
        } else if self.wary {
            score = self.less_danger(turn, score, tile);
        } else if turn.facts.danger.covers(tile) {
            let terrain = now.rules().terrain.get(now.land(tile).terrain.index());
            score =
                score.plus(TermName::Cover, terrain.map_or(0, |it| it.defence_percent) * weights.cover_worth);
            if self.fears_death && turn.facts.danger.is_fatal(input, now, &self.unit.on_tile(tile)) {
                score = score.minus(TermName::Fatal, turn.values.fatal(self.unit));
            }
            score = self.less_risk_on_the_march(turn, score, tile);
        }
        if now.rules().stacks.dies_together && input.knobs.replies == 1 {
            score = score.minus(TermName::Stack, self.risk_in_a_stack(turn, tile));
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

    /// Nothing on a tile where the transport, or its escort, should come through.
    fn risk_to_cargo(&self, turn: &Turn<'_>, laden: Laden, tile: Tile) -> i64 {
        let (input, now) = (turn.input, &turn.now);
        if !turn.facts.danger.covers(tile) || laden.beach == Some(tile) || now.city_at(tile).is_some() {
            return 0;
        }
        let can_follow = |escort: &Unit| {
            now.stack_size() > 1 && now.grid().distance(escort.tile, tile) <= turn.steps_left(escort)
        };
        let defender = laden.escort.filter(can_follow).unwrap_or(*self.unit).on_tile(tile);
        let percent = turn.facts.danger.to_defender(input, now, &defender, None) * 100 / defender.health;
        if percent < input.weights.convoy_risk_percent {
            0
        } else {
            CONVOY_DETOUR * i64::from(input.weights.step_worth) + i64::from(percent)
        }
    }

    /// With dice one attack may destroy a soldier. On the water it is helpless.
    #[inline]
    fn less_risk_on_the_march(&self, turn: &Turn<'_>, mut score: Score, tile: Tile) -> Score {
        let (input, now, danger) = (turn.input, &turn.now, &turn.facts.danger);
        let (rules, there) = (now.rules(), self.unit.on_tile(tile));
        if input.knobs.replies == 0 || now.city_at(tile).is_some() {
            return score;
        }
        let harm = |damage: i32| {
            turn.values.harm(self.unit, self.unit.health) * i64::from(damage) / i64::from(self.unit.health)
        };
        if rules.dice.is_some() || now.is_afloat(&there) {
            let percent = if now.is_afloat(&there) {
                100
            } else if self.duty.task == Task::Attack {
                input.weights.assault_caution_percent
            } else {
                input.weights.march_caution_percent
            };
            score = score.minus(
                TermName::Danger,
                harm(danger.to_unit(input, now, &there, None)) * i64::from(percent) / 100,
            );
        }
        score
    }

    /// Apart from the soldiers on `tile`, it would take the enemy one more attack. Near the front, some enemies are unseen.
    fn risk_in_a_stack(&self, turn: &Turn<'_>, tile: Tile) -> i64 {
        let (input, now, facts) = (turn.input, &turn.now, &turn.facts);
        let is_soldier = |other: &&Unit| {
            other.key() != self.unit.key() && now.kind(other).fights_on_land() && !other.aboard
        };
        let others = now.units_at(tile).filter(is_soldier);
        let Some(other) = others.clone().next() else { return 0 };
        if !now.dies_together(tile) || !now.kind(self.unit).fights_on_land() || self.duty.task == Task::Escort
        {
            return 0;
        }
        let there = self.unit.on_tile(tile);
        let seen = facts
            .danger
            .behind(input, now, &there, other, None)
            .min(facts.danger.behind(input, now, &there, &there, None));
        let is_at_the_front = facts.enemies_near(input, tile).next().is_some()
            || facts
                .frontier(input, tile)
                .is_some_and(|distance| distance <= input.weights.enemy_near_distance);
        let unseen_percent = if is_at_the_front { input.weights.unseen_stack_percent } else { 0 };
        let percent = seen * input.weights.stack_risk_percent / self.unit.health
            + unseen_percent * others.count() as i32;
        turn.values.harm(self.unit, self.unit.health) * i64::from(percent) / 100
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
