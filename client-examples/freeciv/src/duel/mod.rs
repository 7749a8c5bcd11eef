//! `rakip-freeciv duel`: Rakip against Freeciv's AI, on servers that it starts.

mod args;
mod game;
mod report;
mod server;

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

pub use args::Duel;
use report::{Outcome, Report};

const PERSONALITIES: [&str; 3] = ["expansionist", "defensive", "opportunist"];

pub fn run(duel: &Duel) -> Result<()> {
    duel.player.check(duel.personality.as_deref())?;
    let progress = ProgressBar::new(u64::from(duel.games) * u64::from(duel.turns));
    progress.set_style(ProgressStyle::with_template("{bar:40} {pos} of {len} turns, {eta} left")?);
    let threads = duel.threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let (next, cpu) = (AtomicU32::new(0), cpu_time::ProcessTime::try_now()?);
    let played: Vec<_> = std::thread::scope(|scope| {
        let players =
            (0..threads.min(duel.games as usize)).map(|_| scope.spawn(|| play_some(duel, &next, &progress)));
        players
            .collect::<Vec<_>>()
            .into_iter()
            .map(|player| player.join().ok().context("a game crashed")?)
            .collect()
    });
    progress.finish_and_clear();
    let mut results: Vec<Outcome> =
        played.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    results.sort_by_key(|outcome| outcome.seed);
    let report = Report::new(
        [&duel.ruleset, &duel.skill, &duel.player.difficulty].map(String::clone),
        results,
        cpu.try_elapsed()?,
    );
    let text = if duel.json { serde_json::to_string_pretty(&report)? + "\n" } else { report.to_string() };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

/// Plays the games that no other thread has taken.
fn play_some(duel: &Duel, next: &AtomicU32, progress: &ProgressBar) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    while let number = next.fetch_add(1, Ordering::Relaxed)
        && number < duel.games
    {
        let seed = duel.seed + number;
        let personality =
            duel.personality.as_deref().unwrap_or(PERSONALITIES[seed as usize % PERSONALITIES.len()]);
        let mut settings = duel.player.settings(personality, seed.into());
        settings.save =
            settings.save.map(|folder| if duel.games > 1 { folder.join(seed.to_string()) } else { folder });
        let outcome = game::play(duel, seed, settings, progress)
            .inspect_err(|_| next.store(duel.games, Ordering::Relaxed));
        let outcome = outcome.with_context(|| format!("in the game with seed {seed}"))?;
        let (result, own, rivals) =
            (if outcome.won { "won" } else { "lost" }, outcome.rakip.score, outcome.freeciv.score);
        progress.suspend(|| eprintln!("Game {} of {}: {result}, {own} to {rivals}.", number + 1, duel.games));
        outcomes.push(outcome);
    }
    Ok(outcomes)
}
