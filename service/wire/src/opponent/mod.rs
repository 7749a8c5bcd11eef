//! The methods of `OpponentService`.

mod advice;
mod content;
mod describe;
mod exclusions;
mod explanation;
mod host;
mod options;
mod plan;
mod power;

use rakip_engine::{Cancel, Invalid, View, limits};
use rakip_planner::{Game, Host, Observer, Request, Roster, RosterEntry, SeatChoice};
use rakip_proto::v1;

pub use advice::advise;
pub(crate) use advice::answer_advise;
pub use describe::describe_rules;
pub(crate) use options::read_explain;
pub use plan::write_plan;

use crate::field::{self, at_most, each, required};
use crate::view::read_view_cancellable;
use crate::{Error, Library, Reason};

/// `OpponentService/PlanTurn`.
pub fn plan_turn(library: &Library, request: &v1::PlanTurnRequest) -> Result<v1::PlanTurnResponse, Error> {
    let planned = plan_turn_observed(library, request, &mut |_| true)?;
    planned.ok_or_else(|| Error::new(Reason::Internal, "", "the plan was called off"))
}

/// As [`plan_turn`], telling `observer` of each phase. Gives nothing if the observer calls the work off.
pub fn plan_turn_observed(
    library: &Library,
    request: &v1::PlanTurnRequest,
    observer: &mut impl Observer,
) -> Result<Option<v1::PlanTurnResponse>, Error> {
    answer_plan_turn(library, request, observer, Cancel::NEVER)
}

pub(crate) fn answer_plan_turn(
    library: &Library,
    request: &v1::PlanTurnRequest,
    observer: &mut impl Observer,
    cancel: Cancel<'_>,
) -> Result<Option<v1::PlanTurnResponse>, Error> {
    let (game, view, host) = read_view_and_host(library, request, cancel)?;
    let seed = required("seed", request.seed)?;
    let profile = options::read_profile(&game.opponents, request)?;
    let mut asked = Request::new(&view, &profile, seed);
    asked.host = host.as_ref();
    options::read_into(&mut asked, request)?;
    let plan = rakip_planner::plan_cancellable(&asked, observer, cancel);
    Ok(plan.map(|plan| plan::write_hosted_plan(game, &view, asked.host, plan)))
}

/// Checks the `view` and the `host` of a request, and finds its ruleset.
pub fn read_view_and_host<'a>(
    library: &'a Library,
    request: &v1::PlanTurnRequest,
    cancel: Cancel<'_>,
) -> Result<(&'a Game, View, Option<Host>), Error> {
    options::check_sizes(request)?;
    let (game, view) = read_view_cancellable(library, request.view.as_ref(), request.host.is_some(), cancel)?;
    let host = host::read_host(&view, request.host.as_ref())?;
    Ok((game, view, host))
}

/// `OpponentService/AssessThreats`.
pub fn assess_threats(
    library: &Library,
    request: &v1::AssessThreatsRequest,
) -> Result<v1::AssessThreatsResponse, Error> {
    answer_assess_threats(library, request, Cancel::NEVER)
}

pub(crate) fn answer_assess_threats(
    library: &Library,
    request: &v1::AssessThreatsRequest,
    cancel: Cancel<'_>,
) -> Result<v1::AssessThreatsResponse, Error> {
    at_most("roster", request.roster.len(), limits::SEATS)?;
    let (game, view) = read_view_cancellable(library, request.view.as_ref(), request.from_host, cancel)?;
    let entries = each("roster", &request.roster, limits::SEATS, |entry| {
        let seat = field::seat("seat", entry.seat, view.seats().count())?;
        Ok(RosterEntry::new(seat, &entry.personality, &entry.difficulty))
    })?;
    let threats = rakip_planner::assess_threats(&view, &Roster::from_entries(entries), &game.opponents)?;
    Ok(v1::AssessThreatsResponse { threats: threats.into_iter().map(plan::write_threat).collect() })
}

/// `OpponentService/DealRoster`.
pub fn deal_roster(
    library: &Library,
    request: &v1::DealRosterRequest,
) -> Result<v1::DealRosterResponse, Error> {
    let (seed, seats) = (required("seed", request.seed)?, read_seats(&request.seats)?);
    let game = library.find(&request.ruleset, &request.fingerprint)?;
    let roster = Roster::deal(&game.opponents, seed, &seats)?;
    Ok(v1::DealRosterResponse { roster: write_roster(&roster), difficulty: roster.tier.unwrap_or_default() })
}

/// The computer seats of a match, as messages.
pub fn write_roster(roster: &Roster) -> Vec<v1::RosterEntry> {
    let write = |entry: &RosterEntry| v1::RosterEntry {
        seat: entry.seat.0.into(),
        personality: entry.personality.clone(),
        difficulty: entry.difficulty.clone(),
    };
    roster.entries.iter().map(write).collect()
}

pub(crate) fn read_seats(seats: &[v1::SeatRequest]) -> Result<Vec<SeatChoice>, Invalid> {
    each("seats", seats, limits::SEATS, |seat| {
        if !seat.external {
            return Ok(SeatChoice::computer(&seat.personality, &seat.difficulty));
        }
        let bare = seat.personality.is_empty() && seat.difficulty.is_empty();
        Invalid::check(bare, "external", "an external seat takes no personality and no difficulty")?;
        Ok(SeatChoice::External)
    })
}
