use rakip_engine::Tile;

use crate::{Candidate, Choice, Decision, Detail, Obstacle, Score, Subject, Topic};

/// One decision in the making. The highest score wins, and of equal scores the first offered.
///
/// The explanation is this same record, kept whole, and never a second computation.
pub(crate) struct Ranking {
    topic: Topic,
    subject: Subject,
    best: Option<(Choice, Score)>,
    /// Kept only for a full explanation.
    all: Option<Vec<Candidate>>,
}

impl Ranking {
    pub fn new(topic: Topic, subject: Subject, keep_all: bool) -> Self {
        Self { topic, subject, best: None, all: keep_all.then(Vec::new) }
    }

    pub fn keeps_all(&self) -> bool {
        self.all.is_some()
    }

    #[inline(always)]
    pub fn weigh(&mut self, choice: Choice, verdict: Result<Score, Obstacle>) {
        // One more than an explanation holds is enough to have it marked as truncated.
        if let Some(all) = &mut self.all
            && all.len() <= Detail::MOST_CANDIDATES
        {
            keep(all, choice, &verdict);
        }
        if let Ok(score) = verdict
            && self.best.as_ref().is_none_or(|(_, best)| score.total() > best.total())
        {
            self.best = Some((choice, score));
        }
    }

    pub fn best(&self) -> Option<(Choice, &Score)> {
        self.best.as_ref().map(|(choice, score)| (*choice, score))
    }

    /// The best, in a ranking of tiles.
    pub fn best_tile(&self) -> Option<(Tile, Score)> {
        let Some((Choice::Tile(tile), score)) = self.best() else { return None };
        Some((tile, score.clone()))
    }

    /// The best, if it is better than doing nothing.
    pub fn worthwhile(&self) -> Option<(Choice, &Score)> {
        self.best().filter(|(_, score)| score.total() > 0)
    }

    pub fn into_decision(self, chosen: bool, order: Option<usize>) -> Option<Decision> {
        let mut candidates = self.all.filter(|all| !all.is_empty())?;
        candidates.sort_by_key(|candidate| (candidate.excluded.is_some(), -candidate.score.total()));
        Some(Decision { topic: self.topic, subject: self.subject, candidates, chosen, order })
    }
}

#[cold]
fn keep(all: &mut Vec<Candidate>, choice: Choice, verdict: &Result<Score, Obstacle>) {
    let (score, excluded) = (verdict.clone().unwrap_or_default(), verdict.as_ref().err().copied());
    all.push(Candidate { choice, score, excluded });
}
