//! The shipped rulesets as each release had them, so that a match outlasts a rebalance.

use std::sync::LazyLock;

use rakip_engine::{Fingerprint, Invalid, names};
use rakip_planner::Game;

macro_rules! texts {
    ($($folder:literal),* $(,)?) => {
        &[$((
            include_str!(concat!("../released/", $folder, "/rules.toml")),
            include_str!(concat!("../released/", $folder, "/opponents.toml")),
        ),)*]
    };
}

/// Oldest first. A release adds the rulesets that it changed.
const TEXTS: &[(&str, &str)] = texts!["0.1.0/standard", "0.1.0/classic"];

/// Parsed when a fingerprint first matches no loaded version, so a start pays nothing for them.
static GAMES: LazyLock<Result<Vec<Game>, Invalid>> =
    LazyLock::new(|| TEXTS.iter().map(|&(rules, opponents)| Game::parse(rules, Some(opponents))).collect());

pub(crate) fn all() -> Result<&'static [Game], Invalid> {
    GAMES.as_deref().map_err(Clone::clone)
}

/// That version, with the opponents that were last released with it.
pub(crate) fn find(name: &str, fingerprint: Fingerprint) -> Result<Option<&'static Game>, Invalid> {
    let meant = |game: &&Game| game.rules.fingerprint == fingerprint && names::same(&game.rules.name, name);
    Ok(all()?.iter().rfind(meant))
}
