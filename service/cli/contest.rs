//! The flags that `arena` and `tune` share.

use std::num::NonZeroU16;
use std::sync::Arc;

use anyhow::Result;
use rakip_arena::{Board, Conditions, Landform, MatchHost, Progress};
use rayon::ThreadPoolBuilder;

use crate::host_program::HostProgram;
use crate::rulesets::{Loaded, Rulesets};
use crate::{output, setup};

#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Contest {
    /// The matches' length, such as short, standard, long or conquest [default: the ruleset's]
    #[arg(long, value_name = "NAME")]
    length: Option<String>,
    /// The maps' width and height [default: enough for the seats]
    #[arg(long, value_name = "WxH", value_parser = setup::size)]
    size: Option<(usize, usize)>,
    /// How the maps' land lies: one_mass, continents or islands [default: the ruleset's]
    #[arg(long, value_name = "NAME", value_parser = setup::landform)]
    landform: Option<Landform>,
    /// Give each side this many allied seats, from 1 to 8
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    pub team_size: u8,
    /// The ruleset to play [default: the one that --rules gives, or else standard]
    #[arg(long, value_name = "NAME")]
    ruleset: Option<String>,
    #[command(flatten)]
    pub rulesets: Rulesets,
    /// Give each profile its difficulty's start bonus
    #[arg(long)]
    start_bonus: bool,
    /// Have this shell command play the matches, by its own game's rules. It reads a line of JSON for each, and prints
    /// one with the result
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["length", "size", "landform", "start_bonus"])]
    host: Option<String>,
    /// How many matches are played at once; the result is the same for any number [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU16>,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
}

impl Contest {
    /// With the program that plays the matches, if one does.
    pub fn conditions(&self, rulesets: &Loaded) -> Result<(Conditions, Option<Arc<HostProgram>>)> {
        let mut conditions = Conditions::new(rulesets.choose(self.ruleset.as_deref())?.clone());
        conditions.length = setup::length(&conditions.game, self.length.as_deref())?;
        conditions.board = Board::generated(self.landform, self.size);
        conditions.team_size = self.team_size.into();
        conditions.start_bonus = self.start_bonus;
        let host = self
            .host
            .as_deref()
            .map(|command| HostProgram::new(command, &conditions.game))
            .transpose()?
            .map(Arc::new);
        conditions.host = host.clone().map(|host| host as Arc<dyn MatchHost>);
        Ok((conditions, host))
    }

    /// Runs `work` on the threads, with a progress bar for up to `matches`.
    pub fn play<T: Send>(&self, matches: usize, work: impl FnOnce(Progress<'_>) -> T + Send) -> Result<T> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, |count| count.get().into()))
            .build()?;
        let bar = output::bar(matches as u64);
        let advance = |played: usize| {
            bar.inc(played as u64);
            bar.set_message(format!("{} of {matches} matches", bar.position()));
        };
        Ok(pool.install(|| work(&advance)))
    }
}
