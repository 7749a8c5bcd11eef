//! Enemy soldiers that went back into the fog, and where they are taken to be.

use rakip_engine::{Mover, Tile, Unit, View};

use crate::knowledge::input::TurnInput;
use crate::memory::Sighting;

/// Bounds the size of a memory, and the work of matching.
const MOST_SIGHTINGS: usize = 64;

/// The remembered soldiers that no unit in sight accounts for, each on the nearest hidden tile.
pub(crate) fn hidden_forces(input: &TurnInput<'_>) -> Vec<Sighting> {
    let (view, grid) = (input.at_start, input.at_start.grid());
    if input.knobs.recollection_turns == 0 {
        return Vec::new();
    }
    let mut unmatched: Vec<&Unit> = soldiers_in_sight(view).collect();
    let mut hidden: Vec<Sighting> = Vec::new();
    for sighting in input.memory.sightings.iter().take(MOST_SIGHTINGS) {
        let age = i32::from(view.turn().saturating_sub(sighting.turn));
        if age > input.knobs.recollection_turns
            || !view.lives(sighting.owner)
            || !input.work.affords(unmatched.len() + 64)
        {
            continue;
        }
        let moves = view.rules().most_steps(sighting.kind, view.rules().unit(sighting.kind).moves);
        let alike = unmatched
            .iter()
            .enumerate()
            .filter(|(_, unit)| (unit.owner, unit.kind) == (sighting.owner, sighting.kind));
        let nearest = alike.map(|(index, unit)| (grid.distance(unit.tile, sighting.tile), index)).min();
        if let Some((_, index)) = nearest.filter(|&(distance, _)| distance <= moves * age) {
            unmatched.remove(index);
            continue;
        }
        let could_hide = |&tile: &Tile| {
            !view.sees(tile)
                && view.can_enter(Mover { owner: sighting.owner, kind: sighting.kind }, tile)
                && hidden.iter().all(|other| other.tile != tile)
        };
        let tile = grid
            .within(sighting.tile, moves)
            .filter(could_hide)
            .min_by_key(|&tile| grid.distance(tile, sighting.tile));
        hidden.extend(tile.map(|tile| Sighting { tile, ..*sighting }));
    }
    hidden
}

/// What to remember once the turn has left the view as `end`, newest first.
pub(crate) fn sightings(input: &TurnInput<'_>, end: &View, hidden: &[Sighting]) -> Vec<Sighting> {
    if input.knobs.recollection_turns == 0 {
        return Vec::new();
    }
    let seen = soldiers_in_sight(end).map(|&Unit { owner, kind, tile, health, attack, defence, .. }| {
        // A host's unit may have more than a memory can hold.
        let health = health.min(end.rules().unit(kind).health);
        Sighting { owner, kind, tile, health, attack, defence, turn: end.turn() }
    });
    seen.chain(hidden.iter().copied()).take(MOST_SIGHTINGS).collect()
}

fn soldiers_in_sight(view: &View) -> impl Iterator<Item = &Unit> {
    view.units().iter().filter(move |unit| {
        view.is_rival(view.seat(), unit.owner) && view.kind(unit).fights() && !unit.aboard
    })
}
