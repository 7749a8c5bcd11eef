//! Enemy soldiers that went back into the fog, and where they are taken to be.

use rakip_engine::rules::{Effects, UnitKindId};
use rakip_engine::{Seat, Tile, Unit, UnitId, View, limits};
use serde::{Deserialize, Serialize};

use crate::brief::Brief;

/// Bounds the size of a memory, and the work of matching.
const MOST_SIGHTINGS: usize = 64;

/// A rival's soldier as it was last seen.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Sighting {
    owner: Seat,
    kind: UnitKindId,
    pub tile: Tile,
    health: i32,
    attack: i32,
    defence: i32,
    turn: u16,
}

impl Sighting {
    /// Memory is only a hint, so a sighting is held to the same ranges as a unit in a view.
    pub fn fits(&self, view: &View) -> bool {
        let kind = view.rules().units.get(self.kind.index());
        view.grid().holds(self.tile)
            && view.seats().any(|seat| seat == self.owner && seat != view.seat())
            && kind.is_some_and(|kind| kind.role.fights() && (1..=kind.health).contains(&self.health))
            && [self.attack, self.defence].iter().all(|strength| (1..=limits::STRENGTH).contains(strength))
    }

    pub fn unit(&self, view: &View) -> Unit {
        let mut unit =
            Unit::new(view.rules(), &Effects::default(), UnitId(0), self.owner, self.kind, self.tile);
        (unit.health, unit.attack, unit.defence) = (self.health, self.attack, self.defence);
        unit
    }
}

/// The remembered soldiers that no unit in sight accounts for, each on the nearest hidden tile.
pub(crate) fn hidden_forces(brief: &Brief<'_>) -> Vec<Sighting> {
    let (view, grid) = (brief.start, brief.start.grid());
    if brief.knobs.recollection_turns == 0 {
        return Vec::new();
    }
    let mut unmatched: Vec<&Unit> = soldiers_in_sight(view).collect();
    let mut hidden: Vec<Sighting> = Vec::new();
    for sighting in brief.memory.sightings.iter().take(MOST_SIGHTINGS) {
        let age = i32::from(view.turn().saturating_sub(sighting.turn));
        if age > brief.knobs.recollection_turns
            || !view.lives(sighting.owner)
            || !brief.work.affords(unmatched.len() + 64)
        {
            continue;
        }
        let moves = i32::from(view.rules().unit(sighting.kind).moves);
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
                && view.step_cost(sighting.owner, tile).is_some()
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
pub(crate) fn sightings(brief: &Brief<'_>, end: &View, hidden: &[Sighting]) -> Vec<Sighting> {
    let seen = soldiers_in_sight(end).map(|&Unit { owner, kind, tile, health, attack, defence, .. }| {
        Sighting { owner, kind, tile, health, attack, defence, turn: end.turn() }
    });
    seen.chain(hidden.iter().copied())
        .take(if brief.knobs.recollection_turns > 0 { MOST_SIGHTINGS } else { 0 })
        .collect()
}

fn soldiers_in_sight(view: &View) -> impl Iterator<Item = &Unit> {
    let rival = |owner| owner != view.seat() && owner != Seat::NEUTRAL;
    view.units().iter().filter(move |unit| rival(unit.owner) && view.kind(unit).role.fights())
}
