//! Random units that may share one tile.

use rakip_engine::rules::{Effects, TerrainId, UnitKindId};
use rakip_engine::*;

/// More than this many of a sort reach nothing new.
const MOST: usize = 4;

/// Where units are put.
pub struct Spot {
    pub tile: Tile,
    pub terrain: TerrainId,
    pub has_city: bool,
}

/// Land units, ships and cargo of the allies in `side`, as far as `spot` bears them. They have no ids yet.
pub fn random_stack(rules: &Rules, spot: &Spot, side: &[Seat], dice: &mut Dice) -> Vec<Unit> {
    let (ships, land_units): (Vec<_>, Vec<_>) =
        (0..rules.units.len() as u8).map(UnitKindId).partition(|&kind| rules.unit(kind).ship);
    let stands = |&kind: &UnitKindId| {
        rules.terrain_cost(rules.movement_class(kind), spot.terrain).is_some()
            || rules.unit(kind).ship && spot.has_city
    };
    let raise = |kinds: &[UnitKindId], count: usize, dice: &mut Dice| {
        let mut units = Vec::new();
        for _ in 0..count {
            let Some(&kind) = dice.pick(kinds) else { break };
            let owner = *dice.pick(side).unwrap();
            let mut unit = Unit::new(rules, &Effects::default(), UnitId(0), owner, kind, spot.tile);
            if dice.chance(50) {
                unit.health = 1 + dice.below(unit.health as usize) as i32;
            }
            units.push(unit);
        }
        units
    };
    let mut stack = Vec::new();
    for kinds in [&ships, &land_units] {
        let kinds: Vec<UnitKindId> = kinds.iter().copied().filter(stands).collect();
        // Few land units take to the water, where they would crowd the ships out.
        if stack.is_empty() || dice.chance(if spot.has_city { 70 } else { 15 }) {
            let count = if dice.chance(50) { 1 } else { 1 + dice.below(rules.stacks.size.min(MOST)) };
            stack.extend(raise(&kinds, count, dice));
        }
    }
    let berths: usize = stack.iter().map(|unit| rules.unit(unit.kind).capacity).sum();
    let cargo = raise(&land_units, dice.below(berths.min(MOST) + 1), dice);
    stack.extend(cargo.into_iter().map(|unit| Unit { aboard: true, ..unit }));
    stack
}
