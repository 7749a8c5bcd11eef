//! The seat's gold against the upkeep of its units, counting those in every queue.

use rakip_engine::{City, Item};

use crate::brief::Brief;
use crate::working::Working;

#[derive(Default)]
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
    pub fn of(brief: &Brief<'_>, view: &Working) -> Option<Self> {
        let (seat, rules) = (brief.seat, view.rules());
        rules.units.iter().any(|kind| kind.upkeep > 0).then(|| {
            let upkeep = |item: &Item| match *item {
                Item::Unit(kind) => i64::from(rules.unit(kind).upkeep),
                _ => 0,
            };
            let queued = view.cities_of(seat).flat_map(|city| &city.queue).map(upkeep).sum();
            Self {
                purse: view.holdings(seat).stock.gold.into(),
                balance: i64::from(view.own_income().gold) - view.unit_upkeep(seat) - queued,
                coined: view.cities_of(seat).map(|city| coined(view, city)).sum(),
                queued,
                turns: brief.weights.upkeep_turns.into(),
            }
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
    pub fn needs_coinage(&self, view: &Working, city: &City) -> bool {
        self.purse + self.balance + self.queued + self.coined - coined(view, city) < 0
    }
}

fn coined(view: &Working, city: &City) -> i64 {
    view.coinage_percent(city)
        .map_or(0, |percent| i64::from(view.estate_of(city).draw_limit) * i64::from(percent) / 100)
}
