//! One battle, cut out of the board: who is in it, and what each of the seat's soldiers could do.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Command, CommandKind, Forecast, Tile, Unit, View};

use crate::knowledge::input::TurnInput;
use crate::knowledge::routes::{Origin, Way};
use crate::options::hosted::side_effects_of_move;
use crate::options::stops::{find_reach, keep_pass_clear, may_move, permit_stop, stops_among};
use crate::options::strikes::{add_offered_stands, strike_from};
use crate::search::contact::{Enemy, EnemyReach, cities_to_attack, in_contact, known_enemies, within_reach};
use crate::turn::Turn;
use crate::{Choice, Task};

/// Sets of enemies are bits of a word.
const MOST_ENEMIES: usize = 32;
const MOST_ACTORS: usize = 16;
const MOST_STANDS_KEPT: usize = 3;
/// The steps to a goal that no known land leads to.
const NO_ROUTE: i32 = 1 << 14;

pub(crate) struct Battle {
    pub actors: Vec<Actor>,
    /// Ranged ones first, which is the order in which they reply.
    pub enemies: Vec<Enemy>,
    pub enemy_cities: Vec<EnemyCity>,
    /// The seat's cities that the enemies could strike.
    pub own_cities: Vec<City>,
}

/// One of the seat's soldiers.
pub(crate) struct Actor {
    pub unit: Unit,
    /// The first is to stand still.
    pub plays: Vec<Play>,
    pub digs_in: bool,
    /// The worth of the health that it regains if it neither moves nor attacks.
    pub rest_worth: i64,
    /// What a host says of the attacks that it offers.
    pub previews: Vec<Forecast>,
}

/// Where an actor stands, and what it strikes from there.
#[derive(Clone, Copy)]
pub(crate) struct Play {
    pub stand: Tile,
    pub aim: Option<Aim>,
    /// The cost of the way that its task still has to go from there.
    pub detour: i64,
    /// The actor that has to leave the tile first.
    pub after: Option<usize>,
    /// The most actors that can end on the tile.
    pub room: usize,
    /// An index into the actor's previews.
    pub preview: Option<usize>,
}

/// An index into the battle's enemies, or into their cities.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aim {
    Unit(usize),
    City(usize),
}

pub(crate) struct EnemyCity {
    pub city: City,
    /// Some actor was sent to take it.
    pub wanted: bool,
    /// Some of its garrison are not among the battle's enemies.
    pub has_other_soldiers: bool,
}

impl Battle {
    /// The battle around `first`. Its actors are taken out of `waiting`. Nothing if they have over `most_plays`,
    /// or the work runs out.
    pub fn around(
        turn: &mut Turn<'_>,
        first: Unit,
        waiting: &mut Vec<Unit>,
        enemy_reach: &mut EnemyReach,
        most_plays: usize,
    ) -> Option<Self> {
        let (input, now, grid) = (turn.input, &turn.now, turn.at_start.grid());
        let units = company_of(input, first, waiting)?;
        if !input.work.affords(now.units().len() * units.len()) {
            return None;
        }
        let distance =
            |tile: Tile| units.iter().map(|unit| grid.distance(unit.tile, tile)).min().unwrap_or(0);
        let mut enemies = known_enemies(turn);
        enemies.retain(|enemy| units.iter().any(|unit| in_contact(now, unit, &enemy.unit)));
        enemies.sort_by_key(|enemy| (enemy.hidden, distance(enemy.unit.tile)));
        enemies.truncate(MOST_ENEMIES);
        enemies.sort_by_key(|enemy| now.can(&enemy.unit, Ability::Capture));
        enemy_reach.mark(input, now, &enemies);

        let mut enemy_cities = Vec::new();
        for city in cities_to_attack(turn) {
            if units.iter().any(|unit| within_reach(now, unit, city.tile)) {
                let wanted = units.iter().any(|unit| turn.duties.of(unit.id).is_to_take(city.tile));
                let is_listed = |unit: &Unit| enemies.iter().any(|enemy| enemy.unit.key() == unit.key());
                let has_other_soldiers = !now.garrison_at(city.tile).all(is_listed);
                enemy_cities.push(EnemyCity { city: city.clone(), wanted, has_other_soldiers });
            }
        }
        let is_exposed = |city: &&City| {
            enemy_reach.strikers(city.tile) != 0 && distance(city.tile) <= input.weights.battle_radius
        };
        let own_cities = now
            .cities_of(input.seat)
            .filter(is_exposed)
            .map(|city| now.held_by(city, std::iter::empty()))
            .collect();

        let mut battle = Self { actors: Vec::new(), enemies, enemy_cities, own_cities };
        let mut plays_left = most_plays;
        for unit in &units {
            let mut actor = battle.actor(turn, unit, &units, plays_left)?;
            if turn.now.rules().dice.is_some() {
                keep_the_likeliest(&turn.now, enemy_reach, &mut actor);
            }
            plays_left -= actor.plays.len();
            battle.actors.push(actor);
        }
        Some(battle)
    }

