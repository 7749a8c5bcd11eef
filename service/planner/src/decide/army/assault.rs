//! Gathers the army at its rally tile, and launches it when every gate is open.

use rakip_engine::rules::Role;
use rakip_engine::{City, Unit, View};

use super::{Desk, Muster};
use crate::brief::{Brief, Chance};
use crate::duties::Duty;
use crate::{Army, Obstacle, Subject, Task};

/// Some soldiers, as a city would feel them.
pub(super) struct Force {
    soldiers: i32,
    attack_centi: i64,
    pub has_captor: bool,
}

impl Force {
    pub fn of<'a>(view: &View, soldiers: impl Iterator<Item = &'a Unit>) -> Self {
        soldiers.fold(Self { soldiers: 0, attack_centi: 0, has_captor: false }, |force, soldier| Self {
            soldiers: force.soldiers + 1,
            attack_centi: force.attack_centi + view.city_attack_centi(soldier),
            has_captor: force.has_captor || view.kind(soldier).role == Role::Melee,
        })
    }

    /// Its damage over so many rounds, in percent of the health that `city` was last seen with.
    pub fn damage_percent(&self, view: &View, city: &City, rounds_percent: i32) -> i64 {
        let damage = view.damage_between(self.attack_centi, view.city_defence_centi(city));
        i64::from(damage) * i64::from(rounds_percent) / i64::from(city.health.max(1))
    }

    /// Its attack over the defence of `city` and of the visible soldiers beside it.
    pub fn advantage_percent(&self, view: &View, city: &City) -> i64 {
        let beside = view.grid().neighbours(city.tile).iter().filter_map(|&tile| view.unit_at(tile));
        let defenders = beside.filter(|unit| unit.owner == city.owner && view.kind(unit).role.fights());
        let defence =
            view.city_defence_centi(city) + defenders.map(|unit| view.defence_centi(unit)).sum::<i64>();
        self.attack_centi * 100 / defence.max(1)
    }
}

/// A soldier at the front, and the place among the homes of the city whose force it belongs to.
type Ready<'a> = (usize, &'a Unit);

/// Gives every free soldier its part in the campaign, and says whether the army still waits.
pub(super) fn deploy<'a>(desk: &mut Desk<'a>, muster: &mut Muster<'a>, army: Army) -> Army {
    let (brief, view) = (desk.brief, desk.brief.start);
    let Some(city) = view.city_at(army.target) else { return army };
    let under_way =
        brief.memory.campaign.is_some_and(|campaign| campaign.assaulting && campaign.target == city.tile);
    let committed = |soldier: &Unit| under_way && brief.memory.goal(soldier, Task::Attack) == Some(city.tile);
    let ready = within_shares(desk, muster, &army, committed);
    let attackers = if under_way {
        press_on(brief, city, ready)
    } else {
        launch(desk, city, ready, stragglers_due(brief, muster, &army))
    };
    for &(_, soldier) in attackers.iter().flatten() {
        muster.enlist(desk, soldier, Duty::at(Task::Attack, city.tile, view.kind(soldier).range));
    }
    // The ring leaves room for latecomers to count as gathered.
    let radius = if muster.free.len() > view.grid().neighbours(army.rally).len() {
        brief.weights.gather_radius
    } else {
        1
    };
    for soldier in std::mem::take(&mut muster.free) {
        desk.duties.assign(soldier.id, Duty::at(Task::Gather, army.rally, radius));
    }
    Army { waiting: attackers.err(), ..army }
}

fn gathered(brief: &Brief<'_>, army: &Army, soldier: &Unit) -> bool {
    let grid = brief.start.grid();
    grid.distance(soldier.tile, army.rally) <= brief.weights.gather_radius
        || grid.distance(soldier.tile, army.target) <= brief.weights.rally_distance
        || brief.start.length().conquest && holds_the_line(brief, army, soldier)
}

/// In a long war the enemy's line may stand before the rally tile. Those who face it can get no nearer.
fn holds_the_line(brief: &Brief<'_>, army: &Army, soldier: &Unit) -> bool {
    let (weights, enemies) = (brief.weights, brief.start.units_of(army.owner));
    let distance = |tile| brief.start.grid().distance(soldier.tile, tile);
    distance(army.rally) <= weights.recall_distance
        && brief.work.affords(enemies.len())
        && enemies.iter().any(|enemy| distance(enemy.tile) <= weights.contact_distance)
}

/// Whether so many are about to arrive that attacking now would feed the army in piecemeal.
fn stragglers_due(brief: &Brief<'_>, muster: &Muster<'_>, army: &Army) -> bool {
    let near = |soldier: &&&Unit| {
        brief.start.grid().distance(soldier.tile, army.rally) <= brief.weights.recall_distance
    };
    // One that stands in a jam may never arrive, and a conquest match has no clock to end the wait.
    let jammed = |soldier: &Unit| {
        brief.start.length().conquest
            && brief.memory.duty(soldier).0 == Task::Gather
            && brief.memory.came_from(soldier).is_none()
            && !gathered(brief, army, soldier)
    };
    let arrived = muster.free.iter().filter(|soldier| gathered(brief, army, soldier)).count() as i32;
    arrived * 100
        < muster.free.iter().filter(near).filter(|soldier| !jammed(soldier)).count() as i32
            * brief.weights.gathered_percent
}

