//! What the commands of one list have left open, because it hangs on dice or on something unseen.
//!
//! A view and a world note the same doubts, whatever really happened, and both refuse a command that depends on
//! one. So a list is accepted for every roll or for none, and a refusal tells nothing. Doubts end with their list.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Tile, UnitId};

#[derive(Debug, Clone, Default)]
pub(crate) struct Doubts {
    /// The acting seat's units that may be dead, hurt or somewhere else.
    pub units: BTreeSet<UnitId>,
    /// Those that are surely where they were sent, and may have lost their moves there.
    pub moves: BTreeSet<UnitId>,
    /// Tiles that were attacked with dice.
    pub contested: BTreeSet<Tile>,
    /// Tiles on which some of those units may stand, with the most land units and the most ships that may.
    pub crowds: BTreeMap<Tile, [usize; 2]>,
    /// Tiles on which ships or cargo may have come or gone.
    pub berths: BTreeSet<Tile>,
    /// How many of `units` are gone from this position. They count against the unit cap until the list ends.
    pub fallen: usize,
}
