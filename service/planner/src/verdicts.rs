//! What became of each of a host's options, read off the decisions that weighed them.

use rakip_engine::Command;

use crate::knowledge::host::menu::Menu;
use crate::knowledge::host::purpose::Purpose;
use crate::options::hosted::admit;
use crate::turn::Turn;
use crate::{Actor, Candidate, Choice, Decision, Obstacle, OptionVerdict, Subject, Topic};

/// By id. To be called once the orders that wait are out of the plan.
pub(crate) fn of_options(turn: &Turn<'_>, decisions: &[Decision]) -> Vec<OptionVerdict> {
    let Some(choices) = turn.choices() else { return Vec::new() };
    let options = choices.menu.host.options();
    let mut verdicts: Vec<OptionVerdict> = options
        .iter()
        .map(|option| OptionVerdict { option: option.id, order: Err(Obstacle::NotWeighed), score: None })
        .collect();
    for entry in &choices.menu.entries {
        let obstacle = if entry.is_legal() { admit(turn, entry).err() } else { Some(Obstacle::Blocked) };
        verdicts[entry.index].order = Err(obstacle.unwrap_or(Obstacle::NotWeighed));
    }
    for decision in decisions {
        for candidate in &decision.candidates {
            for index in options_behind(choices.menu, decision, candidate.choice) {
                note_candidate(&mut verdicts[index], decision, candidate);
            }
        }
    }
    for (verdict, _) in verdicts.iter_mut().zip(&choices.orders).filter(|(_, order)| order.is_some()) {
        verdict.order = Err(Obstacle::Waits);
    }
    for (place, order) in turn.orders.iter().enumerate() {
        if let Command::Choose { option } = order.command
            && let Ok(index) = options.binary_search_by_key(&option, |it| it.id)
        {
            verdicts[index] =
                OptionVerdict { option, order: Ok(place), score: Some(order.reason.score.clone()) };
        }
    }
    verdicts
}

fn note_candidate(verdict: &mut OptionVerdict, decision: &Decision, candidate: &Candidate) {
    // A tile is scored against the others, and any other choice against doing nothing.
    let is_worthless =
        candidate.score.total() <= 0 && !matches!(candidate.choice, Choice::Tile(_)) && !decision.chosen;
    let was_skipped = !decision.chosen && decision.candidates.first() == Some(candidate);
    let lost = match (is_worthless, was_skipped) {
        (true, _) => Obstacle::NotWorthwhile,
        (false, true) => Obstacle::Skipped,
        (false, false) => Obstacle::Outranked,
    };
    verdict.order = Err(candidate.excluded.unwrap_or(lost));
    verdict.score = candidate.excluded.is_none().then(|| candidate.score.clone());
}

/// The indexes of the options that `choice` stands for in `decision`.
fn options_behind(menu: &Menu<'_>, decision: &Decision, choice: Choice) -> Vec<usize> {
    let (actor, purpose) = match (decision.subject, decision.topic, choice) {
        (_, _, Choice::Option(id)) => {
            return menu.host.options().binary_search_by_key(&id, |option| option.id).into_iter().collect();
        }
        (Subject::Unit(id), Topic::Move | Topic::Battle, Choice::Tile(tile)) => {
            (Actor::Unit(id), Purpose::Move(tile))
        }
        (Subject::Unit(id), Topic::Site, Choice::Tile(tile)) => (Actor::Unit(id), Purpose::Found(tile)),
        (Subject::Unit(id), _, Choice::Attack { from, target }) => {
            (Actor::Unit(id), Purpose::Attack { from, target })
        }
        (Subject::City(tile), Topic::Rush, _) => (Actor::City(tile), Purpose::Rush),
        (_, _, Choice::Truce(rival)) => (Actor::Seat, Purpose::Truce(rival)),
        _ => return Vec::new(),
    };
    menu.with(actor, purpose).iter().filter(|entry| entry.is_legal()).map(|entry| entry.index).collect()
}
