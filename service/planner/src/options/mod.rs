//! What could be done. Nothing here says which is best.

pub(crate) mod at_hand;
pub(crate) mod attacks;
pub(crate) mod builds;
pub(crate) mod citizens;
pub(crate) mod hosted;
pub(crate) mod job;
pub(crate) mod jobs;
pub(crate) mod roads;
pub(crate) mod stops;
pub(crate) mod strikes;
