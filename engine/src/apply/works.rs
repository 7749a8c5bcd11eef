//! Setting a worker to a job. The tile changes only at upkeep.

use super::Actor;
use crate::rejection::require;
use crate::rules::{Role, Work};
use crate::{Job, Land, Position, Rejection, Seat, Tile, Unit, UnitId};

impl Actor<'_> {
    pub(super) fn improve(&mut self, id: UnitId, work: Work) -> Result<(), Rejection> {
        let (unit, position) = (self.own_unit(id)?, &mut *self.position);
        require(position.kind(&unit).role == Role::Worker, Rejection::WrongRole)?;
        require(!unit.acted && unit.job.is_none_or(|job| job.work != work), Rejection::AlreadyActed)?;
        position.check_work(self.seat, unit.tile, work)?;
        let job = position.rules.work_turns(work).map(|turns_left| Job { work, turns_left });
        position.replace_unit(Unit { job, moves_left: 0, acted: true, ..unit });
        Ok(())
    }
}

impl Position {
    /// Whether a worker of `seat` on `tile` could do `work`. Only a road may be built outside its territory.
    #[inline]
    pub fn check_work(&self, seat: Seat, tile: Tile, work: Work) -> Result<(), Rejection> {
        let land = self.land(tile);
        require(
            self.rules.work_turns(work).is_some() && self.rules.move_cost(land.terrain).is_some(),
            Rejection::CannotImprove,
        )?;
        let open = self.city_at(tile).is_none()
            && (land.owner == seat || work == Work::Road && land.owner == Seat::NEUTRAL);
        require(open && land.after(work) != *land, Rejection::CannotImprove)?;
        let Work::Improve(id) = work else { return Ok(()) };
        let improvement = &self.rules.improvements[id.index()];
        require(improvement.terrain.contains(&land.terrain), Rejection::CannotImprove)?;
        require(
            improvement.needs_research.is_none_or(|node| self.holdings(seat).level(node) > 0),
            Rejection::NeedsResearch,
        )
    }
}

impl Land {
    /// The tile once `work` is done.
    #[must_use]
    #[doc(hidden)]
    #[inline]
    pub fn after(self, work: Work) -> Self {
        match work {
            Work::Clean => Self { polluted: false, ..self },
            Work::Road => Self { road: true, ..self },
            Work::Improve(id) => Self { improvement: Some(id), ..self },
        }
    }
}
