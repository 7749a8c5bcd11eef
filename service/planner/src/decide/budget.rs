//! The seat's gold against the upkeep of its units, counting those in every queue.

use rakip_engine::City;

use super::census::{Census, coined};
use crate::brief::Brief;
use crate::working::Working;

pub(super) struct Budget {
    purse: i64,
    /// Income less upkeep, without coinage, which no city should be tied to for good.
    balance: i64,
    /// What cities on coinage add.
    coined: i64,
    /// The upkeep of the units that are only queued, which is not due yet.
    queued: i64,
    turns: i64,
}

impl Budget {
    /// Nothing under rules in which no unit costs upkeep.
    pub fn of(brief: &Brief<'_>, view: &Working<'_>, census: &Census) -> Option<Self> {
        view.rules().units.iter().any(|kind| kind.upkeep > 0).then(|| Self {
            purse: view.holdings(brief.seat).stock.gold.into(),
            balance: i64::from(view.own_income().gold) - census.due_upkeep - census.queued_upkeep,
            coined: census.coined,
            queued: census.queued_upkeep,
            turns: brief.weights.upkeep_turns.into(),
        })
    }

    /// Whether income would cover `upkeep` more, or the purse the shortfall for long enough.
    pub fn bears(&self, upkeep: i32) -> bool {
        upkeep == 0 || self.spare(upkeep) >= 0
    }

    /// The gold that is not needed for upkeep, if that rose by `upkeep`.
    pub fn spare(&self, upkeep: i32) -> i64 {
        self.purse + (self.balance - i64::from(upkeep)).min(0) * self.turns
    }

    /// Whether units would be disbanded this turn unless `city` coins.
    pub fn needs_coinage(&self, view: &Working<'_>, city: &City) -> bool {
        self.purse + self.balance + self.queued + self.coined - coined(view, city) < 0
    }
}
