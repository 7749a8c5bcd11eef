//! Improves a joint plan one soldier, or one change of order, at a time.

use rakip_engine::rules::Ability;

use crate::knowledge::input::TurnInput;
use crate::search::battle::Battle;
use crate::search::sandbox::{Line, LineValue, Sandbox};

const MOST_SWEEPS: usize = 3;

/// The best line that was found, and what each actor weighed when it last chose.
pub(crate) struct Found {
    pub line: Line,
    pub value: LineValue,
    /// By actor: each play with its value, the chosen one first.
    pub weighed: Vec<Vec<(usize, LineValue)>>,
}

pub(crate) struct Climber<'a> {
    pub input: &'a TurnInput<'a>,
    pub battle: &'a Battle,
    pub sandbox: Sandbox<'a>,
    pub positions_left: i32,
}

impl Climber<'_> {
    /// The best line, and the value of standing still.
    pub fn search(&mut self) -> (Found, LineValue) {
        let actors = &self.battle.actors;
        let mut order: Vec<usize> = (0..actors.len()).collect();
        order.sort_by_key(|&actor| self.input.at_start.kind(&actors[actor].unit).can(Ability::Capture));
        let still = Line { picks: vec![0; actors.len()], order };
        let mut best = self.start(still.clone());
        let standing_still = best.value;
        self.climb(&mut best);
        let has_company = actors.len() > 1;
        if has_company && actors.iter().flat_map(|actor| &actor.plays).any(|play| play.aim.is_some()) {
            self.sandbox.reckless = true;
            let mut charge = self.start(still.clone());
            self.sweep(&mut charge);
            self.sandbox.reckless = false;
            self.keep_if_better(&mut best, charge.line);
        }
        if has_company && self.input.knobs.joint_moves == 1 {
            if best.value.draws_a_reply() {
                let retreat = self.fall_back(still);
                self.keep_if_better(&mut best, retreat);
            }
            if self.gang_up(&mut best) {
                self.climb(&mut best);
            }
        }
        (self.with_final_attacks(best), standing_still)
    }

    /// Climbs from `line`.
    fn keep_if_better(&mut self, best: &mut Found, line: Line) {
        let mut other = self.start(line);
        self.climb(&mut other);
        if other.value.total() > best.value.total() {
            *best = other;
        }
    }

    /// Others may have changed their plays since an actor chose, so its reason takes its attack from the final line.
    fn with_final_attacks(&mut self, mut found: Found) -> Found {
        for (actor, weighed) in found.weighed.iter_mut().enumerate() {
            self.sandbox.watched = actor;
            let value = self.sandbox.play(&found.line);
            match weighed.first_mut() {
                Some((_, chosen)) => *chosen = chosen.with_own_attack_of(&value),
                None => weighed.push((found.line.picks[actor], value)),
            }
        }
        found
    }

    pub(super) fn start(&mut self, line: Line) -> Found {
        Found { value: self.sandbox.play(&line), weighed: vec![Vec::new(); line.picks.len()], line }
    }

    fn climb(&mut self, found: &mut Found) {
        for _ in 0..MOST_SWEEPS {
            if !(self.sweep(found) | self.reorder(found)) {
                break;
            }
        }
        // An attack whose target is gone by then cannot be ordered. Plays are listed by tile, the one without an attack first.
        for (index, actor) in
            self.battle.actors.iter().enumerate().filter(|(index, _)| found.value.too_late >> index & 1 == 1)
        {
            let pick = &mut found.line.picks[index];
            *pick = actor.plays[..*pick].iter().rposition(|play| play.aim.is_none()).unwrap_or(0);
            found.weighed[index].clear();
        }
    }

    /// Gives each actor its best play, with the others' as they are. Says whether any changed.
    fn sweep(&mut self, found: &mut Found) -> bool {
        let mut changed = false;
        for index_in_order in 0..found.line.order.len() {
            let actor = found.line.order[index_in_order];
            let (had, plays) = (found.line.picks[actor], self.battle.actors[actor].plays.len());
            if !self.affords(plays) {
                break;
            }
            let weighed = &mut found.weighed[actor];
            weighed.clear();
            self.sandbox.watched = actor;
            weighed.push((had, self.sandbox.play(&found.line)));
            for pick in (0..plays).filter(|&pick| pick != had) {
                found.line.picks[actor] = pick;
                if self.sandbox.is_possible(&found.line, actor) {
                    let value = self.sandbox.play(&found.line);
                    weighed.push((pick, value));
                    if value.total() > weighed[0].1.total() {
                        let last = weighed.len() - 1;
                        weighed.swap(0, last);
                    }
                }
            }
            (found.line.picks[actor], found.value) = weighed[0];
            changed |= weighed[0].0 != had;
        }
        changed
    }

    /// Lets each attacker try striking last, where a killing attack draws no answer and a melee attack captures.
    fn reorder(&mut self, found: &mut Found) -> bool {
        let mut changed = false;
        for index_in_order in (0..found.line.order.len()).rev() {
            let actor = found.line.order[index_in_order];
            if self.battle.actors[actor].plays[found.line.picks[actor]].aim.is_some() && self.affords(1) {
                found.line.order[index_in_order..].rotate_left(1);
                let value = self.sandbox.play(&found.line);
                if value.total() > found.value.total() {
                    (found.value, changed) = (value, true);
                } else {
                    found.line.order[index_in_order..].rotate_right(1);
                }
            }
        }
        changed
    }

    pub(super) fn affords(&mut self, positions: usize) -> bool {
        let affords = positions as i32 <= self.positions_left
            && self
                .input
                .work
                .affords(positions * (self.battle.actors.len() + self.battle.enemies.len()) * 4);
        self.positions_left -= if affords { positions as i32 } else { 0 };
        affords
    }
}
