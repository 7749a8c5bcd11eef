//! A turn's commands, each with what it does and why.

use rakip_engine::rules::Work;
use rakip_engine::{Command, Effect, Item, View};
use rakip_proto::v1;

use super::{listed, unit_name};

/// A numbered table of `commands`, which were planned for `view`, beside their `reasons`.
pub fn table(view: &View, commands: &[Command], reasons: &[String]) -> String {
    let mut after = view.clone();
    let rows = commands.iter().enumerate().map(|(index, command)| {
        let outcome = after.apply(command).map_or_else(|rejection| rejection.to_string(), effect);
        let reason = reasons.get(index).cloned().unwrap_or_default();
        [(index + 1).to_string(), action(view, command), outcome, reason]
    });
    super::table(["#", "Command", "Effect", "Why"], rows)
}

/// The sentence for each command of a `response`, if it explains them.
pub fn reasons(response: &v1::PlanTurnResponse) -> Vec<String> {
    let reasons = response.explanation.iter().flat_map(|explanation| &explanation.reasons);
    reasons.map(|reason| reason.sentence.clone()).collect()
}

/// What a command says, such as "archer 4 attacks (3, 5)".
pub fn action(view: &View, command: &Command) -> String {
    let (at, name) = (|&tile: &_| format!("{:?}", view.grid().xy(tile)), |&id: &_| unit_name(view, id));
    match command {
        Command::Move { unit, path } => format!("{} moves to {}", name(unit), listed(path.last().map(at))),
        Command::Attack { unit, target } => format!("{} attacks {}", name(unit), at(target)),
        Command::Fortify { unit } => format!("{} fortifies", name(unit)),
        Command::FoundCity { unit } => format!("{} founds a city", name(unit)),
        Command::SetQueue { city, items } if items.is_empty() => {
            format!("city {} empties its queue", at(city))
        }
        Command::SetQueue { city, items } => {
            format!(
                "city {} queues {}",
                at(city),
                listed(items.iter().map(|&item| view.rules().item_name(item)))
            )
        }
        Command::Rush { city } => format!("city {} rushes", at(city)),
        Command::SetFocus { city: Some(city) } => format!("city {} grows first", at(city)),
        Command::SetFocus { city: None } => "the least populous city grows first".to_owned(),
        Command::SetIdleDefault { on } => format!("idle research {}", if *on { "on" } else { "off" }),
        Command::OfferTruce { to, .. } => format!("offer seat {to} a truce"),
        Command::AcceptTruce { from } => format!("accept the truce of seat {from}"),
        Command::DeclineTruce { from } => format!("decline the truce of seat {from}"),
        Command::Annex { village } => format!("annex the village at {}", at(village)),
        Command::AssignTiles { city, tiles } => {
            format!("city {} works {}", at(city), listed(tiles.iter().map(at)))
        }
        Command::Improve { unit, work: Work::Clean } => format!("{} cleans up pollution", name(unit)),
        Command::Improve { unit, work } => {
            format!("{} starts on the {}", name(unit), view.rules().work_name(*work))
        }
        Command::SetResearch { research } => {
            format!("research {}", view.rules().item_name(Item::Research(*research)))
        }
        Command::SetAboard { unit, aboard } => {
            format!("{} goes {}", name(unit), if *aboard { "aboard" } else { "ashore" })
        }
        other @ (Command::Resign | Command::EndTurn) => other.kind().code().replace('_', " "),
    }
}

/// What it does, such as "deals 12, kills".
pub fn effect(effect: Effect) -> String {
    let parts = [
        (effect.damage > 0, format!("deals {}", effect.damage)),
        (effect.counter_damage > 0, format!("takes {}", effect.counter_damage)),
        (effect.destroys_target, "kills".to_owned()),
        (effect.loses_attacker, "dies".to_owned()),
        (effect.captures, "captures".to_owned()),
        (effect.gold != 0, format!("{:+} gold", effect.gold)),
    ];
    listed(parts.into_iter().filter_map(|(applies, part)| applies.then_some(part)))
}
