//! Gathers the army at its rally tile, and launches it when every gate is open.

use rakip_engine::rules::Ability;
use rakip_engine::{City, Unit};

use crate::knowledge::chance::Chance;
use crate::knowledge::duties::Duty;
use crate::knowledge::input::TurnInput;
use crate::knowledge::passes::is_pass;
use crate::strategy::army::soldiers::Soldiers;
use crate::turn::Turn;
use crate::value::force::Force;
use crate::value::target::allies_near;
use crate::{Army, Obstacle, Subject, Task};

/// A soldier at the front.
#[derive(Clone, Copy)]
struct Ready<'a> {
    soldier: &'a Unit,
    /// The index of the seat's city whose force it belongs to.
    city: usize,
}

/// Gives every free soldier its part in the campaign, and says whether the army still waits.
pub(crate) fn deploy<'a>(turn: &mut Turn<'a>, soldiers: &mut Soldiers<'a>, army: Army) -> Army {
    let (input, at_start) = (turn.input, turn.at_start);
    let Some(city) = at_start.city_at(army.target) else { return army };
    let under_way = input.memory.assault().is_some_and(|campaign| campaign.target == city.tile);
    let committed = |soldier: &Unit| {
        let attacked = input.memory.goal(soldier, Task::Attack) == Some(city.tile);
        under_way && (attacked || input.memory.task(soldier) == Task::BackOut)
    };
    let ready = within_shares(turn, soldiers, &army, committed);
    let attackers = if under_way {
        press_on(turn, city, ready)
    } else {
        let stragglers_due = stragglers_due(turn, soldiers, &army);
        launch(turn, city, ready, stragglers_due)
    };
    for &Ready { soldier, .. } in attackers.iter().flatten() {
        soldiers.assign(turn, soldier, Duty::at(Task::Attack, city.tile, at_start.kind(soldier).range));
    }
    // The ring leaves room for latecomers to count as gathered.
    let radius = if soldiers.free.len() > at_start.grid().neighbours(army.rally).len() {
        input.weights.gather_radius
    } else {
        1
    };
    for soldier in std::mem::take(&mut soldiers.free) {
        // One that waited in a pass before the target would hold up the assault.
        let distance = |tile| at_start.grid().distance(tile, city.tile);
        let is_in_the_way = attackers.is_ok()
            && distance(soldier.tile) <= distance(army.rally)
            && is_pass(at_start, soldier.kind, soldier.tile);
        let duty = if is_in_the_way {
            Duty::at(Task::Attack, city.tile, at_start.kind(soldier).range)
        } else {
            Duty::at(Task::Gather, army.rally, radius)
        };
        turn.duties.assign(soldier.id, duty);
    }
    Army { waiting: attackers.err(), ..army }
}

/// Whether `soldier` could walk to the target, or its ship has brought it near.
fn can_get_there(turn: &Turn<'_>, army: &Army, soldier: &Unit) -> bool {
    let is_near =
        turn.at_start.grid().distance(soldier.tile, army.target) <= turn.input.weights.rally_distance;
    !turn.facts.seas.needs_a_ship(turn.at_start, soldier, army.target) || soldier.aboard && is_near
}

fn gathered(input: &TurnInput<'_>, army: &Army, soldier: &Unit) -> bool {
    let grid = input.at_start.grid();
    grid.distance(soldier.tile, army.rally) <= input.weights.gather_radius
        || grid.distance(soldier.tile, army.target) <= input.weights.rally_distance
        || input.at_start.length().conquest && holds_the_line(input, army, soldier)
        || stands_in_line(input, army, soldier)
}

/// Few fit around a rally tile in a pass. Those who wait behind them can get no nearer.
fn stands_in_line(input: &TurnInput<'_>, army: &Army, soldier: &Unit) -> bool {
    let (view, grid) = (input.at_start, input.at_start.grid());
    let has_friend = |&tile: &_| view.units_at(tile).any(|unit| unit.owner == soldier.owner);
    input.memory.goal(soldier, Task::Gather) == Some(army.rally)
        && input.memory.came_from(soldier).is_none()
        && grid.distance(soldier.tile, army.rally) <= input.weights.recall_distance
        && grid.neighbours(soldier.tile).iter().any(has_friend)
}

