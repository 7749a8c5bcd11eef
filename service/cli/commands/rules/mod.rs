//! `rakip rules`.

mod check;
mod export;
mod schema;

use std::path::PathBuf;

use anyhow::Result;

#[derive(Debug, clap::Subcommand)]
pub enum Args {
    /// List every fault of the ruleset in a folder, or play the start of a match under it
    Check {
        /// The folder with rules.toml, and perhaps opponents.toml
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Write a shipped ruleset into a folder, to start from
    Export {
        /// standard, classic or empires
        name: String,
        /// The folder. It is made if it is missing, and no file in it is replaced
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Print the JSON Schemas of rules.toml and opponents.toml, for an editor
    Schema {
        /// Print this file's alone. Without it, an object holds both under their files' names
        file: Option<schema::File>,
    },
}

pub fn run(args: &Args) -> Result<()> {
    match args {
        Args::Check { folder, json } => check::run(folder, *json),
        Args::Export { name, folder } => export::run(name, folder),
        Args::Schema { file } => schema::run(*file),
    }
}
