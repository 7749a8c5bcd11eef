//! A host's options, and why each was or was not chosen.

use rakip_engine::{Command, Effect, View};
use rakip_planner::{Host, HostOption};
use rakip_proto::v1;

use super::{decisions, table, tile_of};

/// What a plan for a host needs beyond its view to be put into words.
#[derive(Clone, Copy)]
pub struct Hosted<'a> {
    pub host: &'a Host,
    pub response: &'a v1::PlanTurnResponse,
}

impl<'a> Hosted<'a> {
    /// The option that `command` chooses, if it does.
    pub fn option(&self, command: &Command) -> Option<&'a HostOption> {
        if let Command::Choose { option } = *command { self.host.option(option) } else { None }
    }

    /// What the command at `index` is expected to do. No rule of the view's can tell.
    pub fn effect(&self, view: &View, index: usize) -> Effect {
        let expected =
            self.response.commands.get(index).and_then(|command| command.expected).unwrap_or_default();
        Effect {
            damage: expected.damage,
            counter_damage: expected.counter_damage,
            destroys_target: expected.destroys_target,
            loses_attacker: expected.loses_attacker,
            captures: expected.captures,
            advances: expected.advances,
            gold: expected.gold,
            halted_at: tile_of(view, expected.halted_at),
            ..Effect::default()
        }
    }

    /// What the command says, if it chooses an option: such as "archer 4: volley".
    pub fn action(&self, view: &View, command: &Command) -> Option<String> {
        let option = self.option(command)?;
        Some(format!(
            "{}: {}",
            decisions::actor(view, option.actor),
            decisions::option(option.id, &option.label)
        ))
    }
}

/// A row for each option, those of one actor together.
pub fn report(view: &View, verdicts: &[v1::OptionVerdict]) -> Option<String> {
    let mut rows: Vec<_> =
        verdicts.iter().map(|verdict| (decisions::subject(view, verdict.subject), verdict)).collect();
    rows.sort_by_key(|(actor, verdict)| (actor.clone(), rank(verdict)));
    let row = |(actor, verdict): (String, &v1::OptionVerdict)| {
        let score = verdict.score.as_ref().map(|score| score.total().to_string());
        [
            verdict.option().to_string(),
            actor,
            verdict.label.clone(),
            score.unwrap_or_default(),
            outcome(verdict),
        ]
    };
    let rows = rows.into_iter().map(row);
    (!verdicts.is_empty()).then(|| {
        format!("The host's options\n\n{}", table(["Id", "Actor", "Label", "Score", "Chosen?"], rows))
    })
}

/// The chosen ones come first, and then the others from the best down.
pub fn rank(verdict: &v1::OptionVerdict) -> impl Ord + use<> {
    (verdict.command.is_none(), std::cmp::Reverse(verdict.score.as_ref().map(v1::Score::total)))
}

pub fn outcome(verdict: &v1::OptionVerdict) -> String {
    match (verdict.command, &verdict.passed_over) {
        (Some(index), _) => format!("yes, as command {}", index + 1),
        (None, why) => format!("no: {}", why.as_ref().map_or("", |why| &why.text)),
    }
}
