//! Attacking, fortifying, and going aboard in port.

use super::Actor;
use crate::command::require;
use crate::rules::Ability;
use crate::{Dice, Effect, Position, Rejection, Tile, Unit, UnitId};

impl Actor<'_> {
    pub(super) fn attack(&mut self, id: UnitId, tile: Tile) -> Result<Effect, Rejection> {
        let attacker = self.own_unit(id)?;
        let position = &mut *self.position;
        let mut effect = position.check_attack(self.sight, &attacker, tile)?.likeliest();
        // A ship that sinks or advances takes cargo with it, so it must be known whose.
        let carries = position.kind(&attacker).capacity > 0;
        require(!carries || !position.doubts.berths.contains(&attacker.tile), Rejection::Unsettled)?;
        if !effect.unsettled {
            position.resolve_attack(attacker, tile, effect);
            return Ok(effect);
        }
        let dice = self.seed.map(|seed| Dice::new(seed, self.seat, position.turn(), "fight", id.0));
        if let Some(target) = position.target_for(&attacker, tile) {
            effect = position.fight(&attacker, target, dice);
        }
        note_doubts_of_fight(position, &attacker, tile);
        let before = position.units_of(self.seat).len();
        position.resolve_attack(attacker, tile, effect);
        position.doubts.fallen += before - position.units_of(self.seat).len();
        Ok(effect)
    }

    pub(super) fn set_aboard(&mut self, id: UnitId, aboard: bool) -> Result<(), Rejection> {
        let (unit, position) = (self.own_unit(id)?, &mut *self.position);
        require(!position.kind(&unit).ship, Rejection::WrongRole)?;
        require(unit.aboard != aboard, Rejection::AlreadyHave)?;
        require(!position.doubts.crowds.contains_key(&unit.tile), Rejection::Unsettled)?;
        if aboard {
            require(position.has_berth(unit.mover(), unit.tile), Rejection::NoBerth)?;
        } else {
            require(position.cost_on(unit.mover(), unit.tile).is_some(), Rejection::Blocked)?;
            require(position.has_room(unit.mover(), unit.tile), Rejection::Occupied)?;
        }
        // One that has dug in this turn has still used its turn up.
        let acted = !unit.may_attack();
        position.replace_unit(Unit { aboard, acted, fortified: false, job: None, ..unit });
        Ok(())
    }

    pub(super) fn fortify(&mut self, id: UnitId) -> Result<(), Rejection> {
        let unit = self.own_unit(id)?;
        require(self.position.can(&unit, Ability::Fortify), Rejection::WrongRole)?;
        require(!self.position.is_afloat(&unit), Rejection::Afloat)?;
        require(!unit.acted && !unit.fortified, Rejection::AlreadyActed)?;
        self.position.replace_unit(Unit { moves_left: 0, fortified: true, ..unit });
        Ok(())
    }
}

/// To be called before a fight with dice is resolved.
fn note_doubts_of_fight(position: &mut Position, attacker: &Unit, target: Tile) {
    let (crowd, carries) = (position.crowd_at(attacker.tile), position.kind(attacker).capacity > 0);
    let is_own_cargo = |unit: &&Unit| carries && unit.aboard && unit.owner == attacker.owner;
    let cargo: Vec<UnitId> =
        position.units_at(attacker.tile).filter(is_own_cargo).map(|unit| unit.id).collect();
    let doubts = &mut position.doubts;
    doubts.crowds.insert(attacker.tile, crowd);
    doubts.contested.insert(target);
    doubts.units.insert(attacker.id);
    doubts.units.extend(cargo);
    if carries || attacker.aboard {
        doubts.berths.insert(attacker.tile);
    }
}
