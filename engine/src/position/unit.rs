use serde::{Deserialize, Serialize};

use crate::rules::{Effects, UnitKindId, Work};
use crate::{Rules, Seat, Tile, limits};

/// Names a unit among those of its seat. A view gives foreign units none, so ids tell nothing of a rival.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitId(pub u64);

/// What a worker is busy with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Job {
    /// The work.
    pub work: Work,
    /// The upkeeps until it is done.
    pub turns_left: u8,
}

impl Job {
    /// `work`, with so many upkeeps to go.
    pub fn new(work: Work, turns_left: u8) -> Self {
        Self { work, turns_left }
    }
}

/// A unit on the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unit {
    /// Its id; 0 on a foreign unit in a view.
    pub id: UnitId,
    /// Its seat; [`Seat::NEUTRAL`] for a bandit.
    pub owner: Seat,
    /// Its kind.
    pub kind: UnitKindId,
    /// Where it stands.
    pub tile: Tile,
    /// From 1 to its kind's full health.
    pub health: i32,
    /// Its attack with research, as of its last upkeep.
    pub attack: i32,
    /// Its defence with research, as of its last upkeep.
    pub defence: i32,
    /// The moves that it has left this turn.
    pub moves_left: u8,
    /// It has moved this turn.
    pub moved: bool,
    /// It has attacked this turn, or taken up a job.
    pub acted: bool,
    /// It is dug in, until it moves or attacks.
    pub fortified: bool,
    /// A bandit's camp. Views leave it out.
    pub camp: Option<Tile>,
    /// A worker's job, which moving gives up. Views leave a foreign unit's out.
    pub job: Option<Job>,
}

impl Unit {
    /// A fresh unit, as strong as the effects of its seat's `research` make it.
    pub fn new(
        rules: &Rules,
        research: &Effects,
        id: UnitId,
        owner: Seat,
        kind: UnitKindId,
        tile: Tile,
    ) -> Self {
        let base = rules.unit(kind);
        Self {
            id,
            owner,
            kind,
            tile,
            health: base.health,
            attack: limits::raised(base.attack, research.attack_percent),
            defence: limits::raised(base.defence, research.defence_percent),
            moves_left: base.moves,
            moved: false,
            acted: false,
            fortified: false,
            camp: None,
            job: None,
        }
    }

    /// The unit as another seat sees it.
    #[must_use]
    pub(crate) fn seen_from_outside(self, rules: &Rules) -> Self {
        let moves_left = rules.unit(self.kind).moves;
        Self { id: UnitId(0), moves_left, moved: false, acted: false, camp: None, job: None, ..self }
    }

    pub(crate) fn order(&self) -> (Seat, UnitId, Tile) {
        (self.owner, self.id, self.tile)
    }
}
