//! What a unit is for, and what that lets it do. Rules ask for an ability, and never for a role.

use serde::Deserialize;

/// Something that a unit may do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ability {
    /// Attacks, and strikes back.
    Attack,
    /// Takes a city that its attack leaves with no health.
    Capture,
    /// Digs in.
    Fortify,
    /// Founds a city.
    FoundCity,
    /// Builds roads and improvements, and cleans pollution.
    Improve,
}

/// A set of abilities, a bit for each.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Abilities(u8);

impl Abilities {
    #[inline]
    pub fn has(self, ability: Ability) -> bool {
        self.0 >> ability as u8 & 1 == 1
    }

    /// What is left to a ship, which cannot hold or work the land.
    pub fn at_sea(self) -> Self {
        Self(self.0 & 1 << Ability::Attack as u8)
    }
}

/// What a unit is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Explores.
    Scout,
    /// Founds a city, and is used up.
    Settler,
    /// Fights next to its target, and captures cities.
    Melee,
    /// Fights from a distance.
    Ranged,
    /// Fights cities from a distance.
    Siege,
    /// Heals its neighbours at upkeep.
    Support,
    /// Builds roads and improvements, and cleans pollution.
    Worker,
    /// A ship that only carries land units.
    Transport,
}

impl Role {
    /// What the role gives its units.
    pub(super) fn abilities(self) -> Abilities {
        let given: &[Ability] = match self {
            Self::Scout | Self::Support | Self::Transport => &[],
            Self::Settler => &[Ability::FoundCity],
            Self::Worker => &[Ability::Improve],
            Self::Melee => &[Ability::Attack, Ability::Fortify, Ability::Capture],
            Self::Ranged | Self::Siege => &[Ability::Attack, Ability::Fortify],
        };
        Abilities(given.iter().map(|&ability| 1 << ability as u8).sum())
    }

    /// The role as `rules.toml` spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scout => "scout",
            Self::Settler => "settler",
            Self::Melee => "melee",
            Self::Ranged => "ranged",
            Self::Siege => "siege",
            Self::Support => "support",
            Self::Worker => "worker",
            Self::Transport => "transport",
        }
    }
}
