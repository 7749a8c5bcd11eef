//! Searches each battle for the best joint moves and order of attacks, and carries those out.

use crate::act::attacks::{close_in_and_attack, reason_for_attack};
use crate::act::movement::move_to;
use crate::knowledge::chance::Chance;
use crate::ranking::Ranking;
use crate::search::battle::{Actor, Battle, Play};
use crate::search::climb::{Climber, Found};
use crate::search::contact::{EnemyReach, engaged_soldiers};
use crate::search::sandbox::{LineValue, Sandbox};
use crate::turn::Turn;
use crate::{Choice, Reason, ReasonCode, Score, Subject, Topic};

/// A battle is searched only if the budget covers this many looks at each play. Otherwise its attacks are made one by one.
const LEAST_SWEEPS: usize = 2;

pub(crate) fn fight_battles(turn: &mut Turn<'_>) {
    let (input, knobs) = (turn.input, turn.input.knobs);
    // A search moves in order to strike, which a lower `horizon` or `second_look` forbids.
    if knobs.search_positions == 0 || !input.moves_to_attack() {
        return;
    }
    let mut waiting = engaged_soldiers(turn);
    // Units that skip this turn at random are left to the later attacks, which roll the same and note it.
    waiting.retain(|unit| input.passes(Chance::Attention, Subject::Unit(unit.id)));
    if waiting.is_empty() {
        return;
    }
    let mut enemy_reach = EnemyReach::new(turn.at_start.grid().area());
    let mut positions_left = knobs.search_positions;
    while !waiting.is_empty() && input.work.affords(waiting.len()) {
        let (first, most_plays) = (waiting.remove(0), positions_left as usize / LEAST_SWEEPS);
        let Some(battle) = Battle::around(turn, first, &mut waiting, &mut enemy_reach, most_plays) else {
            continue;
        };
        let sandbox = Sandbox::new(turn, &battle, &enemy_reach);
        let mut climber = Climber { input, battle: &battle, sandbox, positions_left };
        let (found, standing_still) = climber.search();
        positions_left = climber.positions_left;
        let solution = Solution { battle: &battle, found, standing_still };
        if turn.at_start.rules().dice.is_some() {
            solution.open_fights(turn);
        } else {
            solution.carry_out(turn);
        }
    }
}

struct Solution<'a> {
    battle: &'a Battle,
    found: Found,
    standing_still: LineValue,
}

impl Solution<'_> {
    /// Everyone moves, those who free a tile first, and then they strike in the order that was found.
    fn carry_out(&self, turn: &mut Turn<'_>) {
        let mut movers = self.found.line.order.clone();
        movers.sort_by_key(|&actor| {
            std::iter::successors(self.play(actor).after, |&ahead| self.play(ahead).after).count()
        });
        for actor in movers {
            self.take_stand(turn, actor);
        }
        for &actor in &self.found.line.order {
            self.strike(turn, actor);
        }
    }

    /// With dice, only the first attack on each tile is made. The others wait where they are for how those go.
    fn open_fights(&self, turn: &mut Turn<'_>) {
        let (first_order, mut aimed_at, mut waiting) = (turn.orders.len(), Vec::new(), Vec::new());
        let is_open = |turn: &Turn<'_>| turn.orders[first_order..].iter().any(|order| order.effect.unsettled);
        for &actor in &self.found.line.order {
            let target = self.play(actor).aim.map(|aim| self.battle.tile_of(aim));
            let must_wait = |target| {
                aimed_at.contains(&target) && is_open(turn) || turn.now.contested().any(|tile| tile == target)
            };
            if target.is_none_or(must_wait) {
                waiting.push(actor);
                continue;
            }
            aimed_at.extend(target);
            self.take_stand(turn, actor);
            self.strike(turn, actor);
        }
        let is_open = is_open(turn);
        for actor in waiting {
            let unit = &self.battle.actors[actor].unit;
            if is_open {
                turn.duties.pin(unit.id);
                turn.was_held_up |= unit.may_attack();
            } else {
                self.take_stand(turn, actor);
            }
        }
    }

    fn take_stand(&self, turn: &mut Turn<'_>, actor: usize) {
        // In a race for villages, one that has no part in the attack does better to march on than to manoeuvre.
        if turn.facts.grows_by_villages && self.play(actor).aim.is_none() {
            return;
        }
        let (unit, play, ranking) =
            (&self.battle.actors[actor].unit, self.play(actor), self.ranking(turn, actor));
        turn.duties.pin(unit.id);
        // It only shields its tile, and had nothing to choose; or a host's attack takes it there.
        if !unit.may_attack() || play.preview.is_some() {
            return;
        }
        let score = ranking.best().map_or_else(Score::default, |(_, score)| score.clone());
        let (reason, ranking) = match play.aim {
            Some(aim) => (Reason::new(ReasonCode::CloseIn, score).at(self.battle.tile_of(aim)), None),
            None => (Reason::new(ReasonCode::Manoeuvre, score).at(play.stand), Some(ranking)),
        };
        move_to(turn, unit, play.stand, reason, ranking);
    }

    fn strike(&self, turn: &mut Turn<'_>, actor: usize) {
        if self.play(actor).aim.is_none() {
            return;
        }
        let ranking = self.ranking(turn, actor);
        let Some((Choice::Attack { target, .. }, score)) = ranking.best() else { return };
        let Some(unit) = turn.unit(self.battle.actors[actor].unit.id) else { return };
        let from = if self.play(actor).preview.is_some() { self.play(actor).stand } else { unit.tile };
        if let Some(reason) = reason_for_attack(turn, &unit, from, target, score.clone()) {
            close_in_and_attack(turn, &unit, from, target, reason, Some(ranking));
        }
    }

    fn play(&self, actor: usize) -> &Play {
        &self.battle.actors[actor].plays[self.found.line.picks[actor]]
    }

    /// The plays that `actor` weighed when it last chose, the chosen one first.
    fn ranking(&self, turn: &Turn<'_>, actor: usize) -> Ranking {
        let Actor { unit, plays, .. } = &self.battle.actors[actor];
        let mut ranking = turn.log.ranking(Topic::Battle, Subject::Unit(unit.id));
        let shown = if ranking.keeps_all() { usize::MAX } else { 1 };
        for (pick, value) in self.found.weighed[actor].iter().take(shown) {
            ranking.weigh(self.battle.choice(&plays[*pick]), Ok(value.score(&self.standing_still)));
        }
        ranking
    }
}
