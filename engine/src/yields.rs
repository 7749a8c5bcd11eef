use std::ops::{Add, AddAssign, Index, IndexMut};

use serde::Deserialize;

use crate::limits;

/// One of the things that tiles and cities give, as an index into [`Yields`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct YieldId(u8);

const NAMES: [&str; 3] = ["food", "production", "gold"];

impl YieldId {
    /// Grows cities.
    pub const FOOD: Self = Self(0);
    /// Builds units, buildings and research.
    pub const PRODUCTION: Self = Self(1);
    /// Rushes, pays for truces and annexes villages.
    pub const GOLD: Self = Self(2);
    /// Every yield that a ruleset has.
    pub const ALL: [Self; NAMES.len()] = [Self::FOOD, Self::PRODUCTION, Self::GOLD];

    /// Its name in a ruleset.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }
}

/// An amount of each yield, indexed by [`YieldId`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "NamedYields")]
pub struct Yields([i32; NAMES.len()]);

/// As a ruleset writes them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of yields")]
struct NamedYields {
    food: i32,
    production: i32,
    gold: i32,
}

impl From<NamedYields> for Yields {
    fn from(named: NamedYields) -> Self {
        Self::new(named.food, named.production, named.gold)
    }
}

impl Yields {
    /// So much food, production and gold.
    #[inline]
    pub const fn new(food: i32, production: i32, gold: i32) -> Self {
        Self([food, production, gold])
    }

    /// The amount that `amount_of` gives for each yield.
    #[inline]
    pub fn from_fn(amount_of: impl FnMut(YieldId) -> i32) -> Self {
        Self(YieldId::ALL.map(amount_of))
    }

    /// Adds `amount` of one yield, and stops at [`limits::STOCK`].
    #[inline]
    pub fn credit(&mut self, id: YieldId, amount: i32) {
        self[id] = self[id].saturating_add(amount).min(limits::STOCK);
    }

    /// Each yield times its weight, summed.
    #[inline]
    pub fn weighed(self, weights: Self) -> i64 {
        YieldId::ALL.into_iter().map(|id| i64::from(self[id]) * i64::from(weights[id])).sum()
    }

    /// All yields, summed.
    #[inline]
    pub fn total(self) -> i64 {
        self.0.into_iter().map(i64::from).sum()
    }

    pub(crate) fn times(self, count: i32) -> Self {
        Self::from_fn(|id| limits::stock(i64::from(self[id]) * i64::from(count)))
    }

    #[inline]
    pub(crate) fn zip(self, other: Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        Self::from_fn(|id| combine(self[id], other[id]))
    }
}

impl Index<YieldId> for Yields {
    type Output = i32;

    #[inline]
    fn index(&self, id: YieldId) -> &i32 {
        &self.0[usize::from(id.0)]
    }
}

impl IndexMut<YieldId> for Yields {
    #[inline]
    fn index_mut(&mut self, id: YieldId) -> &mut i32 {
        &mut self.0[usize::from(id.0)]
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
