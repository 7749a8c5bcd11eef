//! `rakip rules`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rakip_arena::{Match, MatchSpec};
use rakip_planner::{Explain, Game, MIXED, SeatChoice};
use rakip_wire::{Library, load_ruleset};
use serde_json::json;

use crate::destination::stage;
use crate::output;

/// A trial stops here, so that a check stays quick whatever the length and the map.
const TRIAL_CALLS: usize = 60;

#[derive(Debug, clap::Subcommand)]
pub enum Args {
    /// Check the ruleset in a folder, and play the start of a match under it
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
        /// standard or classic
        name: String,
        /// The folder. It is made if it is missing, and no file in it is replaced
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

pub fn run(args: &Args) -> Result<()> {
    match args {
        Args::Check { folder, json } => check(folder, *json),
        Args::Export { name, folder } => export(name, folder),
    }
}

fn check(folder: &Path, as_json: bool) -> Result<()> {
    let game = load_ruleset(folder)?;
    let rules_file = folder.join("rules.toml");
    trial(&game).with_context(|| {
        format!("{}: no match of two seats can be played; see [map]", rules_file.display())
    })?;
    let (rules, opponents, warnings) = (&game.rules, &game.opponents, game.warnings());
    let personalities: Vec<&str> = opponents.personalities.iter().map(|it| it.name.as_str()).collect();
    let tiers: Vec<&str> = opponents.all_tiers().map(|it| it.name.as_str()).collect();
    let warnings: Vec<String> = warnings
        .iter()
        .map(|warning| format!("{}: {}", folder.join(&warning.field).display(), warning.cause))
        .collect();
    if as_json {
        return output::print(serde_json::to_string_pretty(&json!({
            "name": rules.name, "fingerprint": rules.fingerprint.to_string(), "opponents_fingerprint": opponents.fingerprint.to_string(),
            "units": rules.units.len(), "buildings": rules.buildings.len(), "research": rules.research.len(),
            "personalities": personalities, "difficulties": tiers, "warnings": warnings,
        }))?);
    }
    warnings
        .iter()
        .try_for_each(|warning| output::print(format_args!("warning: {}", output::escaped(warning))))?;
    output::print(format_args!(
        "Ruleset {} is sound. Its fingerprint is {}.\nUnits: {}. Buildings: {}. Research nodes: {}.\nPersonalities{}: {}.\nDifficulties: {}.",
        rules.name,
        rules.fingerprint,
        rules.units.len(),
        rules.buildings.len(),
        rules.research.len(),
        if opponents.text.is_empty() { ", by default" } else { "" },
        personalities.join(", "),
        tiers.join(", "),
    ))
}

fn trial(game: &Game) -> Result<()> {
    let ends = [game.opponents.tiers.first(), game.opponents.tiers.last()];
    let seats = ends.into_iter().flatten().map(|tier| SeatChoice::computer(MIXED, &tier.name)).collect();
    let mut running = Match::of_planners(game, &MatchSpec::new(1, seats), Explain::None)?;
    (0..TRIAL_CALLS).try_for_each(|_| running.step().map(drop))?;
    Ok(())
}

fn export(name: &str, folder: &Path) -> Result<()> {
    let library = Library::shipped()?;
    let game = library.find(name, "")?;
    let files = [("rules.toml", &game.rules.text), ("opponents.toml", &game.opponents.text)]
        .map(|(file, text)| (folder.join(file), text));
    for (path, _) in &files {
        // A link counts even if it leads nowhere.
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists already, so nothing was written",
            path.display()
        );
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    // Rules without their opponents would load, and play differently. So both files are written before either
    // appears, and nothing is printed until both have.
    let unwritable = |path: &Path| format!("cannot write {}", path.display());
    let mut staged = Vec::new();
    for (path, text) in &files {
        staged.push((path, stage(path, text.as_bytes()).with_context(|| unwritable(path))?));
    }
    // The rules come last, since a folder without them is no ruleset.
    for (path, file) in staged.into_iter().rev() {
        file.commit().with_context(|| unwritable(path))?;
    }
    for (path, _) in &files {
        output::print(format_args!("Wrote {}", output::escaped(path.display())))?;
    }
    Ok(())
}
