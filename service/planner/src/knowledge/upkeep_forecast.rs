//! The seat's stores and income against the upkeep of its units and buildings, counting those in every queue.

use rakip_engine::{YieldId, Yields};

use crate::knowledge::census::Census;
use crate::knowledge::input::TurnInput;
use crate::knowledge::planned_view::PlannedView;

const GOLD: YieldId = YieldId::GOLD;

pub(crate) struct UpkeepForecast {
    stores: Yields,
    /// Income less upkeep, without coinage, which no city should be tied to for good.
    balance: Yields,
    /// The gold that cities on coinage add.
    coined: i64,
    /// The gold for what is only queued, which is not due yet.
    queued: i64,
    turns: i64,
}

impl UpkeepForecast {
    /// Nothing under rules in which nothing costs upkeep.
    pub fn of(input: &TurnInput<'_>, view: &PlannedView<'_>, census: &Census) -> Option<Self> {
        let rules = view.rules();
        if !rules.features.building_upkeep && rules.units.iter().all(|kind| kind.upkeep == Yields::default())
        {
            return None;
        }
        // Gold is there to be spent. Of a yield that grows, builds or researches, half is kept for that.
        let income = view.own_income();
        let for_upkeep = Yields::from_fn(|id| if id == GOLD { income[id] } else { income[id] / 2 });
        Some(Self {
            stores: view.holdings(input.seat).stock,
            balance: for_upkeep - census.due_upkeep - census.queued_upkeep,
            coined: census.coined,
            queued: census.queued_upkeep[GOLD].into(),
            turns: input.weights.upkeep_turns.into(),
        })
    }

    /// Whether income would cover `upkeep` more, or the stores the shortfall for long enough.
    pub fn bears(&self, upkeep: Yields) -> bool {
        YieldId::ALL.into_iter().all(|id| upkeep[id] == 0 || self.spare(id, upkeep[id]) >= 0)
    }

    /// Whether it could not take on even the cheapest upkeep in gold.
    pub fn is_short_of_gold(&self, view: &PlannedView<'_>) -> bool {
        let upkeeps = view.rules().units.iter().map(|kind| kind.upkeep[GOLD]);
        upkeeps.filter(|&upkeep| upkeep > 0).min().is_some_and(|upkeep| self.spare(GOLD, upkeep) < 0)
    }

    /// The part of a store that is not needed for upkeep, if that rose by `upkeep`.
    pub fn spare(&self, id: YieldId, upkeep: i32) -> i64 {
        i64::from(self.stores[id]) + (i64::from(self.balance[id]) - i64::from(upkeep)).min(0) * self.turns
    }

    /// Whether units would be disbanded this turn unless one more city coins.
    pub fn needs_coinage(&self) -> bool {
        i64::from(self.stores[GOLD]) + i64::from(self.balance[GOLD]) + self.queued + self.coined < 0
    }
}
