//! `rakip arena`.

mod args;
mod entrants;
mod no_verdict;
mod page;
mod text;
mod verdict;

use anyhow::{Result, bail};
use rakip_arena::{Failure, Sprt, Tournament, TournamentError};
use rayon::ThreadPoolBuilder;

use crate::destination::Destination;
use crate::output;
pub use args::Args;

const MATCHES: usize = 360;
const MATCHES_OF_A_TEST: usize = 20_000;

pub fn run(args: &Args) -> Result<()> {
    let inputs = [args.contest.rulesets.files(), args.connection.files(), entrants::files(args)].concat();
    let destination =
        args.html.as_deref().map(|path| Destination::new("--html", path, &inputs)).transpose()?;
    let matches = args.matches.unwrap_or(if args.sprt { MATCHES_OF_A_TEST } else { MATCHES });
    let (conditions, host) = args.contest.conditions(&args.contest.rulesets.read()?)?;
    let mut tournament = Tournament::new(conditions, matches, args.seed);
    tournament.same_personality = args.same_personality;
    tournament.sprt = args.sprt.then(|| Sprt::new(args.elo0, args.elo1, args.error_rate)).transpose()?;
    let entrants = entrants::read(args, &tournament.conditions.game, host.as_deref())?;
    let total = matches.div_ceil(2).saturating_mul(entrants.len() * (entrants.len() - 1));
    let played = if host.is_none() && entrants::has_person(args, &tournament.conditions.game) {
        // One match at a time, and no progress bar between the person's prompts.
        ThreadPoolBuilder::new().num_threads(1).build()?.install(|| tournament.run(&entrants, &|_| {}))
    } else {
        args.contest.play(total, |progress| tournament.run(&entrants, progress))?
    };
    let report = match played {
        Err(TournamentError::Failure(failure)) => return report_failure(args, destination, &failure),
        played => played?,
    };
    let page = || page::page(&report, &tournament, &args.connection.secrets);
    // Either form of the report is still given if the other cannot be.
    let written = destination.map_or(Ok(()), |file| page().save(&file));
    written.and(output::print(if args.contest.json {
        serde_json::to_string_pretty(&report)?
    } else {
        text::report(&report)
    }))
}

/// The page is written too, or an earlier run's verdict would stand in for this one's.
fn report_failure(args: &Args, destination: Option<Destination<'_>>, failure: &Failure) -> Result<()> {
    if let Some(file) = destination
        && let Err(error) = no_verdict::page(failure, &args.connection.secrets).save(&file)
    {
        output::note(format_args!("error: {}", output::with_causes(&error)));
    }
    let report = if args.contest.json { no_verdict::json(failure)? } else { no_verdict::text(failure) };
    // A closed pipe must not hide the failure.
    let _ = output::print(report);
    bail!("{failure}")
}
