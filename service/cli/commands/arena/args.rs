//! The options of `rakip arena`.

use std::path::PathBuf;

use crate::connection;
use crate::contest::Contest;
use crate::remote::Patience;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Two or more of: a profile (hard, defensive:hard), a baseline (random, greedy, rusher, economist, search,
    /// cheater+25), passive, person, or a service (hard@http://HOST:PORT). Options follow after commas: name=TEXT,
    /// opponents=FILE, and any weight or knob, as in hard,name=bold,attack_appetite=150. With --team-size,
    /// "hard + easy" is a team of different players. With --host, a name that is no profile is one of the host's own bots
    #[arg(value_name = "ENTRANT", required = true, num_args = 2..)]
    pub entrants: Vec<String>,
    /// Matches for every two entrants, rounded up to whole pairs [default: 360, or up to 20000 with --sprt]
    #[arg(long, value_name = "N")]
    pub matches: Option<usize>,
    /// The seed of the first pair; each later pair has the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Have both sides of a match play the same personality
    #[arg(long)]
    pub same_personality: bool,
    /// Stop a duel once a sequential test tells whether its first entrant is the stronger
    #[arg(long)]
    pub sprt: bool,
    /// The gain in Elo that the test takes for no help
    #[arg(long, value_name = "ELO", default_value_t = 0.0, requires = "sprt", allow_negative_numbers = true)]
    pub elo0: f64,
    /// The gain in Elo that the test takes for help
    #[arg(
        long,
        value_name = "ELO",
        default_value_t = 20.0,
        requires = "sprt",
        allow_negative_numbers = true
    )]
    pub elo1: f64,
    /// The test's chance of either wrong verdict
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "sprt")]
    pub error_rate: f64,
    #[command(flatten)]
    pub patience: Patience,
    /// Also write the report to this file, as a page with plots
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub contest: Contest,
    #[command(flatten)]
    pub connection: connection::Args,
}