    pub fn tile_of(&self, aim: Aim) -> Tile {
        match aim {
            Aim::Unit(index) => self.enemies[index].unit.tile,
            Aim::City(index) => self.enemy_cities[index].city.tile,
        }
    }

    pub fn choice(&self, play: &Play) -> Choice {
        match play.aim {
            Some(aim) => Choice::Attack { from: play.stand, target: self.tile_of(aim) },
            None => Choice::Tile(play.stand),
        }
    }

    fn actor(&self, turn: &mut Turn<'_>, unit: &Unit, company: &[Unit], most_plays: usize) -> Option<Actor> {
        let (input, weights, duty) = (turn.input, turn.input.weights, turn.duties.of(unit.id));
        let has_stacks = turn.now.stack_size() > 1;
        // Where units stack, nobody waits for a tile to be left.
        let friend_on = |tile: Tile| {
            company.iter().position(|other| other.tile == tile && tile != unit.tile && !has_stacks)
        };
        find_reach(turn, unit);
        let guards_open_city =
            !turn.now.rules().cities_have_health() && turn.now.city_at(unit.tile).is_some();
        let free_to_move = may_move(unit) && !turn.facts.holds_post(unit);
        let steps = if free_to_move { turn.reach.steps() } else { &turn.reach.steps()[..1] };
        let tiles = steps.iter().map(|step| step.tile);
        let mut stands = stops_among(input, &turn.now, unit, tiles.clone());
        stands.extend(tiles.filter(|&tile| friend_on(tile).is_some()));
        stands.retain(|&mut tile| {
            permit_stop(input, &turn.reach, unit, tile)
                .and(keep_pass_clear(&turn.now, &turn.duties, unit, tile))
                .is_ok()
        });

        let (aims, goal) = (self.aims(turn, unit), duty.goal.unwrap_or(unit.tile));
        let step_percent = if duty.task == Task::Attack && !turn.facts.grows_by_villages {
            weights.assault_step_percent
        } else if turn.facts.grows_by_villages {
            weights.race_step_percent
        } else {
            weights.battle_step_percent
        };
        let step_worth = i64::from(weights.step_worth) * i64::from(step_percent) / 100;
        let walkable = stands.len();
        if !turn.facts.holds_post(unit) {
            add_offered_stands(turn, unit, &mut stands);
        }
        let (grid, mut distances) =
            (turn.at_start.grid(), turn.routes.from(Origin::Tile(goal), Way::Direct, unit.kind));
        let mut steps_to_go = Vec::with_capacity(stands.len());
        for &stand in &stands {
            let has_arrived = grid.distance(stand, goal) <= duty.radius;
            steps_to_go.push(if has_arrived {
                0
            } else {
                (distances.to(stand).unwrap_or(NO_ROUTE) - duty.radius).max(1)
            });
        }
        let (mut plays, mut previews) = (Vec::new(), Vec::new());
        for (index, stand) in stands.into_iter().enumerate() {
            let mut detour = step_worth * i64::from(steps_to_go[index]);
            if stand != unit.tile {
                detour += step_worth / 2;
            }
            let free = if has_stacks { turn.now.room_at(unit.mover(), stand) } else { 0 };
            let room = (free + company.iter().filter(|it| it.tile == stand).count()).max(1);
            let play = Play { stand, aim: None, detour, after: friend_on(stand), room, preview: None };
            let returning = stand != unit.tile && input.memory.came_from(unit) == Some(stand);
            if index < walkable {
                let backtrack = if returning { weights.backtrack_cost.into() } else { 0 };
                plays.push(Play {
                    detour: detour + backtrack - side_effects_of_move(turn, unit, stand),
                    ..play
                });
            }
            let may_strike =
                stand == unit.tile || !turn.now.kind(unit).moves_or_attacks || turn.hosted.is_some();
            for &aim in aims.iter().filter(|_| may_strike) {
                let Some(strike) = strike_from(turn, unit, stand, self.tile_of(aim)) else { continue };
                let effect = strike.forecast.likeliest();
                if duty.task == Task::Recover && !effect.captures && !effect.destroys_target {
                    continue;
                }
                let preview = strike.entry.map(|_| previews.len());
                previews.extend(preview.map(|_| strike.forecast));
                plays.push(Play { aim: Some(aim), detour: detour - strike.side_effects, preview, ..play });
            }
            if plays.len() > most_plays || !input.work.affords(1 + aims.len()) {
                return None;
            }
        }
        let wants_cover = weights.digs_in_under_threat == 1 || guards_open_city || duty.task == Task::Recover;
        let whole = Unit { health: turn.now.kind(unit).health, ..*unit };
        let healed = turn.now.healing(unit).min(whole.health - unit.health);
        let rest_worth = turn.values.wound(&whole, healed) * i64::from(weights.healing_percent) / 100;
        Some(Actor {
            unit: *unit,
            plays,
            digs_in: wants_cover && input.permits_kind(CommandKind::Fortify),
            rest_worth,
            previews,
        })
    }

