//! The methods, each from the bytes of a request to the bytes of its response.

use std::sync::OnceLock;

use prost::Name;
use rakip_planner::{Game, Phase};
use rakip_proto::v1;
use rakip_wire::cancellable::{self, Cancel};
use rakip_wire::{DEFAULT_TURNS, Error, Library, peek_state};

use crate::Limits;
use crate::failure::Failure;
use crate::protocol::response::Reply;
use crate::protocol::{Dialect, inflate, read_message, write_message};

/// A request that is longer, as sent or once inflated, is large whatever it holds.
pub(crate) const LARGE_BYTES: usize = 64 << 10;
/// Past these a request takes tens of milliseconds or more, and goes to the pool for large ones.
const LARGE_TILES: usize = 128 * 128;
const LARGE_UNITS: usize = 512;
const LARGE_CITIES: usize = 128;
const LARGE_STATE_BYTES: usize = 256 << 10;
/// PlayOpponents plans a whole round, so a smaller state takes it as long.
const LARGE_PLAYED_STATE_BYTES: usize = 128 << 10;

pub(crate) struct Method {
    pub path: &'static str,
    run: fn(&[u8], &mut Work<'_>) -> Result<Done, Failure>,
}

pub(crate) const METHODS: &[Method] = &[
    Method { path: "/rakip.v1.OpponentService/PlanTurn", run: run::<v1::PlanTurnRequest> },
    Method { path: "/rakip.v1.OpponentService/AssessThreats", run: run::<v1::AssessThreatsRequest> },
    Method { path: "/rakip.v1.OpponentService/Advise", run: run::<v1::AdviseRequest> },
    Method { path: "/rakip.v1.OpponentService/DealRoster", run: run::<v1::DealRosterRequest> },
    Method { path: "/rakip.v1.OpponentService/DescribeRules", run: run::<v1::DescribeRulesRequest> },
    Method { path: "/rakip.v1.OpponentService/Ping", run: ping },
    Method { path: "/rakip.v1.RefereeService/NewMatch", run: run::<v1::NewMatchRequest> },
    Method { path: "/rakip.v1.RefereeService/ApplyCommands", run: run::<v1::ApplyCommandsRequest> },
    Method { path: "/rakip.v1.RefereeService/PlayOpponents", run: run::<v1::PlayOpponentsRequest> },
    Method { path: "/rakip.v1.RefereeService/GetView", run: run::<v1::GetViewRequest> },
    Method { path: "/rakip.v1.RefereeService/ListCommands", run: run::<v1::ListCommandsRequest> },
];

/// What a method has to work with on its worker.
pub(crate) struct Work<'a> {
    pub library: &'a Library,
    pub dialect: Dialect,
    pub takes_large: bool,
    /// Told of each phase of planning.
    pub begin: &'a mut dyn FnMut(Phase),
    /// Set once the deadline has passed or the caller has gone.
    pub cancel: Cancel<'a>,
    /// Set before the work begins, so that a call that times out has them too.
    pub labels: &'a OnceLock<Labels>,
}

/// What a call was about, in the server's own spelling. A name that is not loaded is left out.
#[derive(Debug, Default)]
pub(crate) struct Labels {
    pub ruleset: Option<(String, u64)>,
    pub tier: Option<String>,
}

pub(crate) enum Done {
    Answered(Reply<Vec<u8>>),
    /// It is small as sent, and large to work on.
    Large,
}

impl Method {
    pub fn name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or(self.path)
    }

    /// Answers the request in `body`, which is as it arrived.
    pub fn answer(&self, body: &[u8], work: &mut Work<'_>) -> Result<Done, Failure> {
        let most = if work.takes_large { Limits::MESSAGE_BYTES } else { LARGE_BYTES };
        match inflate(work.dialect, body, most)? {
            Some(message) => (self.run)(&message, work),
            None if work.takes_large => Err(Failure::TooLargeInflated),
            None => Ok(Done::Large),
        }
    }
}

