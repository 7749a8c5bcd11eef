use crate::rules::{Effects, UnitKindId, Work};
use crate::{Rules, Seat, Tile, limits};

/// Names a unit among those of its seat. A view hides those of foreign units, so ids tell nothing of a rival.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub u64);

/// Tells a unit from all others in a position. A foreign unit in a view has no id, so its tile is a part.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitKey {
    pub(crate) owner: Seat,
    pub(crate) id: UnitId,
    pub(crate) tile: Tile,
}

/// Who moves: a unit, or one that a seat might build.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mover {
    /// Its owner.
    pub owner: Seat,
    /// Its kind.
    pub kind: UnitKindId,
}

/// What a worker is busy with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unit {
    /// Its id. A foreign unit in a view has 0, or where units share tiles a number that holds for that view alone.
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
    /// The moves that it has left this turn, in parts of a move.
    pub moves_left: u8,
    /// It has moved this turn.
    pub moved: bool,
    /// It has attacked this turn, or taken up a job.
    pub acted: bool,
    /// It is dug in, until it moves or attacks.
    pub fortified: bool,
    /// It is the cargo of a ship on its tile.
    pub aboard: bool,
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
            attack: limits::raised(base.attack, research.attack_percent).max(base.attack.min(1)),
            defence: limits::raised(base.defence, research.defence_percent).max(1),
            moves_left: base.moves,
            moved: false,
            acted: false,
            fortified: false,
            aboard: false,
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

    /// All that another seat can see of it. Ties between foreign units are broken by this, and never by an id.
    pub(crate) fn looks(&self) -> impl Ord + use<> {
        (
            self.tile,
            self.owner,
            self.aboard,
            self.kind,
            self.health,
            self.attack,
            self.defence,
            self.fortified,
        )
    }

    /// What tells it from every other unit of its position, until it moves.
    #[inline]
    pub fn key(&self) -> UnitKey {
        UnitKey { owner: self.owner, id: self.id, tile: self.tile }
    }

    /// As much of it as decides where it may go.
    #[inline]
    pub fn mover(&self) -> Mover {
        Mover { owner: self.owner, kind: self.kind }
    }

    /// A what-if copy that has walked to `tile`, or stayed if it is there.
    #[must_use]
    #[inline]
    pub fn on_tile(&self, tile: Tile) -> Self {
        let stays = tile == self.tile;
        Self {
            tile,
            moved: self.moved || !stays,
            fortified: self.fortified && stays,
            aboard: self.aboard && stays,
            ..*self
        }
    }

    /// Whether it has neither attacked nor dug in this turn. An attack takes no moves.
    #[inline]
    pub fn may_attack(&self) -> bool {
        !(self.acted || self.fortified && self.moves_left == 0)
    }
}
