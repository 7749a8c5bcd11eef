//! Improves a joint plan one soldier, or one change of order, at a time.

use rakip_engine::rules::Role;

use super::field::Field;
use super::outcome::{Line, Outcome, Sandbox};
use crate::brief::Brief;

const MOST_SWEEPS: usize = 3;

/// The best line that was found, and what each actor weighed when it last chose.
pub(super) struct Found {
    pub line: Line,
    pub outcome: Outcome,
    /// By actor: each play with its outcome, the chosen one first.
    pub weighed: Vec<Vec<(usize, Outcome)>>,
}

pub(super) struct Climber<'a> {
    pub brief: &'a Brief<'a>,
    pub field: &'a Field,
    pub sandbox: Sandbox<'a>,
    pub positions_left: i32,
}

impl Climber<'_> {
    /// The best line, and the outcome of standing still.
    pub fn search(&mut self) -> (Found, Outcome) {
        let actors = &self.field.actors;
        let mut order: Vec<usize> = (0..actors.len()).collect();
        order.sort_by_key(|&actor| self.brief.start.kind(&actors[actor].unit).role == Role::Melee);
        let still = Line { picks: vec![0; actors.len()], order };
        let mut cautious = self.start(still.clone());
        let standing_still = cautious.outcome;
        self.climb(&mut cautious);
        if actors.len() == 1 || actors.iter().flat_map(|actor| &actor.plays).all(|play| play.target.is_none())
        {
            return (cautious, standing_still);
        }
        self.sandbox.reckless = true;
        let mut charge = self.start(still);
        self.sweep(&mut charge);
        self.sandbox.reckless = false;
        let mut bold = self.start(charge.line);
        self.climb(&mut bold);
        (if bold.outcome.total() > cautious.outcome.total() { bold } else { cautious }, standing_still)
    }

    fn start(&mut self, line: Line) -> Found {
        Found { outcome: self.sandbox.play(&line), weighed: vec![Vec::new(); line.picks.len()], line }
    }

    fn climb(&mut self, found: &mut Found) {
        for _ in 0..MOST_SWEEPS {
            if !(self.sweep(found) | self.reorder(found)) {
                break;
            }
        }
        // A blow whose target is gone by then cannot be ordered. Plays are listed by tile, the one without a blow first.
        for (index, actor) in
            self.field.actors.iter().enumerate().filter(|(index, _)| found.outcome.void >> index & 1 == 1)
        {
            let pick = &mut found.line.picks[index];
            *pick = actor.plays[..*pick].iter().rposition(|play| play.target.is_none()).unwrap_or(0);
            found.weighed[index].clear();
        }
    }

    /// Gives each actor its best play, with the others' as they are. Says whether any changed.
    fn sweep(&mut self, found: &mut Found) -> bool {
        let mut changed = false;
        for place in 0..found.line.order.len() {
            let actor = found.line.order[place];
            let (had, plays) = (found.line.picks[actor], self.field.actors[actor].plays.len());
            if !self.affords(plays) {
                break;
            }
            let weighed = &mut found.weighed[actor];
            weighed.clear();
            weighed.push((had, found.outcome));
            for pick in (0..plays).filter(|&pick| pick != had) {
                found.line.picks[actor] = pick;
                if self.sandbox.is_possible(&found.line, actor) {
                    let outcome = self.sandbox.play(&found.line);
                    weighed.push((pick, outcome));
                    if outcome.total() > weighed[0].1.total() {
                        let last = weighed.len() - 1;
                        weighed.swap(0, last);
                    }
                }
            }
            (found.line.picks[actor], found.outcome) = weighed[0];
            changed |= weighed[0].0 != had;
        }
        changed
    }

    /// Lets each attacker try striking last, where a killing blow draws no answer and a melee blow captures.
    fn reorder(&mut self, found: &mut Found) -> bool {
        let mut changed = false;
        for place in (0..found.line.order.len()).rev() {
            let actor = found.line.order[place];
            if self.field.actors[actor].plays[found.line.picks[actor]].target.is_some() && self.affords(1) {
                found.line.order[place..].rotate_left(1);
                let outcome = self.sandbox.play(&found.line);
                if outcome.total() > found.outcome.total() {
                    (found.outcome, changed) = (outcome, true);
                } else {
                    found.line.order[place..].rotate_right(1);
                }
            }
        }
        changed
    }

    fn affords(&mut self, positions: usize) -> bool {
        let affords = positions as i32 <= self.positions_left
            && self.brief.work.affords(positions * (self.field.actors.len() + self.field.foes.len()) * 4);
        self.positions_left -= if affords { positions as i32 } else { 0 };
        affords
    }
}
