//! What an attack may come to.

use smallvec::SmallVec;

use crate::{City, Effect, Seat, Tile, Unit};

/// What an attack strikes. It may be a what-if copy.
#[derive(Debug, Clone, Copy)]
pub enum Target<'a> {
    /// A unit in the open.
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

/// Every way in which an attack may go. A fight without dice has one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Forecast {
    /// Never empty. The likeliest comes first.
    outcomes: SmallVec<[WeightedEffect; 1]>,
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
        Self { outcomes: SmallVec::from_buf([WeightedEffect { chance_percent: 100, effect }]) }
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
        (attacker.moves_left, attacker.acted, attacker.fortified) = (0, true, false);
        if self.captures {
            attacker.tile = tile;
        }
    }
}
