//! What a worker can do to a tile.

use super::tiles::TileEffects;
use super::{Game, Realm, Scene};
use crate::protocol::Set;
use crate::protocol::numbers::{BRIDGE_TECH_FLAG, activity, cause, effect, road_flag};
use crate::protocol::ruleset::{Extra, Outputs};
use crate::protocol::state::{City, Land, Unit};

#[derive(Debug, Clone, Copy)]
pub struct Job {
    pub activity: u8,
    /// What it builds or removes. Nothing if it changes the terrain.
    pub extra: Option<u8>,
    /// In turns of a worker with one move.
    pub work: i64,
    pub result: Land,
}

impl Realm<'_> {
    /// What `worker` could do if it stood on `tile`. Nothing is offered that would undo other work.
    pub fn jobs(&self, worker: &Unit, tile: usize) -> Vec<Job> {
        let (game, rules, land) = (self.game, &self.game.rules, *self.game.land(tile));
        let (worker, terrain) = (Unit { tile, ..*worker }, &rules.terrain[land.terrain]);
        let (scene, mut jobs) = (Scene::of_unit(game, &worker), Vec::new());
        if !game.is_native(rules.units[worker.kind].class, tile) || game.city_at(tile).is_some() {
            return jobs;
        }
        let building = |activity, cause, work: i64| {
            let mut extras = rules.extras_by(cause).members().map(|id| &rules.extras[id]);
            let extra = extras.find(|extra| work > 0 && self.can_add(extra, &land, &scene))?;
            let work = if extra.work > 0 { extra.work } else { work * extra.work_factor };
            Some(Job {
                activity,
                extra: Some(extra.id),
                work,
                result: Land { extras: land.extras.with(extra.id), ..land },
            })
        };
        jobs.extend(building(activity::ROAD, cause::ROAD, terrain.road_work));
        let built =
            land.extras.common(rules.extras_by(cause::IRRIGATION).union(rules.extras_by(cause::MINE)));
        for (alteration, activity, cause, [builds, changes]) in [
            (
                terrain.irrigation,
                activity::IRRIGATE,
                cause::IRRIGATION,
                [effect::CAN_IRRIGATE, effect::CAN_CLEAR],
            ),
            (terrain.mining, activity::MINE, cause::MINE, [effect::CAN_MINE, effect::CAN_PLANT]),
        ] {
            let result = rules.terrain.get(alteration.result).filter(|result| result.class == terrain.class);
            if alteration.result == terrain.id && self.sum(builds, &scene) > 0 {
                jobs.extend(building(activity, cause, alteration.work));
            } else if result.is_some_and(|it| it.id != terrain.id)
                && built == Set::default()
                && self.sum(changes, &scene) > 0
            {
                let result = Land { terrain: alteration.result, ..land };
                jobs.push(Job { activity, extra: None, work: alteration.work, result });
            }
        }
        if let Some(dirt) = land.extras.common(rules.extras_by(cause::POLLUTION)).members().next()
            && terrain.cleaning_work > 0
        {
            let result = Land { extras: land.extras.without(Set::default().with(dirt)), ..land };
            jobs.push(Job {
                activity: activity::CLEAN,
                extra: Some(dirt),
                work: terrain.cleaning_work,
                result,
            });
        }
        jobs
    }

    fn can_add(&self, extra: &Extra, land: &Land, scene: &Scene<'_>) -> bool {
        let (rules, road) = (&self.game.rules, &self.game.rules.roads[extra.id]);
        let lacks_a_bridge = || {
            road.flags.has(road_flag::NEEDS_A_BRIDGE)
                && land.extras.members().any(|other| rules.roads[other].flags.has(road_flag::MUST_BE_BRIDGED))
                && !self.techs.members().any(|tech| rules.techs[tech].flags.has(BRIDGE_TECH_FLAG))
        };
        extra.can_be_built
            && !land.extras.has(extra.id)
            && !land.extras.meets(extra.replaces)
            && self.all_hold(&extra.needs, scene)
            && self.all_hold(&road.first_needs, scene)
            && !lacks_a_bridge()
    }

    /// Gives what a job would add to its tile's outputs, were `city` to work it.
    pub fn job_gains<'r>(&'r self, city: &City) -> impl Fn(usize, &Job) -> Outputs + use<'r> {
        let realm: &'r Realm<'r> = self;
        let effects = TileEffects::new(realm, &Scene::of_city(realm.game, city));
        move |tile, job| {
            let ([before, _], [after, _]) =
                (effects.outputs(tile, realm.game.land(tile)), effects.outputs(tile, &job.result));
            std::array::from_fn(|output| after[output] - before[output])
        }
    }
}

impl Game {
    pub fn turns_of(&self, worker: &Unit, job: &Job) -> u32 {
        let speed = (self.rules.units[worker.kind].moves / self.rules.move_parts()).max(1);
        ((job.work + speed - 1) / speed).clamp(1, 10_000) as u32
    }

    pub fn is_being_worked_on(&self, tile: usize) -> bool {
        self.units.values().any(|unit| unit.tile == tile && unit.is_working())
    }
}
