//! Whether a plan stops early, to see how its fights, its moves and a host's options turn out.

use rakip_engine::{Command, CommandKind, Item, Tile, Unit, UnitId, View, YieldId};

use crate::knowledge::host::assuming::acting_unit;
use crate::knowledge::host::learning::CALLS_FOR_REQUIRED;
use crate::knowledge::host::menu::Entry;
use crate::knowledge::host::purpose::Purpose;
use crate::turn::Turn;
use crate::value::preview::side_effects;

/// Notes the answer on the turn, and gives it. Each such plan has used up some unit's attack or move, so asking ends.
pub(crate) fn decide(turn: &mut Turn<'_>) -> bool {
    let is_open = turn.orders.iter().any(|order| order.effect.unsettled);
    if turn.hosted.is_some() {
        // A host is asked again in any case. Only those near the fights wait, which saves it calls.
        let contested = turn.now.contested().collect();
        for id in waiting_for(turn, [contested, emptied_cities(turn)].concat()).collect::<Vec<_>>() {
            turn.duties.pin(id);
            turn.was_held_up = true;
        }
        return false;
    }
    turn.asks_again = is_open
        && (turn.was_held_up
            || waiting_for(turn, turn.now.contested().collect()).next().is_some()
            || would_ride_off(turn));
    turn.asks_again
}

/// The units that could still act, and are near enough to one of the `tiles` for what becomes of it to matter.
fn waiting_for<'t>(turn: &'t Turn<'t>, tiles: Vec<Tile>) -> impl Iterator<Item = UnitId> {
    let now: &View = &turn.now;
    let units = if tiles.is_empty() { &[] } else { now.units_of(turn.input.seat) };
    let could_follow_up = move |unit: &&Unit| {
        let kind = now.kind(unit);
        let steps = if unit.moved || kind.moves_or_attacks {
            0
        } else {
            turn.steps_left(unit).min(kind.sight.max(2))
        };
        let is_near = |&tile: &Tile| {
            now.grid().distance(unit.tile, tile) <= steps + kind.range && now.can_strike(unit, tile)
        };
        kind.fights()
            && unit.may_attack()
            && !now.is_in_doubt(unit.id)
            && turn.input.work.affords(tiles.len())
            && tiles.iter().any(is_near)
    };
    units.iter().filter(could_follow_up).map(|unit| unit.id)
}

/// Whether one that has fought may have moves left with which to get out of danger.
fn would_ride_off(turn: &Turn<'_>) -> bool {
    let fights = turn.orders.iter().filter(|order| order.effect.unsettled && order.effect.moves_left > 0);
    turn.input.knobs.replies == 1
        && fights.into_iter().any(|order| matches!(order.command, Command::Attack { .. }))
}

/// A host offers a city only once it is empty, so those who could walk in must not march off before.
fn emptied_cities(turn: &Turn<'_>) -> Vec<Tile> {
    let now = &turn.now;
    let is_open = |&tile: &Tile| {
        let is_hostile = now.city_at(tile).is_some_and(|city| now.at_war(turn.input.seat, city.owner));
        is_hostile && !now.rules().cities_have_health() && now.units_at(tile).next().is_none()
    };
    turn.choices().into_iter().flat_map(|choices| &choices.vacated).copied().filter(is_open).collect()
}

/// Takes the orders that wait out of a host's plan, and notes whether it is to ask again.
pub(crate) fn close_for_a_host(turn: &mut Turn<'_>) {
    if can_wait_a_turn(turn)
        && let Some(hosted) = &mut turn.hosted
    {
        hosted.choices.send_nothing(turn.at_start, turn.orders.len());
    }
    let Some(choices) = turn.choices() else { return };
    let calls_left = turn.input.memory.host.as_ref().map_or(0, |notes| notes.calls_left);
    let has_more = turn.was_held_up || !choices.waiting.is_empty() || expects_other_options(turn);
    let sends_some = choices.waiting.len() < turn.orders.len();
    let (waiting, mut index) = (choices.waiting.clone(), 0..);
    // What follows a choice is the host's to say, and it may then require another.
    turn.asks_again = !choices.chosen.is_empty() || sends_some && has_more && calls_left > CALLS_FOR_REQUIRED;
    turn.orders.retain(|_| index.next().is_some_and(|index| waiting.binary_search(&index).is_err()));
    turn.log.leave_out(&waiting);
}

/// Whether a turn that has had its share of calls is left with only marches and small investments, which are not worth another.
fn can_wait_a_turn(turn: &Turn<'_>) -> bool {
    let (input, Some(choices), Some(notes)) = (turn.input, turn.choices(), &turn.input.memory.host) else {
        return false;
    };
    let menu = choices.menu;
    if !menu.host.is_independent()
        || notes.calls < input.weights.calls_for_errands as u32
        || input.turns_left() == 0
    {
        return false;
    }
    let (stock, income) = (turn.at_start.holdings(input.seat).stock, notes.income.unwrap_or_default());
    let can_wait = |entry: &Entry<'_>| {
        let is_small = YieldId::ALL.iter().all(|&id| entry.preview.cost[id] == 0 || stock[id] <= income[id]);
        let is_investment =
            entry.purpose == Purpose::Purchase && !matches!(entry.preview.item(), Some(Item::Unit(_)));
        let is_one_of_its_steps = menu.has_only_steps
            && acting_unit(turn.at_start, entry).is_some_and(|unit| turn.at_start.kind(unit).moves > 1);
        let is_march = matches!(entry.purpose, Purpose::Move(_))
            && !is_one_of_its_steps
            && side_effects(turn, entry) <= 0;
        !menu.is_required(entry) && (is_investment && is_small || is_march)
    };
    let chosen = menu.entries.iter().filter(|entry| choices.orders[entry.index].is_some());
    chosen.clone().count() == turn.orders.len() && chosen.into_iter().all(can_wait)
}

/// Whether the planner's own commands are likely to open options that the host has not listed.
fn expects_other_options(turn: &Turn<'_>) -> bool {
    let (now, seat, Some(choices)) = (&turn.now, turn.input.seat, turn.choices()) else { return false };
    let (menu, at_start) = (choices.menu, turn.at_start);
    let blocks = menu.entries.iter().filter_map(|entry| entry.option.blocked?.occupied);
    let is_richer = now.holdings(seat).stock[YieldId::GOLD] > at_start.holdings(seat).stock[YieldId::GOLD];
    let has_come_close = |unit: &Unit| {
        let is_hostile = |tile| now.owner_at(tile).is_some_and(|owner| now.at_war(seat, owner));
        at_start.unit(seat, unit.id).is_some_and(|before| before.tile != unit.tile)
            && now.kind(unit).fights()
            && unit.may_attack()
            && now.grid().within(unit.tile, now.kind(unit).range).any(is_hostile)
    };
    blocks.into_iter().any(|tile| choices.has_changed(tile) && now.units_at(tile).next().is_none())
        || menu.covers(CommandKind::SetQueue)
            && (is_richer || now.city_count(seat) > at_start.city_count(seat))
        || menu.covers(CommandKind::Attack) && now.units_of(seat).iter().any(has_come_close)
}
