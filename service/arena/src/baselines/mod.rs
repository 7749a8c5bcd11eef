//! Yardsticks for the planner. Only the cheater, the levy and the miner share deciding code with it.

mod cheater;
mod cities;
mod draft;
mod fights;
mod frozen;
mod greedy;
mod levy;
mod miner;
mod random;
mod research;
mod routes;
mod script;
mod search;
mod spears;
mod worth;

use std::fmt;

use rakip_engine::Invalid;
use rakip_planner::Game;

use crate::Player;
use script::{Scripted, Style};

/// The largest bonus of a cheater, and the largest budget of a search.
const MOST_PERCENT: u16 = 10_000;

/// A player to measure others against.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Baseline {
    /// Gives legal commands by chance.
    Random,
    /// Takes whatever looks best one step ahead.
    Greedy,
    /// Raises an army early, and marches on the nearest rival.
    Rusher,
    /// Settles, builds and researches, and fights only at home.
    Economist,
    /// Keeps one city, and walks three soldiers to the rival's start, which it is told.
    Spears,
    /// Fills its quota of cities, and then turns every yield into soldiers.
    Levy,
    /// Builds workers early, and has them improve tiles.
    Miner,
    /// Evolves plans by playing them out in sampled worlds.
    Search {
        /// Its simulated steps a turn, as a share of the default.
        budget_percent: u16,
    },
    /// The planner at a frozen Hard, with sight of the whole map and a bonus.
    Cheater {
        /// The share of every yield that it gets on top.
        bonus_percent: u16,
    },
}

impl Baseline {
    /// One name of each kind. `search` and `cheater` take any percent after a plus sign.
    pub const NAMES: &[&str] =
        &["random", "greedy", "rusher", "economist", "spears", "levy", "miner", "search", "cheater+25"];

    /// The baseline called `name`, in any letter case, or nothing if the name is not a baseline's. An error has no field.
    pub fn parse(name: &str) -> Result<Option<Self>, Invalid> {
        let lowered = name.to_lowercase();
        let (kind, suffix) =
            lowered.split_once('+').map_or((&*lowered, None), |(kind, rest)| (kind, Some(rest)));
        let percent = |least: u16| {
            let number = suffix.and_then(|text| text.strip_suffix('%').unwrap_or(text).parse().ok());
            number.filter(|number| (least..=MOST_PERCENT).contains(number)).ok_or_else(|| {
                let cause = format_args!(
                    "{name:?} needs a whole percent from {least} to {MOST_PERCENT}, as in {kind}+25"
                );
                Invalid::new("", cause)
            })
        };
        let plain = match kind {
            "random" => Self::Random,
            "greedy" => Self::Greedy,
            "rusher" => Self::Rusher,
            "economist" => Self::Economist,
            "spears" => Self::Spears,
            "levy" => Self::Levy,
            "miner" => Self::Miner,
            "search" if suffix.is_none() => Self::Search { budget_percent: 100 },
            "search" => return Ok(Some(Self::Search { budget_percent: percent(1)? })),
            "cheater" => return Ok(Some(Self::Cheater { bonus_percent: percent(0)? })),
            _ => return Ok(None),
        };
        Invalid::check(suffix.is_none(), "", format_args!("{name:?} has a percent, and {kind} takes none"))?;
        Ok(Some(plain))
    }

    /// A player for one seat of one match. The same `seed` and views give the same commands.
    pub fn player(&self, game: &Game, seed: u64) -> Result<Box<dyn Player>, Invalid> {
        Ok(match *self {
            Self::Random => Box::new(random::Random { seed }),
            Self::Cheater { bonus_percent } => Box::new(cheater::Cheater::new(game, seed, bonus_percent)?),
            Self::Greedy => Box::new(greedy::Greedy { seed }),
            Self::Rusher => Box::new(Scripted { style: Style::RUSHER, seed }),
            Self::Economist => Box::new(Scripted { style: Style::ECONOMIST, seed }),
            Self::Spears => Box::new(spears::Spears::default()),
            Self::Levy => Box::new(levy::Levy::new(game, seed)?),
            Self::Miner => Box::new(miner::Miner::new(game, seed)?),
            Self::Search { budget_percent } => Box::new(search::Search::new(seed, budget_percent)),
        })
    }
}

impl fmt::Display for Baseline {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => out.write_str("random"),
            Self::Greedy => out.write_str("greedy"),
            Self::Rusher => out.write_str("rusher"),
            Self::Economist => out.write_str("economist"),
            Self::Spears => out.write_str("spears"),
            Self::Levy => out.write_str("levy"),
            Self::Miner => out.write_str("miner"),
            Self::Search { budget_percent: 100 } => out.write_str("search"),
            Self::Search { budget_percent } => write!(out, "search+{budget_percent}"),
            Self::Cheater { bonus_percent } => write!(out, "cheater+{bonus_percent}"),
        }
    }
}
