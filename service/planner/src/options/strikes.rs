//! What one attack would do: as the host previews it, or else as the ruleset has it.

use std::cmp::Reverse;

use rakip_engine::{CommandKind, Effect, Forecast, Target, Tile, Unit, View, WeightedEffect};

use crate::Actor;
use crate::knowledge::host::assuming::effect_of;
use crate::knowledge::host::choices::Choices;
use crate::knowledge::host::menu::Entry;
use crate::knowledge::host::purpose::Purpose;
use crate::options::hosted::admitted;
use crate::options::stops::Tiles;
use crate::turn::Turn;
use crate::value::preview::side_effects;

/// For one unit and one target: as many as there are tiles around it.
const MOST_STANDS: usize = 8;

pub(crate) struct Strike<'a> {
    pub forecast: Forecast,
    /// The host's option, which includes any move. Without one, the forecast is the ruleset's.
    pub entry: Option<&'a Entry<'a>>,
    pub side_effects: i64,
}

/// The attack of `unit` on `target`, after a move to `from` if it is not there. Nothing if it could not make one.
#[inline]
pub(crate) fn strike_from<'a>(turn: &Turn<'a>, unit: &Unit, from: Tile, target: Tile) -> Option<Strike<'a>> {
    match turn.choices() {
        None => by_ruleset(turn, unit, from, target),
        Some(choices) => with_a_host(turn, choices, unit, from, target),
    }
}

/// What an attack on `tile` with this `effect` strikes.
#[inline]
pub(crate) fn struck<'v>(view: &'v View, attacker: &Unit, tile: Tile, effect: Effect) -> Option<Target<'v>> {
    if effect.captures {
        view.city_at(tile).map(Target::City)
    } else if effect.destroys_target {
        view.defender_against(attacker, tile).map(Target::Unit)
    } else {
        view.target_for(attacker, tile)
    }
}

/// The stand and the target of each attack that the host offers `unit`.
pub(crate) fn offered_attacks<'a>(
    turn: &Turn<'a>,
    unit: &Unit,
) -> impl Iterator<Item = (Tile, Tile)> + use<'a> {
    let actor = Actor::Unit(unit.id);
    turn.input.menu.into_iter().flat_map(move |menu| menu.attacks(actor))
}

/// Those of them for which `unit` can stop on the stand. Of many on one target, these are the most promising.
pub(crate) fn offered_stands(turn: &Turn<'_>, unit: &Unit) -> Vec<(Tile, Tile)> {
    let (Some(menu), mut offered) = (turn.input.menu, Vec::new()) else { return Vec::new() };
    for on_one_target in
        menu.attack_entries(Actor::Unit(unit.id)).chunk_by(|one, other| one.target() == other.target())
    {
        let most = offered.len() + MOST_STANDS;
        let mut ranked: Vec<&Entry<'_>> = on_one_target.iter().filter(|entry| entry.is_legal()).collect();
        ranked.sort_by_key(|entry| Reverse(entry.promise));
        for entry in ranked {
            if let Purpose::Attack { from, target } = entry.purpose
                && offered.len() < most
                && (from == unit.tile || turn.now.can_stop(unit, from))
                && !offered.contains(&(from, target))
            {
                offered.push((from, target));
            }
        }
    }
    offered
}

/// Adds their stands to `stands`.
pub(crate) fn add_offered_stands(turn: &Turn<'_>, unit: &Unit, stands: &mut Tiles) {
    for (from, _) in offered_stands(turn, unit) {
        if !stands.contains(&from) {
            stands.push(from);
        }
    }
}

#[inline]
fn by_ruleset<'a>(turn: &Turn<'a>, unit: &Unit, from: Tile, target: Tile) -> Option<Strike<'a>> {
    let forecast = turn.now.forecast_attack(&unit.on_tile(from), target).ok()?;
    Some(Strike { forecast, entry: None, side_effects: 0 })
}

fn with_a_host<'a>(
    turn: &Turn<'a>,
    choices: &Choices<'a>,
    unit: &Unit,
    from: Tile,
    target: Tile,
) -> Option<Strike<'a>> {
    let entries = admitted(turn, Actor::Unit(unit.id), Purpose::Attack { from, target });
    let previewed = entries.filter_map(|entry| previewed(turn, unit, entry, target));
    let estimated = by_ruleset(turn, unit, from, target)
        .filter(|strike| is_to_be_expected(turn, choices, unit, from, target, strike));
    previewed.chain(estimated).min_by_key(|strike| -plain_worth(turn, unit, target, strike))
}

fn previewed<'a>(turn: &Turn<'a>, unit: &Unit, entry: &'a Entry<'a>, target: Tile) -> Option<Strike<'a>> {
    let now = &turn.now;
    let is_hostile = |owner| now.at_war(unit.owner, owner);
    let is_there = now.units_at(target).any(|other| is_hostile(other.owner))
        || now
            .city_at(target)
            .is_some_and(|city| is_hostile(city.owner) && (unit.tile == target || !now.is_occupied(target)));
    let leaves_a_city_half_taken =
        now.occupies(unit) && entry.preview.ends_at.is_some_and(|tile| tile != unit.tile);
    if !is_there || leaves_a_city_half_taken || now.contested().any(|tile| tile == target) {
        return None;
    }
    let outcomes = entry.option.outcomes.iter().map(|preview| WeightedEffect {
        chance_percent: preview.chance_percent,
        effect: effect_of(now, entry, preview),
    });
    Some(Strike {
        forecast: Forecast::of(outcomes)?,
        entry: Some(entry),
        side_effects: side_effects(turn, entry),
    })
}

/// Whether the host is likely to allow an attack that the ruleset does, though it has not offered it.
fn is_to_be_expected(
    turn: &Turn<'_>,
    choices: &Choices<'_>,
    unit: &Unit,
    from: Tile,
    target: Tile,
    strike: &Strike<'_>,
) -> bool {
    let (menu, actor) = (choices.menu, Actor::Unit(unit.id));
    let moves = menu.with(actor, Purpose::Move(from));
    if from != unit.tile && menu.covers(CommandKind::Move) {
        let may_attack_there = moves.iter().any(|entry| entry.preview.can_attack)
            || moves.is_empty() && choices.has_changed(from);
        // A city that can be walked into is among the unit's options already.
        let walks_in = strike.forecast.likeliest().captures && !turn.now.rules().cities_have_health();
        return may_attack_there
            && (!walks_in || choices.has_changed(target) || moves.iter().any(|it| it.preview.can_move));
    }
    !menu.covers(CommandKind::Attack) || from != unit.tile || choices.has_order(actor)
}

/// Tells apart two attacks from one tile on another.
fn plain_worth(turn: &Turn<'_>, unit: &Unit, tile: Tile, strike: &Strike<'_>) -> i64 {
    let Some(target) = struck(&turn.now, unit, tile, strike.forecast.likeliest()) else { return 0 };
    let value = turn.values.attack(unit, target, &strike.forecast);
    value.wound + value.kill + value.assault + value.capture - value.retaliation + strike.side_effects
}
