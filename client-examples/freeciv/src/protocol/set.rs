//! A set of the ruleset's ids or flags.

/// Any of the numbers 0 to 255.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Set([u64; 4]);

impl Set {
    /// The lowest bit of the first byte is 0.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut words = [0; 4];
        for (index, &byte) in bytes.iter().enumerate().take(32) {
            words[index / 8] |= u64::from(byte) << (index % 8 * 8);
        }
        Self(words)
    }

    #[inline]
    pub fn has(&self, member: u8) -> bool {
        self.0[usize::from(member / 64)] >> (member % 64) & 1 == 1
    }

    #[must_use]
    pub fn with(mut self, member: u8) -> Self {
        self.0[usize::from(member / 64)] |= 1 << (member % 64);
        self
    }

    #[must_use]
    pub fn without(self, others: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & !others.0[index]))
    }

    #[must_use]
    pub fn union(self, others: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] | others.0[index]))
    }

    #[must_use]
    pub fn common(self, others: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] & others.0[index]))
    }

    #[inline]
    pub fn meets(&self, others: Self) -> bool {
        self.common(others) != Self::default()
    }

    /// From the lowest.
    pub fn members(self) -> impl Iterator<Item = u8> {
        let (mut words, mut index) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(index)? == 0 {
                index += 1;
            }
            let bit = words[index].trailing_zeros();
            words[index] &= words[index] - 1;
            Some(index as u8 * 64 + bit as u8)
        })
    }
}

impl FromIterator<u8> for Set {
    fn from_iter<I: IntoIterator<Item = u8>>(members: I) -> Self {
        members.into_iter().fold(Self::default(), Self::with)
    }
}
