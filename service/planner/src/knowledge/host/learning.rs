//! What the seat learns of a host from call to call, and the view as it takes it in that light.

use rakip_engine::rules::Ability;
use rakip_engine::{CommandKind, Fit, Item, Target, Unit, View, Yields};

use crate::Actor;
use crate::knowledge::host::menu::Menu;
use crate::knowledge::host::purpose::Purpose;
use crate::memory::{HostNotes, Memory};
use crate::profile::Knobs;

/// A turn has this many calls, and this many more for each of the seat's units and cities.
const CALLS_FOR_A_SEAT: u32 = 32;
const CALLS_FOR_A_PIECE: u32 = 16;
/// The last calls of a turn only answer required groups.
pub(crate) const CALLS_FOR_REQUIRED: u32 = 16;
/// With `independent`, a unit that has moved goes on from what it then sees only in so many calls of a turn.
const CALLS_THAT_LOOK_AGAIN: u32 = 2;
/// Older previews count for half once their damage adds up to this.
const MOST_DAMAGE_NOTED: u64 = 1 << 24;

/// Brings the notes in `memory` up to this call.
fn take_notes(memory: &mut Memory, view: &View, menu: &Menu<'_>) {
    let (had_notes, noted_on) = (memory.host.is_some(), memory.turn);
    let notes = memory.host.get_or_insert_default();
    if !had_notes || noted_on != view.turn() {
        let pieces = view.units_of(view.seat()).len() + view.city_count(view.seat());
        notes.calls_left = CALLS_FOR_A_SEAT + CALLS_FOR_A_PIECE * pieces as u32 + CALLS_FOR_REQUIRED;
        notes.calls = 0;
        notes.chosen.clear();
    }
    if had_notes && view.turn().checked_sub(noted_on) == Some(1) {
        let grown = view.holdings(view.seat()).stock - notes.stock;
        notes.income = Some(Yields::from_fn(|id| grown[id].max(0)));
    }
    notes.sells_soldiers |= menu.entries.iter().any(|entry| {
        let is_a_soldier = matches!(entry.preview.item(), Some(Item::Unit(kind)) if view.rules().unit(kind).fights_on_land());
        entry.purpose == Purpose::Purchase && entry.preview.turns == 0 && is_a_soldier
    });
    note_damage(notes, view, menu);
}

/// Previews tell only of the attacks that can be made now. For all others, the ruleset's damage is scaled to match them.
fn note_damage(notes: &mut HostNotes, view: &View, menu: &Menu<'_>) {
    if view.rules().dice.is_some() || !menu.covers(CommandKind::Attack) {
        return;
    }
    let (mut previewed, mut estimated) =
        (u64::from(notes.previewed_damage), u64::from(notes.estimated_damage));
    for entry in menu.entries.iter().filter(|entry| entry.option.outcomes.len() == 1) {
        let (Actor::Unit(id), Purpose::Attack { from, target }) = (entry.option.actor, entry.purpose) else {
            continue;
        };
        let Some(attacker) = view.unit(view.seat(), id).map(|unit| unit.on_tile(from)) else { continue };
        let Some(Target::Unit(victim)) = view.target_for(&attacker, target) else { continue };
        let Some(harm) = entry.preview.harms.iter().find(|harm| harm.tile == target) else { continue };
        // A fatal blow might have done any more.
        if !harm.destroys && (1..victim.health).contains(&harm.damage) {
            previewed += harm.damage as u64;
            estimated += view.mean_damage(&attacker, Target::Unit(victim)) as u64;
        }
    }
    while previewed.max(estimated) > MOST_DAMAGE_NOTED {
        (previewed, estimated) = (previewed / 2, estimated / 2);
    }
    (notes.previewed_damage, notes.estimated_damage) = (previewed as u32, estimated as u32);
}

/// Notes this call in `memory`. Gives `view` under rules that are fitted to the host, with each unit as ready as its
/// options say.
pub(crate) fn fit_to_host(view: &View, menu: &Menu<'_>, memory: &mut Memory, knobs: &Knobs) -> View {
    take_notes(memory, view, menu);
    let mut fitted = view.clone();
    let damage_percent = memory.host.as_ref().and_then(|notes| {
        (i64::from(notes.previewed_damage) * 100).checked_div(notes.estimated_damage.into())
    });
    fitted.fit(Fit {
        builds: menu.covers(CommandKind::SetQueue),
        attacks: menu.covers(CommandKind::Attack),
        damage_percent,
    });
    let calls = memory.host.as_ref().map_or(0, |notes| notes.calls);
    let looks_again =
        knobs.second_look == 1 && (calls < CALLS_THAT_LOOK_AGAIN || !menu.host.is_independent());
    // A host that lists only single steps must be asked for each, whatever the tier.
    let moves_again = looks_again || menu.has_only_steps;
    for unit in view.units_of(view.seat()) {
        let ready = readiness(view, menu, unit, moves_again);
        fitted.set_readiness(unit.id, ready.moves_left, ready.moved, ready.acted);
    }
    fitted
}

fn readiness(view: &View, menu: &Menu<'_>, unit: &Unit, moves_again: bool) -> Unit {
    let (actor, kind, mut ready) = (Actor::Unit(unit.id), view.kind(unit), *unit);
    let (mut moves, has_attack) = (menu.moves(actor), menu.attacks(actor).next().is_some());
    if moves.clone().next().is_some() {
        ready.moves_left = if unit.moves_left == 0 { kind.moves } else { unit.moves_left };
        ready.moved &= !moves_again || kind.moves_or_attacks;
        ready.acted &= kind.fights() && !moves.any(|(_, entry)| entry.preview.can_attack);
    } else if menu.covers(CommandKind::Move) && !unit.aboard && !unit.fortified {
        ready.moves_left = 0;
    }
    ready.acted &= !has_attack;
    // It is taking the city that it stands on.
    let stays = view.city_at(unit.tile).is_some_and(|city| view.at_war(unit.owner, city.owner))
        && kind.can(Ability::Attack);
    if stays && !unit.fortified {
        ready.moves_left = 0;
    }
    if has_attack && !ready.may_attack() {
        (ready.moves_left, ready.moved) = (1, false);
    }
    ready
}