/// The gathered soldiers, but no more of each city's force than the tier commits. Grouped by city.
fn within_shares<'a>(
    desk: &Desk<'_>,
    muster: &Muster<'a>,
    army: &Army,
    committed: impl Fn(&Unit) -> bool,
) -> Vec<Ready<'a>> {
    let (brief, view) = (desk.brief, desk.brief.start);
    let conquest = view.length().conquest;
    // Reinforcements go straight to an assault under way.
    let reinforces = conquest && muster.free.iter().any(|soldier| committed(soldier));
    let mut ready: Vec<&Unit> = muster
        .free
        .iter()
        .copied()
        .filter(|soldier| committed(soldier) || gathered(brief, army, soldier) || reinforces)
        .collect();
    // Those who have acted this turn fill a share first, so asking again sends nobody more. Then one captor.
    let captor = ready
        .iter()
        .filter(|soldier| view.kind(soldier).role == Role::Melee)
        .max_by_key(|soldier| soldier.health);
    let captor = captor.map(|soldier| soldier.id);
    ready.sort_by_key(|soldier| {
        (
            !committed(soldier),
            !soldier.moved && !soldier.acted,
            Some(soldier.id) != captor,
            -view.city_attack_centi(soldier),
        )
    });
    let mut room: Vec<i32> =
        muster.forces.iter().map(|force| force * brief.knobs.commit_percent / 100).collect();
    // At a standing front the whole army is nearest to one or two cities, so it counts as one force.
    if conquest {
        room = vec![muster.size * brief.knobs.commit_percent / 100];
    }
    let mut sent: Vec<Ready<'a>> = Vec::new();
    for soldier in ready {
        if let Some((home, _)) = desk.facts.nearest_home(brief, soldier.tile)
            && let room = &mut room[if conquest { 0 } else { home }]
            && (*room > 0 || committed(soldier))
        {
            *room -= 1;
            sent.push((home, soldier));
        }
    }
    sent.sort_by_key(|&(home, _)| home);
    sent
}

/// An assault under way rolls no dice, and goes on while it can still succeed.
fn press_on<'a>(
    brief: &Brief<'_>,
    city: &City,
    attackers: Vec<Ready<'a>>,
) -> Result<Vec<Ready<'a>>, Obstacle> {
    let force = Force::of(brief.start, attackers.iter().map(|&(_, soldier)| soldier));
    can_take(brief, &force, city, brief.weights.abandon_rounds_percent).map(|()| attackers)
}

fn launch<'a>(
    desk: &mut Desk<'_>,
    city: &City,
    ready: Vec<Ready<'a>>,
    stragglers_due: bool,
) -> Result<Vec<Ready<'a>>, Obstacle> {
    let (brief, homes) = (desk.brief, &desk.facts.homes);
    if city.capital && i32::from(brief.start.turn()) < brief.knobs.capital_turn {
        return Err(Obstacle::TooEarly);
    }
    viable(desk, city, &ready)?;
    let one_round = 100;
    let force = Force::of(brief.start, ready.iter().map(|&(_, soldier)| soldier));
    if stragglers_due && force.damage_percent(brief.start, city, one_round) < 100 {
        return Err(Obstacle::Stragglers);
    }
    // Taking a fallen city is critical, and rolls no dice.
    if city.health == 0 {
        return Ok(ready);
    }
    let mut joining = Vec::new();
    for force in ready.chunk_by(|a, b| a.0 == b.0) {
        if desk.orders.dares(brief, Chance::Attack, Subject::City(homes[force[0].0].tile)) {
            joining.extend(force);
        }
    }
    viable(desk, city, &joining).map(|()| joining).map_err(|_| Obstacle::Skipped)
}

/// One city's force may attack alone, or those of all the cities in range may pool for a siege.
fn viable(desk: &Desk<'_>, city: &City, ready: &[Ready<'_>]) -> Result<(), Obstacle> {
    let (brief, view, knobs) = (desk.brief, desk.brief.start, desk.brief.knobs);
    let gates = |force: Force, advantage_percent: i32| {
        if force.soldiers * brief.weights.soldier_points < knobs.least_force {
            return Err(Obstacle::TooFew);
        }
        can_take(brief, &force, city, brief.weights.assault_rounds_percent)?;
        if force.advantage_percent(view, city) < advantage_percent.into() {
            Err(Obstacle::NoAdvantage)
        } else {
            Ok(())
        }
    };
    let alone = |force: &[Ready<'_>]| {
        gates(Force::of(view, force.iter().map(|ready| ready.1)), knobs.advantage_percent)
    };
    let mut forces = ready.chunk_by(|a, b| a.0 == b.0);
    if forces.clone().count() <= 1 {
        return alone(ready);
    }
    if forces.any(|force| alone(force).is_ok()) {
        return Ok(());
    }
    let in_range = |home: usize| {
        view.grid().distance(desk.facts.homes[home].tile, city.tile) <= brief.weights.pool_distance
    };
    gates(
        Force::of(view, ready.iter().filter(|ready| in_range(ready.0)).map(|ready| ready.1)),
        knobs.siege_advantage_percent,
    )
}

fn can_take(brief: &Brief<'_>, force: &Force, city: &City, rounds_percent: i32) -> Result<(), Obstacle> {
    if force.damage_percent(brief.start, city, rounds_percent) < 100 {
        Err(Obstacle::TooLittleDamage)
    } else if !force.has_captor {
        Err(Obstacle::NoCaptor)
    } else {
        Ok(())
    }
}
