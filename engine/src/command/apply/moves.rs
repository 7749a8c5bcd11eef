//! Walking a unit along its path.

use super::Actor;
use crate::board::sees;
use crate::command::require;
use crate::mechanics::Halt;
use crate::{Effect, Rejection, Tile, Unit, UnitId};

/// What the last step of a path does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrival {
    Stands,
    Boards,
    TakesCity,
}

/// A move that is allowed.
pub(super) struct Walk {
    unit: Unit,
    stops: Vec<(Tile, Halt)>,
    ends_at: Tile,
    arrival: Arrival,
    pub effect: Effect,
}

impl Actor<'_> {
    pub(super) fn walk(&mut self, id: UnitId, path: &[Tile]) -> Result<Effect, Rejection> {
        let Walk { unit, stops, ends_at, arrival, effect } = self.plan_walk(id, path)?;
        self.note_doubts_of_move(&unit, &stops, self.position.kind(&unit).capacity > 0);
        if effect.captures {
            self.position.hand_over(ends_at, self.seat);
        }
        self.position.replace_unit(Unit {
            moves_left: effect.moves_left,
            moved: true,
            fortified: false,
            job: None,
            aboard: arrival == Arrival::Boards,
            acted: unit.acted || effect.captures,
            ..unit
        });
        self.position.move_with_cargo(&unit, ends_at);
        Ok(effect)
    }

    pub(super) fn plan_walk(&self, id: UnitId, path: &[Tile]) -> Result<Walk, Rejection> {
        let unit = self.own_unit(id)?;
        let (moves_left, arrival) = self.check_path(&unit, path)?;
        let stops = self.possible_stops(&unit, path);
        let (Some(&(last, last_halt)), Some(&end)) = (stops.last(), path.last()) else {
            return Err(Rejection::BrokenPath);
        };
        // No city changes hands by chance.
        require(stops.len() == 1 || arrival != Arrival::TakesCity, Rejection::Unsettled)?;

        let halted_at =
            stops.iter().map(|&(tile, _)| tile).find(|&tile| self.halts(&unit, tile, arrival, end));
        let at = halted_at.unwrap_or(last);
        let arrival = if at == end { arrival } else { Arrival::Stands };
        let moves_left = if halted_at.is_some() || arrival != Arrival::Stands { 0 } else { moves_left };
        let captures = arrival == Arrival::TakesCity;
        let unsettled = stops.len() > 1 || last_halt == Halt::Maybe;
        let effect = Effect { moves_left, captures, halted_at, unsettled, ..Effect::default() };
        Ok(Walk { unit, stops, ends_at: at, arrival, effect })
    }

    /// Judges the path as if no zone could halt the unit. Gives the moves that it would have left.
    fn check_path(&self, unit: &Unit, path: &[Tile]) -> Result<(u8, Arrival), Rejection> {
        let (position, mover) = (&*self.position, unit.mover());
        let doubts = &position.doubts;
        let cargo_is_in_doubt = position.kind(unit).capacity > 0 && doubts.berths.contains(&unit.tile);
        require(!doubts.moves.contains(&unit.id) && !cargo_is_in_doubt, Rejection::Unsettled)?;
        require(!path.is_empty(), Rejection::BrokenPath)?;
        let (mut at, mut moves_left) = (unit.tile, unit.moves_left);
        for (index, &next) in path.iter().enumerate() {
            require(moves_left > 0, Rejection::NoMovesLeft)?;
            require(position.grid.neighbours(at).contains(&next), Rejection::BrokenPath)?;
            sees(self.sight, next)?;
            require(!doubts.contested.contains(&next), Rejection::Unsettled)?;
            let Some(cost) = position.step(mover, at, next) else {
                require(index + 1 == path.len(), Rejection::Blocked)?;
                return Ok((0, self.check_last_step(unit, next)?));
            };
            // Any move left buys a step, so no terrain is closed to a slow unit.
            moves_left = moves_left.saturating_sub(cost);
            at = next;
        }
        let is_crowded =
            if doubts.crowds.contains_key(&at) { Rejection::Unsettled } else { Rejection::Occupied };
        require(position.has_room(mover, at), is_crowded)?;
        Ok((moves_left, Arrival::Stands))
    }

    /// A last step onto a tile that the unit could not pass through.
    fn check_last_step(&self, unit: &Unit, tile: Tile) -> Result<Arrival, Rejection> {
        let position = &*self.position;
        let may_attack = unit.may_attack() && !(position.kind(unit).moves_or_attacks && unit.moved);
        if position.can_walk_into(unit, tile) && position.can_strike(unit, tile) {
            require(may_attack, Rejection::AlreadyActed)?;
            return Ok(Arrival::TakesCity);
        }
        require(position.would_board(unit.mover(), tile), Rejection::Blocked)?;
        require(!position.doubts.berths.contains(&tile), Rejection::Unsettled)?;
        let has_ship = position.units_at(tile).any(|ship| position.kind(ship).capacity > 0);
        require(has_ship && !position.is_blocked_by_piece(unit.mover(), tile), Rejection::Blocked)?;
        require(position.has_berth(unit.mover(), tile), Rejection::NoBerth)?;
        Ok(Arrival::Boards)
    }

    /// Each tile on which the unit may end, as far as its seat can tell, with whether it is halted there.
    fn possible_stops(&self, unit: &Unit, path: &[Tile]) -> Vec<(Tile, Halt)> {
        let mut stops = Vec::new();
        for (index, &tile) in path.iter().enumerate() {
            let halt = if tile == unit.tile {
                Halt::No
            } else {
                self.position.foresee_halt(self.sight, unit.mover(), tile)
            };
            if halt != Halt::No || index + 1 == path.len() {
                stops.push((tile, halt));
            }
            if halt == Halt::Yes {
                break;
            }
        }
        stops
    }

    fn halts(&self, unit: &Unit, tile: Tile, arrival: Arrival, end: Tile) -> bool {
        tile != unit.tile
            && (tile != end || arrival == Arrival::Stands)
            && self.position.is_in_zone(unit.mover(), tile)
    }

    /// To be called before the unit moves.
    fn note_doubts_of_move(&mut self, unit: &Unit, stops: &[(Tile, Halt)], carries: bool) {
        let position = &mut *self.position;
        let layer = usize::from(position.kind(unit).ship);
        if let [(tile, halt)] = *stops {
            let boards = position.would_board(unit.mover(), tile);
            if let Some(crowd) = position.doubts.crowds.get_mut(&tile) {
                crowd[layer] += usize::from(!boards);
            }
            if halt == Halt::Maybe {
                position.doubts.moves.insert(unit.id);
            }
            return;
        }
        let own_cargo = position.cargo_of(unit).into_iter().filter(|cargo| cargo.owner == unit.owner);
        let movers: Vec<UnitId> = own_cargo.chain([unit]).map(|mover| mover.id).collect();
        position.doubts.units.extend(movers);
        for &(tile, _) in stops {
            let boards = position.would_board(unit.mover(), tile);
            let mut crowd = position.crowd_at(tile);
            crowd[layer] += usize::from(!boards);
            position.doubts.crowds.insert(tile, crowd);
            if carries || boards {
                position.doubts.berths.insert(tile);
            }
        }
    }
}
