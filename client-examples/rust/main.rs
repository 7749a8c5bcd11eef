//! A backend that plays a four-seat match through Rakip, and prints why one turn was played as it was.
//!
//! It makes the three calls of each turn itself. `PlayOpponents` would do the same in one.

mod retry;

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use clap::Parser;
use rakip_proto::v1::opponent_service_client::OpponentServiceClient;
use rakip_proto::v1::referee_service_client::RefereeServiceClient;
use rakip_proto::v1::{
    ApplyCommandsRequest, Explain, Explanation, GetViewRequest, NewMatchRequest, Op, PlanTurnRequest,
    SeatRequest,
};
use tonic::transport::Endpoint;

use retry::Caller;

const SEATS: [(&str, &str); 4] =
    [("expansionist", "hard"), ("defensive", "hard"), ("opportunist", "normal"), ("mixed", "easy")];

/// Play a four-seat match through a running `rakip serve`, and explain one turn of seat 1
#[derive(Parser)]
struct Args {
    /// The server's address
    #[arg(long, default_value = "127.0.0.1:50051")]
    server: String,
    /// Decides the map
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The ruleset, such as empires
    #[arg(long, default_value = "standard")]
    ruleset: String,
    /// Seats 1 and 3 play against 2 and 4
    #[arg(long)]
    teams: bool,
    /// The turn to explain
    #[arg(long, default_value_t = 20)]
    explain: u32,
}

#[tokio::main]
async fn main() -> Result<()> {
    let args = Args::parse();
    let token = std::env::var("RAKIP_TOKEN").ok();
    let authorization = token.map(|token| format!("Bearer {token}").parse()).transpose();
    let caller = Caller { authorization: authorization.context("RAKIP_TOKEN is not a token")? };
    // A lazy channel connects within a call, so a server that is still starting is retried too.
    let channel = Endpoint::from_shared(format!("http://{}", args.server))?.connect_lazy();
    let mut referee = RefereeServiceClient::new(channel.clone());
    let mut opponent = OpponentServiceClient::new(channel);

    let mut seats = SEATS.map(|(personality, difficulty)| SeatRequest {
        personality: personality.into(),
        difficulty: difficulty.into(),
        ..Default::default()
    });
    if args.teams {
        for (seat, team) in seats.iter_mut().zip([1, 2, 1, 2]) {
            seat.team = team;
        }
    }
    let setup = NewMatchRequest {
        seed: Some(args.seed),
        seats: seats.into(),
        ruleset: args.ruleset,
        ..Default::default()
    };
    let started = caller.call(&setup, async |request| referee.new_match(request).await).await?;
    let (mut state, mut hash) = (started.state, started.state_hash);
    let mut status = started.status.context("no status")?;
    let mut memories = HashMap::new();

    // A plan that sets `ask_again` does not end the turn. The status then names the same seat, which is asked again
    // with its new view and memory.
    while status.outcome.is_none() {
        let (turn, seat) = (status.turn, status.seat);
        let entry = started.roster.iter().find(|entry| entry.seat == seat).context("no such seat")?;
        #[allow(clippy::needless_update, reason = "messages gain fields")]
        let look = GetViewRequest { state: state.clone(), seat, ..Default::default() };
        let seen = caller.call(&look, async |request| referee.get_view(request).await).await?;

        let explain = if (turn, seat) == (args.explain, 1) { Explain::Summary } else { Explain::None };
        let ask = PlanTurnRequest {
            view: seen.view,
            seed: Some(args.seed),
            personality: entry.personality.clone(),
            difficulty: entry.difficulty.clone(),
            memory: memories.remove(&seat).unwrap_or_default(),
            explain: explain.into(),
            ..Default::default()
        };
        let plan = caller.call(&ask, async |request| opponent.plan_turn(request).await).await?;
        memories.insert(seat, plan.memory);
        if let Some(explanation) = &plan.explanation {
            println!("turn {turn}, seat {seat} ({}):", entry.personality);
            print(explanation);
            if plan.ask_again {
                println!("  the turn goes on in another call");
            }
        }

        let orders = ApplyCommandsRequest {
            state,
            seat,
            step: status.step,
            commands: plan.commands,
            ..Default::default()
        };
        let applied = caller.call(&orders, async |request| referee.apply_commands(request).await).await?;
        if let Some(rejection) = applied.rejection {
            bail!("turn {turn}, seat {seat}: rejected: {}", rejection.sentence);
        }
        (state, hash, status) = (applied.state, applied.state_hash, applied.status.context("no status")?);
    }

    let winners = status.outcome.map(|outcome| outcome.winners).unwrap_or_default();
    let winners: Vec<String> = winners.iter().map(|seat| format!("seat {seat}")).collect();
    let winners = if winners.is_empty() { "nobody".to_owned() } else { winners.join(" and ") };
    println!("{winners} won on turn {}; scores {:?}", status.turn, status.scores);
    println!("final state {hash}");
    Ok(())
}

fn print(explanation: &Explanation) {
    for reason in &explanation.reasons {
        println!("  {}: {}", reason.code, reason.sentence);
        let Some(score) = reason.score.as_ref().filter(|score| !score.terms.is_empty()) else { continue };
        let terms = score.terms.iter().map(|term| match term.op() {
            Op::Add => format!("{:+} {}", term.value(), term.name),
            Op::Percent => format!("x{}% {}", term.value(), term.name),
            Op::Times => format!("x{} {}", term.value(), term.name),
            Op::Divide => format!("/{} {}", term.value(), term.name),
            Op::Unspecified => term.name.clone(),
        });
        println!("    score {}: {}", score.total(), terms.collect::<Vec<_>>().join(", "));
    }
}
