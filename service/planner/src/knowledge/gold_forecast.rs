//! The seat's gold against the upkeep of its units, counting those in every queue.

use rakip_engine::YieldId;

use crate::knowledge::census::Census;
use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;

pub(crate) struct GoldForecast {
    treasury: i64,
    /// Income less upkeep, without coinage, which no city should be tied to for good.
    balance: i64,
    /// What cities on coinage add.
    coined: i64,
    /// The upkeep of the units that are only queued, which is not due yet.
    queued: i64,
    turns: i64,
}

impl GoldForecast {
    /// Nothing under rules in which no unit costs upkeep.
    pub fn of(input: &TurnInput<'_>, view: &PlannedView<'_>, census: &Census) -> Option<Self> {
        view.rules().units.iter().any(|kind| kind.upkeep > 0).then(|| Self {
            treasury: view.holdings(input.seat).stock[YieldId::GOLD].into(),
            balance: i64::from(view.own_income()[YieldId::GOLD]) - census.due_upkeep - census.queued_upkeep,
            coined: census.coined,
            queued: census.queued_upkeep,
            turns: input.weights.upkeep_turns.into(),
        })
    }

    /// Whether income would cover `upkeep` more, or the gold the shortfall for long enough.
    pub fn bears(&self, upkeep: i32) -> bool {
        upkeep == 0 || self.spare(upkeep) >= 0
    }

    /// Whether it could not take on even the cheapest upkeep.
    pub fn is_short(&self, view: &PlannedView<'_>) -> bool {
        let upkeeps = view.rules().units.iter().map(|kind| kind.upkeep);
        !self.bears(upkeeps.filter(|&upkeep| upkeep > 0).min().unwrap_or(0))
    }

    /// The gold that is not needed for upkeep, if that rose by `upkeep`.
    pub fn spare(&self, upkeep: i32) -> i64 {
        self.treasury + (self.balance - i64::from(upkeep)).min(0) * self.turns
    }

    /// Whether units would be disbanded this turn unless one more city coins.
    pub fn needs_coinage(&self) -> bool {
        self.treasury + self.balance + self.queued + self.coined < 0
    }
}
