//! `rakip arena`.

mod entrants;
mod no_verdict;
mod page;
mod text;
mod verdict;

use std::path::PathBuf;

use anyhow::{Result, bail};
use rakip_arena::{Failure, Sprt, Tournament, TournamentError};

use crate::contest::Contest;
use crate::destination::Destination;
use crate::remote::Patience;
use crate::{connection, output};

const MATCHES: usize = 360;
const MATCHES_OF_A_TEST: usize = 20_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Two or more of: a profile (hard, defensive:hard), a baseline (random, greedy, rusher, economist, search,
    /// cheater+25), passive, or a service (hard@http://HOST:PORT). Options follow after commas: name=TEXT,
    /// opponents=FILE, and any weight or knob, as in hard,name=bold,attack_appetite=150
    #[arg(value_name = "ENTRANT", required = true, num_args = 2..)]
    entrants: Vec<String>,
    /// Matches for every two entrants, rounded up to whole pairs [default: 360, or up to 20000 with --sprt]
    #[arg(long, value_name = "N")]
    matches: Option<usize>,
    /// The seed of the first pair; each later pair has the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Have both sides of a match play the same personality
    #[arg(long)]
    same_personality: bool,
    /// Stop a duel once a sequential test tells whether its first entrant is the stronger
    #[arg(long)]
    sprt: bool,
    /// The gain in Elo that the test takes for no help
    #[arg(long, value_name = "ELO", default_value_t = 0.0, requires = "sprt", allow_negative_numbers = true)]
    elo0: f64,
    /// The gain in Elo that the test takes for help
    #[arg(
        long,
        value_name = "ELO",
        default_value_t = 20.0,
        requires = "sprt",
        allow_negative_numbers = true
    )]
    elo1: f64,
    /// The test's chance of either wrong verdict
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    error_rate: f64,
    #[command(flatten)]
    patience: Patience,
    /// Also write the report to this file, as a page with plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    contest: Contest,
    #[command(flatten)]
    connection: connection::Args,
}

pub fn run(args: &Args) -> Result<()> {
    let inputs = [args.contest.rulesets.files(), args.connection.files(), entrants::files(args)].concat();
    let destination =
        args.html.as_deref().map(|path| Destination::new("--html", path, &inputs)).transpose()?;
    let matches = args.matches.unwrap_or(if args.sprt { MATCHES_OF_A_TEST } else { MATCHES });
    let conditions = args.contest.conditions(&args.contest.rulesets.read()?)?;
    let mut tournament = Tournament::new(conditions, matches, args.seed);
    tournament.same_personality = args.same_personality;
    tournament.sprt = args.sprt.then(|| Sprt::new(args.elo0, args.elo1, args.error_rate)).transpose()?;
    let entrants = entrants::read(args, &tournament.conditions.game)?;
    let total = matches.div_ceil(2).saturating_mul(entrants.len() * (entrants.len() - 1));
    let report = match args.contest.play(total, |progress| tournament.run(&entrants, progress))? {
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
