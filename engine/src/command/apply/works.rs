//! Setting a worker to a job. The tile changes only at upkeep.

use super::Actor;
use crate::command::require;
use crate::rules::{Ability, Work};
use crate::{Job, Rejection, Unit, UnitId};

impl Actor<'_> {
    pub(super) fn improve(&mut self, id: UnitId, work: Work) -> Result<(), Rejection> {
        let (unit, position) = (self.own_unit(id)?, &mut *self.position);
        require(position.can(&unit, Ability::Improve), Rejection::WrongRole)?;
        require(!unit.acted && unit.job.is_none_or(|job| job.work != work), Rejection::AlreadyActed)?;
        require(!unit.aboard, Rejection::Afloat)?;
        position.check_work(self.seat, unit.tile, work)?;
        let job = position.rules.work_turns(work).map(|turns_left| Job { work, turns_left });
        position.replace_unit(Unit { job, moves_left: 0, acted: true, ..unit });
        Ok(())
    }
}
