//! What a turn notes for its explanation: the rankings behind its choices, and what the tier's dice skipped.

use crate::ranking::Ranking;
use crate::{Detail, Explain, Skip, Subject, Topic};

pub(crate) struct DecisionLog {
    pub skipped: Vec<Skip>,
    /// Only for a full explanation.
    pub detail: Option<Detail>,
    candidates_kept: usize,
}

impl DecisionLog {
    pub fn new(explain: Explain) -> Self {
        Self {
            skipped: Vec::new(),
            detail: (explain == Explain::Full).then(Detail::default),
            candidates_kept: 0,
        }
    }

    /// An empty ranking, which keeps its losers if the explanation has room for them.
    pub fn ranking(&self, topic: Topic, subject: Subject) -> Ranking {
        Ranking::new(topic, subject, self.detail.as_ref().is_some_and(|detail| !detail.truncated))
    }

    /// Notes a decision that needed no command.
    pub fn note(&mut self, ranking: Ranking, chosen: bool) {
        self.keep(ranking, chosen, None);
    }

    /// Notes a decision with the index of the order that carries it out, or with none if that was refused.
    pub fn note_order(&mut self, ranking: Ranking, order: Option<usize>) {
        self.keep(ranking, order.is_some(), order);
    }

    pub fn note_skip(&mut self, skip: Skip) {
        if !self.skipped.contains(&skip) {
            self.skipped.push(skip);
        }
    }

    /// Renumbers the orders, once those with the indexes in `removed` are out of the plan.
    pub fn leave_out(&mut self, removed: &[usize]) {
        for decision in self.detail.iter_mut().flat_map(|detail| &mut detail.decisions) {
            decision.order =
                decision.order.and_then(|order| Some(order - removed.binary_search(&order).err()?));
        }
    }

    fn keep(&mut self, ranking: Ranking, chosen: bool, order: Option<usize>) {
        let Some(detail) = &mut self.detail else { return };
        let Some(decision) = ranking.into_decision(chosen, order) else { return };
        self.candidates_kept += decision.candidates.len();
        detail.truncated = self.candidates_kept > Detail::MOST_CANDIDATES;
        if !detail.truncated {
            detail.decisions.push(decision);
        }
    }
}
