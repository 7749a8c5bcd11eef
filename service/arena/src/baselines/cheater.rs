//! The planner as other games make it hard: it sees everything, and is paid more.

use std::sync::{Arc, LazyLock};

use rakip_engine::{Dice, Invalid, Rules, Seat, View};
use rakip_planner::{Explain, Game, Opponents};

use crate::{Cheats, Decided, Planner, Player, PlayerError};

const TIER: &str = "hard";

/// Ruleset `standard` with the frozen profile, read once for all the matches of a tournament.
static FROZEN: LazyLock<Result<(Arc<Rules>, Opponents), Invalid>> = LazyLock::new(|| {
    let rules = Rules::standard()?;
    Ok((rules.clone(), Opponents::parse(rules, include_str!("cheater.toml"))?))
});

pub struct Cheater {
    planner: Planner,
    cheats: Cheats,
}

impl Cheater {
    pub fn new(game: &Game, seed: u64, bonus_percent: u16) -> Result<Self, Invalid> {
        let (standard, frozen) = FROZEN.as_ref().map_err(Invalid::clone)?;
        let opponents = if game.rules.fingerprint == standard.fingerprint { frozen } else { &game.opponents };
        let profile = match Dice::new(seed, Seat::NEUTRAL, 0, "cheater", 0).pick(&opponents.personalities) {
            Some(personality) => opponents.profile(&personality.name, TIER)?,
            None => opponents.neutral_profile(TIER)?,
        };
        Ok(Self { planner: Planner::new(profile, seed, Explain::None), cheats: Cheats { bonus_percent } })
    }
}

impl Player for Cheater {
    fn decide(&mut self, view: &View) -> Result<Decided, PlayerError> {
        self.planner.decide(view)
    }

    fn cheats(&self) -> Option<Cheats> {
        Some(self.cheats)
    }
}