/// In a long war the enemy's line may stand before the rally tile. Those who face it can get no nearer.
fn holds_the_line(input: &TurnInput<'_>, army: &Army, soldier: &Unit) -> bool {
    let (weights, enemies) = (input.weights, input.at_start.units_of(army.owner));
    let distance = |tile| input.at_start.grid().distance(soldier.tile, tile);
    distance(army.rally) <= weights.recall_distance
        && input.work.affords(enemies.len())
        && enemies.iter().any(|enemy| distance(enemy.tile) <= weights.contact_distance)
}

/// Whether so many are about to arrive that attacking now would feed the army in piecemeal.
fn stragglers_due(turn: &Turn<'_>, soldiers: &Soldiers<'_>, army: &Army) -> bool {
    let input = turn.input;
    let near = |soldier: &&&Unit| {
        input.at_start.grid().distance(soldier.tile, army.rally) <= input.weights.recall_distance
            && can_get_there(turn, army, soldier)
    };
    // One that stands in a jam may never arrive, and a conquest match has no clock to end the wait.
    let jammed = |soldier: &Unit| {
        input.at_start.length().conquest
            && input.memory.task(soldier) == Task::Gather
            && input.memory.came_from(soldier).is_none()
            && !gathered(input, army, soldier)
    };
    let arrived = soldiers.free.iter().filter(|soldier| gathered(input, army, soldier)).count() as i32;
    let expected = soldiers.free.iter().filter(near).filter(|soldier| !jammed(soldier)).count() as i32;
    arrived * 100 < expected * input.weights.gathered_percent
}

/// The gathered soldiers, but no more of each city's force than the tier commits. Grouped by city.
fn within_shares<'a>(
    turn: &Turn<'_>,
    soldiers: &Soldiers<'a>,
    army: &Army,
    committed: impl Fn(&Unit) -> bool,
) -> Vec<Ready<'a>> {
    let (input, at_start) = (turn.input, turn.at_start);
    let conquest = at_start.length().conquest;
    // Reinforcements go straight to an assault under way.
    let reinforces = conquest && soldiers.free.iter().any(|soldier| committed(soldier));
    let mut ready: Vec<&Unit> = soldiers
        .free
        .iter()
        .copied()
        .filter(|soldier| committed(soldier) || gathered(input, army, soldier) || reinforces)
        .filter(|soldier| can_get_there(turn, army, soldier))
        .collect();
    // Those who have acted this turn fill a share first, so asking again sends nobody more. Then one captor.
    let captor = ready
        .iter()
        .filter(|soldier| at_start.kind(soldier).can(Ability::Capture))
        .max_by_key(|soldier| soldier.health);
    let captor = captor.map(|soldier| soldier.id);
    ready.sort_by_key(|soldier| {
        (
            !committed(soldier),
            !soldier.moved && !soldier.acted,
            Some(soldier.id) != captor,
            -at_start.city_attack_centi(soldier),
        )
    });
    let mut room: Vec<i32> =
        soldiers.forces.iter().map(|force| force * input.knobs.commit_percent / 100).collect();
    // At a standing front the whole army is nearest to one or two cities, so it counts as one force.
    if conquest {
        room = vec![soldiers.count * input.knobs.commit_percent / 100];
    }
    let mut sent: Vec<Ready<'a>> = Vec::new();
    for soldier in ready {
        if let Some((city_index, _)) = turn.facts.nearest_city(input, soldier.tile)
            && let room = &mut room[if conquest { 0 } else { city_index }]
            && (*room > 0 || committed(soldier))
        {
            *room -= 1;
            sent.push(Ready { soldier, city: city_index });
        }
    }
    sent.sort_by_key(|ready| ready.city);
    sent
}

/// An assault under way rolls no dice, and goes on while it can still succeed.
fn press_on<'a>(turn: &Turn<'_>, city: &City, attackers: Vec<Ready<'a>>) -> Result<Vec<Ready<'a>>, Obstacle> {
    let force = Force::of(attackers.iter().map(|ready| ready.soldier));
    let (input, weights) = (turn.input, turn.input.weights);
    can_take(input, &force, city, weights.abandon_rounds_percent)?;
    holds_the_field(turn, &force, city, weights.field_advantage_percent / 2).map(|()| attackers)
}

