//! One battle, cut out of the board: who is in it, and what each of the seat's soldiers could do.

use rakip_engine::rules::Role;
use rakip_engine::{City, Command, CommandKind, Seat, Surroundings, Tile, Unit};

use crate::decide::stride::candidate_tiles;
use crate::decide::{Desk, may_move};
use crate::perceive::{Origin, Way};
use crate::{Choice, Task};

/// Sets of foes are bits of a word.
pub(super) const MOST_FOES: usize = 32;
const MOST_ACTORS: usize = 16;
/// Beyond this a goal is as good as unreachable.
const MOST_STEPS: i32 = 64;

pub(super) struct Field {
    pub actors: Vec<Actor>,
    /// Ranged ones first, which is the order in which they reply.
    pub foes: Vec<Foe>,
    pub towns: Vec<Town>,
    /// The seat's cities that the foes could strike.
    pub homes: Vec<City>,
}

pub(super) struct Actor {
    pub unit: Unit,
    /// The first is to stand still.
    pub plays: Vec<Play>,
    pub digs_in: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Play {
    pub stand: Tile,
    pub target: Option<Target>,
    /// The cost of the way that its task still has to go from there.
    pub detour: i64,
    /// The actor that has to leave the tile first.
    pub after: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Foe(usize),
    Town(usize),
}

pub(super) struct Foe {
    pub unit: Unit,
    /// It is only remembered, so it can reply and cannot be struck.
    pub hidden: bool,
}

/// A hostile city in sight.
pub(super) struct Town {
    pub city: City,
    /// Some actor was sent to take it.
    pub wanted: bool,
}

/// For each tile of the board, the foes that could stand on it next turn, and those that could strike it.
pub(super) struct Cover {
    pub stand: Vec<u32>,
    pub strike: Vec<u32>,
    in_range: Surroundings,
}

impl Field {
    /// The battle around `first`. Its actors are taken out of `waiting`. Nothing if they have over `most_plays`,
    /// or the work runs out.
    pub fn around(
        desk: &mut Desk<'_>,
        first: Unit,
        waiting: &mut Vec<Unit>,
        cover: &mut Cover,
        most_plays: usize,
    ) -> Option<Self> {
        let (brief, view, grid) = (desk.brief, desk.orders.view(), desk.brief.start.grid());
        let mut units = vec![first];
        while units.len() < MOST_ACTORS
            && let Some(next) = waiting.iter().position(|other| {
                units.iter().any(|unit| grid.distance(unit.tile, other.tile) <= brief.weights.battle_radius)
            })
        {
            units.push(waiting.remove(next));
            if !brief.work.affords(waiting.len() * units.len()) {
                return None;
            }
        }
        if !brief.work.affords(view.units().len() * units.len()) {
            return None;
        }
        let distance =
            |tile: Tile| units.iter().map(|unit| grid.distance(unit.tile, tile)).min().unwrap_or(0);
        let mut foes: Vec<Foe> =
            foes(desk).filter(|foe| units.iter().any(|unit| in_contact(desk, unit, &foe.unit))).collect();

        foes.sort_by_key(|foe| (foe.hidden, distance(foe.unit.tile)));
        foes.truncate(MOST_FOES);
        foes.sort_by_key(|foe| view.kind(&foe.unit).role == Role::Melee);
        let sent_to = |tile: Tile| {
            units
                .iter()
                .map(|unit| desk.duties.of(unit.id))
                .any(|duty| matches!(duty.task, Task::Attack | Task::Raid) && duty.goal == Some(tile))
        };
        let towns = towns(desk).filter(|city| units.iter().any(|unit| within_reach(desk, unit, city.tile)));
        let towns = towns.map(|city| Town { city: city.clone(), wanted: sent_to(city.tile) }).collect();
        cover.mark(desk, &foes);
        let view = desk.orders.view();
        let exposed = |city: &&City| {
            cover.strike[city.tile.index()] != 0 && distance(city.tile) <= brief.weights.battle_radius
        };
        let snapshot = |city: &City| {
            let mut copy = City::default();
            (copy.tile, copy.health, copy.max_health, copy.defence) =
                (city.tile, city.health, city.max_health, city.defence);
            (copy.capital, copy.last_seen) = (city.capital, Some(view.turn()));
            copy
        };
        let homes = view.cities_of(brief.seat).filter(exposed).map(snapshot).collect();
        let mut field = Self { actors: Vec::new(), foes, towns, homes };
        let mut plays_left = most_plays;
        for unit in &units {
            let actor = field.actor(desk, unit, &units, plays_left)?;
            plays_left -= actor.plays.len();
            field.actors.push(actor);
        }
        Some(field)
    }

