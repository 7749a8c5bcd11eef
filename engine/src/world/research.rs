//! Finishing research.

use super::World;
use crate::rules::ResearchId;
use crate::{Item, Seat, Tile};

impl World {
    /// Pays for the chosen node out of the research yield, if the store covers it. What is left stays in the store.
    pub(super) fn fund_research(&mut self, seat: Seat) {
        let position = &mut self.position;
        let Some((paid_in, node)) =
            position.rules.economy.research_yield.zip(position.holdings(seat).researching)
        else {
            return;
        };
        let cost = position.cost(seat, Item::Research(node));
        let is_open = position.check_research(seat, node).is_ok();
        let holdings = position.holdings_mut(seat);
        if !is_open {
            holdings.researching = None;
        } else if holdings.stock[paid_in] >= cost {
            holdings.stock[paid_in] -= cost;
            holdings.researching = None;
            self.learn(seat, node, None);
        }
    }

    pub(super) fn learn(&mut self, seat: Seat, node: ResearchId, city: Option<Tile>) {
        let nodes = self.position.rules.research.len();
        let levels = &mut self.position.holdings_mut(seat).research;
        levels.resize(nodes, 0);
        levels[node.index()] += 1;
        self.position.refresh_research(seat);
        self.report_completed(seat, Item::Research(node), city);
    }
}