trait Request: Name + Default {
    /// Its ruleset, and whether it is large.
    fn survey<'a>(&self, library: &'a Library) -> Option<(&'a Game, bool)>;

    fn answer(&self, work: &mut Work<'_>) -> Result<impl Name + use<Self>, Error>;

    fn difficulty(&self) -> Option<&str> {
        None
    }
}

fn run<R: Request>(bytes: &[u8], work: &mut Work<'_>) -> Result<Done, Failure> {
    let request: R = read_message(work.dialect, bytes)?;
    if let Some((game, large)) = request.survey(work.library) {
        let tier = request.difficulty().and_then(|name| game.opponents.tier(name).ok());
        work.labels.get_or_init(|| Labels {
            ruleset: Some((game.rules.name.clone(), game.rules.fingerprint.0)),
            tier: tier.map(|tier| tier.name.clone()),
        });
        if large && !work.takes_large {
            return Ok(Done::Large);
        }
    }
    if work.cancel.is_set() {
        return Err(Failure::Cancelled);
    }
    let response = request.answer(work)?;
    Ok(Done::Answered(write_message(work.dialect, &response)?))
}

fn ping(_: &[u8], work: &mut Work<'_>) -> Result<Done, Failure> {
    Ok(Done::Answered(write_message(work.dialect, &v1::PingResponse {})?))
}

fn survey_view<'a>(library: &'a Library, view: Option<&v1::View>) -> Option<(&'a Game, bool)> {
    let view = view?;
    let large = area(&view.terrain) > LARGE_TILES
        || view.units.len() > LARGE_UNITS
        || view.cities.len() > LARGE_CITIES;
    Some((library.find(&view.ruleset, &view.fingerprint).ok()?, large))
}

fn survey_state<'a>(library: &'a Library, state: &[u8]) -> Option<(&'a Game, bool)> {
    peek_state(library, state).map(|(game, bytes)| (game, bytes > LARGE_STATE_BYTES))
}

fn area(rows: &[String]) -> usize {
    rows.iter().map(String::len).sum()
}

impl Request for v1::PlanTurnRequest {
    fn survey<'a>(&self, library: &'a Library) -> Option<(&'a Game, bool)> {
        survey_view(library, self.view.as_ref())
    }

    fn answer(&self, work: &mut Work<'_>) -> Result<impl Name + use<>, Error> {
        let mut observer = |phase| {
            (work.begin)(phase);
            true
        };
        cancellable::plan_turn(work.library, self, &mut observer, work.cancel)
    }

    fn difficulty(&self) -> Option<&str> {
        Some(&self.difficulty)
    }
}

/// A method that has no phases to tell of.
macro_rules! simple {
    ($request:ty, $answer:path, |$this:ident, $library:ident| $survey:expr) => {
        impl Request for $request {
            fn survey<'a>(&self, $library: &'a Library) -> Option<(&'a Game, bool)> {
                let $this = self;
                $survey
            }

            fn answer(&self, work: &mut Work<'_>) -> Result<impl Name + use<>, Error> {
                $answer(work.library, self, work.cancel)
            }
        }
    };
}

simple!(v1::AssessThreatsRequest, cancellable::assess_threats, |request, library| survey_view(
    library,
    request.view.as_ref()
));
simple!(v1::AdviseRequest, cancellable::advise, |request, library| survey_view(
    library,
    request.view.as_ref()
));
simple!(v1::ApplyCommandsRequest, cancellable::apply_commands, |request, library| survey_state(
    library,
    &request.state
));
simple!(v1::PlayOpponentsRequest, cancellable::play_opponents, |request, library| {
    let (game, bytes) = peek_state(library, &request.state)?;
    let rounds = request.max_turns().div_ceil(DEFAULT_TURNS).max(1) as usize;
    Some((game, bytes.saturating_mul(rounds) > LARGE_PLAYED_STATE_BYTES))
});
simple!(v1::GetViewRequest, cancellable::get_view, |request, library| survey_state(library, &request.state));
simple!(v1::ListCommandsRequest, cancellable::list_commands, |request, library| survey_view(
    library,
    request.view.as_ref()
));
impl Request for v1::DealRosterRequest {
    fn survey<'a>(&self, library: &'a Library) -> Option<(&'a Game, bool)> {
        Some((library.find(&self.ruleset, &self.fingerprint).ok()?, false))
    }

    fn answer(&self, work: &mut Work<'_>) -> Result<impl Name + use<>, Error> {
        rakip_wire::deal_roster(work.library, self)
    }
}

impl Request for v1::DescribeRulesRequest {
    fn survey<'a>(&self, library: &'a Library) -> Option<(&'a Game, bool)> {
        Some((library.find(&self.ruleset, &self.fingerprint).ok()?, false))
    }

    fn answer(&self, work: &mut Work<'_>) -> Result<impl Name + use<>, Error> {
        rakip_wire::describe_rules(work.library, self)
    }
}

simple!(v1::NewMatchRequest, cancellable::new_match, |request, library| {
    let asked = (request.width() as usize).saturating_mul(request.height() as usize);
    let tiles = request.map.as_ref().map_or(asked, |map| area(&map.terrain));
    Some((library.find(&request.ruleset, &request.fingerprint).ok()?, tiles > LARGE_TILES))
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_with_over_128_cities_is_large() {
        let library = Library::shipped().unwrap();
        for (cities, expected) in [(128, false), (129, true)] {
            let view = v1::View { cities: vec![v1::City::default(); cities], ..Default::default() };
            assert_eq!(survey_view(&library, Some(&view)).map(|(_, large)| large), Some(expected));
        }
    }
}
