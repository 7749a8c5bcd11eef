//! The seat's strength against a rival's, and the late-game wake-up.

use rakip_engine::{Position, Seat, View};

use crate::{Profile, Ratio};

/// The seat's attack strength over the visible attack strength of `rival`. Each counts its allies' too.
pub(crate) fn power_ratio(view: &View, rival: Seat) -> Ratio {
    let strength = |seat| side_strength(view, seat);
    match strength(rival) {
        0 if view.units_of(rival).is_empty() => Ratio::UnderFog,
        0 => Ratio::Unarmed,
        theirs => Ratio::Percent((strength(view.seat()) * 100 / theirs).min(i32::MAX.into()) as i32),
    }
}

/// The attack, in hundredths, of the units in sight of `seat` and of its allies.
pub(crate) fn side_strength(view: &View, seat: Seat) -> i64 {
    let side = view.allies(seat).chain([seat]);
    side.flat_map(|member| view.units_of(member)).map(|unit| view.attack_centi(unit)).sum()
}

/// The wake-up rests on public facts only, so a player's indicator agrees with the opponent itself.
pub(crate) fn is_awake(position: &Position, seat: Seat, profile: &Profile) -> bool {
    let score = |seat| position.team_score(seat);
    let behind = position.seats().any(|rival| position.lives(rival) && score(rival) > score(seat));
    profile.weights.wake_percent != 100 && position.turn() > position.length().wake_after && behind
}
