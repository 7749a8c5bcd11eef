//! The auto-governor: which tiles a city's citizens work.

use std::cmp::Reverse;

use rakip_engine::{Command, Tile};

use crate::act::orders::give;
use crate::options::citizens::{TileSet, best_for_each_harvest, members};
use crate::turn::Turn;
use crate::value::harvest::{HarvestValue, HarvestValues};
use crate::{Governor, Reason, ReasonCode, Score, TermName};

/// Governs all of the seat's cities, where each feeds itself.
pub(crate) fn govern_all(turn: &mut Turn<'_>) {
    if !turn.now.rules().economy.local {
        return;
    }
    let cities: Vec<Tile> = turn.now.cities_of(turn.input.seat).map(|city| city.tile).collect();
    for city in cities {
        govern(turn, Governor { city, weights: None, avoid_growth: false });
    }
}

/// Gives the city the best assignment, unless the one that it has is as good. Says what the city then has.
pub(crate) fn govern(turn: &mut Turn<'_>, governor: Governor) -> Option<HarvestValue> {
    let (input, now) = (turn.input, &turn.now);
    let city = now.city_at(governor.city)?;
    if !input.work.affords(1) {
        return None;
    }
    let (economy, values) = (now.economy_of(city), HarvestValues::new(now, city, governor));
    let mut workable = economy.tiles().to_vec();
    if !input.work.affords(8 * workable.len()) {
        return None;
    }
    workable.sort_by_cached_key(|tile| Reverse(tile.income.weighed(values.weights)));
    let citizens = workable.len().min(city.population as usize);
    let value_of = |set: TileSet| values.of_tiles(members(&workable, set));

    // The richest tiles will do, unless they leave the city short of food or make it grow against orders.
    let mut sets: Vec<TileSet> = vec![(1 << citizens) - 1];
    let mut best = value_of(sets[0]);
    if best.deficit > 0 || best.grows_unwanted {
        sets.extend(best_for_each_harvest(input, &workable, citizens, values.weights));
        input.work.spend(sets.len() * workable.len());
        best = sets.iter().map(|&set| value_of(set)).fold(best, HarvestValue::min);
    }
    let present = values.of_income(economy.income);
    if best >= present {
        return Some(present);
    }
    let in_reading_order = |set: TileSet| {
        let mut tiles: Vec<Tile> = members(&workable, set).map(|it| it.tile).collect();
        tiles.sort_unstable();
        tiles
    };
    let tiles = sets.into_iter().filter(|&set| value_of(set) == best).map(in_reading_order).min()?;
    let code = if governor.avoid_growth { ReasonCode::AvoidGrowth } else { ReasonCode::AssignCitizens };
    let reason = Reason::new(code, Score::of(TermName::Gain, best.worth.0)).at(governor.city);
    let changed = give(turn, Command::AssignTiles { city: governor.city, tiles }, reason);
    Some(if changed { best } else { present })
}
