//! What a personality thinks of each item, and the situations that change its mind.

use rakip_engine::{Invalid, names};

use crate::{Obstacle, TermName};

/// The conditions that `opponents.toml` may name. Each is also the name of the term that it adds.
pub(super) const SITUATIONS: &[TermName] = &[
    TermName::NeedsScout,
    TermName::ScoutOut,
    TermName::RivalCityKnown,
    TermName::QuotaFull,
    TermName::ReadyForConquest,
    TermName::Surplus,
    TermName::Capped,
    TermName::CappedAtQuota,
    TermName::ResourceMissing,
    TermName::EnemyNear,
    TermName::Border,
    TermName::ArmyUntended,
    TermName::WorkersWanted,
    TermName::RoomToExpand,
];

pub(super) fn find_situation(name: &str) -> Result<TermName, Invalid> {
    names::find("situation", name, SITUATIONS.iter().map(|situation| situation.code()))
        .map(|index| SITUATIONS[index])
}

/// The situations that hold.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Situations(u128);

impl Situations {
    pub fn with(self, situation: TermName, holds: bool) -> Self {
        Self(self.0 | u128::from(holds) << situation as u8)
    }

    pub fn has(self, situation: TermName) -> bool {
        self.0 >> situation as u8 & 1 == 1
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct ItemPreference {
    /// Without one, the item's branch or its role gives the weight.
    pub weight: Option<i32>,
    /// Multipliers in percent, in the order of [`TermName`].
    pub when: Vec<(TermName, i32)>,
    pub only_when: Vec<TermName>,
    pub never_when: Vec<TermName>,
    pub never: bool,
}

impl ItemPreference {
    pub fn check(&self, situations: Situations) -> Result<(), Obstacle> {
        if self.never {
            return Err(Obstacle::Never);
        }
        if let Some(&forbidding) = self.never_when.iter().find(|&&situation| situations.has(situation)) {
            return Err(Obstacle::NeverWhen(forbidding));
        }
        match self.only_when.first() {
            Some(&needed) if !self.only_when.iter().any(|&situation| situations.has(situation)) => {
                Err(Obstacle::OnlyWhen(needed))
            }
            _ => Ok(()),
        }
    }
}
