//! Whether an army that is two turns from a city is stronger than the soldiers there.

use std::collections::BTreeSet;

use rakip_engine::rules::UnitKind;
use rakip_engine::{City, Sight, Target, Tile, Unit, View};

use crate::knowledge::input::TurnInput;

/// The attack of those `enemies`, which are in reading order, that outmatch `city`, or 0.
pub(super) fn outmatched_by(enemies: &[Unit], input: &TurnInput<'_>, view: &View, city: &City) -> i64 {
    if input.knobs.replies == 0 || !input.work.affords(enemies.len()) {
        return 0;
    }
    let cheapest = cheapest_step(view);
    let radius = |kind: &UnitKind| 2 * i32::from(kind.moves.div_ceil(cheapest)) + kind.range;
    let widest = view.rules().units.iter().map(radius).max().unwrap_or(0);
    let enemies = view.grid().in_rows_near(enemies, |enemy| enemy.tile, city.tile, widest);
    let is_near = |enemy: &&Unit| {
        view.turns_of_peace(input.seat, enemy.owner) <= 2
            && !view.kind(enemy).ship
            && view.grid().distance(enemy.tile, city.tile) <= radius(view.kind(enemy))
    };
    let near = || enemies.iter().filter(is_near);
    // Straight lines rule out most armies cheaply.
    if outmatches(input, view, near(), city) == 0 {
        return 0;
    }
    outmatches(input, view, near().filter(|enemy| has_a_way(input, view, enemy, city.tile)), city)
}

/// The attack of `army`, if it could do serious harm to `city` and is stronger than the soldiers there. Otherwise 0.
fn outmatches<'a>(
    input: &TurnInput<'_>,
    view: &View,
    army: impl Iterator<Item = &'a Unit>,
    city: &City,
) -> i64 {
    let (mut damage, mut attack) = (0, 0);
    for enemy in army {
        damage += i64::from(view.mean_damage(enemy, Target::City(city)));
        attack += view.attack_centi(enemy);
    }
    if damage * 100 < i64::from(city.health.max(1)) * i64::from(input.weights.defend_percent) {
        return 0;
    }
    input.work.spend(view.units_of(input.seat).len());
    let around = view.grid().within(city.tile, input.weights.enemy_near_distance);
    let near = around
        .flat_map(|tile| view.units_at(tile))
        .filter(|unit| unit.owner == input.seat && !view.kind(unit).ship);
    if near.map(|unit| view.attack_centi(unit)).sum::<i64>() < attack { attack } else { 0 }
}

/// Whether two turns over open ground could bring `enemy` within range of `city`. Unseen land may be open.
fn has_a_way(input: &TurnInput<'_>, view: &View, enemy: &Unit, city: Tile) -> bool {
    let grid = view.grid();
    let is_open = |tile: Tile| {
        let sails_there = enemy.aboard && view.rules().is_water(view.land(tile).terrain);
        view.sight()[tile.index()] == Sight::Unseen || sails_there || view.can_enter(enemy.mover(), tile)
    };
    let mut reached = BTreeSet::from([enemy.tile]);
    let mut edge = vec![enemy.tile];
    for _ in 0..2 * i32::from(view.kind(enemy).moves.div_ceil(cheapest_step(view))) {
        if !input.work.affords(8 * edge.len()) {
            break;
        }
        let beside = edge.iter().flat_map(|&tile| grid.neighbours(tile)).copied();
        edge = beside.filter(|&tile| is_open(tile) && reached.insert(tile)).collect();
    }
    reached.iter().any(|&tile| grid.distance(tile, city) <= view.kind(enemy).range)
}

/// Over open ground.
fn cheapest_step(view: &View) -> u8 {
    view.rules().terrain.iter().filter_map(|terrain| terrain.move_cost).min().unwrap_or(1).max(1)
}
