//! What a load test sends.

use std::num::NonZeroU32;
use std::path::PathBuf;

use rakip_proto::v1;

use super::caller::{PING, PLAN_TURN};
use crate::setup;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Requests")]
pub struct Work {
    /// Send the PlanTurnRequests in this folder's .json files, and not those of real matches
    #[arg(long, value_name = "DIR")]
    #[arg(conflicts_with_all = ["whole_matches", "matches", "from_turn", "explain"])]
    #[arg(conflicts_with_all = ["seed", "seats", "length", "ruleset", "folders", "size", "no_start_bonus"])]
    #[arg(conflicts_with = "landform")]
    pub requests: Option<PathBuf>,
    /// Play whole matches through the service's referee, and not single requests
    #[arg(long, conflicts_with_all = ["from_turn", "folders"])]
    pub whole_matches: bool,
    /// With --whole-matches, call PlayOpponents in place of the three calls of each turn
    #[arg(long, requires = "whole_matches")]
    pub play_opponents: bool,
    /// Send the same bytes to Ping, which does nothing: the cost of the network and the stack alone
    #[arg(long, conflicts_with = "whole_matches")]
    pub ping: bool,
    /// How many different matches, with seeds from --seed up
    #[arg(long, value_name = "N", default_value = "3")]
    pub matches: NonZeroU32,
    /// Leave out the requests of earlier turns, which are the cheapest
    #[arg(long, value_name = "TURN", default_value_t = 1)]
    pub from_turn: u16,
    /// How much each plan explains
    #[arg(long, value_name = "LEVEL", default_value = "summary")]
    pub explain: Explain,
    #[command(flatten)]
    pub setup: setup::Setup,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum Explain {
    None,
    Summary,
    Full,
}

impl Work {
    pub fn path(&self) -> &'static str {
        if self.ping { PING } else { PLAN_TURN }
    }

    pub fn seeds(&self) -> impl Iterator<Item = u64> + Clone + use<> {
        let first = self.setup.seed;
        (0..self.matches.get()).map(move |index| first.wrapping_add(index.into()))
    }

    pub fn explain(&self) -> v1::Explain {
        match self.explain {
            Explain::None => v1::Explain::None,
            Explain::Summary => v1::Explain::Summary,
            Explain::Full => v1::Explain::Full,
        }
    }
}
