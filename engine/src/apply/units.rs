//! Moving, attacking and fortifying.

use super::{Actor, sees};
use crate::rejection::require;
use crate::{Effect, Position, Rejection, Sight, Tile, Unit, UnitId};

impl Actor<'_> {
    pub(super) fn walk(&mut self, id: UnitId, path: &[Tile]) -> Result<Effect, Rejection> {
        let unit = self.own_unit(id)?;
        require(!path.is_empty(), Rejection::BrokenPath)?;
        let (mut at, mut moves_left) = (unit.tile, unit.moves_left);
        for &step in path {
            require(moves_left > 0, Rejection::NoMovesLeft)?;
            require(self.position.grid.neighbours(at).contains(&step), Rejection::BrokenPath)?;
            sees(self.sight, step)?;
            // Any move left buys a step, so no terrain is closed to a slow unit.
            moves_left = moves_left
                .saturating_sub(self.position.step_cost(self.seat, step).ok_or(Rejection::Blocked)?);
            at = step;
        }
        require(self.position.unit_at(at).is_none(), Rejection::Occupied)?;
        self.position.replace_unit(Unit { moves_left, moved: true, fortified: false, job: None, ..unit });
        self.position.relocate_unit(unit.tile, at);
        Ok(Effect { moves_left, ..Effect::default() })
    }

    pub(super) fn attack(&mut self, id: UnitId, target: Tile) -> Result<Effect, Rejection> {
        let attacker = self.own_unit(id)?;
        let effect = self.position.check_attack(self.sight, &attacker, target)?;
        self.position.resolve_attack(attacker, target, effect);
        Ok(effect)
    }

    pub(super) fn fortify(&mut self, id: UnitId) -> Result<(), Rejection> {
        let unit = self.own_unit(id)?;
        require(self.position.kind(&unit).role.fights(), Rejection::WrongRole)?;
        require(!unit.acted && !unit.fortified, Rejection::AlreadyActed)?;
        self.position.replace_unit(Unit { moves_left: 0, fortified: true, ..unit });
        Ok(())
    }
}

impl Position {
    #[inline]
    pub(crate) fn check_attack(
        &self,
        sight: &[Sight],
        attacker: &Unit,
        target: Tile,
    ) -> Result<Effect, Rejection> {
        let kind = self.kind(attacker);
        require(kind.role.fights(), Rejection::WrongRole)?;
        require(attacker.may_attack(), Rejection::AlreadyActed)?;
        sees(sight, target)?;
        require(self.grid.distance(attacker.tile, target) <= kind.range, Rejection::OutOfRange)?;
        let (owner, effect) = match (self.city_at(target), self.unit_at(target)) {
            (Some(city), _) => (city.owner, self.strike_city(attacker, city)),
            (None, Some(defender)) => (defender.owner, self.strike_unit(attacker, defender)),
            (None, None) => return Err(Rejection::NoTarget),
        };
        require(owner != attacker.owner, Rejection::NoTarget)?;
        require(self.hostile(attacker.owner, owner), Rejection::UnderTruce)?;
        Ok(effect)
    }

    pub(crate) fn resolve_attack(&mut self, attacker: Unit, target: Tile, effect: Effect) {
        let health = attacker.health - effect.counter_damage;
        self.replace_unit(Unit { health, moves_left: 0, acted: true, fortified: false, ..attacker });
        if let Some(city) = self.city_mut(target) {
            city.health -= effect.damage;
        } else if let Some(defender) = self.unit_mut(target) {
            defender.health -= effect.damage;
        }
        if effect.destroys_target {
            self.remove_unit(target);
        }
        if effect.loses_attacker {
            self.remove_unit(attacker.tile);
        }
        if effect.captures {
            self.hand_over(target, attacker.owner);
            self.relocate_unit(attacker.tile, target);
        }
    }

    pub(super) fn replace_unit(&mut self, changed: Unit) {
        if let Some(unit) = self.unit_mut(changed.tile) {
            *unit = changed;
        }
    }
}

impl Unit {
    /// Whether it has neither attacked nor dug in this turn. An attack takes no moves.
    #[inline]
    pub fn may_attack(&self) -> bool {
        !(self.acted || self.fortified && self.moves_left == 0)
    }
}
