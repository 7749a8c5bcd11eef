//! What a player delegates, and the advice on it.

use rakip_engine::{Cancel, Invalid, UnitId, View, limits};
use rakip_planner::{AdviceRequest, Delegation, Governor, Notice, Patrol, Worklists};
use rakip_proto::v1;

use super::explanation::write_explanation;
use super::host;
use super::options::set_each;
use crate::board::{read_tile_if_given, read_tiles, read_yields, write_tile, write_tiles};
use crate::command::LIST;
use crate::field::{ENTRIES, Under, at_most, each, required};
use crate::view::read_view_cancellable;
use crate::{Error, Library, write_command};

/// The stops of one patrol.
const STOPS: usize = 64;

/// `OpponentService/Advise`.
pub fn advise(library: &Library, request: &v1::AdviseRequest) -> Result<v1::AdviseResponse, Error> {
    answer_advise(library, request, Cancel::NEVER)
}

pub(crate) fn answer_advise(
    library: &Library,
    request: &v1::AdviseRequest,
    cancel: Cancel<'_>,
) -> Result<v1::AdviseResponse, Error> {
    at_most("weights", request.weights.len(), ENTRIES)?;
    host::check_size(request.host.as_ref())?;
    let (game, view) = read_view_cancellable(library, request.view.as_ref(), request.host.is_some(), cancel)?;
    let host = host::read_host(&view, request.host.as_ref())?;
    let (seed, delegation) = (required("seed", request.seed)?, read_delegation(&view, request)?);
    let mut profile = game.opponents.advisor_profile()?;
    set_each("weights", &request.weights, |name, value| profile.set_weight(name, value))?;
    let mut asked = AdviceRequest::new(&view, &profile, seed, &delegation);
    (asked.host, asked.memory) = (host.as_ref(), &request.memory);
    let advice = rakip_planner::advise_cancellable(&asked, cancel)?;
    let orders = advice.orders.iter();
    Ok(v1::AdviseResponse {
        commands: orders.map(|order| write_command(&view, &order.command, Some(order.effect))).collect(),
        notices: advice.notices.iter().map(|notice| write_notice(&view, notice)).collect(),
        explanation: Some(write_explanation(&view, asked.host, &advice.orders, &advice.explanation)),
        patrols: advice.patrols.iter().map(|patrol| write_patrol(&view, patrol)).collect(),
        cut_short: advice.cut_short,
        ask_again: advice.ask_again,
        memory: advice.memory,
    })
}

fn read_delegation(view: &View, request: &v1::AdviseRequest) -> Result<Delegation, Invalid> {
    let mut delegation = Delegation {
        workers: each("workers", &request.workers, limits::UNITS, |&id| Ok(UnitId(id)))?,
        patrols: each("patrols", &request.patrols, ENTRIES, |patrol| {
            Ok(Patrol::new(
                UnitId(required("unit", patrol.unit)?),
                read_tiles("route", view.grid(), &patrol.route, STOPS)?,
            )
            .with_next(patrol.next as usize))
        })?,
        governors: each("governors", &request.governors, limits::CITIES, |governor| {
            Ok(Governor::new(
                required("city", read_tile_if_given("city", view.grid(), governor.city)?)?,
                governor
                    .weights
                    .as_ref()
                    .map(|it| {
                        read_yields(view.rules(), Some(it), -Governor::MOST_WEIGHT..=Governor::MOST_WEIGHT)
                    })
                    .transpose()
                    .under("weights")?,
                governor.avoid_growth,
            ))
        })?,
        ..Delegation::default()
    };
    if let Some(lists) = &request.worklists {
        delegation.worklists = read_worklists(view, lists).under("worklists")?;
    }
    Ok(delegation)
}

fn read_worklists(view: &View, lists: &v1::Worklists) -> Result<Worklists, Invalid> {
    let items = |field, names: &[String]| each(field, names, LIST, |name| view.rules().find_item(name));
    Ok(Worklists::new(
        read_tiles("cities", view.grid(), &lists.cities, limits::CITIES)?,
        items("overriding", &lists.overriding)?,
        items("normal", &lists.normal)?,
    ))
}

fn write_notice(view: &View, notice: &Notice) -> v1::Notice {
    v1::Notice {
        code: notice.code.code().to_owned(),
        sentence: notice.sentence(view),
        unit: notice.unit.map(|unit| unit.0),
        tile: notice.tile.map(|tile| write_tile(view.grid(), tile)),
    }
}

fn write_patrol(view: &View, patrol: &Patrol) -> v1::Patrol {
    let route = write_tiles(view.grid(), &patrol.route);
    v1::Patrol { unit: Some(patrol.unit.0), route, next: patrol.next as u32 }
}
