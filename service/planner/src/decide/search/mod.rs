//! Searches the joint moves and the order of blows of the soldiers in each battle, against the enemy's best reply.

mod climb;
mod field;
mod outcome;

use rakip_engine::{Command, Unit};

use super::Desk;
use crate::ballot::Ballot;
use crate::brief::Chance;
use crate::{Choice, Reason, ReasonCode, Score, Subject, Topic};
use climb::{Climber, Found};
use field::{Cover, Field, Play};
use outcome::{Outcome, Sandbox};

/// A battle is searched only if the budget covers this many looks at each play. Otherwise plain tactics fight it.
const LEAST_SWEEPS: usize = 2;

pub(crate) fn fight_battles(desk: &mut Desk<'_>) {
    let (brief, mut positions_left) = (desk.brief, desk.brief.knobs.search_positions);
    // A search moves in order to strike, which a lower `horizon` or `second_look` forbids.
    let searches = positions_left > 0 && brief.knobs.horizon > 1 && brief.knobs.second_look == 1;
    let mut waiting = if searches { field::engaged(desk) } else { Vec::new() };
    // Whoever the dice catch napping is left to plain tactics, which roll the same and record it.
    waiting.retain(|unit| brief.passes(Chance::Attention, Subject::Unit(unit.id)));
    let mut cover = Cover::new(if waiting.is_empty() { 0 } else { brief.start.grid().area() });
    while !waiting.is_empty() && brief.work.affords(waiting.len()) {
        let most_plays = positions_left as usize / LEAST_SWEEPS;
        let Some(field) = Field::around(desk, waiting.remove(0), &mut waiting, &mut cover, most_plays) else {
            continue;
        };
        let sandbox = Sandbox::new(brief, desk.orders.view(), &field, &cover);
        let mut climber = Climber { brief, field: &field, sandbox, positions_left };
        let (found, standing_still) = climber.search();
        positions_left = climber.positions_left;
        carry_out(desk, &field, &found, &standing_still);
    }
}

/// Everyone moves, those who free a tile first, and then they strike in the order that was found.
fn carry_out(desk: &mut Desk<'_>, field: &Field, found: &Found, standing_still: &Outcome) {
    let play = |actor: usize| &field.actors[actor].plays[found.line.picks[actor]];
    let ballot = |desk: &Desk<'_>, actor: usize| {
        let mut ballot = desk.orders.ballot(Topic::Battle, Subject::Unit(field.actors[actor].unit.id));
        let unweighed = [(found.line.picks[actor], found.outcome)];
        let weighed = if found.weighed[actor].is_empty() { &unweighed[..] } else { &found.weighed[actor] };
        for (pick, outcome) in weighed.iter().take(if ballot.keeps_all() { usize::MAX } else { 1 }) {
            ballot.weigh(field.choice(&field.actors[actor].plays[*pick]), Ok(outcome.score(standing_still)));
        }
        ballot
    };
    let mut movers = found.line.order.clone();
    movers.sort_by_key(|&actor| std::iter::successors(play(actor).after, |&ahead| play(ahead).after).count());
    for actor in movers {
        desk.duties.settle(field.actors[actor].unit.id);
        take_stand(desk, field, &field.actors[actor].unit, play(actor), ballot(desk, actor));
    }
    for &actor in found.line.order.iter().filter(|&&actor| play(actor).target.is_some()) {
        strike(desk, &field.actors[actor].unit, ballot(desk, actor));
    }
}

fn take_stand(desk: &mut Desk<'_>, field: &Field, unit: &Unit, play: &Play, ballot: Ballot) {
    desk.orders.view().reach(unit, &mut desk.routes.reach);
    let path = desk.routes.reach.path_to(play.stand);
    let score = ballot.best().map_or_else(Score::default, |(_, score)| score.clone());
    match (play.target, path.is_empty()) {
        (None, true) => desk.orders.note(ballot, true),
        (None, false) => {
            let reason = Reason::new(ReasonCode::Manoeuvre, score).at(play.stand);
            desk.orders.carry_out(ballot, Command::Move { unit: unit.id, path }, reason);
        }
        (Some(target), false) => {
            desk.orders.give(
                Command::Move { unit: unit.id, path },
                Reason::new(ReasonCode::CloseIn, score).at(field.tile_of(target)),
            );
        }
        (Some(_), true) => {}
    }
}

fn strike(desk: &mut Desk<'_>, unit: &Unit, ballot: Ballot) {
    let Some((Choice::Attack { target, .. }, score)) = ballot.best() else { return };
    let Some(reason) = desk
        .unit(unit.id)
        .and_then(|unit| Reason::for_attack(desk.orders.view(), &unit, target, score.clone()))
    else {
        return;
    };
    desk.orders.carry_out(ballot, Command::Attack { unit: unit.id, target }, reason);
}
