//! Converts a ruleset's amounts to the usual scale, on which the weights are given.
//!
//! So a ruleset plays the same if all its costs and yields, or all its scores, are multiplied.

use std::ops::RangeInclusive;

use rakip_engine::{Rules, YieldId};

/// On the usual scale, a city's own food and production and the largest yield of a terrain add up to this.
const USUAL_YIELDS: i64 = 6;
/// And a city with so many citizens and research nodes scores [`USUAL_POINTS`].
const SAMPLE: i32 = 6;
const USUAL_POINTS: i64 = 60;

/// What a middling soldier costs on the usual scale, and the range in which that is believed.
const USUAL_COST: i64 = 22;
const LIKELY_COSTS: RangeInclusive<i64> = 15..=90;

#[derive(Clone, Copy)]
pub(crate) struct Scale {
    /// So much of the ruleset's yields is worth `usual_yields`.
    yields: i64,
    usual_yields: i64,
    points: i64,
    move_parts: u8,
}

impl Scale {
    pub fn of(rules: &Rules) -> Self {
        let mut largest_yield = 0;
        for terrain in &rules.terrain {
            largest_yield = YieldId::ALL.iter().map(|&id| terrain.income[id]).fold(largest_yield, i32::max);
        }
        let (city, score) = (rules.city.income, &rules.score);
        let yields = i64::from(city[YieldId::FOOD] + city[YieldId::PRODUCTION] + largest_yield);
        let points = i64::from(score.city + SAMPLE * (score.citizen + score.research));
        Self {
            yields: if yields > 0 { yields } else { USUAL_YIELDS },
            usual_yields: USUAL_YIELDS,
            points: if points > 0 { points } else { USUAL_POINTS },
            move_parts: rules.move_parts,
        }
    }

    /// For a host that says what is built. Its ruleset may have no economy, and then only the soldiers' costs give a scale.
    pub fn by_costs(rules: &Rules) -> Self {
        let scale = Self::of(rules);
        let mut costs: Vec<i32> =
            rules.units.iter().filter(|kind| kind.fights()).filter_map(|kind| kind.cost).collect();
        costs.sort_unstable();
        match costs.get(costs.len() / 2) {
            Some(&cost) if !LIKELY_COSTS.contains(&scale.yields(cost)) => {
                Self { yields: cost.into(), usual_yields: USUAL_COST, ..scale }
            }
            Some(_) | None => scale,
        }
    }

    /// An amount of some yield, or a multiple of one. Multiply first, to keep precision.
    #[inline]
    pub fn yields(self, amount: impl Into<i64>) -> i64 {
        let amount = amount.into();
        // Battles ask this millions of times, and dividing is slow.
        if self.yields == self.usual_yields {
            amount
        } else {
            amount.saturating_mul(self.usual_yields) / self.yields
        }
    }

    /// Parts of a move as the steps of a route. Where moves have fractions a step is half a move, and a road costs one.
    #[inline]
    pub fn steps(self, parts: u8) -> u8 {
        if self.move_parts == 1 {
            return parts;
        }
        let (parts, in_a_move) = (u16::from(parts), u16::from(self.move_parts));
        ((2 * parts + in_a_move / 2) / in_a_move).max(1) as u8
    }

    /// An amount of points, in hundredths.
    pub fn centipoints(self, points: impl Into<i64>) -> i64 {
        points.into() * 100 * USUAL_POINTS / self.points
    }
}
