//! Reads what a request excludes. An exclusion that could match nothing is a mistake, and is refused.

use std::collections::BTreeSet;

use rakip_engine::rules::Ability;
use rakip_engine::{Command, CommandKind, Invalid, Tile, View};
use rakip_planner::{Exclusions, Host};
use rakip_proto::v1::{self, command::Kind};

use crate::command::{LIST, field_name, read_command};
use crate::field::{ENTRIES, Under, each, unknown_value};

pub(super) fn read_exclusions(
    view: &View,
    host: Option<&Host>,
    listed: &[v1::HostOption],
    given: &v1::Exclusions,
) -> Result<Exclusions, Invalid> {
    let mut exclusions = Exclusions { kinds: read_kinds("kinds", &given.kinds)?, ..Exclusions::default() };
    let mut own_items = BTreeSet::new();
    each("commands", &given.commands, ENTRIES, |given| {
        if let Some(Kind::SetQueue(queue)) = &given.kind
            && queue.city.is_none()
        {
            Invalid::check(!queue.items.is_empty(), "set_queue.items", NO_ITEMS)?;
            each("set_queue.items", &queue.items, LIST, |name| {
                let (item, options) = (view.rules().find_item(name), options_that_make(listed, name));
                match item {
                    Ok(item) => exclusions.items.push(item),
                    Err(unknown) if options.is_empty() => return Err(unknown),
                    Err(_) => own_items.extend(options),
                }
                Ok(())
            })?;
            return Ok(());
        }
        let command = read_command(view, given)?;
        check_could_match(view, host, &command).under(given.kind.as_ref().map_or("", field_name))?;
        exclusions.commands.push(command);
        Ok(())
    })?;
    exclusions.commands.extend(own_items.into_iter().map(|option| Command::Choose { option }));
    exclusions.items.sort_unstable();
    exclusions.items.dedup();
    Ok(exclusions)
}

/// The ids of those that create or learn `name`. That is how an item is named which only the host has.
fn options_that_make(listed: &[v1::HostOption], name: &str) -> Vec<u64> {
    let makes = |preview: &v1::Preview| {
        [&preview.creates, &preview.learns].iter().any(|it| it.eq_ignore_ascii_case(name))
    };
    let options = listed.iter().filter(|option| !name.is_empty() && option.outcomes.iter().any(makes));
    options.filter_map(|option| option.id).collect()
}

pub(super) fn read_kinds(field: &str, numbers: &[i32]) -> Result<Vec<CommandKind>, Invalid> {
    each(field, numbers, ENTRIES, |&number| {
        let name = |kind: &CommandKind| format!("COMMAND_KIND_{}", kind.code().to_uppercase());
        let given = v1::CommandKind::try_from(number).map(|kind| kind.as_str_name());
        let code = given.ok().and_then(|name| name.strip_prefix("COMMAND_KIND_"));
        let found = CommandKind::ALL
            .iter()
            .find(|kind| code.is_some_and(|code| code.eq_ignore_ascii_case(kind.code())));
        found.copied().ok_or_else(|| unknown_value(number, CommandKind::ALL.iter().map(name)))
    })
}

const NO_ITEMS: &str = "is empty, so the exclusion could match nothing";

fn check_could_match(view: &View, host: Option<&Host>, command: &Command) -> Result<(), Invalid> {
    let seat = view.seat();
    if let Some(id) = command.unit() {
        let cause =
            format_args!("the seat has no unit {} in the view, so the exclusion could match nothing", id.0);
        Invalid::check(view.unit(seat, id).is_some(), "unit", cause)?;
    }
    // A plan may found a city, and give it orders at once.
    let check_city = |tile: Tile| {
        let may_be_own = view
            .city_at(tile)
            .map_or(view.check_site(seat, tile).is_ok() && has_settler(view), |city| city.owner == seat);
        let cause = format_args!(
            "the seat has no city at {:?}, so the exclusion could match nothing",
            view.grid().xy(tile)
        );
        Invalid::check(may_be_own, "city", cause)
    };
    match *command {
        Command::Move { ref path, .. } => Invalid::check(!path.is_empty(), "path", NO_ITEMS),
        Command::SetQueue { city, ref items } => {
            check_city(city).and(Invalid::check(!items.is_empty(), "items", NO_ITEMS))
        }
        Command::Rush { city } | Command::AssignTiles { city, .. } => check_city(city),
        Command::OfferTruce { to: rival, .. }
        | Command::AcceptTruce { from: rival }
        | Command::DeclineTruce { from: rival } => Invalid::check(
            rival != seat,
            "rival",
            "is the view's own seat, so the exclusion could match nothing",
        ),
        Command::Choose { option } => {
            let cause =
                format_args!("the host lists no option {option}, so the exclusion could match nothing");
            Invalid::check(host.is_some_and(|host| host.option(option).is_some()), "option", cause)
        }
        Command::Attack { .. }
        | Command::Fortify { .. }
        | Command::FoundCity { .. }
        | Command::SetFocus { .. }
        | Command::SetIdleDefault { .. }
        | Command::Annex { .. }
        | Command::Improve { .. }
        | Command::SetResearch { .. }
        | Command::SetAboard { .. }
        | Command::Resign
        | Command::EndTurn => Ok(()),
    }
}

fn has_settler(view: &View) -> bool {
    view.units_of(view.seat()).iter().any(|unit| view.can(unit, Ability::FoundCity))
}
