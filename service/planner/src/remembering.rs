//! What a finished turn leaves for the next.

use crate::knowledge::hidden::sightings;
use crate::memory::{Campaign, Landmark, Memory, Stamp, UnitNote};
use crate::turn::Turn;
use crate::{Army, Task};

pub(crate) fn next_memory(turn: &Turn<'_>, army: Option<&Army>) -> Memory {
    let (input, now) = (turn.input, &turn.now);
    let asked_again = input.memory.turn == now.turn();
    let mut units = Vec::new();
    for (unit, duty) in turn.duties.iter() {
        let Some(after) = turn.unit(unit.id) else { continue };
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
    }
}
