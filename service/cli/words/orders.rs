//! A turn's commands, each with what it does and why.

use rakip_arena::Happened;
use rakip_engine::rules::Work;
use rakip_engine::{Command, Effect, Item, Tile, UnitId, View};
use rakip_proto::v1;

use super::options::Hosted;
use super::{in_a_row, listed, unit_name};

/// A numbered table of `commands`, which were planned for `view`, beside their `reasons`.
///
/// Once they have been played, what `happened` takes the place of what was likeliest.
pub fn table(view: &View, commands: &[Command], happened: Option<&[Happened]>, reasons: &[String]) -> String {
    let mut now = view.clone();
    let rows = commands.iter().enumerate().map(|(index, command)| {
        let action = action(&now, command);
        let effect = match (now.apply(command), happened.and_then(|list| list.get(index))) {
            (Err(rejection), _) => rejection.to_string(),
            (Ok(_), Some(&happened)) => outcome(view, happened),
            (Ok(effect), None) => forecast(view, effect),
        };
        let reason = reasons.get(index).cloned().unwrap_or_default();
        [(index + 1).to_string(), action, effect, reason]
    });
    super::table(["#", "Command", "Effect", "Why"], rows)
}

/// The same for a plan that was made for a host.
pub fn hosted_table(view: &View, commands: &[Command], hosted: Hosted<'_>) -> String {
    let rows = commands.iter().zip(reasons(hosted.response)).enumerate().map(|(index, (command, reason))| {
        let action = hosted.action(view, command).unwrap_or_else(|| action(view, command));
        [(index + 1).to_string(), action, forecast(view, hosted.effect(view, index)), reason]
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
        Command::Move { unit, path } => journey(view, *unit, path),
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
        Command::Choose { option } => format!("choose option {option}"),
        other @ (Command::Resign | Command::EndTurn) => other.kind().code().replace('_', " "),
    }
}

/// A move, with any boarding, landing or cargo.
fn journey(view: &View, id: UnitId, path: &[Tile]) -> String {
    let (name, to) =
        (unit_name(view, id), listed(path.last().map(|&tile| format!("{:?}", view.grid().xy(tile)))));
    let (Some(unit), Some(&end)) = (view.unit(view.seat(), id), path.last()) else {
        return format!("{name} moves to {to}");
    };
    let cargo = view.cargo_of(unit).into_iter().map(|passenger| {
        if passenger.owner == view.seat() {
            unit_name(view, passenger.id)
        } else {
            format!("{} of seat {}", view.kind(passenger).name, passenger.owner)
        }
    });
    let cargo: Vec<String> = cargo.collect();
    if !cargo.is_empty() {
        format!("{name} carries {} to {to}", in_a_row(&cargo))
    } else if view.kind(unit).ship {
        format!("{name} sails to {to}")
    } else if view.would_board(unit.mover(), end) {
        format!("{name} boards a ship at {to}")
    } else if unit.aboard && !view.rules().is_water(view.land(end).terrain) {
        format!("{name} lands at {to}")
    } else {
        format!("{name} moves to {to}")
    }
}

/// What a command that is yet to be played will do, such as "deals 12, kills", or what it may do.
pub fn forecast(view: &View, expected: Effect) -> String {
    let deeds = deeds(view, expected, 1);
    match odds(expected) {
        Some(odds) if deeds.is_empty() => odds,
        Some(odds) => format!("{odds}; most likely {deeds}"),
        None => deeds,
    }
}

/// What a command did, after the odds that it had.
pub fn outcome(view: &View, happened: Happened) -> String {
    let result = result(view, happened);
    match odds(happened.expected) {
        Some(odds) => format!("{odds}; {result}"),
        None => result,
    }
}

/// What was open about a command when it was given, if anything was.
pub fn odds(expected: Effect) -> Option<String> {
    match expected.win_percent {
        Some(percent) => Some(format!("{percent}% to win")),
        None => expected.unsettled.then(|| "an unseen zone of control may halt it".to_owned()),
    }
}

/// What a command did.
pub fn result(view: &View, happened: Happened) -> String {
    let deeds = deeds(view, happened.real, happened.kills);
    match happened.expected.win_percent {
        _ if !deeds.is_empty() || !happened.expected.unsettled => deeds,
        Some(_) => "does no damage".to_owned(),
        None => "arrives".to_owned(),
    }
}

fn deeds(view: &View, effect: Effect, kills: u32) -> String {
    let halt = effect.halted_at.map(|tile| format!("halts at {:?}", view.grid().xy(tile)));
    let parts = [
        (effect.damage > 0, format!("deals {}", effect.damage)),
        (effect.counter_damage > 0, format!("takes {}", effect.counter_damage)),
        (effect.destroys_target, if kills > 1 { format!("kills {kills} units") } else { "kills".to_owned() }),
        (effect.loses_attacker, "dies".to_owned()),
        (effect.advances, "advances".to_owned()),
        (effect.captures, "captures".to_owned()),
        (effect.gold != 0, format!("{:+} gold", effect.gold)),
    ];
    listed(parts.into_iter().filter_map(|(applies, part)| applies.then_some(part)).chain(halt))
}
