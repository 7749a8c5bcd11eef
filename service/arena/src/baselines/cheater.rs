//! The planner as other games make it hard: it sees everything, and is paid more.

use rakip_engine::{Invalid, View};
use rakip_planner::{Explain, Game};

use super::frozen;
use crate::{Cheats, Decided, Planner, Player, PlayerError};

pub struct Cheater {
    planner: Planner,
    cheats: Cheats,
}

impl Cheater {
    pub fn new(game: &Game, seed: u64, bonus_percent: u16) -> Result<Self, Invalid> {
        let profile = frozen::profile(&frozen::CHEATER, game, "hard", seed)?;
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
