//! Whole matches, driven as a backend with no rules of its own would drive them.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail};
use prost::Message;
use rakip_proto::v1;

use super::Work;
use super::caller::{Caller, Encoded, PLAN_TURN};
use crate::connection::describe;
use crate::retry::{self, retrying};

const NEW_MATCH: &str = "/rakip.v1.RefereeService/NewMatch";
const GET_VIEW: &str = "/rakip.v1.RefereeService/GetView";
const APPLY_COMMANDS: &str = "/rakip.v1.RefereeService/ApplyCommands";
const PLAY_OPPONENTS: &str = "/rakip.v1.RefereeService/PlayOpponents";

/// The matches to start, without end. Their seeds come round again, so that answers can be compared.
pub type Starts = Rc<RefCell<dyn Iterator<Item = v1::NewMatchRequest>>>;

#[derive(Debug, thiserror::Error)]
#[error("the run is over")]
struct Over;

pub fn starts(work: &Work) -> Result<Starts> {
    if !work.whole_matches {
        return Ok(Rc::new(RefCell::new(std::iter::empty())));
    }
    let request = work.setup.new_match()?;
    let seeded = move |seed| v1::NewMatchRequest { seed: Some(seed), ..request.clone() };
    Ok(Rc::new(RefCell::new(work.seeds().cycle().map(seeded))))
}

/// Plays one match after another until the run is over.
pub async fn play_matches(caller: Rc<Caller>, starts: Starts, explain: v1::Explain, plays_opponents: bool) {
    loop {
        let (Some(start), began) = (starts.borrow_mut().next(), Instant::now()) else { return };
        let played = if plays_opponents {
            play_opponents(&caller, &start, explain).await
        } else {
            play_call_by_call(&caller, &start, explain).await
        };
        match played {
            Err(error) if error.is::<Over>() => return,
            played => caller.tally.borrow_mut().record_match(began, played),
        }
    }
}

async fn play_opponents(caller: &Caller, start: &v1::NewMatchRequest, explain: v1::Explain) -> Result<()> {
    let origin = format!("seed {}", start.seed());
    let v1::NewMatchResponse { state, roster, mut status, .. } =
        call(caller, NEW_MATCH, start, &origin).await?;
    let mut ask = v1::PlayOpponentsRequest {
        state,
        seed: start.seed,
        roster,
        explain: explain.into(),
        ..Default::default()
    };
    loop {
        let v1::Status { turn, step, outcome, .. } = status.context("an answer has no status")?;
        if outcome.is_some() {
            return Ok(());
        }
        ask.step = step;
        let played: v1::PlayOpponentsResponse =
            call(caller, PLAY_OPPONENTS, &ask, &format!("{origin}, turn {turn}")).await?;
        (ask.state, ask.memories, status) = (played.state, played.memories, played.status);
    }
}

async fn play_call_by_call(caller: &Caller, start: &v1::NewMatchRequest, explain: v1::Explain) -> Result<()> {
    let origin = format!("seed {}", start.seed());
    let started: v1::NewMatchResponse = call(caller, NEW_MATCH, start, &origin).await?;
    let mut seats: Vec<_> = started.roster.into_iter().map(|entry| (entry, Vec::new())).collect();
    let (mut state, mut status) = (started.state, started.status);
    // A plan that sets `ask_again` leaves its seat to move, so the next round of this loop asks again.
    loop {
        let v1::Status { turn, seat, step, outcome, .. } = status.context("an answer has no status")?;
        if outcome.is_some() {
            return Ok(());
        }
        let origin = format!("{origin}, turn {turn}, seat {seat}");
        let seated = seats.iter_mut().find(|(entry, _)| entry.seat == seat);
        let (entry, memory) = seated.with_context(|| format!("{origin}: the seat is not in the roster"))?;

        let look = v1::GetViewRequest { state, seat };
        let seen: v1::GetViewResponse = call(caller, GET_VIEW, &look, &origin).await?;
        let ask = v1::PlanTurnRequest {
            view: seen.view,
            seed: start.seed,
            personality: entry.personality.clone(),
            difficulty: entry.difficulty.clone(),
            memory: std::mem::take(memory),
            explain: explain.into(),
            ..Default::default()
        };
        let plan: v1::PlanTurnResponse = call(caller, PLAN_TURN, &ask, &origin).await?;
        let (commands, viewers) = (plan.commands, Vec::new());
        let apply = v1::ApplyCommandsRequest { state: look.state, seat, step, commands, viewers };
        let applied: v1::ApplyCommandsResponse = call(caller, APPLY_COMMANDS, &apply, &origin).await?;
        if let Some(rejection) = applied.rejection {
            bail!("{origin}: the referee rejected the plan: {rejection:?}");
        }
        (*memory, state, status) = (plan.memory, applied.state, applied.status);
    }
}

/// Every attempt is a call of its own in the tally.
async fn call<Answer: Message + Default>(
    caller: &Caller,
    path: &'static str,
    request: &impl Message,
    origin: &str,
) -> Result<Answer> {
    let request = Encoded::new(path, request);
    let attempt = || async {
        let due = Instant::now();
        if caller.schedule.admit(due) { caller.call(&request, due, origin).await.map(Some) } else { Ok(None) }
    };
    let answer = retrying(retry::DEFAULT, attempt).await;
    let answer =
        answer.map_err(|status| anyhow!("{} of {origin}: {}", request.method(), describe(&status)))?;
    Answer::decode(answer.ok_or(Over)?).with_context(|| format!("{} of {origin}", request.method()))
}
