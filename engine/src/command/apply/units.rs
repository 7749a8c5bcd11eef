//! Moving, attacking and fortifying.

use super::Actor;
use crate::board::sees;
use crate::command::require;
use crate::rules::Ability;
use crate::{Effect, Rejection, Tile, Unit, UnitId};

impl Actor<'_> {
    pub(super) fn walk(&mut self, id: UnitId, path: &[Tile]) -> Result<Effect, Rejection> {
        let unit = self.own_unit(id)?;
        require(!path.is_empty(), Rejection::BrokenPath)?;
        let (mut at, mut moves_left) = (unit.tile, unit.moves_left);
        for &next in path {
            require(moves_left > 0, Rejection::NoMovesLeft)?;
            require(self.position.grid.neighbours(at).contains(&next), Rejection::BrokenPath)?;
            sees(self.sight, next)?;
            let cost = self.position.step(unit.mover(), at, next).ok_or(Rejection::Blocked)?;
            // Any move left buys a step, so no terrain is closed to a slow unit.
            moves_left = moves_left.saturating_sub(cost);
            at = next;
        }
        require(self.position.has_room(unit.mover(), at), Rejection::Occupied)?;
        self.position.replace_unit(Unit { moves_left, moved: true, fortified: false, job: None, ..unit });
        self.position.relocate_unit(unit.key(), at);
        Ok(Effect { moves_left, ..Effect::default() })
    }

    pub(super) fn attack(&mut self, id: UnitId, target: Tile) -> Result<Effect, Rejection> {
        let attacker = self.own_unit(id)?;
        let effect = self.position.check_attack(self.sight, &attacker, target)?.likeliest();
        self.position.resolve_attack(attacker, target, effect);
        Ok(effect)
    }

    pub(super) fn fortify(&mut self, id: UnitId) -> Result<(), Rejection> {
        let unit = self.own_unit(id)?;
        require(self.position.can(&unit, Ability::Fortify), Rejection::WrongRole)?;
        require(!unit.acted && !unit.fortified, Rejection::AlreadyActed)?;
        self.position.replace_unit(Unit { moves_left: 0, fortified: true, ..unit });
        Ok(())
    }
}
