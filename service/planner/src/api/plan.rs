use rakip_engine::{Command, Effect};

use crate::{Explanation, Indicator, Reason};

/// One turn of one seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Plan {
    /// The commands in the order in which to apply them. The last is `EndTurn`, unless `ask_again` is set. A seat that
    /// is out gets none.
    pub orders: Vec<Order>,
    /// The turn is not over, since what comes next depends on dice, on something unseen or on the host. Apply the
    /// commands, and plan again with the new view and this memory.
    pub ask_again: bool,
    /// Opaque bytes to send with this seat's next request.
    pub memory: Vec<u8>,
    /// What became of the request's memory.
    pub memory_status: MemoryStatus,
    /// The work budget ran out, and some units or cities were left alone.
    pub cut_short: bool,
    /// The work that was done past the budget, which shows whether the budget is kept.
    pub overdraft: u64,
    /// The digest for a screen.
    pub indicator: Indicator,
    /// The thinking behind the orders, if it was asked for.
    pub explanation: Option<Explanation>,
}

impl Plan {
    /// The commands alone.
    pub fn commands(&self) -> Vec<Command> {
        self.orders.iter().map(|order| order.command.clone()).collect()
    }
}

/// A command, with what it should do and why it was given.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Order {
    /// The command.
    pub command: Command,
    /// What it did to the planner's copy of the view.
    pub effect: Effect,
    /// Why.
    pub reason: Reason,
}

rakip_engine::coded! {
    /// What became of a request's memory. Without it a plan loses continuity, and never legality.
    pub enum MemoryStatus {
        Absent "ABSENT" "No memory was sent.",
        Used "USED" "The memory was used.",
        Stale "STALE" "The memory is from a later turn, or from too long ago.",
        OtherMatch "OTHER_MATCH" "The memory is from another match, seat or ruleset.",
        TooNew "TOO_NEW" "The memory is in a format that only a later release reads.",
        Damaged "DAMAGED" "The memory's bytes are damaged.",
    }
}
