//! The methods for a server, whose caller may go away. Each stops within milliseconds once its [`Cancel`] is set,
//! and then fails with [`Reason::Cancelled`].

pub use rakip_engine::Cancel;
use rakip_planner::Observer;
use rakip_proto::v1;

use crate::{Error, Library, Reason, listing, opponent, playing, referee};

/// `OpponentService/PlanTurn`, telling `observer` of each phase.
pub fn plan_turn(
    library: &Library,
    request: &v1::PlanTurnRequest,
    observer: &mut impl Observer,
    cancel: Cancel<'_>,
) -> Result<v1::PlanTurnResponse, Error> {
    unless_cancelled(opponent::answer_plan_turn(library, request, observer, cancel), cancel)?
        .ok_or_else(cancelled)
}

/// `OpponentService/AssessThreats`.
pub fn assess_threats(
    library: &Library,
    request: &v1::AssessThreatsRequest,
    cancel: Cancel<'_>,
) -> Result<v1::AssessThreatsResponse, Error> {
    unless_cancelled(opponent::answer_assess_threats(library, request, cancel), cancel)
}

/// `OpponentService/Advise`.
pub fn advise(
    library: &Library,
    request: &v1::AdviseRequest,
    cancel: Cancel<'_>,
) -> Result<v1::AdviseResponse, Error> {
    unless_cancelled(opponent::answer_advise(library, request, cancel), cancel)
}

/// `RefereeService/NewMatch`.
pub fn new_match(
    library: &Library,
    request: &v1::NewMatchRequest,
    cancel: Cancel<'_>,
) -> Result<v1::NewMatchResponse, Error> {
    unless_cancelled(referee::answer_new_match(library, request, cancel), cancel)
}

/// `RefereeService/ApplyCommands`.
pub fn apply_commands(
    library: &Library,
    request: &v1::ApplyCommandsRequest,
    cancel: Cancel<'_>,
) -> Result<v1::ApplyCommandsResponse, Error> {
    unless_cancelled(referee::answer_apply_commands(library, request, cancel), cancel)
}

/// `RefereeService/PlayOpponents`.
pub fn play_opponents(
    library: &Library,
    request: &v1::PlayOpponentsRequest,
    cancel: Cancel<'_>,
) -> Result<v1::PlayOpponentsResponse, Error> {
    unless_cancelled(playing::answer_play_opponents(library, request, cancel), cancel)
}

/// `RefereeService/GetView`.
pub fn get_view(
    library: &Library,
    request: &v1::GetViewRequest,
    cancel: Cancel<'_>,
) -> Result<v1::GetViewResponse, Error> {
    unless_cancelled(referee::answer_get_view(library, request, cancel), cancel)
}

/// `RefereeService/ListCommands`.
pub fn list_commands(
    library: &Library,
    request: &v1::ListCommandsRequest,
    cancel: Cancel<'_>,
) -> Result<v1::ListCommandsResponse, Error> {
    unless_cancelled(listing::answer_list_commands(library, request, cancel), cancel)
}

/// Work that was stopped gives a partial answer or a fault that is not the request's.
fn unless_cancelled<T>(result: Result<T, Error>, cancel: Cancel<'_>) -> Result<T, Error> {
    if cancel.is_set() { Err(cancelled()) } else { result }
}

fn cancelled() -> Error {
    Error::new(Reason::Cancelled, "", "the work was cancelled")
}
