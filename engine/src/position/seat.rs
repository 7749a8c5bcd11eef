use std::fmt;

use crate::rules::{Effects, Length, ResearchId};
use crate::{Rules, Tile, Yields};

/// A player's place at the table, counted from 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seat(pub u8);

impl Seat {
    /// The owner of bandits, villages and unclaimed land.
    pub const NEUTRAL: Self = Self(0);

    /// The seat at `index` in a list of seats.
    pub fn from_index(index: usize) -> Self {
        Self((index as u8).wrapping_add(1))
    }

    /// The index into a list of seats. [`Seat::NEUTRAL`] lies outside every such list.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0).wrapping_sub(1)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// One seat's affairs. In a view, a rival's holdings and relations are blank.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SeatState {
    /// It has lost or resigned. Public.
    pub out: bool,
    /// Its score at the last upkeep. Public.
    pub score: i32,
    /// What it was given at the start, beyond the others. Public.
    pub start_bonus: Yields,
    /// Seats with the same team are allies, unless it is 0. Public.
    pub team: u8,
    /// Its stores and research.
    pub holdings: Holdings,
    /// How it stands with each seat, by [`Seat::index`]. Missing entries are blank.
    pub relations: Vec<Relation>,
}

/// What only its own seat knows.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Holdings {
    /// The food store, the production pool, the purse, and a store of each other yield.
    pub stock: Yields,
    /// Food that no city could take.
    pub granary: i32,
    /// The city that grows first.
    pub focus: Option<Tile>,
    /// Cities with an empty queue do not feed the ruleset's idle research.
    pub idle_default_off: bool,
    /// Production that idle cities have put into its next level.
    pub idle_progress: i32,
    /// The level of each research node, by id; 1 is researched. Missing entries are 0.
    pub research: Vec<u16>,
    /// The node that the research yield pays for next.
    pub researching: Option<ResearchId>,
    /// How many cities it has ever founded.
    pub founded: u16,
}

impl Holdings {
    /// The level of `node`.
    #[inline]
    pub fn level(&self, node: ResearchId) -> u16 {
        self.research.get(node.index()).copied().unwrap_or(0)
    }

    /// The sum of the effects of its research, in a match of this `length`.
    pub fn effects(&self, rules: &Rules, length: &Length) -> Effects {
        let known = rules.research.iter().zip(&self.research).filter(|&(_, &level)| level > 0);
        let repeated = known.clone().filter(|(node, _)| node.repeats).map(|(_, &level)| u32::from(level));
        known
            .fold(Effects::default(), |sum, (node, &level)| sum.with(&node.effects, level.into()))
            .escalated(length.escalation_percent, repeated.sum())
    }
}

/// How a seat stands with one rival.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Relation {
    /// It has seen the rival's unit or land, or had an offer from it.
    pub met: bool,
    /// Turns of truce left, this one included.
    pub truce_turns: u16,
    /// A peace with no end holds. Only a host's own view has one.
    pub at_peace: bool,
    /// The gold of a truce that it has offered the rival.
    pub offer_made: Option<i32>,
    /// The gold of a truce that the rival has offered it.
    pub offer_received: Option<i32>,
    /// The turn on which the rival last declined its offer, or let it lapse.
    pub declined_on: Option<u16>,
}
