//! The tiles on which a unit could end its move.

use rakip_engine::rules::Ability;
use rakip_engine::{Command, CommandKind, Reach, Tile, Unit, View};
use smallvec::SmallVec;

use crate::knowledge::duties::Duties;
use crate::knowledge::input::TurnInput;
use crate::options::hosted::admit;
use crate::turn::Turn;
use crate::{Actor, Obstacle, Subject, Task};

pub(crate) type Tiles = SmallVec<[Tile; 64]>;

/// A unit moves once a turn, so asking again in mid-turn gives it no second pick of tiles.
pub(crate) fn may_move(unit: &Unit) -> bool {
    !unit.moved && unit.moves_left > 0 && unit.may_attack()
}

/// With `independent`, a unit waits for a tile that another leaves only in so many calls of a turn. A column would
/// else take a call for each of its units.
const CALLS_THAT_WAIT: u32 = 1;

/// Lists in `turn.reach` the tiles that one of the seat's units can enter now.
pub(crate) fn find_reach(turn: &mut Turn<'_>, unit: &Unit) {
    turn.reach_of = Some((unit.id, turn.orders.len()));
    let Some(choices) = turn.choices().filter(|choices| !choices.has_order(Actor::Unit(unit.id))) else {
        return turn.now.reach(unit, &mut turn.reach);
    };
    let (menu, grid) = (choices.menu, turn.at_start.grid());
    let mut tiles = Tiles::new();
    for (tile, entry) in menu.moves(Actor::Unit(unit.id)).filter(|_| unit.moves_left > 0) {
        if admit(turn, entry).is_ok() && !turn.now.would_board(unit.mover(), tile) {
            tiles.push(tile);
        }
    }
    if menu.covers(CommandKind::Move) {
        let calls = turn.input.memory.host.as_ref().map_or(0, |notes| notes.calls);
        let may_wait = calls < CALLS_THAT_WAIT || !menu.host.is_independent();
        let is_near = |tile: &Tile| may_wait && grid.distance(unit.tile, *tile) <= turn.steps_left(unit);
        turn.input.work.spend(choices.vacated.len() / 4);
        let mut vacated: Tiles = choices.vacated.iter().copied().filter(is_near).collect();
        vacated.retain(|tile| !turn.at_start.has_room(unit.mover(), *tile));
        if !vacated.is_empty() {
            turn.now.reach(unit, &mut turn.reach);
            tiles.extend(
                turn.reach.steps().iter().map(|step| step.tile).filter(|tile| vacated.contains(tile)),
            );
        }
        turn.reach.start_at(grid, unit.tile, unit.moves_left);
    } else {
        turn.now.reach(unit, &mut turn.reach);
    }
    tiles.sort_unstable_by_key(|&tile| (grid.distance(unit.tile, tile), tile));
    for tile in tiles {
        turn.reach.add(tile);
    }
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