    /// What `unit` is allowed to strike.
    fn aims(&self, turn: &Turn<'_>, unit: &Unit) -> Vec<Aim> {
        let mut aims = Vec::new();
        for (index, enemy) in self.enemies.iter().enumerate() {
            let is_defender =
                turn.now.defender(enemy.unit.tile).is_some_and(|it| it.key() == enemy.unit.key());
            if !enemy.hidden
                && is_defender
                && (turn.now.city_at(enemy.unit.tile).is_none() || turn.now.occupies(&enemy.unit))
            {
                aims.push(Aim::Unit(index));
            }
        }
        aims.extend((0..self.enemy_cities.len()).map(Aim::City));
        aims.retain(|&aim| {
            turn.input
                .permit(CommandKind::Attack, || Command::Attack { unit: unit.id, target: self.tile_of(aim) })
                .is_ok()
        });
        aims
    }
}

/// With dice a battle is searched again after each round of attacks, so each search weighs fewer plays: the nearest
/// tiles to the goal, the safest ones, the cities, and one or two stands for each attack.
fn keep_the_likeliest(view: &View, enemy_reach: &EnemyReach, actor: &mut Actor) {
    let (plays, unit) = (&actor.plays, &actor.unit);
    let danger = |play: &Play| {
        let cover = view.defence_centi(&unit.on_tile(play.stand)).max(1);
        i64::from(enemy_reach.strikers(play.stand).count_ones()) * 1_000_000 / cover
    };
    let mut is_kept: Vec<bool> = plays
        .iter()
        .map(|play| play.stand == unit.tile || play.aim.is_none() && view.city_at(play.stand).is_some())
        .collect();
    let mut by_aim: Vec<usize> = (0..plays.len()).collect();
    by_aim.sort_by_key(|&index| plays[index].aim);
    for group in by_aim.chunk_by_mut(|&a, &b| plays[a].aim == plays[b].aim) {
        let count = if plays[group[0]].aim.is_some() { 1 } else { MOST_STANDS_KEPT };
        group.sort_by_cached_key(|&index| (danger(&plays[index]), plays[index].detour));
        group.iter().take(count).for_each(|&index| is_kept[index] = true);
        group.sort_by_key(|&index| plays[index].detour);
        group.iter().take(count).for_each(|&index| is_kept[index] = true);
    }
    let mut is_kept = is_kept.into_iter();
    actor.plays.retain(|_| is_kept.next() == Some(true));
}

/// `first`, and those of `waiting` that a chain of near neighbours joins to it. Nothing if the work runs out.
fn company_of(input: &TurnInput<'_>, first: Unit, waiting: &mut Vec<Unit>) -> Option<Vec<Unit>> {
    let are_near = |one: &Unit, other: &Unit| {
        input.at_start.grid().distance(one.tile, other.tile) <= input.weights.battle_radius
    };
    let mut units = vec![first];
    while units.len() < MOST_ACTORS {
        let Some(next) = waiting.iter().position(|other| units.iter().any(|unit| are_near(unit, other)))
        else {
            break;
        };
        units.push(waiting.remove(next));
        if !input.work.affords(waiting.len() * units.len()) {
            return None;
        }
    }
    Some(units)
}
