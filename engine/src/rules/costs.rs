//! The cost of a step, as a ruleset writes it and as the engine looks it up.

use serde::Deserialize;

use super::{ResearchId, TerrainId};
use crate::limits;

/// Moves as a ruleset writes them: a whole number, or a fraction such as "1/3".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(from = "WrittenMoves")]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct Moves {
    pub parts: u16,
    /// How many of the parts make a move. 0 for a text that is no fraction within the limits.
    pub of: u8,
}

#[derive(Deserialize)]
#[serde(untagged)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
enum WrittenMoves {
    Whole(u16),
    Fraction(#[cfg_attr(feature = "schema", schemars(regex(pattern = "^ *[0-9]+ */ *[0-9]+ *$")))] String),
}

impl From<WrittenMoves> for Moves {
    fn from(written: WrittenMoves) -> Self {
        let text = match written {
            WrittenMoves::Whole(parts) => return Self { parts, of: 1 },
            WrittenMoves::Fraction(text) => text,
        };
        if let Some((parts, of)) = text.split_once('/')
            && let (Ok(parts), Ok(of @ 1..=limits::MOVE_PARTS)) = (parts.trim().parse(), of.trim().parse())
            && (1..=limits::RADIUS * i32::from(of)).contains(&i32::from(parts))
        {
            return Self { parts, of };
        }
        Self { parts: 1, of: 0 }
    }
}

impl Moves {
    pub fn in_parts(self, move_parts: u8) -> u8 {
        (u32::from(self.parts) * u32::from(move_parts / self.of)) as u8
    }
}

/// How the units of one movement class move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct MoveTable {
    /// By terrain id, with an entry for every byte; 0 blocks.
    pub costs: [u8; 256],
    /// The terrain that is closed until the seat has some research.
    pub gates: Vec<(TerrainId, ResearchId)>,
    pub ship: bool,
    /// The cost of the cheapest step, on a road if it can use one.
    pub least_cost: u8,
}
