//! The auto-governor: which tiles a city's citizens work.

use std::cmp::Reverse;

use rakip_engine::{Command, CommandKind, Tile, WorkableTile, YieldId, Yields};

use crate::act::orders::{carry_out, choose};
use crate::knowledge::host::purpose::Purpose;
use crate::options::citizens::{TileSet, best_for_each_harvest, members};
use crate::options::hosted::admitted;
use crate::ranking::Ranking;
use crate::turn::Turn;
use crate::value::harvest::{HarvestValue, HarvestValues};
use crate::{Actor, Choice, Governor, Obstacle, Reason, ReasonCode, Score, Subject, TermName, Topic};

/// Governs the seat's cities. It does so only as a turn begins, so that asking again moves no citizen twice.
pub(crate) fn govern_all(turn: &mut Turn<'_>) {
    let (input, now) = (turn.input, &turn.now);
    let has_begun = now.units_of(input.seat).iter().any(|unit| unit.moved || unit.acted)
        || now.cities_of(input.seat).any(|city| city.ordered || city.rushed);
    // A host that lists one change at a time is asked for each before anything else is done.
    let is_asked_again = input.menu.is_some_and(|menu| menu.host.is_independent())
        && input.memory.host.as_ref().is_some_and(|notes| notes.calls > 0);
    if has_begun || is_asked_again {
        return;
    }
    let (prices, local) = (turn.prices(), now.rules().economy.local);
    let mut governors = Vec::new();
    for city in now.cities_of(input.seat).take_while(|_| input.work.affords(1)) {
        let mut weights = prices.map(|prices| prices.in_city(input, now, city));
        if let Some(weights) = &mut weights
            && local
            && city.population >= now.economy_of(city).population_cap
        {
            weights[YieldId::FOOD] = 0;
        }
        // With a pool and no prices, the engine's own choice is as good, unless somebody has overruled it.
        if local || weights.is_some() || !city.assigned.is_empty() {
            governors.push(Governor { city: city.tile, weights, avoid_growth: false });
        }
    }
    for governor in governors {
        govern(turn, governor);
    }
}

/// Gives the city the best assignment, unless the one that it has is as good. Says what the city then has.
pub(crate) fn govern(turn: &mut Turn<'_>, governor: Governor) -> Option<HarvestValue> {
    let (input, now) = (turn.input, &turn.now);
    let city = now.city_at(governor.city)?;
    if !input.work.affords(1) {
        return None;
    }
    if input.menu_for(CommandKind::AssignTiles).is_some() {
        return govern_by_options(turn, governor);
    }
    let (economy, values) = (now.economy_of(city), HarvestValues::new(now, city, governor));
    let mut workable = economy.tiles().to_vec();
    if !input.work.affords(8 * workable.len()) {
        return None;
    }
    workable.sort_by_cached_key(|tile| Reverse((tile.income.weighed(values.weights), tile.income.total())));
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
    let mut ranking = turn.log.ranking(Topic::Citizens, Subject::City(governor.city));
    if ranking.keeps_all() {
        list_tiles(&mut ranking, &workable, &tiles, values.weights);
    }
    let changed = carry_out(turn, ranking, Command::AssignTiles { city: governor.city, tiles }, reason);
    Some(if changed { best } else { present })
}

/// Takes the best of the host's changes to the city's income, if that is better than none.
fn govern_by_options(turn: &mut Turn<'_>, governor: Governor) -> Option<HarvestValue> {
    let city = turn.now.city_at(governor.city)?;
    let (income, values) = (turn.now.economy_of(city).income, HarvestValues::new(&turn.now, city, governor));
    let present = values.of_income(income);
    let mut ranking = turn.log.ranking(Topic::HostOption, Subject::City(city.tile));
    let changes = admitted(turn, Actor::City(city.tile), Purpose::Citizens);
    let mut changes: Vec<_> =
        changes.map(|entry| (values.of_income(income + entry.preview.income), entry)).collect();
    changes.sort_by_key(|&(value, _)| value);
    let best = changes.first().copied().filter(|&(value, _)| value < present);
    let most = best.map_or(present, |(value, _)| value).worth.0;
    for (value, entry) in changes {
        let gain = Score::of(TermName::Gain, value.worth.0 - present.worth.0);
        ranking.weigh(
            Choice::Option(entry.option.id),
            if value.worth.0 > most { Err(Obstacle::WrongHarvest) } else { Ok(gain) },
        );
    }
    let Some((value, entry)) = best else {
        turn.log.note(ranking, false);
        return Some(present);
    };
    let code = if governor.avoid_growth { ReasonCode::AvoidGrowth } else { ReasonCode::AssignCitizens };
    choose(
        turn,
        entry,
        Reason::new(code, Score::of(TermName::Gain, value.worth.0)).at(governor.city),
        Some(ranking),
    );
    Some(value)
}

/// A tile that was passed over for a poorer one did not suit the city's need for food.
fn list_tiles(ranking: &mut Ranking, workable: &[WorkableTile], chosen: &[Tile], weights: Yields) {
    let (worked, others): (Vec<&WorkableTile>, Vec<_>) =
        workable.iter().partition(|it| chosen.contains(&it.tile));
    let worth = |tile: &WorkableTile| tile.income.weighed(weights);
    let least = worked.iter().map(|tile| worth(tile)).min().unwrap_or(i64::MAX);
    for tile in worked {
        ranking.weigh(Choice::Tile(tile.tile), Ok(Score::of(TermName::Gain, worth(tile))));
    }
    for tile in others {
        let verdict = if worth(tile) > least {
            Err(Obstacle::WrongHarvest)
        } else {
            Ok(Score::of(TermName::Gain, worth(tile)))
        };
        ranking.weigh(Choice::Tile(tile.tile), verdict);
    }
}
