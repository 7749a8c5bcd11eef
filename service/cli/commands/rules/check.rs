//! `rakip rules check`.

use std::path::Path;

use anyhow::{Result, bail};
use rakip_arena::{Match, MatchSpec};
use rakip_engine::{Faults, Invalid};
use rakip_planner::{Explain, Fault, Game, MIXED, SeatChoice};
use rakip_wire::read_ruleset;
use serde_json::json;

use crate::output;

/// A trial stops here, so that a check stays quick whatever the length and the map.
const TRIAL_CALLS: usize = 60;

pub fn run(folder: &Path, as_json: bool) -> Result<()> {
    let (rules, opponents) = read_ruleset(folder)?;
    let faults = Game::faults(&rules, opponents.as_deref());
    if !faults.is_empty() {
        return refuse(folder, &faults, as_json);
    }
    let game = Game::parse(&rules, opponents.as_deref())?;
    if let Err(error) = trial(&game) {
        let cause = format_args!("no match of two seats can be played: {}", output::with_causes(&error));
        return refuse(
            folder,
            &Fault::in_file("rules.toml", &rules, vec![Invalid::new("map", cause)]),
            as_json,
        );
    }
    describe(folder, &game, as_json)
}

/// Lists the faults, and fails.
fn refuse(folder: &Path, faults: &[Fault], as_json: bool) -> Result<()> {
    let mut listed = Vec::new();
    for Fault { file, line, key, cause } in faults {
        let file = folder.join(file).display().to_string();
        if as_json {
            listed.push(json!({ "file": file, "line": line, "key": key, "cause": cause }));
        } else if key.is_empty() {
            output::note(format_args!("{file}:{line}: {cause}"));
        } else {
            output::note(format_args!("{file}:{line}: {key}: {cause}"));
        }
    }
    if as_json {
        // The ruleset is faulty whether or not anybody reads why.
        output::print(serde_json::to_string_pretty(&json!({ "faults": listed }))?)
            .or_else(output::unless_closed)?;
    }
    let folder = folder.display();
    match faults.len() {
        1 => bail!("{folder} has 1 fault"),
        count if count < Faults::MOST => bail!("{folder} has {count} faults"),
        count => bail!("{folder} has at least {count} faults"),
    }
}

fn describe(folder: &Path, game: &Game, as_json: bool) -> Result<()> {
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
            "personalities": personalities, "difficulties": tiers, "warnings": warnings, "faults": [],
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
