//! `rakip rules schema`.

use anyhow::Result;
use rakip_engine::Rules;
use rakip_planner::Opponents;
use serde_json::{Value, json};

use crate::output;

/// One of a ruleset's two files.
#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum File {
    #[value(alias = "rules.toml")]
    Rules,
    #[value(alias = "opponents.toml")]
    Opponents,
}

impl File {
    /// Its name without `.toml`.
    pub fn stem(self) -> &'static str {
        match self {
            Self::Rules => "rules",
            Self::Opponents => "opponents",
        }
    }

    pub fn schema(self) -> Value {
        match self {
            Self::Rules => Rules::schema(),
            Self::Opponents => Opponents::schema(),
        }
    }
}

pub fn run(file: Option<File>) -> Result<()> {
    let printed = match file {
        Some(file) => file.schema(),
        None => json!({ "rules.toml": File::Rules.schema(), "opponents.toml": File::Opponents.schema() }),
    };
    output::print(serde_json::to_string_pretty(&printed)?)
}
