//! Choosing research, under a ruleset that pays for it from a yield and not through queues.

use rakip_engine::rules::ResearchId;
use rakip_engine::{Command, Item, View};

use super::draft::Draft;

/// The nodes that the seat could choose. None if it has chosen one, or if its cities build research.
pub fn choices(view: &View) -> Vec<ResearchId> {
    let (rules, seat) = (view.rules(), view.seat());
    if rules.economy.research_yield.is_none() || view.holdings(seat).researching.is_some() {
        return Vec::new();
    }
    let nodes = (0..rules.research.len()).map(|index| ResearchId(index as u8));
    nodes.filter(|&node| view.check_research(seat, node).is_ok()).collect()
}

/// The cheapest gives points and new things to build soonest.
pub fn choose_cheapest(draft: &mut Draft) {
    let cost = |&node: &ResearchId| draft.view.cost(draft.seat, Item::Research(node));
    if let Some(research) = choices(&draft.view).into_iter().min_by_key(cost) {
        draft.give(Command::SetResearch { research });
    }
}
