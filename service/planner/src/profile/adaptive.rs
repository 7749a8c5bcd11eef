//! Where a sliding difficulty stands this turn. It is given the position's public facts, and moves only knobs.

use rakip_engine::{Position, Seat, View};

use super::{Profile, Slide};
use crate::Stance;
use crate::memory::Course;

/// A gap is counted in hundredths of a percent, and none is wider than this.
const WHOLE: i64 = 10_000;

/// For a sliding difficulty, this turn's profile and the reasons for it. Brings `course` up to this turn.
pub(crate) fn adapt(
    profile: &Profile,
    view: &View,
    course: &mut Option<Course>,
) -> Option<(Profile, Stance)> {
    let (position, past): (&Position, _) = (view, course.take());
    let slide = profile.slide.as_deref()?;
    let steering = slide.steering;
    let (score, rival_score) = scores(position, view.seat());
    let scale = i64::from(score.max(rival_score)) + i64::from(steering.score_padding);
    let gap = i64::from(rival_score - score) * WHOLE / scale;
    let course = *course.insert(Course::after(past, position.turn(), gap, slide));

    let shift = |gap: i64| (gap * i64::from(steering.gap_gain) / 100) as i32;
    let turns_left = i32::from(position.length().turns.saturating_sub(position.turn()));
    let for_gap = shift(gap);
    let for_trend = shift(i64::from(course.trend) * i64::from(steering.turns_ahead.min(turns_left)));
    let for_history = course.drift / 100;
    let (start, lowest, highest) = (steering.start, lowest(position, slide), slide.top());
    let place = (start + for_gap + for_trend + for_history).clamp(lowest, highest);

    let mut slid = profile.clone();
    slid.knobs = slide.knobs_at(place);
    let (tier_below, tier_above) = slide.tiers_around(place);
    let knobs = slid.knobs.settings();
    let stance = Stance {
        place,
        tier_below,
        tier_above,
        score,
        rival_score,
        start,
        for_gap,
        for_trend,
        for_history,
        lowest,
        highest,
        knobs,
    };
    Some((slid, stance))
}

/// The mean, and not the leader: sliding seats that each chased the leader would drive one another to the top.
fn scores(position: &Position, seat: Seat) -> (i32, i32) {
    let score = |seat| position.seat_state(seat).score;
    let rivals = position.rivals(seat);
    let sum: i64 = rivals.clone().map(|rival| i64::from(score(rival))).sum();
    (score(seat), sum.checked_div(rivals.count() as i64).map_or(score(seat), |mean| mean as i32))
}

/// A conquest match that stayed close would never end, so from the wake-up on it holds back less and less.
fn lowest(position: &Position, slide: &Slide) -> i32 {
    let length = position.length();
    if !length.conquest {
        return 0;
    }
    let since_waking = |turn: u16| i32::from(turn.saturating_sub(length.wake_after));
    (slide.top() * since_waking(position.turn()) / since_waking(length.turns).max(1)).min(slide.top())
}

impl Course {
    /// A turn counts once, however often it is planned. Whatever `past` holds, the result is within bounds.
    fn after(past: Option<Self>, turn: u16, gap: i64, slide: &Slide) -> Self {
        let steering = slide.steering;
        let past = past.unwrap_or(Self { turn: turn.saturating_sub(1), gap: gap as i16, trend: 0, drift: 0 });
        let (mut trend, mut drift) = (i64::from(past.trend), i64::from(past.drift));
        if past.turn < turn {
            let change = (gap - i64::from(past.gap)) / i64::from(turn - past.turn);
            trend += (change - trend) / i64::from(steering.trend_turns);
            drift += gap * i64::from(steering.drift_percent) / 100;
        }
        // History beyond an end of the ladder would only delay the way back.
        let [least, most] = [0, slide.top()].map(|end| i64::from(end - steering.start) * 100);
        let (trend, drift) = (trend.clamp(-WHOLE, WHOLE) as i16, drift.clamp(least, most) as i32);
        Self { turn, gap: gap as i16, trend, drift }
    }
}
