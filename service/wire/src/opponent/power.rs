//! How strong rivals look, as messages.

use rakip_planner::{Power, Ratio};
use rakip_proto::v1;

pub(super) fn write_powers(powers: &[Power]) -> Vec<v1::Power> {
    powers
        .iter()
        .map(|power| v1::Power { seat: power.seat.0.into(), ratio: Some(write_ratio(power.ratio)) })
        .collect()
}

pub(super) fn write_ratio(ratio: Ratio) -> v1::Ratio {
    let (kind, percent) = match ratio {
        Ratio::Percent(percent) => (v1::RatioKind::Known, Some(percent)),
        Ratio::UnderFog => (v1::RatioKind::UnderFog, None),
        Ratio::Unarmed => (v1::RatioKind::Unarmed, None),
    };
    v1::Ratio { kind: kind.into(), percent }
}
