//! What a preview says of the pieces on the board.

use rakip_engine::rules::Ability;
use rakip_engine::{Command, Effect, Item, Target, Tile, Unit, View, YieldId};

use crate::knowledge::host::menu::Entry;
use crate::knowledge::host::purpose::Purpose;
use crate::{Actor, Harm, Preview};

/// Whom `harm` befalls. `actor` is the unit that acts in `preview`.
pub(crate) fn victim<'v>(
    view: &'v View,
    actor: Option<&'v Unit>,
    preview: &Preview,
    harm: &Harm,
) -> Option<Target<'v>> {
    let standing = match actor {
        Some(actor) if harm.tile == actor.tile => return Some(Target::Unit(actor)),
        Some(actor) => view.defender_against(actor, harm.tile),
        None => view.defender(harm.tile),
    };
    let city = view.city_at(harm.tile);
    let city_takes_it = view.rules().cities_have_health()
        && !view.is_occupied(harm.tile)
        && (standing.is_none() || harm.damage > 0 && !harm.destroys || preview.takes == Some(harm.tile));
    match city.filter(|_| city_takes_it) {
        Some(city) => Some(Target::City(city)),
        None if city.is_none() && preview.ends_at == Some(harm.tile) => standing.or(actor).map(Target::Unit),
        None => standing.map(Target::Unit),
    }
}

/// The health that `harm` takes from `victim`.
pub(crate) fn health_lost(victim: Target<'_>, harm: &Harm) -> i32 {
    if harm.destroys { victim.health() } else { harm.damage.min(victim.health()) }
}

/// What one outcome of `entry` does, in the terms of the engine's own commands.
pub(crate) fn effect_of(view: &View, entry: &Entry<'_>, preview: &Preview) -> Effect {
    let actor = acting_unit(view, entry);
    let mut effect = Effect {
        gold: preview.gain[YieldId::GOLD].saturating_sub(preview.cost[YieldId::GOLD]),
        captures: preview.takes.is_some(),
        unsettled: entry.option.outcomes.len() > 1,
        ..Effect::default()
    };
    let target = if let Purpose::Attack { target, .. } = entry.purpose { Some(target) } else { None };
    for harm in &preview.harms {
        let Some(victim) = victim(view, actor, preview, harm) else { continue };
        let lost = health_lost(victim, harm).max(0);
        if matches!((victim, actor), (Target::Unit(hurt), Some(actor)) if hurt.key() == actor.key()) {
            (effect.counter_damage, effect.loses_attacker) = (lost, lost == victim.health());
        } else if target == Some(harm.tile) {
            effect.damage = lost;
            effect.destroys_target = matches!(victim, Target::Unit(_)) && lost == victim.health();
        }
    }
    if let Some((target, actor)) = target.zip(actor) {
        effect.advances = preview.ends_at == Some(target) && actor.tile != target;
        let is_hostile_city = view.city_at(target).is_some_and(|city| view.at_war(actor.owner, city.owner));
        effect.captures |= effect.advances && is_hostile_city && view.can(actor, Ability::Capture);
    }
    effect.moves_left = actor.map_or(0, |actor| moves_after(view, actor, preview));
    effect
}

pub(crate) fn acting_unit<'v>(view: &'v View, entry: &Entry<'_>) -> Option<&'v Unit> {
    if let Actor::Unit(id) = entry.option.actor { view.unit(view.seat(), id) } else { None }
}

/// Changes `view` as the likeliest outcome of `entry` would.
pub(crate) fn assume(view: &mut View, entry: &Entry<'_>) {
    let (preview, place) = (entry.preview, entry.place(view));
    let mut actor = acting_unit(view, entry).copied();
    for harm in &preview.harms {
        match victim(view, actor.as_ref(), preview, harm).map(|victim| (victim, health_lost(victim, harm))) {
            Some((Target::Unit(&unit), lost)) => {
                view.assume_harm_to_unit(unit, lost);
                actor = acting_unit(view, entry).copied();
            }
            Some((Target::City(_), lost)) => view.assume_harm_to_city(harm.tile, lost),
            None => {}
        }
    }
    if preview.turns == 0 {
        preview.takes.into_iter().for_each(|tile| view.assume_capture(tile));
        preview.founds.into_iter().for_each(|tile| view.assume_founding(tile));
    }
    if let Some(unit) = actor {
        view.assume_unit(after_acting(view, entry, &unit));
        if entry.option.outcomes.len() > 1 {
            view.assume_doubt(
                unit.id,
                if let Purpose::Attack { target, .. } = entry.purpose { Some(target) } else { None },
            );
        }
    }
    match (entry.purpose, entry.option.actor, preview.item()) {
        (Purpose::Order, Actor::City(tile), item) => view.assume_order(tile, item),
        (Purpose::Purchase | Purpose::Other, actor, Some(item)) if preview.turns == 0 => {
            let city = if let Actor::City(tile) = actor { Some(tile) } else { None };
            let is_unit = matches!(item, Item::Unit(_));
            if let Some(tile) = if is_unit { place } else { city.or(place).or(Some(Tile(0))) } {
                view.assume_item(item, tile);
            }
        }
        // If no truce was on offer, this is the offer, and changes nothing yet.
        (Purpose::Truce(from), ..) => drop(view.apply(&Command::AcceptTruce { from })),
        _ => {}
    }
    view.assume_stock(preview.gain - preview.cost);
}

fn after_acting(view: &View, entry: &Entry<'_>, unit: &Unit) -> Unit {
    let preview = entry.preview;
    let tile = preview.ends_at.filter(|_| preview.product.is_none()).unwrap_or(unit.tile);
    let aboard = if tile == unit.tile {
        preview.aboard.unwrap_or(unit.aboard)
    } else {
        view.would_board(unit.mover(), tile)
    };
    Unit {
        health: if matches!(entry.purpose, Purpose::Found(_)) { 0 } else { unit.health },
        moves_left: moves_after(view, unit, preview),
        moved: true,
        acted: view.kind(unit).fights() && !preview.can_attack,
        aboard,
        ..unit.on_tile(tile)
    }
}

/// A preview says only whether it has any.
fn moves_after(view: &View, unit: &Unit, preview: &Preview) -> u8 {
    let steps = preview.ends_at.map_or(0, |tile| view.grid().distance(unit.tile, tile));
    let left = i32::from(unit.moves_left) - steps * i32::from(view.rules().move_parts);
    if preview.can_move { left.max(1) as u8 } else { 0 }
}
