use crate::Seat;
use crate::rules::{ImprovementId, NodeId, TerrainId, Work};

/// Something on a tile that a unit clears by ending its turn there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Site {
    /// Gives a reward.
    Ruin,
    /// Raises bandits until it is cleared.
    Camp,
}

/// What a tile holds, apart from a unit and a city.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Land {
    /// Its terrain.
    pub terrain: TerrainId,
    /// Its resource node.
    pub node: Option<NodeId>,
    /// Its ruin or camp.
    pub site: Option<Site>,
    /// Whose territory it is; [`Seat::NEUTRAL`] for nobody's.
    pub owner: Seat,
    /// What a worker has built on it.
    pub improvement: Option<ImprovementId>,
    /// It has a road.
    pub road: bool,
    /// It is polluted.
    pub polluted: bool,
}

impl Land {
    /// A tile that was never seen.
    pub const UNKNOWN: Self = Self::bare(TerrainId::UNKNOWN);

    /// A tile with nothing but its terrain.
    pub const fn bare(terrain: TerrainId) -> Self {
        Self {
            terrain,
            node: None,
            site: None,
            owner: Seat::NEUTRAL,
            improvement: None,
            road: false,
            polluted: false,
        }
    }
}

impl Land {
    /// The tile once `work` is done.
    #[must_use]
    #[inline]
    pub fn after(self, work: Work) -> Self {
        match work {
            Work::Clean => Self { polluted: false, ..self },
            Work::Road => Self { road: true, ..self },
            Work::Improve(id) => Self { improvement: Some(id), ..self },
        }
    }
}