    pub fn tile_of(&self, target: Target) -> Tile {
        match target {
            Target::Foe(foe) => self.foes[foe].unit.tile,
            Target::Town(town) => self.towns[town].city.tile,
        }
    }

    pub fn choice(&self, play: &Play) -> Choice {
        play.target.map_or(Choice::Tile(play.stand), |target| Choice::Attack {
            from: play.stand,
            target: self.tile_of(target),
        })
    }

    fn actor(&self, desk: &mut Desk<'_>, unit: &Unit, company: &[Unit], most_plays: usize) -> Option<Actor> {
        let (brief, view, duty) = (desk.brief, desk.orders.view(), desk.duties.of(unit.id));
        let weights = brief.weights;
        let holds_post = desk.facts.known_home(unit.tile).is_some_and(|home| home.needs_garrison);
        view.reach(unit, &mut desk.routes.reach);
        let steps = desk.routes.reach.steps();
        let steps = steps.iter().map(|step| step.tile).take(if may_move(unit) && !holds_post {
            usize::MAX
        } else {
            1
        });
        let friend = |tile: Tile| company.iter().position(|other| other.tile == tile && other.id != unit.id);
        let mut stands = candidate_tiles(brief, view, unit, steps.clone());
        stands.extend(steps.filter(|&tile| friend(tile).is_some()));
        let (mut distances, reach) =
            desk.routes.with_reach(brief, Origin::Tile(duty.goal.unwrap_or(unit.tile)), Way::Direct);
        let step_worth = i64::from(weights.step_worth)
            * i64::from(if duty.task == Task::Attack {
                weights.assault_step_percent
            } else {
                weights.battle_step_percent
            })
            / 100;
        let foes = (0..self.foes.len())
            .filter(|&foe| !self.foes[foe].hidden && view.city_at(self.foes[foe].unit.tile).is_none());
        let targets = foes.map(Target::Foe).chain((0..self.towns.len()).map(Target::Town));
        let attack = |target| move || Command::Attack { unit: unit.id, target: self.tile_of(target) };
        let targets: Vec<Target> = targets
            .filter(|&target| desk.orders.permit(CommandKind::Attack, attack(target)).is_ok())
            .collect();
        let mut plays = Vec::new();
        for stand in stands {
            let moves = stand != unit.tile;
            if moves
                && desk
                    .orders
                    .permit(CommandKind::Move, || Command::Move { unit: unit.id, path: reach.path_to(stand) })
                    .is_err()
            {
                continue;
            }
            let arrived = view.grid().distance(stand, duty.goal.unwrap_or(unit.tile)) <= duty.radius;
            let steps = if arrived {
                0
            } else {
                (distances.to(stand).unwrap_or(MOST_STEPS << 8) - duty.radius).max(1)
            };
            let returning = moves && brief.memory.came_from(unit) == Some(stand);
            let effort = i64::from(moves) * step_worth / 2;
            let play = Play {
                stand,
                target: None,
                detour: i64::from(steps) * step_worth + effort,
                after: friend(stand),
            };
            plays.push(Play {
                detour: play.detour + i64::from(returning) * i64::from(weights.backtrack_cost),
                ..play
            });
            let mut there = *unit;
            there.tile = stand;
            let useful = |&&target: &&Target| {
                let effect = view.preview_attack(&there, self.tile_of(target));
                effect.is_ok_and(|effect| {
                    duty.task != Task::Recover || effect.captures || effect.destroys_target
                })
            };
            plays.extend(targets.iter().filter(useful).map(|&target| Play { target: Some(target), ..play }));
            if plays.len() > most_plays || !brief.work.affords(1 + targets.len()) {
                return None;
            }
        }
        let digs_in = !brief.profile.never(CommandKind::Fortify)
            && (weights.digs_in_under_threat == 1 || duty.task == Task::Recover);
        Some(Actor { unit: *unit, plays, digs_in })
    }
}

impl Cover {
    pub fn new(area: usize) -> Self {
        Self { stand: vec![0; area], strike: vec![0; area], in_range: Surroundings::default() }
    }

