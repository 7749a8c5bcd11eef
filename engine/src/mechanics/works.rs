//! Which jobs a tile suits.

use crate::command::require;
use crate::rules::Work;
use crate::{Position, Rejection, Seat, Tile};

impl Position {
    /// Whether a worker of `seat` on `tile` could do `work`. Only a road may be built outside its territory.
    #[inline]
    pub fn check_work(&self, seat: Seat, tile: Tile, work: Work) -> Result<(), Rejection> {
        let land = self.land(tile);
        require(
            self.rules.work_turns(work).is_some() && self.rules.is_land(land.terrain),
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
