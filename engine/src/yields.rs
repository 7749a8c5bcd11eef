use std::ops::{Add, AddAssign, Index, IndexMut, Sub};

use serde::{Deserialize, Deserializer};

use crate::limits;

/// One of the things that tiles and cities give, as an index into [`Yields`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct YieldId(u8);

impl YieldId {
    /// Grows cities.
    pub const FOOD: Self = Self(0);
    /// Builds what is in a city's queue.
    pub const PRODUCTION: Self = Self(1);
    /// Rushes, pays for truces and annexes villages.
    pub const GOLD: Self = Self(2);
    /// The three that every ruleset has. Its own follow them.
    pub const BASIC: [Self; 3] = [Self::FOOD, Self::PRODUCTION, Self::GOLD];
    /// Every yield that a ruleset may have. An amount of one that it lacks is 0.
    pub const ALL: [Self; limits::YIELDS] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    pub(crate) const BASIC_NAMES: [&str; 3] = ["food", "production", "gold"];

    /// Its place in [`YieldId::ALL`].
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// An amount of each yield, indexed by [`YieldId`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub struct Yields([i32; limits::YIELDS]);

/// Yields that a file may also give as a number, which is gold. `document/reader.rs` knows both types by name.
#[derive(Deserialize)]
pub(crate) struct GoldOrYields([i32; limits::YIELDS]);

impl GoldOrYields {
    pub fn read<'de, D: Deserializer<'de>>(reader: D) -> Result<Yields, D::Error> {
        Ok(Yields(Self::deserialize(reader)?.0))
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Yields {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Yields".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let amount = serde_json::json!({ "type": "integer" });
        schemars::json_schema!({
            "type": "object",
            "properties": { "food": amount, "production": amount, "gold": amount },
            "additionalProperties": amount,
        })
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for GoldOrYields {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "GoldOrYields".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "anyOf": [{ "type": "integer" }, Yields::json_schema(generator)] })
    }
}

impl Yields {
    /// So much food, production and gold.
    #[inline]
    pub const fn new(food: i32, production: i32, gold: i32) -> Self {
        Self([food, production, gold, 0, 0, 0, 0, 0])
    }

    /// The amount that `amount_of` gives for each yield.
    #[inline]
    pub fn from_fn(mut amount_of: impl FnMut(YieldId) -> i32) -> Self {
        Self(std::array::from_fn(|index| amount_of(YieldId(index as u8))))
    }

    /// Adds `amount` of one yield to a store, which stays between 0 and [`limits::STOCK`].
    #[inline]
    pub fn credit(&mut self, id: YieldId, amount: i32) {
        self[id] = self[id].saturating_add(amount).clamp(0, limits::STOCK);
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
        Self::from_fn(|id| limits::signed(i64::from(self[id]) * i64::from(count), limits::STOCK))
    }

    /// Each yield raised by its `percent`. A loss stays as it is.
    #[inline]
    pub(crate) fn raised(self, percent: Self) -> Self {
        self.zip(percent, |amount, percent| {
            if amount <= 0 || percent == 0 {
                amount.clamp(-limits::STRENGTH, limits::STRENGTH)
            } else {
                limits::raised(amount, percent)
            }
        })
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

    /// Stops at [`limits::STOCK`], or at its negative.
    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a.saturating_add(b).clamp(-limits::STOCK, limits::STOCK))
    }
}

impl Sub for Yields {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a.saturating_sub(b).clamp(-limits::STOCK, limits::STOCK))
    }
}

impl AddAssign for Yields {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
