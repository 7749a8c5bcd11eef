//! Changes of several soldiers at once, which the climb misses because the first step alone is a loss.

use crate::search::battle::Aim;
use crate::search::climb::{Climber, Found};
use crate::search::sandbox::Line;

impl Climber<'_> {
    /// Everyone steps to where the fewest enemies could strike it. One that left alone would only pass the
    /// harm on to its neighbour.
    pub(super) fn fall_back(&mut self, mut line: Line) -> Line {
        for (index, actor) in self.battle.actors.iter().enumerate() {
            let mut safest = (u32::MAX, 0, line.picks[index]);
            for (pick, play) in actor.plays.iter().enumerate().filter(|(_, play)| play.aim.is_none()) {
                line.picks[index] = pick;
                if self.sandbox.is_possible(&line, index) {
                    safest = safest.min((self.sandbox.strikers(play.stand), play.detour, pick));
                }
            }
            line.picks[index] = safest.2;
        }
        line
    }

    /// Tries to destroy each enemy that `found` leaves alive. Says whether that gave a better line.
    pub(super) fn gang_up(&mut self, found: &mut Found) -> bool {
        let mut changed = false;
        for enemy in 0..self.battle.enemies.len() {
            if !self.could_destroy(enemy) {
                continue;
            }
            if let Some(line) = self.line_that_destroys(found.line.clone(), enemy) {
                let trial = self.start(line);
                if trial.value.total() > found.value.total() {
                    (*found, changed) = (trial, true);
                }
            }
        }
        changed
    }

    fn could_destroy(&self, enemy: usize) -> bool {
        let mut damage = 0;
        for actor in &self.battle.actors {
            if actor.plays.iter().any(|play| play.aim == Some(Aim::Unit(enemy))) {
                damage += self.sandbox.damage_to(&actor.unit, enemy);
            }
        }
        // A wounded enemy defends worse, so the later attacks do more than they would now.
        damage * 5 / 4 >= self.battle.enemies[enemy].unit.health.into()
    }

    /// Turns one soldier after another on `enemy`, each time the one that loses least for its damage.
    fn line_that_destroys(&mut self, mut line: Line, enemy: usize) -> Option<Line> {
        let aim = Some(Aim::Unit(enemy));
        let mut before = self.sandbox.play(&line).total();
        let mut health = self.sandbox.health_left(enemy);
        if health <= 0 {
            return None;
        }
        while health > 0 {
            // The loss for each point of damage, the actor, its pick, the line's value and the enemy's health.
            let mut best: Option<(i64, usize, usize, i64, i32)> = None;
            for (index, actor) in self.battle.actors.iter().enumerate() {
                let had = line.picks[index];
                if actor.plays[had].aim == aim {
                    continue;
                }
                for (pick, _) in actor.plays.iter().enumerate().filter(|(_, play)| play.aim == aim) {
                    line.picks[index] = pick;
                    if !self.sandbox.is_possible(&line, index) {
                        continue;
                    }
                    if !self.affords(1) {
                        return None;
                    }
                    let (value, left) = (self.sandbox.play(&line).total(), self.sandbox.health_left(enemy));
                    let loss = (before - value) * 100 / i64::from((health - left).max(1));
                    if best.is_none_or(|best| loss < best.0) {
                        best = Some((loss, index, pick, value, left));
                    }
                }
                line.picks[index] = had;
            }
            let (_, index, pick, value, left) = best?;
            (line.picks[index], before, health) = (pick, value, left);
        }
        Some(line)
    }
}
