use rakip_engine::{Command, View};

use crate::{Delegation, Explanation, Host, Notice, Order, Patrol, Profile};

/// Everything that decides advice.
#[derive(Debug, Clone, Copy)]
pub struct AdviceRequest<'a> {
    /// The player's view.
    pub view: &'a View,
    /// The advisors' weights, from [`crate::Opponents::advisor_profile`].
    pub profile: &'a Profile,
    /// Picks the cities that workers turn to last. Keep it for the whole match.
    pub seed: u64,
    /// What they may command.
    pub delegation: &'a Delegation,
    /// What may be done now, for a game whose rules differ from the ruleset.
    pub host: Option<&'a Host>,
    /// With a host, the memory of this player's last advice.
    pub memory: &'a [u8],
}

impl<'a> AdviceRequest<'a> {
    /// A request for advice on `delegation`.
    pub fn new(view: &'a View, profile: &'a Profile, seed: u64, delegation: &'a Delegation) -> Self {
        Self { view, profile, seed, delegation, host: None, memory: &[] }
    }
}

/// What the advisors would do now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Advice {
    /// The commands in the order in which to apply them. None ends the turn.
    pub orders: Vec<Order>,
    /// What to tell the player.
    pub notices: Vec<Notice>,
    /// The patrols to delegate next time, each with its next stop. Those lost or handed back are left out.
    pub patrols: Vec<Patrol>,
    /// The tasks of the units that were given one.
    pub explanation: Explanation,
    /// Some unit waits to see how a fight, a move or an option turns out. Apply the commands, and ask again.
    pub ask_again: bool,
    /// With a host, opaque bytes to send with the next request.
    pub memory: Vec<u8>,
    /// The work budget ran out, and some units or cities were left alone.
    pub cut_short: bool,
}

impl Advice {
    /// The commands alone.
    pub fn commands(&self) -> Vec<Command> {
        self.orders.iter().map(|order| order.command.clone()).collect()
    }
}
