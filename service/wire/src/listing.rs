//! The legal commands of a selection. This file only proposes commands: the engine tries each on the view.

use rakip_engine::{Cancel, City, Command, Effect, Invalid, Reach, Rejection, Unit, UnitId, View};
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
    let (_, view) = read_view_cancellable(library, request.view.as_ref(), cancel)?;
    let seat = view.seat();
    let mut trial = Trial { view: &view, copy: view.clone() };
    let (candidates, builds) = match &request.selection {
        None => (of_seat(&view), Vec::new()),
        Some(Selection::Unit(id)) => {
            let unknown = || Invalid::new("unit", format_args!("seat {seat} has no unit {id}"));
            (of_unit(&view, view.unit(seat, UnitId(*id)).ok_or_else(unknown)?), Vec::new())
        }
        Some(Selection::City(tile)) => {
            let tile = read_tile(view.grid(), tile).under("city")?;
            let unknown = || {
                Invalid::new("city", format_args!("seat {seat} has no city at {:?}", view.grid().xy(tile)))
            };
            let city = view.city_at(tile).filter(|city| city.owner == seat).ok_or_else(unknown)?;
            (of_city(&view, city), trial.builds(city, cancel)?)
        }
        Some(_) => return Err(Invalid::new("selection", "is of an unknown kind").into()),
    };
    let mut commands = Vec::new();
    for command in &candidates {
        cancel.check()?;
        if let Ok(effect) = trial.of(command) {
            commands.push(write_command(&view, command, Some(effect)));
        }
    }
    Ok(v1::ListCommandsResponse { commands, builds })
}

/// Tries commands on a view, each as if it were the only one.
struct Trial<'a> {
    view: &'a View,
    copy: View,
}

impl Trial<'_> {
    fn of(&mut self, command: &Command) -> Result<Effect, Rejection> {
        // A refused command changes nothing, so only a legal one costs a fresh copy.
        self.copy.apply(command).inspect(|_| self.copy.clone_from(self.view))
    }

    fn builds(&mut self, city: &City, cancel: Cancel<'_>) -> Result<Vec<v1::BuildOption>, Invalid> {
        let view = self.view;
        let option = |item| {
            cancel.check()?;
            let refusal = self.of(&Command::SetQueue { city: city.tile, items: vec![item] }).err();
            Ok(v1::BuildOption {
                item: view.rules().item_name(item).to_owned(),
                cost: view.cost(city.owner, item),
                refusal: refusal.map(|reason| write_reason(reason).into()),
            })
        };
        view.rules().items().map(option).collect()
    }
}

fn of_unit(view: &View, selected: &Unit) -> Vec<Command> {
    let (unit, grid) = (selected.id, view.grid());
    let mut reach = Reach::default();
    view.reach(selected, &mut reach);
    let moves = reach.steps().iter().map(|step| Command::Move { unit, path: reach.path_to(step.tile) });
    let in_range = grid.within(selected.tile, view.kind(selected).range);
    moves
        .chain(in_range.map(|target| Command::Attack { unit, target }))
        .chain([Command::Fortify { unit }, Command::FoundCity { unit }])
        .chain(view.rules().works().map(|work| Command::Improve { unit, work }))
        .chain(grid.neighbours(selected.tile).iter().map(|&village| Command::Annex { village }))
        .collect()
}

fn of_city(view: &View, selected: &City) -> Vec<Command> {
    let city = selected.tile;
    let mut unassigned = view.workable_tiles(selected);
    unassigned.retain(|tile| !selected.assigned.contains(tile));
    let queues = edits(&selected.queue, view.rules().items()).into_iter();
    let mut assignments = edits(&selected.assigned, unassigned);
    assignments.iter_mut().for_each(|tiles| tiles.sort_unstable());
    let focused = view.holdings(selected.owner).focus == Some(city);
    let focus = Command::SetFocus { city: (!focused).then_some(city) };
    queues
        .map(|items| Command::SetQueue { city, items })
        .chain([Command::Rush { city }])
        .chain((!view.rules().economy.local).then_some(focus))
        .chain(assignments.into_iter().map(|tiles| Command::AssignTiles { city, tiles }))
        .collect()
}

/// `list` with one of `additions` at its end, with one entry taken out, and with nothing left.
fn edits<T: Copy + PartialEq>(list: &[T], additions: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
    let mut lists: Vec<_> = additions.into_iter().map(|added| [list, &[added]].concat()).collect();
    lists.extend((0..list.len()).map(|index| [&list[..index], &list[index + 1..]].concat()));
    lists.extend((list.len() > 1).then(Vec::new));
    // Taking out either of two equal neighbours leaves the same list.
    lists.dedup();
    lists
}

fn of_seat(view: &View) -> Vec<Command> {
    let truces = view.seats().flat_map(|rival| {
        [
            Command::OfferTruce { to: rival, gold: 0 },
            Command::AcceptTruce { from: rival },
            Command::DeclineTruce { from: rival },
        ]
    });
    let idle = Command::SetIdleDefault { on: view.holdings(view.seat()).idle_default_off };
    truces
        .chain(view.rules().economy.idle_research.is_some().then_some(idle))
        .chain([Command::Resign, Command::EndTurn])
        .collect()
}
