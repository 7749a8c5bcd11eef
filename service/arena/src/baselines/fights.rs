//! One soldier's best blow. The engine says what each would do.

use rakip_engine::{Command, Effect, Forecast, Seat, Tile, Unit, View};

use super::draft::Draft;

const KILL: i64 = 60;
const CAPTURE: i64 = 1_000;
const DEATH: i64 = 200;

/// The hostile soldiers in sight.
pub fn foes(view: &View) -> impl Iterator<Item = &Unit> {
    view.units().iter().filter(|unit| view.at_war(view.seat(), unit.owner) && view.kind(unit).fights())
}

/// The tiles of open ground that so many parts of a move cover.
pub fn steps(view: &View, move_parts: u8) -> i32 {
    move_parts.div_ceil(view.rules().move_parts.max(1)).into()
}

/// The health that `unit` would lose on `tile` if every foe that is near enough struck it.
pub fn danger(view: &View, unit: &Unit, tile: Tile) -> i64 {
    if view.city_at(tile).is_some() {
        return 0;
    }
    let there = placed(unit, tile);
    let reaches = |foe: &&Unit| {
        let kind = view.kind(foe);
        view.grid().distance(foe.tile, tile) <= steps(view, kind.moves) + kind.range
    };
    let blow = |foe| i64::from(view.mean_damage(foe, rakip_engine::Target::Unit(&there)));
    foes(view).filter(reaches).map(blow).sum()
}

/// Makes the best attack from any of `stops`, if one gains more than it risks.
///
/// `caution_percent` prices the danger that it adds. Without `storm`, it strikes a city only to take it.
pub fn strike(draft: &mut Draft, unit: &Unit, stops: &[Tile], caution_percent: i64, storm: bool) -> bool {
    let view = &draft.view;
    let (grid, kind) = (view.grid(), view.kind(unit));
    let units = view.units().iter().map(|other| (other.owner, other.tile));
    let cities = view.cities().iter().map(|city| (city.owner, city.tile));
    let near = |&(owner, tile): &(Seat, Tile)| {
        view.at_war(unit.owner, owner)
            && grid.distance(unit.tile, tile) <= i32::from(unit.moves_left) + kind.range
    };
    let mut best = None;
    for (_, target) in units.chain(cities).filter(near) {
        for &stop in stops.iter().filter(|&&stop| grid.distance(stop, target) <= kind.range) {
            let Ok(forecast) = view.forecast_attack(&placed(unit, stop), target) else { continue };
            let effect = forecast.likeliest();
            let at_city = view.city_at(target).is_some();
            if at_city && !storm && !effect.captures {
                continue;
            }
            let risk = danger(view, unit, stop);
            let fatal = risk >= i64::from(unit.health - effect.counter_damage);
            let worth =
                mean_gain(&forecast, at_city) - risk * caution_percent * if fatal { 2 } else { 1 } / 100;
            if worth > best.map_or(0, |(most, _, _)| most) {
                best = Some((worth, stop, target));
            }
        }
    }
    let Some((_, stop, target)) = best else { return false };
    draft.walk(unit, stop);
    draft.give(Command::Attack { unit: unit.id, target })
}

fn mean_gain(forecast: &Forecast, at_city: bool) -> i64 {
    let outcomes = forecast.outcomes().iter();
    outcomes.map(|outcome| gain(outcome.effect, at_city) * i64::from(outcome.chance_percent)).sum::<i64>()
        / 100
}

fn gain(effect: Effect, at_city: bool) -> i64 {
    // A city's health is worth more than a soldier's, since it takes many soldiers to wear it down.
    i64::from(effect.damage) * if at_city { 2 } else { 1 } - i64::from(effect.counter_damage) * 2 / 3
        + KILL * i64::from(effect.destroys_target)
        + CAPTURE * i64::from(effect.captures)
        - DEATH * i64::from(effect.loses_attacker)
}

fn placed(unit: &Unit, tile: Tile) -> Unit {
    let mut there = *unit;
    (there.tile, there.fortified) = (tile, unit.fortified && tile == unit.tile);
    there
}
