//! The tiles on which a unit could end its move.

use rakip_engine::rules::Ability;
use rakip_engine::{Command, CommandKind, Reach, Tile, Unit, View};
use smallvec::SmallVec;

use crate::knowledge::duties::Duties;
use crate::knowledge::input::TurnInput;
use crate::{Obstacle, Subject, Task};

pub(crate) type Tiles = SmallVec<[Tile; 64]>;

/// A unit moves once a turn, so asking again in mid-turn gives it no second pick of tiles.
pub(crate) fn may_move(unit: &Unit) -> bool {
    !unit.moved && unit.moves_left > 0 && unit.may_attack()
}

/// The unit's own tile, then those of `reach` that have room for it: all of them, or the tier's sample.
pub(crate) fn stops_among(
    input: &TurnInput<'_>,
    view: &View,
    unit: &Unit,
    reach: impl Iterator<Item = Tile>,
) -> Tiles {
    let mut tiles: Tiles = reach.filter(|&tile| view.can_stop(unit, tile)).collect();
    input.work.spend(tiles.len());
    if tiles.len() > most_stops(input) {
        input.dice("candidate_tiles", Subject::Unit(unit.id)).shuffle(&mut tiles[1..]);
        tiles.truncate(most_stops(input));
    }
    tiles
}

/// With more tiles than this, the unit's own included, the tier takes a sample.
pub(crate) fn most_stops(input: &TurnInput<'_>) -> usize {
    input.knobs.candidate_tiles as usize + 1
}

/// Whether the request lets `unit`, whose `reach` this is, stand on `tile`.
#[inline]
pub(crate) fn permit_stop(
    input: &TurnInput<'_>,
    reach: &Reach,
    unit: &Unit,
    tile: Tile,
) -> Result<(), Obstacle> {
    if tile == unit.tile {
        return Ok(());
    }
    input.permit(CommandKind::Move, || Command::Move { unit: unit.id, path: reach.path_to(tile) })
}

/// Whether `unit` may end its move on `tile`, as far as the order of the army's column goes.
#[inline]
pub(crate) fn keep_pass_clear(
    view: &View,
    duties: &Duties<'_>,
    unit: &Unit,
    tile: Tile,
) -> Result<(), Obstacle> {
    let is_barred = duties.captors_pass.contains(&tile)
        && tile != unit.tile
        && !view.can(unit, Ability::Capture)
        && duties.of(unit.id).task != Task::BackOut;
    if is_barred { Err(Obstacle::KeptForCaptor) } else { Ok(()) }
}

/// Cargo belongs to its tile, so two transports share one only in a port, and while both are empty.
#[inline]
pub(crate) fn keep_cargo_apart(view: &View, unit: &Unit, tile: Tile) -> Result<(), Obstacle> {
    if view.kind(unit).capacity == 0 || tile == unit.tile {
        return Ok(());
    }
    let has_cargo = |tile| view.units_at(tile).any(|other| other.aboard);
    let may_share = view.city_at(tile).is_some() && !has_cargo(tile) && !has_cargo(unit.tile);
    if !may_share && view.units_at(tile).any(|other| view.kind(other).capacity > 0) {
        Err(Obstacle::OtherShip)
    } else {
        Ok(())
    }
}
