//! What a finished turn leaves for the next.

use rakip_engine::View;

use crate::knowledge::hidden::sightings;
use crate::memory::{Campaign, HostNotes, Landmark, Memory, Stamp, UnitNote};
use crate::turn::Turn;
use crate::{Army, Task};

/// These bound the size of a memory.
const MOST_CHOICES_NOTED: usize = 8_192;
const MOST_SITES_NOTED: usize = 64;

pub(crate) fn next_memory(turn: &Turn<'_>, army: Option<&Army>) -> Memory {
    // What waits for a host's next call has not happened.
    let (input, now): (_, &View) =
        (turn.input, turn.choices().map_or(&turn.now, |choices| &choices.sent_view));
    let asked_again = input.memory.turn == now.turn();
    let mut units = Vec::new();
    for (unit, duty) in turn.duties.iter() {
        let Some(after) = now.unit(input.seat, unit.id) else { continue };
        let came_from = if after.tile != unit.tile {
            Some(unit.tile)
        } else if asked_again {
            input.memory.came_from(unit)
        } else {
            None
        };
        let mut note = UnitNote { id: unit.id, task: duty.task, goal: duty.goal, came_from };
        // A plan that stops early has not come to every unit.
        if turn.asks_again
            && let Some(earlier) = input.memory.note(unit.id)
        {
            note.came_from = came_from.or(earlier.came_from);
            if duty.task == Task::Idle {
                (note.task, note.goal) = (earlier.task, earlier.goal);
            }
        }
        units.push(note);
    }
    let cities = now.cities_of(input.seat).map(|city| city.tile);
    let own_tile = cities.chain(turn.duties.iter().map(|(unit, _)| unit.tile)).next().unwrap_or_default();
    Memory {
        stamp: Stamp::of(now),
        match_token: Some(Memory::token_of(now)),
        landmark: Landmark::around(now, own_tile),
        turn: now.turn(),
        course: input.memory.course,
        campaign: army.map(|army| Campaign {
            target: army.target,
            rally: army.rally,
            assaulting: army.waiting.is_none(),
        }),
        units,
        sightings: sightings(input, now, &turn.facts.hidden),
        host: host_notes(turn),
    }
}

fn host_notes(turn: &Turn<'_>) -> Option<HostNotes> {
    let (choices, mut notes) = (turn.choices()?, turn.input.memory.host.clone()?);
    (notes.calls, notes.calls_left) = (notes.calls.saturating_add(1), notes.calls_left.saturating_sub(1));
    notes.stock = choices.sent_view.holdings(turn.input.seat).stock;
    notes.chosen.extend(&choices.chosen);
    notes.chosen.truncate(MOST_CHOICES_NOTED);
    notes.chosen.sort_unstable();
    notes.refused_sites.retain(|site| !choices.refused_sites.contains(site));
    notes.refused_sites.extend(&choices.refused_sites);
    notes.refused_sites.drain(..notes.refused_sites.len().saturating_sub(MOST_SITES_NOTED));
    Some(notes)
}
