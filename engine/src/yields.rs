use std::ops::{Add, AddAssign};

use serde::{Deserialize, Serialize};

use crate::limits;

/// An amount of each of the three things that tiles and cities give.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Yields {
    /// Grows cities.
    pub food: i32,
    /// Builds units, buildings and research.
    pub production: i32,
    /// Rushes, pays for truces and annexes villages.
    pub gold: i32,
}

impl Yields {
    /// So much food, production and gold.
    #[inline]
    pub const fn new(food: i32, production: i32, gold: i32) -> Self {
        Self { food, production, gold }
    }

    /// Each yield times its weight, summed.
    #[doc(hidden)]
    #[inline]
    pub fn weighed(self, weights: Self) -> i64 {
        let times = |amount: i32, weight: i32| i64::from(amount) * i64::from(weight);
        times(self.food, weights.food)
            + times(self.production, weights.production)
            + times(self.gold, weights.gold)
    }

    /// The three yields, summed.
    #[doc(hidden)]
    #[inline]
    pub fn total(self) -> i64 {
        self.amounts().into_iter().map(i64::from).sum()
    }

    #[inline]
    pub(crate) fn amounts(self) -> [i32; 3] {
        [self.food, self.production, self.gold]
    }

    pub(crate) fn times(self, count: i32) -> Self {
        self.zip(self, |amount, _| limits::stock(i64::from(amount) * i64::from(count)))
    }

    #[inline]
    pub(crate) fn zip(self, other: Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        Self {
            food: combine(self.food, other.food),
            production: combine(self.production, other.production),
            gold: combine(self.gold, other.gold),
        }
    }
}

impl Add for Yields {
    type Output = Self;

    /// Stops at [`limits::STOCK`].
    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a.saturating_add(b).min(limits::STOCK))
    }
}

impl AddAssign for Yields {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
