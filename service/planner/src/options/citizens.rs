//! Sets of tiles that a city's citizens could work.

use rakip_engine::{WorkableTile, YieldId, Yields, limits};

use crate::knowledge::input::TurnInput;

/// Totals of food are told apart in at most this many steps, which bounds the search under any numbers.
const FOOD_STEPS: usize = 128;

/// A set of a city's tiles, a bit for each.
pub(crate) type TileSet = u128;

const _: () = assert!(limits::TERRITORY <= TileSet::BITS as usize);

/// For each total of food that `citizens` of the `tiles` can bring in, the set that is worth most.
pub(crate) fn best_for_each_harvest(
    input: &TurnInput<'_>,
    tiles: &[WorkableTile],
    citizens: usize,
    weights: Yields,
) -> Vec<TileSet> {
    let food = |tile: &WorkableTile| tile.income[YieldId::FOOD].max(0) as usize;
    let total: usize = tiles.iter().map(food).sum();
    let grain = 1 + total / FOOD_STEPS;
    let steps = total / grain + 1;
    if !input.work.affords(tiles.len() * citizens * steps / 8) {
        return Vec::new();
    }
    // By the number of tiles in the set, and then by its food.
    let mut best: Vec<Option<(i64, TileSet)>> = vec![None; (citizens + 1) * steps];
    best[0] = Some((0, 0));
    for (index, tile) in tiles.iter().enumerate() {
        // Of sets that are worth the same, the one that yields more besides.
        let (food, worth) = (food(tile) / grain, (tile.income.weighed(weights) << 24) + tile.income.total());
        for from in (0..citizens.min(index + 1) * steps).rev() {
            if let Some((sum, set)) = best[from]
                && let Some(to) = best.get_mut(from + steps + food)
                && to.is_none_or(|(other, _)| other < sum + worth)
            {
                *to = Some((sum + worth, set | 1 << index));
            }
        }
    }
    best[citizens * steps..].iter().flatten().map(|&(_, set)| set).collect()
}

/// The entries of `tiles` that are in `set`.
pub(crate) fn members(tiles: &[WorkableTile], set: TileSet) -> impl Iterator<Item = &WorkableTile> {
    tiles.iter().enumerate().filter(move |(index, _)| set >> index & 1 == 1).map(|(_, tile)| tile)
}