    fn mark(&mut self, desk: &mut Desk<'_>, foes: &[Foe]) {
        let (view, grid) = (desk.orders.view(), desk.brief.start.grid());
        self.stand.fill(0);
        self.strike.fill(0);
        desk.brief.work.spend(grid.area() / 16);
        let ours = |&&tile: &&Tile| {
            view.unit_at(tile).is_some_and(|unit| unit.owner == view.seat()) && view.city_at(tile).is_none()
        };
        for (index, foe) in foes.iter().enumerate().filter(|(_, foe)| view.kind(&foe.unit).role.fights()) {
            view.foreign_reach(&foe.unit, &mut desk.routes.reach);
            let mut stands = Vec::new();
            for step in desk.routes.reach.steps() {
                stands.push(step.tile);
                // The seat's soldiers may leave the tiles that they block now.
                if step.moves_left > 0 {
                    stands.extend(grid.neighbours(step.tile).iter().filter(ours));
                }
            }
            for tile in &stands {
                self.stand[tile.index()] |= 1 << index;
            }
            let struck = self.in_range.of(grid, stands, view.kind(&foe.unit).range);
            desk.brief.work.spend(2 * struck.len());
            for tile in struck {
                self.strike[tile.index()] |= 1 << index;
            }
        }
    }
}

/// The seat's soldiers that could strike or be struck by the next turn.
pub(super) fn engaged(desk: &Desk<'_>) -> Vec<Unit> {
    let view = desk.orders.view();
    let foes: Vec<Foe> = foes(desk).collect();
    let able = |unit: &&Unit| {
        view.kind(unit).role.fights() && unit.may_attack() && desk.duties.of(unit.id).task != Task::Explore
    };
    let soldiers = view
        .units_of(view.seat())
        .iter()
        .filter(able)
        .take_while(|_| desk.brief.work.affords(foes.len() + view.cities().len()));
    let engaged = |unit: &&Unit| {
        foes.iter().any(|foe| in_contact(desk, unit, &foe.unit))
            || towns(desk).any(|city| within_reach(desk, unit, city.tile))
    };
    soldiers.filter(engaged).copied().collect()
}

fn foes<'a>(desk: &'a Desk<'_>) -> impl Iterator<Item = Foe> + 'a {
    let view = desk.orders.view();
    let seen = view.units().iter().map(|&unit| Foe { unit, hidden: false });
    let hidden = desk.facts.hidden.iter().map(|sighting| Foe { unit: sighting.unit(view), hidden: true });
    seen.chain(hidden).filter(|foe| view.hostile(view.seat(), foe.unit.owner))
}

fn towns<'a>(desk: &'a Desk<'_>) -> impl Iterator<Item = &'a City> {
    let view = desk.orders.view();
    let spared = |city: &City| {
        let early = city.capital && i32::from(view.turn()) < desk.brief.knobs.capital_turn;
        city.health > 0 && (early || city.owner != Seat::NEUTRAL && desk.brief.weights.conquest_appetite == 0)
    };
    view.cities()
        .iter()
        .filter(move |city| view.hostile(view.seat(), city.owner) && view.sees(city.tile) && !spared(city))
}

fn within_reach(desk: &Desk<'_>, unit: &Unit, tile: Tile) -> bool {
    let view = desk.brief.start;
    view.grid().distance(unit.tile, tile) <= i32::from(unit.moves_left) + view.kind(unit).range
}

/// Bandits keep to their camps, so they count only when they can be struck.
fn in_contact(desk: &Desk<'_>, unit: &Unit, foe: &Unit) -> bool {
    let (view, kind) = (desk.brief.start, desk.brief.start.kind(foe));
    let threatens = kind.role.fights() && foe.owner != Seat::NEUTRAL;
    let its_reach = if threatens { i32::from(kind.moves) + kind.range } else { 0 };
    view.grid().distance(unit.tile, foe.tile)
        <= i32::from(unit.moves_left) + its_reach.max(view.kind(unit).range)
}
