use std::fmt;

use crate::Setting;
use crate::profile::RUNG;

/// Where a sliding difficulty stands on the ladder of tiers, and why.
///
/// `place` is the sum of `start` and the three shifts, held between `lowest` and `highest`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stance {
    /// 0 is the floor, 100 the easiest tier, 200 the next, and so on.
    pub place: i32,
    /// The tier at or below the place; nothing for the floor.
    pub tier_below: Option<String>,
    /// The tier at or above the place; nothing for the floor.
    pub tier_above: Option<String>,
    /// The seat's score.
    pub score: i32,
    /// The mean score of its living rivals.
    pub rival_score: i32,
    /// Its place in a match that has always been level.
    pub start: i32,
    /// The shift for the gap between those scores.
    pub for_gap: i32,
    /// The shift for the way in which the gap is moving.
    pub for_trend: i32,
    /// The shift for the gaps of all turns so far.
    pub for_history: i32,
    /// The lowest place allowed, which rises late in a conquest match.
    pub lowest: i32,
    /// The place of the hardest tier.
    pub highest: i32,
    /// The knobs that it played by, with the request's overrides.
    pub knobs: Vec<Setting>,
}

/// One sentence.
impl fmt::Display for Stance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place, score, rival_score, start, for_gap, for_trend, for_history, .. } = self;
        let [below, above] =
            [&self.tier_below, &self.tier_above].map(|tier| tier.as_deref().unwrap_or("its floor"));
        match place % RUNG {
            0 => write!(out, "Plays at {below}")?,
            percent => write!(out, "Plays {percent}% of the way from {below} to {above}")?,
        }
        write!(out, ", with {score} points to its rivals' {rival_score}: place {place} is {start} to start")?;
        write!(
            out,
            ", {for_gap:+} for the gap, {for_trend:+} for its trend and {for_history:+} for its history"
        )?;
        let wanted = start + for_gap + for_trend + for_history;
        out.write_str(if wanted == *place {
            "."
        } else if wanted < *place && self.lowest > 0 {
            ", raised so that the conquest ends."
        } else {
            ", held at the end of the ladder."
        })
    }
}
