//! What a worker's job is worth.

use rakip_engine::rules::Work;
use rakip_engine::{Land, View, Yields};

use crate::{Score, TermName};

/// Keeps precision when a gain is divided by its turns.
pub(crate) const JOB_SCALE: i32 = 100;

/// The gain for each turn that a worker of so many `moves` spends on its `walk` and on the job's `turns`.
pub(crate) fn job_score(gain: i64, turns: i32, moves: i32, walk: i32) -> Score {
    Score::of(TermName::Gain, gain)
        .times(TermName::Scale, JOB_SCALE * moves)
        .divided(TermName::Labour, turns * moves + walk)
}

pub(crate) fn land_worth(view: &View, land: Land, weights: Yields) -> i64 {
    view.land_income(&land).weighed(weights)
}

/// Whether `work` adds more to the bare tile than its present improvement does, by over `margin_percent`.
pub(crate) fn is_clear_gain(
    view: &View,
    land: Land,
    work: Work,
    weights: Yields,
    margin_percent: i32,
) -> bool {
    let mut bare = land;
    bare.improvement = None;
    let adds = |land| land_worth(view, land, weights) - land_worth(view, bare, weights);
    let (old, new) = (adds(land), adds(land.after(work)));
    (new - old) * 100 > old.abs() * i64::from(margin_percent)
}
