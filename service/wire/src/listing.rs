//! `RefereeService/ListCommands`: the engine's legal commands of a selection, as messages.

use rakip_engine::{Cancel, City, Command, Invalid, Trial, UnitId, View};
use rakip_proto::v1::{self, list_commands_request::Selection};

use crate::board::read_tile;
use crate::field::Under;
use crate::report::write_reason;
use crate::view::read_view_cancellable;
use crate::{Error, Library, write_command};

/// `RefereeService/ListCommands`.
pub fn list_commands(
    library: &Library,
    request: &v1::ListCommandsRequest,
) -> Result<v1::ListCommandsResponse, Error> {
    answer_list_commands(library, request, Cancel::NEVER)
}

pub(crate) fn answer_list_commands(
    library: &Library,
    request: &v1::ListCommandsRequest,
    cancel: Cancel<'_>,
) -> Result<v1::ListCommandsResponse, Error> {
    let (_, view) = read_view_cancellable(library, request.view.as_ref(), false, cancel)?;
    let (seat, mut trial) = (view.seat(), Trial::new(&view));
    let mut response = v1::ListCommandsResponse::default();
    let (legal, refused) = match &request.selection {
        None => (trial.seat_commands(cancel), trial.seat_refusals()),
        Some(Selection::Unit(id)) => {
            let unknown = || Invalid::new("unit", format_args!("seat {seat} has no unit {id}"));
            let unit = view.unit(seat, UnitId(*id)).ok_or_else(unknown)?;
            (trial.unit_commands(unit, cancel), trial.unit_refusals(unit))
        }
        Some(Selection::City(tile)) => {
            let tile = read_tile(view.grid(), tile).under("city")?;
            let unknown = || {
                Invalid::new("city", format_args!("seat {seat} has no city at {:?}", view.grid().xy(tile)))
            };
            let city = view.city_at(tile).filter(|city| city.owner == seat).ok_or_else(unknown)?;
            response.builds = builds(&view, &mut trial, city, cancel)?;
            (trial.city_commands(city, cancel), trial.city_refusals(city))
        }
    };
    response.commands =
        legal.iter().map(|(command, effect)| write_command(&view, command, Some(*effect))).collect();
    for (command, reason) in refused {
        response.unavailable.push(v1::Unavailable {
            command: Some(write_command(&view, &command, None)),
            reason: write_reason(reason).into(),
            sentence: reason.to_string(),
        });
    }
    Ok(response)
}

fn builds(
    view: &View,
    trial: &mut Trial<'_>,
    city: &City,
    cancel: Cancel<'_>,
) -> Result<Vec<v1::BuildOption>, Invalid> {
    let mut builds = Vec::new();
    for item in view.rules().items() {
        cancel.check()?;
        let refusal = trial.effect_of(&Command::SetQueue { city: city.tile, items: vec![item] }).err();
        builds.push(v1::BuildOption {
            item: view.rules().item_name(item).to_owned(),
            cost: view.cost(city.owner, item),
            refusal: refusal.map(|reason| write_reason(reason).into()),
            sentence: refusal.map(|reason| reason.to_string()).unwrap_or_default(),
        });
    }
    Ok(builds)
}
