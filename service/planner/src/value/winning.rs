//! The seat's chance of winning, from its own view.
//!
//! Each rival gets odds against the seat, which double with each [`DOUBLING`] of its advantage. The weights are
//! fitted to the results of matches, by the arena's `calibration` example.

use rakip_engine::{Seat, View};

use crate::knowledge::power::side_strength;
use crate::knowledge::scale::Scale;
use crate::profile::Weights;
use crate::{Profile, Score, TermName};

const DOUBLING: i64 = 1000;
/// Even odds, in the units of [`odds`].
const EVEN: i64 = 1 << 12;

/// The chance, in percent, that the seat of `view` wins its match.
pub fn win_percent(view: &View, profile: &Profile) -> Score {
    let weights = &profile.weights;
    let percent = |advantage: &dyn Fn(Seat) -> i64| {
        // A team counts once.
        let leads_its_team = |&rival: &Seat| view.allies(rival).all(|ally| ally > rival);
        let against: i64 =
            view.rivals(view.seat()).filter(leads_its_team).map(|rival| odds(-advantage(rival))).sum();
        (200 * EVEN / (EVEN + against) + 1) / 2
    };
    let even = percent(&|_| 0);
    let by_score = percent(&|rival| score_advantage(view, weights, rival));
    let by_both =
        percent(&|rival| score_advantage(view, weights, rival) + army_advantage(view, weights, rival));
    Score::of(TermName::EvenChance, even)
        .plus(TermName::ScoreLead, by_score - even)
        .plus(TermName::ArmyLead, by_both - by_score)
}

/// A lead counts for more as the time for overturning it runs out, with the square root of that time.
fn score_advantage(view: &View, weights: &Weights, rival: Seat) -> i64 {
    let scale = Scale::of(view.rules());
    let [own, theirs] = [view.seat(), rival].map(|seat| scale.centipoints(view.team_score(seat).max(0)));
    let lead_milli = (own - theirs) * 1000 / (own + theirs + 100 * i64::from(weights.win_score_padding));
    lead_milli * i64::from(weights.win_lead_gain) / (100 * percent_left(view, weights)).isqrt().max(1)
}

/// An army counts for as long as there is time to use it.
fn army_advantage(view: &View, weights: &Weights, rival: Seat) -> i64 {
    let (own, seen) = (side_strength(view, view.seat()), side_strength(view, rival));
    if seen == 0 {
        return 0;
    }
    let lead_percent = own * 100 / (own + seen) - i64::from(weights.win_army_par);
    lead_percent * i64::from(weights.win_army_gain) * percent_left(view, weights).min(50) / 500
}

/// The share of the match that is still to be played, this turn included.
fn percent_left(view: &View, weights: &Weights) -> i64 {
    let (length, turn) = (view.length(), i64::from(view.turn()));
    if length.conquest {
        return weights.win_conquest_percent.into();
    }
    ((i64::from(length.turns) - turn + 1) * 100 / i64::from(length.turns).max(1)).max(1)
}

/// Two to the power of `advantage` over [`DOUBLING`], without floats. Between whole powers it follows a parabola.
fn odds(advantage: i64) -> i64 {
    let advantage = advantage.clamp(-12 * DOUBLING, 12 * DOUBLING);
    let (whole, part) = (advantage.div_euclid(DOUBLING), advantage.rem_euclid(DOUBLING));
    let between = DOUBLING + part * (2 * DOUBLING + part) / (3 * DOUBLING);
    (between << (12 + whole)) / DOUBLING
}
