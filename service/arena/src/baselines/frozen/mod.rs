//! Profiles that tuning does not move, for the baselines that borrow the planner.

use std::sync::{Arc, LazyLock};

use rakip_engine::{Dice, Invalid, Rules, Seat};
use rakip_planner::{Game, Opponents, Profile};

/// An `opponents.toml` with the rules that it was written for, read once for all the matches of a tournament.
pub type Frozen = LazyLock<Result<(Arc<Rules>, Opponents), Invalid>>;

pub static CHEATER: Frozen = LazyLock::new(|| read(Rules::standard()?, include_str!("cheater.toml")));
pub static LEVY: Frozen = LazyLock::new(|| read(Rules::standard()?, include_str!("levy.toml")));
pub static MINER: Frozen = LazyLock::new(|| read(Game::classic()?.rules, include_str!("miner.toml")));

fn read(rules: Arc<Rules>, text: &str) -> Result<(Arc<Rules>, Opponents), Invalid> {
    Ok((rules.clone(), Opponents::parse(rules, text)?))
}

/// The personality that `seed` deals, at `tier`. Under other rules it is one of that ruleset's own.
pub fn profile(frozen: &Frozen, game: &Game, tier: &str, seed: u64) -> Result<Profile, Invalid> {
    let (rules, frozen) = frozen.as_ref().map_err(Invalid::clone)?;
    let opponents = if game.rules.fingerprint == rules.fingerprint { frozen } else { &game.opponents };
    match Dice::new(seed, Seat::NEUTRAL, 0, "cheater", 0).pick(&opponents.personalities) {
        Some(personality) => opponents.profile(&personality.name, tier),
        None => opponents.neutral_profile(tier),
    }
}
