//! What an attack may come to.

use smallvec::SmallVec;

use crate::{City, Effect, Seat, Tile, Unit};

/// What an attack strikes. It may be a what-if copy.
#[derive(Debug, Clone, Copy)]
pub enum Target<'a> {
    /// A unit in the open, or in a city that has no health of its own.
    Unit(&'a Unit),
    /// A city, which takes the blows for the units in it.
    City(&'a City),
}

/// One way in which an attack may go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WeightedEffect {
    /// How likely it is. Those of a forecast add up to 100.
    pub chance_percent: u8,
    /// What it does.
    pub effect: Effect,
}

/// Every way in which an attack may go. A fight without dice has one. With dice, it is won or it is not, and each
/// has its mean damage.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Forecast {
    /// Never empty. The likeliest comes first.
    outcomes: SmallVec<[WeightedEffect; 2]>,
}

impl Target<'_> {
    /// Whose it is.
    #[inline]
    pub fn owner(self) -> Seat {
        match self {
            Self::Unit(unit) => unit.owner,
            Self::City(city) => city.owner,
        }
    }

    /// The health that it has left.
    #[inline]
    pub fn health(self) -> i32 {
        match self {
            Self::Unit(unit) => unit.health,
            Self::City(city) => city.health,
        }
    }

    /// Where it stands.
    #[inline]
    pub fn tile(self) -> Tile {
        match self {
            Self::Unit(unit) => unit.tile,
            Self::City(city) => city.tile,
        }
    }
}

impl Forecast {
    /// An attack that can go only one way.
    #[inline]
    pub fn certain(effect: Effect) -> Self {
        Self { outcomes: SmallVec::from_buf_and_len([WeightedEffect { chance_percent: 100, effect }; 2], 1) }
    }

    /// An attack that goes one of these ways, as a host foresees it. Nothing if there are none.
    pub fn of(outcomes: impl Iterator<Item = WeightedEffect>) -> Option<Self> {
        let mut outcomes: SmallVec<_> = outcomes.collect();
        outcomes.sort_by_key(|outcome: &WeightedEffect| std::cmp::Reverse(outcome.chance_percent));
        (!outcomes.is_empty()).then_some(Self { outcomes })
    }

    /// An attack that does `won` with this chance, and else `otherwise`.
    pub(crate) fn either(chance_percent: u8, won: Effect, otherwise: Effect) -> Self {
        if chance_percent == 0 {
            return Self::certain(otherwise);
        }
        let mut outcomes = [
            WeightedEffect { chance_percent, effect: won },
            WeightedEffect { chance_percent: 100 - chance_percent, effect: otherwise },
        ];
        if chance_percent < 50 {
            outcomes.reverse();
        }
        Self { outcomes: SmallVec::from_buf(outcomes) }
    }

    /// The ways, the likeliest first.
    #[inline]
    pub fn outcomes(&self) -> &[WeightedEffect] {
        &self.outcomes
    }

    /// What most likely happens.
    #[inline]
    pub fn likeliest(&self) -> Effect {
        self.outcomes[0].effect
    }
}

impl Effect {
    /// Leaves `attacker`, and the health of what it struck on `tile`, as this effect of an attack does.
    #[inline]
    pub fn apply_to(self, attacker: &mut Unit, tile: Tile, target_health: &mut i32) {
        *target_health -= self.damage;
        attacker.health -= self.counter_damage;
        (attacker.moves_left, attacker.acted, attacker.fortified) = (self.moves_left, true, false);
        if self.captures || self.advances {
            (attacker.tile, attacker.aboard) = (tile, false);
        }
    }
}