fn launch<'a>(
    turn: &mut Turn<'_>,
    city: &City,
    ready: Vec<Ready<'a>>,
    stragglers_due: bool,
) -> Result<Vec<Ready<'a>>, Obstacle> {
    let (input, facts) = (turn.input, turn.facts.clone());
    if input.is_too_early_for(city) {
        return Err(Obstacle::TooEarly);
    }
    viable(turn, city, &ready)?;
    let one_round = 100;
    let force = Force::of(ready.iter().map(|ready| ready.soldier));
    holds_the_field(turn, &force, city, input.weights.field_advantage_percent)?;
    if stragglers_due && force.damage_percent(input.at_start, city, one_round) < 100 {
        return Err(Obstacle::Stragglers);
    }
    // Taking a fallen city is critical, and rolls no dice.
    if city.health == 0 {
        return Ok(ready);
    }
    let mut joining = Vec::new();
    for force in ready.chunk_by(|a, b| a.city == b.city) {
        if turn.passes_roll(Chance::Attack, Subject::City(facts.cities[force[0].city].tile)) {
            joining.extend(force);
        }
    }
    viable(turn, city, &joining).map(|()| joining).map_err(|_| Obstacle::Skipped)
}

/// One city's force may attack alone, or those of all the cities in range may pool for a siege.
fn viable(turn: &Turn<'_>, city: &City, ready: &[Ready<'_>]) -> Result<(), Obstacle> {
    let (input, at_start, knobs) = (turn.input, turn.at_start, turn.input.knobs);
    let gates = |force: Force<'_>, advantage_percent: i32| {
        if force.soldiers.len() as i32 * input.weights.soldier_points < knobs.least_force {
            return Err(Obstacle::TooFew);
        }
        can_take(input, &force, city, input.weights.assault_rounds_percent)?;
        if force.advantage_percent(at_start, city) < advantage_percent.into() {
            Err(Obstacle::NoAdvantage)
        } else {
            Ok(())
        }
    };
    let alone = |force: &[Ready<'_>]| {
        gates(Force::of(force.iter().map(|ready| ready.soldier)), knobs.advantage_percent)
    };
    let mut forces = ready.chunk_by(|a, b| a.city == b.city);
    if forces.clone().count() <= 1 {
        return alone(ready);
    }
    if forces.any(|force| alone(force).is_ok()) {
        return Ok(());
    }
    let in_range = |city_index: usize| {
        at_start.grid().distance(turn.facts.cities[city_index].tile, city.tile) <= input.weights.pool_distance
    };
    gates(
        Force::of(ready.iter().filter(|ready| in_range(ready.city)).map(|ready| ready.soldier)),
        knobs.siege_advantage_percent,
    )
}

/// Whether `force` is a match for the soldiers, seen or remembered, that could come to the aid of `city`.
fn holds_the_field(turn: &Turn<'_>, force: &Force<'_>, city: &City, percent: i32) -> Result<(), Obstacle> {
    let (input, view, facts) = (turn.input, turn.at_start, &turn.facts);
    let one_round = 100;
    if input.knobs.replies == 0
        || force.damage_percent(view, city, one_round) >= 100 && city.health < city.max_health
    {
        return Ok(());
    }
    input.work.spend(facts.enemies.len() + facts.hidden.len());
    let mut theirs = 0;
    for enemy in facts.enemies.iter().copied().chain(facts.hidden.iter().map(|it| it.unit(view))) {
        if view.standing(city.owner, enemy.owner).gives_passage()
            && !view.kind(&enemy).ship
            && view.grid().distance(enemy.tile, city.tile) <= input.weights.recall_distance
        {
            theirs += view.attack_centi(&enemy);
        }
    }
    let side = force.soldiers.iter().copied().chain(allies_near(input, city.tile));
    let ours: i64 = side.map(|soldier| view.attack_centi(soldier)).sum();
    if ours * 100 < theirs * i64::from(percent) { Err(Obstacle::NoAdvantage) } else { Ok(()) }
}

fn can_take(
    input: &TurnInput<'_>,
    force: &Force<'_>,
    city: &City,
    rounds_percent: i32,
) -> Result<(), Obstacle> {
    if force.damage_percent(input.at_start, city, rounds_percent) < 100 {
        Err(Obstacle::TooLittleDamage)
    } else if force.captor(input.at_start).is_none() {
        Err(Obstacle::NoCaptor)
    } else {
        Ok(())
    }
}
