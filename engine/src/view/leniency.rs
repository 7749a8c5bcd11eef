//! Makes room for the states of a host that its ruleset does not allow.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{Layout, Rules, Tile, Unit, Yields};

/// A match that has passed its last turn is taken to go on for half of its length again.
pub(super) fn with_overtime(mut rules: Arc<Rules>, layout: &Layout) -> Arc<Rules> {
    if rules.lengths.get(layout.length.index()).is_some_and(|length| layout.turn > length.turns) {
        let length = &mut Arc::make_mut(&mut rules).lengths[layout.length.index()];
        length.turns = layout.turn.saturating_add(length.turns / 2 + 1);
    }
    rules
}

/// Replaces each number that the engine has no use for by the nearest one that it has.
pub(super) fn bring_into_range(rules: &Rules, layout: &mut Layout) {
    for seat in &mut layout.seats {
        seat.score = seat.score.max(0);
        let stock = seat.holdings.stock;
        seat.holdings.stock = Yields::from_fn(|id| stock[id].max(0));
    }
    for city in &mut layout.cities {
        (city.production, city.food, city.progress) =
            (city.production.max(0), city.food.max(0), city.progress.max(0));
        (city.population, city.defence) = (city.population.max(1), city.defence.max(1));
        city.max_health = city.max_health.max(city.health);
    }
    let carries = |unit: &&Unit| rules.units.get(unit.kind.index()).is_some_and(|kind| kind.capacity > 0);
    let berths: BTreeSet<Tile> = layout.units.iter().filter(carries).map(|ship| ship.tile).collect();
    for unit in &mut layout.units {
        unit.aboard &= berths.contains(&unit.tile);
        let Some(kind) = rules.units.get(unit.kind.index()) else { continue };
        unit.attack = if kind.fights() { unit.attack.max(1) } else { 0 };
        unit.defence = unit.defence.max(1);
        unit.moves_left = unit.moves_left.min(kind.moves);
    }
}
